//! Edits our copy of a user's source so that it can run here. No edit moves a line, so the line
//! numbers in errors stay right. `lexer.rs` also serves all other code that searches a source.

pub(super) mod files;
pub(super) mod java;
pub(super) mod lexer;
#[cfg(test)]
mod tests;
mod variables;
