//! Guesses from its text whether a source is a main program, which reads input, or only a function.
//! `languages/mod.rs` refuses a lone function if the problem's input is meant for a main program.

use super::entry::Entry;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};

/// The source's function, if it is certain that it has no main program around it.
pub(in crate::subjects::program) fn lone_function(
    source: &Source,
    syntax: Syntax,
) -> Option<Entry> {
    let has_main = matches!(syntax, Syntax::C | Syntax::Java)
        && pattern(r"\bmain\s*\(").is_match(&source.code);
    if has_main || reads_input(source, syntax) {
        return None;
    }
    // In JavaScript any top-level function can be the entry. If it is not named `solution` and the
    // file itself calls it, it may just be part of a main program.
    let entry = Entry::find(source, syntax, None).ok()??;
    let is_ordinary_function = entry.classes.is_empty() && entry.is_for_leetcode();
    (!is_ordinary_function || entry.driver_calls.is_empty()).then_some(entry)
}

/// Whether the code mentions a usual way to read input. In Java and C++ it must also have a `main`.
pub(super) fn reads_input(source: &Source, syntax: Syntax) -> bool {
    let has = |regex| pattern(regex).is_match(&source.code);
    match syntax {
        Syntax::Python => has(r"\b((raw_|file)?input|open|stdin|os\.read)\b"),
        Syntax::JavaScript => has(r"\b(stdin|read(File)?(Sync)?|createInterface)\b"),
        Syntax::Java => {
            has(r"\bmain\s*\(")
                && has(r"\bSystem\s*\.\s*in\b|\b(Scanner|\w*Reader|\w*InputStream)\b")
        }
        _ => {
            has(r"\bmain\s*\(")
                && has(r"\b(cin|stdin|i?fstream|f?scanf\w*|getchar\w*|gets\w*|read|mmap)\b")
        }
    }
}
