//! Makes a copy of a source file fit to run, without moving any of its lines.

mod files;
pub(super) mod java;
mod lexer;
#[cfg(test)]
mod tests;

pub(super) use files::{INPUT_FILE, OUTPUT_FILE};

use std::ops::Range;

use regex::Regex;

use super::language::Language;
use lexer::Source;

pub(super) struct Adapted {
    pub text: String,
    /// What was changed, and what the judge would reject.
    pub notes: Vec<String>,
    /// Notes that matter only if the program cannot do without [`INPUT_FILE`].
    pub input_notes: Vec<String>,
    pub writes: Writes,
}

/// What a program puts in [`OUTPUT_FILE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writes {
    Nothing,
    Log,
    Answer,
}

pub(super) fn adapt(bytes: &[u8], language: Language) -> Adapted {
    let mut notes = Vec::new();
    let mut text = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => {
            notes.push(format!("read as {} with a byte-order mark", encoding.name()));
            encoding.decode(bytes).0.into_owned()
        }
        None => {
            let (text, encoding) = crate::text::decode(bytes);
            notes.extend((encoding != "UTF-8").then(|| format!("read as {encoding}")));
            text.into_owned()
        }
    };
    if language == Language::Python {
        let declaration = pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
        text = declaration.replace(&text, "${1}utf-8").into_owned();
    }
    let redirected = files::redirect(&Source::new(&text, language), language);
    Adapted { notes: [notes, redirected.notes].concat(), ..redirected }
}

fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("the pattern is the project's own")
}

/// Replaces ranges, which must be sorted and apart, and keeps their line breaks.
fn replaced(text: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        result.extend([&text[done..range.start], &replacement]);
        result.extend(text[range.clone()].matches('\n'));
        done = range.end;
    }
    result + &text[done..]
}
