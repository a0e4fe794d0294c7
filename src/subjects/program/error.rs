//! The errors that stop a program from being tested at all, such as a missing compiler.
//!
//! A crash or a wrong answer is not an error here. It reaches the engine as a fault in a `Reply`.

use std::io;

use crate::engine::subject::CannotTest;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error(
        "{file}: expected a {known} file; for anything else, put the command that runs it after `--`"
    )]
    UnknownLanguage { file: String, known: String },
    #[error("{file}: {cause}")]
    BadSource { file: String, cause: String },
    #[error("`{command}` was not found: install {package}")]
    MissingToolchain { command: String, package: &'static str },
    #[error(
        "{file} includes testlib.h, which was not found: download it from \
         https://github.com/MikeMirzayanov/testlib and put it beside that file"
    )]
    MissingTestlib { file: String },
    #[error("{file} does not compile:\n{message}")]
    Compile { file: String, message: String },
    #[error("cannot run `{command}`: {cause}")]
    Start { command: String, cause: io::Error },
    #[error("cannot make a scratch folder in {folder} (set TMPDIR, or TMP on Windows): {cause}")]
    NoScratch { folder: String, cause: io::ErrorKind },
    #[error("cannot use the scratch folder or the program's pipes: {0}")]
    Io(#[from] io::Error),
}

impl From<Error> for CannotTest {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}
