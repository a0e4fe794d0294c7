//! The reading layer that both formats share: bytes to numbered lines, lines to cells, and the
//! titles, fences and answers that people paste around the data.

mod line;
mod lines;
mod margins;
mod words;

pub(crate) use line::{Alphabet, Line};
pub(crate) use lines::Lines;
pub(crate) use margins::Margin;
pub(crate) use words::{counted, grouped, printable, wrapped_list};

use std::borrow::Cow;

/// Why a text is not a board, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: String,
}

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

/// Decodes UTF-8, or else Korean Windows' CP949, or else Western Windows' code page, which accepts
/// any bytes. Also gives the encoding's name.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, &'static str) {
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.into(), "UTF-8");
    }
    match encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(text) => (text, "CP949"),
        None => (encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0, "Windows-1252"),
    }
}

/// The whole numbers in a text, whatever lies between them. Huge ones saturate.
pub(crate) fn integers(text: &str) -> Vec<i64> {
    let tokens = text.split(|character: char| !character.is_ascii_digit() && character != '-');
    let saturated =
        |token: &str| token.parse::<i128>().ok().map(|n| n.try_into().unwrap_or(i64::MAX));
    tokens.filter_map(saturated).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_found_among_other_text() {
        assert_eq!(integers("Case #12: -3 - 18446744073709551615"), [12, -3, i64::MAX]);
    }

    #[test]
    fn windows_code_pages_are_decoded() {
        assert_eq!(decode(b"\xbf\xb9\xc1\xa6"), ("예제".into(), "CP949"));
        assert_eq!(decode(b"1\xa0"), ("1\u{a0}".into(), "Windows-1252"));
    }
}
