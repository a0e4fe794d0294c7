//! A [`Recipe`] says how to run a program that has been built. Each file in `languages/` returns
//! one, so that `runner.rs` and `launch.rs` can treat all languages alike.

use std::ffi::{OsStr, OsString};

/// A command and its arguments.
pub(super) type Words = Vec<OsString>;

pub(super) fn words<S: AsRef<OsStr>>(words: impl IntoIterator<Item = S>) -> Words {
    words.into_iter().map(|word| word.as_ref().to_owned()).collect()
}

#[derive(Clone, Default)]
pub(super) struct Recipe {
    /// Runs the program once, in a new process.
    pub command: Words,
    /// Starts a [host](super::process::host), a process that stays alive and runs many inputs.
    /// If this is `None` and `forks` is set, `command` starts the host.
    pub warm_host: Option<Words>,
    /// Whether `fork_server.c` is linked in, so that the program can be a host that forks each run.
    pub forks: bool,
    /// The command that runs the build with sanitizers.
    pub sanitized: Option<Words>,
    /// Changes to the user's environment. A variable without a value is removed.
    pub environment: Vec<(&'static str, Option<OsString>)>,
    /// Whether the user gave the command after `--`. It then runs as it is, in the user's folder.
    pub is_users_command: bool,
    /// Whether the program runs on the JVM, which takes the limits on memory and stack as flags.
    pub is_on_jvm: bool,
    /// Whether the stack limit is built in or passed as a flag, so that the system need not set it.
    pub sets_own_stack: bool,
    /// Whether code from `support/` runs in the program and writes a [report](super::runtime_report).
    pub writes_runtime_report: bool,
    /// Whether the program might open files. If so, a run in `trial.rs` finds out whether it does.
    pub may_open_files: bool,
    /// Remarks for the user: what we adapted to make the program run, and what a judge would reject.
    pub notes: Vec<String>,
    /// Notes that are shown only if the program turns out to need its input in a file.
    pub input_notes: Vec<String>,
}

/// The note for a source line that reads the file `path`, which we redirect to the test input.
pub(super) fn note_on_reading(path: &str) -> String {
    format!(
        "reads the test input instead of {path}; remove this line for a judge that has no such file"
    )
}

/// The note for a source line that writes the file `path`, which we redirect to a file of ours.
pub(super) fn note_on_writing(path: &str) -> String {
    format!(
        "writes a temporary file instead of {path}. If it prints nothing, that file is taken as its answer"
    )
}
