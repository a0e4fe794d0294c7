//! Just enough lexing to tell code from comments and strings.

use std::ops::Range;

use super::pattern;
use crate::program::language::Language;

const C_LIKE: &str = r##"(?sx)
    //[^\n]* | /\*.*?\*/
    | """.*?""" | \bR"\(.*?\)" | \br\#".*?"\# | "(?:\\.|[^"\\])*"
    | '(?:\\.[^'\n]{0,8}|[^'\\])'"##;
const PYTHON: &str = r#"(?sx)
    \#[^\n]*
    | """.*?""" | '''.*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'"#;

pub(super) struct Source<'a> {
    pub text: &'a str,
    /// The text, byte for byte, with comments blanked and each literal all double quotes.
    pub code: String,
    /// The string literals, quotes included.
    pub strings: Vec<Range<usize>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        let is_python = language == Language::Python;
        let mut strings = Vec::new();
        let code = pattern(if is_python { PYTHON } else { C_LIKE }).replace_all(
            text,
            |found: &regex::Captures| {
                let token = found.get_match();
                let is_comment = token.as_str().starts_with(['/', '#']);
                if !is_comment && (is_python || !token.as_str().starts_with('\'')) {
                    strings.push(token.range());
                }
                (if is_comment { " " } else { "\"" }).repeat(token.len())
            },
        );
        Self { text, code: code.into_owned(), strings }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// From `start` up to the first of `stops` outside brackets, or to an unmatched bracket.
    pub fn until(&self, start: usize, stops: &[u8]) -> Range<usize> {
        let mut depth = 0;
        let length = self.code[start..].bytes().position(|byte| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            depth < 0 || (depth == 0 && stops.contains(&byte))
        });
        start..length.map_or(self.code.len(), |length| start + length)
    }

    /// The contents of the string literals in a range.
    pub fn strings_in(&self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        let inside = self.strings.iter().filter(move |string| range.contains(&string.start));
        inside.map(|string| self.text[string.clone()].trim_matches(['"', '\'']))
    }
}
