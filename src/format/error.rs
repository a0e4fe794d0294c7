//! The error for an input text that cannot be read, with the line and the column of the fault.

use std::fmt;

/// Why a text is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: String,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for ReadError {}

impl ReadError {
    pub(crate) fn new(line: usize, column: usize, cause: impl Into<String>) -> Self {
        Self { line, column, cause: cause.into() }
    }

    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { cause: format!("{} ({hint})", self.cause), ..self }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What was expected there, and what was found.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}
