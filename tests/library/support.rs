//! Helpers for reading panics, and for tests that need a process of their own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use gridfuzz::Grid;

/// The message of the panic that `work` must end in.
#[track_caller]
pub fn panic_of<T>(work: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work)).map(drop).unwrap_err();
    match payload.downcast_ref::<&str>() {
        Some(&message) => message.into(),
        None => *payload.downcast::<String>().unwrap(),
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// A command that runs one ignored test of this binary, such as `suites::failing_suite`. It is for
/// tests that set environment variables or end their process.
pub fn ignored_test(name: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--ignored", "--exact", name]).env_remove("GRIDFUZZ_REGRESSIONS");
    command
}

/// Runs an [`ignored_test`], which must pass.
#[track_caller]
pub fn assert_passes(test: &mut Command) {
    assert_has(&output_of(test, true), "1 passed");
}

/// Runs an [`ignored_test`], which must fail, and gives all that it printed.
#[track_caller]
pub fn failing_output(test: &mut Command) -> String {
    output_of(test, false)
}

#[track_caller]
fn output_of(test: &mut Command, should_pass: bool) -> String {
    let output = test.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.success(), should_pass, "{test:?}\n{printed}");
    printed
}

/// Runs an [`ignored_test`], which must pass, and gives all that it printed.
#[track_caller]
pub fn passing_output(test: &mut Command) -> String {
    output_of(test, true)
}

/// A solver that is right by definition, for tests that are about something else.
pub fn walls(grid: &Grid) -> usize {
    grid.to_rows().concat().matches('#').count()
}

/// The text of each board that the crate at `root` has saved for a suite.
pub fn saved_failures(root: &Path, suite: &str) -> Vec<String> {
    let files = fs::read_dir(root.join("gridfuzz-regressions").join(suite)).into_iter().flatten();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}
