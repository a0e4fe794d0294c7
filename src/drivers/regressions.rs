//! Reads and saves the boards that the user's crate keeps for a suite, and that are replayed before
//! any new board. `corpus/NAME/` has the boards that the user put there, and
//! `gridfuzz-regressions/NAME/` has the failures that earlier runs saved.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::journal;
use super::suite_core::{SuiteCore, UNNAMED};
use crate::engine::subject::CannotTest;
use crate::format::lines::Lines;
use crate::report::finding::Report;
use crate::report::store::save;
use crate::wording::printable_path;

const FAILURES: &str = "gridfuzz-regressions";
const CORPUS: &str = "corpus";
/// What a report gives as the shape of a board from either folder.
pub(super) const SAVED: &str = "saved";
/// Files with these extensions are expected outputs or notes, and are not read as inputs.
const OTHER_EXTENSIONS: [&str; 3] = ["out", "ans", "md"];

/// The folder of the crate under test. Outside Cargo, it is the current folder.
pub(super) fn crate_root() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// The folder of a suite's saved failures. `GRIDFUZZ_REGRESSIONS` moves it out of the crate, which
/// suits a run that is meant to fail.
pub(super) fn failures_folder(root: &Path, suite: &str) -> PathBuf {
    let chosen = std::env::var_os("GRIDFUZZ_REGRESSIONS");
    chosen.map_or_else(|| root.join(FAILURES), PathBuf::from).join(suite)
}

/// Why a file gave no board, or not all of its boards.
enum Flaw {
    Unreadable(String),
    BreaksRule(String),
}

/// Reads the boards that failed before.
///
/// A board that breaks a rule is skipped with a note, because a rule is often added to exclude just
/// such a board. An unreadable file is an error, except for an unnamed suite: all of those share
/// one folder, so the file may be another suite's.
pub(super) fn failures<B>(suite: &SuiteCore<B>, root: &Path) -> Result<Vec<B>, CannotTest> {
    let mut boards = Vec::new();
    for file in files_in(&failures_folder(root, &suite.name))? {
        let path = printable_path(&file);
        if journal::is_journal(&file) {
            if !journal::is_left_behind(&file) {
                continue;
            }
            note(&format!("an earlier run ended while a solver had the board in {path}"));
        }
        match read(suite, &file, &mut boards) {
            Ok(()) => {}
            Err(Flaw::Unreadable(cause)) if suite.name != UNNAMED => {
                return Err(refusal(suite, &file, &cause));
            }
            Err(Flaw::Unreadable(cause) | Flaw::BreaksRule(cause)) => {
                note(&format!("not replaying {path}: {cause}"));
            }
        }
    }
    Ok(boards)
}

/// Reads the boards that the user has put in the corpus. A bad file is an error, with one
/// exception. A built-in problem's corpus also serves the commands and the fuzz targets, so it may
/// hold boards that the judge would not send. Those are skipped with a note.
pub(super) fn corpus<B>(suite: &SuiteCore<B>, root: &Path) -> Result<Vec<B>, CannotTest> {
    let is_built_in = suite.from_choices.is_some();
    let mut boards = Vec::new();
    for file in files_in(&root.join(CORPUS).join(&suite.name))? {
        match read(suite, &file, &mut boards) {
            Ok(()) => {}
            Err(Flaw::BreaksRule(cause)) if is_built_in => {
                note(&format!("not replaying {}: {cause}", printable_path(&file)));
            }
            Err(Flaw::Unreadable(cause) | Flaw::BreaksRule(cause)) => {
                return Err(refusal(suite, &file, &cause));
            }
        }
    }
    Ok(boards)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, CannotTest> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries.flatten(),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(Vec::new());
        }
        Err(error) => {
            return Err(CannotTest(format!("cannot read {}: {error}", printable_path(folder))));
        }
    };
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let is_input = |file: &PathBuf| {
        let extension = file.extension().unwrap_or_default();
        file.is_file() && OTHER_EXTENSIONS.iter().all(|other| extension != *other)
    };
    let mut files: Vec<_> = visible.map(|entry| entry.path()).filter(is_input).collect();
    files.sort();
    Ok(files)
}

/// Appends a file's boards to `boards`, up to the first that is unreadable or breaks a rule.
fn read<B>(suite: &SuiteCore<B>, file: &Path, boards: &mut Vec<B>) -> Result<(), Flaw> {
    let file = File::open(file).map_err(|error| Flaw::Unreadable(error.to_string()))?;
    // Both kinds of flaw come out of the reader as one type of error, so remember which it was.
    let mut flaw: fn(String) -> Flaw = Flaw::Unreadable;
    let result = suite.format.read(&mut Lines::new(BufReader::new(file)), &mut |board| {
        if let Some(rule) = suite.problem.broken_rule(&board) {
            flaw = Flaw::BreaksRule;
            return Err(format!("it breaks a rule of this suite: {rule}").into());
        }
        boards.push(suite.problem.normalized(board));
        Ok(())
    });
    result.map_err(|error| flaw(error.to_string()))
}

fn refusal<B>(suite: &SuiteCore<B>, file: &Path, cause: &str) -> CannotTest {
    CannotTest(format!(
        "the suite `{}` cannot replay {}: {cause}\nFix the file or the rules. If the file is \
         another suite's, give each suite a name of its own with `.named(..)`.",
        suite.name,
        printable_path(file)
    ))
}

/// Writes straight to the standard error stream, since `cargo test` hides `eprintln!` in a test that
/// passes.
fn note(text: &str) {
    writeln!(io::stderr(), "gridfuzz: {text}").ok();
}

/// Saves a failure where [`failures`] finds it. Returns a sentence for the report on how that went.
pub(super) fn save_failure(folder: &Path, report: &Report) -> String {
    match save(folder, &report.file_stem(), &report.input, report.output.as_deref()) {
        Ok(path) => {
            format!("Saved as {}, which `test` replays first. Commit it.", printable_path(&path))
        }
        Err(error) => format!("It could not be saved in {}: {error}", printable_path(folder)),
    }
}
