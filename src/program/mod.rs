//! A user's program as one more side of the differential test: built in a scratch folder, run under
//! limits, and judged. None of this is a sandbox.

mod adapt;
mod build;
mod cause;
pub(crate) mod check;
mod clock;
mod evidence;
pub(crate) mod inputs;
mod judge;
mod language;
mod process;
mod reduce;
mod runner;
mod usage;

pub(crate) use build::Program;
pub(crate) use process::stop_on_signals;
pub(crate) use runner::{Limits, Runner};

use std::io;

/// Why a program could not be tested.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("interrupted")]
    Interrupted { signal: i32 },
    #[error(
        "{0}: expected a .java, .c, .cpp, .py or .rs file; for anything else, put the command that runs it after `--`"
    )]
    UnknownLanguage(String),
    #[error("{file}: {cause}")]
    BadSource { file: String, cause: String },
    #[error("`{tool}` was not found: install {package}")]
    MissingTool { tool: String, package: &'static str },
    #[error("{file} does not compile:\n{message}")]
    Compile { file: String, message: String },
    #[error("cannot run `{command}`: {cause}")]
    Start { command: String, cause: io::Error },
    #[error("cannot use the scratch folder or the program's pipes: {0}")]
    Io(#[from] io::Error),
    /// Not for the user: the check starts again with new processes.
    #[error("a warm run and a new process gave different results")]
    WarmRunsDiffer,
    /// Not for the user: the check ended while this run was under way.
    #[error("the run's result is no longer needed")]
    Moot,
}
