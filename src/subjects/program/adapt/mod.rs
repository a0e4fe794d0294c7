//! Edits our copy of a user's source so that it can run here. No edit moves a line, so the line
//! numbers in errors stay right. Code outside this folder also uses `lexer.rs` to search a source.

pub(super) mod files;
pub(super) mod java;
pub(super) mod lexer;
#[cfg(test)]
mod tests;
mod variables;
