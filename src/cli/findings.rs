//! Saves a finding, and prints it as text or JSON. `diff` and `check` share this.

use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::console;
use crate::engine::coverage::Coverage;
use crate::engine::problem::Irregularity;
use crate::report::finding::Report;
use crate::report::store;
use crate::subjects::program::process::system::quoted;
use crate::wording::printable_path;

/// A finding's report, and the file to which its input was saved.
pub(super) struct SavedFinding {
    pub report: Report,
    /// The file, and the command that runs it again. It is `None` if saving failed.
    saved: Option<(PathBuf, String)>,
}

impl SavedFinding {
    /// `replay` takes the saved file, and gives the arguments that run it again.
    pub fn new(
        problem: &str,
        report: Report,
        folder: &Path,
        replay: impl FnOnce(OsString) -> Vec<OsString>,
    ) -> Self {
        let stem = format!("{problem}-{}", report.file_stem());
        let saved = match store::save(folder, &stem, &report.input, report.output.as_deref()) {
            Ok(path) => Some((path.clone(), command_line(replay(as_argument(&path))))),
            // The finding matters more than its file, so it is still reported.
            Err(error) => {
                let folder = printable_path(folder);
                console::note(format_args!("cannot save the finding in {folder}: {error}"));
                None
            }
        };
        Self { report, saved }
    }

    /// If the failure needs an input that is unlike the samples, gives the user's own command with
    /// the `--rule` flags added that would exclude such inputs.
    fn command_with_rules(&self) -> Option<String> {
        let needed = &self.report.irregularities.needed;
        if needed.is_empty() {
            return None;
        }
        let mut arguments: Vec<_> = std::env::args_os().skip(1).collect();
        // What follows `--` is the command under test.
        let end = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
        arguments
            .splice(end..end, needed.iter().flat_map(|one| ["--rule".into(), (&one.rule).into()]));
        Some(command_line(arguments))
    }

    fn to_json(&self) -> Value {
        let report = &self.report;
        let names = |all: &[Irregularity]| {
            all.iter().map(|one| format!("`{}`", one.rule)).collect::<Value>()
        };
        let mut json = json!({
            "kind": report.kind.name(),
            "case": report.case,
            "input": report.input,
            "expected": report.expected,
            "actual": report.actual,
            "shape": report.shape,
            "shrinking_cut_short": report.shrinking_cut_short,
            "size": report.size,
            "shrunk_from": report.shrunk_from,
            "classes": report.classes,
            "evidence": report.evidence,
            "remarks": report.remarks,
            "broken_regularities": names(&report.irregularities.needed),
            "other_broken_regularities": names(&report.irregularities.others),
        });
        if let Some(command) = self.command_with_rules() {
            json["check_with_rules"] = command.into();
        }
        if let Some((path, replay)) = &self.saved {
            json["saved"] = path.to_string_lossy().into();
            json["replay"] = replay.as_str().into();
        }
        json
    }
}

impl Display for SavedFinding {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{:#}", self.report)?;
        if let Some(command) = self.command_with_rules() {
            writeln!(
                f,
                "If the statement does not allow such inputs, check again without them:\n  {command}\n"
            )?;
        }
        let Some((path, replay)) = &self.saved else {
            return writeln!(f, "The input, which could not be saved:\n{}", self.report.input);
        };
        let answer = if self.report.output.is_some() { " and .out" } else { "" };
        writeln!(f, "Saved:  {}{answer}\nReplay: {replay}\n", printable_path(path))
    }
}

/// The JSON fields that `diff` and `check` have in common.
pub(super) fn run_as_json(
    problem: &str,
    seed: u64,
    coverage: &Coverage,
    failures: &[SavedFinding],
) -> Value {
    json!({
        "problem": problem,
        "seed": seed,
        "cases": coverage.boards,
        "failures": failures.iter().map(SavedFinding::to_json).collect::<Value>(),
        "shapes": coverage.shapes.iter().copied().collect::<Value>(),
        "classes": coverage.classes.iter().copied().collect::<Value>(),
    })
}

/// Writes a path so that it cannot be taken for a flag.
pub(super) fn as_argument(path: &Path) -> OsString {
    let looks_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    if looks_like_flag { Path::new(".").join(path).into() } else { path.into() }
}

/// Quotes the arguments for a shell, after the name by which this program was called.
fn command_line(arguments: Vec<OsString>) -> String {
    // PowerShell takes a first word in quotes for a string, and does not run it.
    let is_callable = |program: &OsString| cfg!(unix) || *quoted(program) == **program;
    let program =
        std::env::args_os().next().filter(is_callable).unwrap_or_else(|| "gridfuzz".into());
    std::iter::once(program)
        .chain(arguments)
        .map(|word| quoted(&word))
        .collect::<Vec<_>>()
        .join(" ")
}
