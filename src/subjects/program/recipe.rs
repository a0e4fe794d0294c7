//! How to run a program that has been built.

use std::ffi::{OsStr, OsString};

/// A command and its arguments.
pub(super) type Words = Vec<OsString>;

pub(super) fn words<S: AsRef<OsStr>>(words: impl IntoIterator<Item = S>) -> Words {
    words.into_iter().map(|word| word.as_ref().to_owned()).collect()
}

#[derive(Clone, Default)]
pub(super) struct Recipe {
    pub command: Words,
    /// The command of a [host](super::process::host), if it is not `command` itself.
    pub warm_host: Option<Words>,
    /// Whether each of its builds can be a host, because `fork_server.c` is linked into them.
    pub forks: bool,
    /// The command that runs the build with sanitizers.
    pub sanitized: Option<Words>,
    /// Changes to the user's environment. A variable without a value is removed.
    pub environment: Vec<(&'static str, Option<OsString>)>,
    /// Whether the user gave the command. It then runs as it is, in the user's working folder.
    pub is_users_command: bool,
    /// Whether it runs on the JVM, which takes the limits on memory and stack as flags.
    pub is_on_jvm: bool,
    /// Whether the stack limit is built in or passed as a flag, so that the system need not set it.
    pub sets_own_stack: bool,
    /// Whether our support code runs inside it, and writes a [report](super::runtime_report).
    pub writes_runtime_report: bool,
    /// Whether it may open files. Only a trial run can show whether it does.
    pub may_open_files: bool,
    /// What was adapted to make the program run, and what a judge would reject.
    pub notes: Vec<String>,
    /// Notes that are shown only if the program turns out to need its input in a file.
    pub input_notes: Vec<String>,
}

pub(super) fn note_on_reading(path: &str) -> String {
    format!(
        "reads the test input instead of {path}; remove this line for a judge that has no such file"
    )
}

pub(super) fn note_on_writing(path: &str) -> String {
    format!("writes a scratch file instead of {path}, which is its answer if it prints nothing")
}
