//! Reads the *runtime report*, which tells `runner.rs` what an exit status cannot: that a thread
//! overflowed its stack, for example, or that the program opened a file.
//!
//! The code in `support/`, which we link or load into the program, writes the report. It is a file,
//! so nothing that the program prints can be mistaken for it. Each line is a keyword and perhaps
//! details, such as `stack-overflow`, `missing numpy` or `reads 3 input.txt`.

use std::fs;
use std::path::Path;

use super::recipe::{note_on_reading, note_on_writing};
use crate::engine::subject::FaultKind;
use crate::wording::printable;

/// The report's name in the run's working folder. The code in `support/` spells it out too.
const REPORT_FILE: &str = "gridfuzz.report";

#[derive(Default)]
pub(super) struct RuntimeReport {
    /// What killed the first thread that died.
    pub death: Option<FaultKind>,
    pub has_failed_assertion: bool,
    /// A module that the program imports, and that is not installed.
    pub missing_module: Option<String>,
    /// For a solution that is only a function: why our harness could not call it.
    pub uncallable: Option<String>,
    /// A note for each file that the program opened for reading.
    pub input_notes: Vec<String>,
    /// A note for each file that the program opened for writing.
    pub notes: Vec<String>,
}

impl RuntimeReport {
    /// Reads the report, and removes it so that the next run starts without one.
    pub fn take_from(folder: &Path) -> Self {
        let path = folder.join(REPORT_FILE);
        let mut report = Self::default();
        let Ok(bytes) = fs::read(&path) else { return report };
        // This fails only if the folder is damaged, which the next run reports.
        let _ = fs::remove_file(path);
        for line in String::from_utf8_lossy(&bytes).lines() {
            let (keyword, details) = line.split_once(' ').unwrap_or((line, ""));
            let mut death = None;
            match keyword {
                "missing" => report.missing_module = Some(printable(details, 60)),
                "uncallable" => report.uncallable = Some(printable(details, 200)),
                "reads" => report.input_notes.push(file_note(details, note_on_reading)),
                "writes" => report.notes.push(file_note(details, note_on_writing)),
                "stack-overflow" => death = Some(FaultKind::StackOverflow),
                "memory-limit" => death = Some(FaultKind::MemoryLimit),
                "crash" => death = Some(FaultKind::Crash),
                "assertion" => {
                    death = Some(FaultKind::Crash);
                    report.has_failed_assertion = true;
                }
                _ => {}
            }
            report.death = report.death.or(death);
        }
        report
    }
}

/// The details are the number of the source line that opened the file, and then the file's path.
fn file_note(details: &str, note: fn(&str) -> String) -> String {
    let (line, path) = details.split_once(' ').unwrap_or_default();
    format!("line {}: {}", printable(line, 9), note(&printable(path, 60)))
}
