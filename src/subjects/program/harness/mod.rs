//! Tests a solution that is only a function, as the online judges LeetCode and Programmers want.
//!
//! Each language has a *harness* in `support/function/`, which turns the function into a program.
//! It reads one argument on each line as JSON, calls the function, and prints the answer as a line
//! of JSON. This module finds out which function to call, the *entry*: `definitions.rs` lists the
//! source's functions, `choice.rs` picks one, and `entry.rs` describes it.

mod choice;
pub(super) mod cpp;
mod definitions;
pub(super) mod entry;
pub(super) mod main_program;
mod outline;
pub(super) mod settings;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::entry::Entry;
use self::main_program::reads_input;
use super::adapt::lexer::Source;
use super::error::Error;
use super::languages::Language;
use super::limits::Limits;

/// What `program_task/` needs to know about a file's entry, before anything is built.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub name: String,
    /// The names of the parameters that have no default value.
    pub parameters: Vec<String>,
    /// Whether the file is also a main program that reads input.
    pub reads_input: bool,
}

/// Finds a file's entry, if it has one. `name` is the value of `--function`.
pub(crate) fn signature(source: &Path, name: Option<&str>) -> Result<Option<Signature>, Error> {
    let Ok(language) = Language::of(source) else { return Ok(None) };
    let Some(syntax) = language.syntax_of_functions() else { return Ok(None) };
    let build = language.open(source, Limits::DEFAULT)?;
    let source = Source::new(&build.text, syntax);
    let reads_input = reads_input(&source, syntax);
    match Entry::find(&source, syntax, name) {
        Ok(entry) => Ok(entry.map(|Entry { name, parameters, .. }| Signature {
            name,
            parameters,
            reads_input,
        })),
        // A main program's functions are not called by us, so it is no error if none would do.
        Err(_) if reads_input && name.is_none() => Ok(None),
        Err(cause) => Err(build.refusal(cause)),
    }
}
