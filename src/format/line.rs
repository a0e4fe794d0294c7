//! One line of an input, and the ways to read it: as tokens, as a count or as a row of cells.
//!
//! People paste boards from web pages and spreadsheets. So spaces, commas, semicolons and double
//! quotes are *filler*, which only separates values: `..*`, `. . *` and `.,.,*` are the same row.

use super::error::ReadError;
use crate::wording::{pluralized, printable};

/// The characters that stand for a problem's cells.
pub(crate) struct Alphabet {
    pub symbols: &'static [char],
    /// The symbols as an error message lists them, after "expected".
    pub spelled: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub number: usize,
    text: String,
}

/// Spreadsheets put one of these between cells, so two in a row enclose an empty cell.
fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';')
}

impl Line {
    /// Whether it is white space, or one of the zero-width spaces that pasted text often carries.
    pub fn is_space(character: char) -> bool {
        character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
    }

    /// Anything between cells: spaces, delimiters, and a spreadsheet's quotes.
    pub fn is_filler(character: char) -> bool {
        Self::is_space(character) || is_delimiter(character) || character == '"'
    }

    pub(super) fn new(number: usize, text: String) -> Self {
        Self { number, text }
    }

    /// The line without filler at either end.
    pub fn content(&self) -> &str {
        self.text.trim_matches(Self::is_filler)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it is a spreadsheet's column headings: `A B C`, `1 2 3` or `0 1 2 3`, perhaps after
    /// one word for the corner.
    pub fn is_column_headings(&self) -> bool {
        // Reads a heading as a column number: `A` is 1, `Z` is 26, and `AA` is 27.
        let lettered = |token: &str| {
            let digit = |letter: char| Some(letter.to_digit(36)?.checked_sub(10)? as usize + 1);
            token
                .chars()
                .try_fold(0, |number: usize, letter| Some(number.checked_mul(26)? + digit(letter)?))
        };
        let are_headings = |skipped: usize| {
            let tokens = || self.tokens().skip(skipped);
            let count = tokens().count();
            let numbers = || tokens().map(|token| token.parse().ok());
            count >= 2
                && (tokens().map(lettered).eq((1..=count).map(Some))
                    || numbers().eq((1..=count).map(Some))
                    || numbers().eq((0..count).map(Some)))
        };
        let has_corner = self.tokens().next().is_some_and(|token| token.parse::<u64>().is_err());
        are_headings(0) || (has_corner && are_headings(1))
    }

    /// The line with its first token replaced by spaces, if that token is the row number `label`.
    /// The spaces keep the columns in error messages right.
    pub(super) fn without_label(&self, label: usize) -> Option<Self> {
        let label = label.to_string();
        let is_labelled = self.tokens().next() == Some(&label);
        let text = || self.text.replacen(&label, &" ".repeat(label.len()), 1);
        is_labelled.then(|| Self::new(self.number, text()))
    }

    /// The characters that are not filler.
    pub fn visible(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&character| !Self::is_filler(character))
    }

    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        Self::tokens_of(&self.text)
    }

    pub fn tokens_of(text: &str) -> impl Iterator<Item = &str> {
        text.split(Self::is_filler).filter(|token| !token.is_empty())
    }

    pub fn quoted(&self) -> String {
        format!("`{}`", printable(self.content(), 40))
    }

    /// An error that points at the start of the content.
    pub fn error(&self, cause: impl Into<String>) -> ReadError {
        ReadError::new(self.number, self.first_column(), cause)
    }

    /// An error that points at a cell, counted from 0.
    pub fn error_at_cell(&self, cell: usize, cause: String) -> ReadError {
        let mut cells =
            (1..).zip(self.text.chars()).filter(|&(_, character)| !Self::is_filler(character));
        ReadError::new(self.number, cells.nth(cell).map_or(1, |(column, _)| column), cause)
    }

    pub fn unexpected(&self, expected: &str) -> ReadError {
        self.error(format!("expected {expected}, found {}", self.quoted()))
    }

    pub fn is_number(&self) -> bool {
        self.content().bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The line as a number from 1 to `most`. `what` names the number in an error.
    pub fn count(&self, what: impl FnOnce() -> String, most: usize) -> Result<usize, ReadError> {
        let count = self.content().parse().ok().filter(|count| (1..=most).contains(count));
        count.ok_or_else(|| self.unexpected(&format!("{} (1 to {most})", what())))
    }

    pub fn has_only(&self, alphabet: &Alphabet) -> bool {
        self.visible().all(|character| alphabet.symbols.contains(&character))
    }

    /// The line as `width` cells, each given as its place in the alphabet.
    ///
    /// Either all cells are separated or none are. A mixture means that a cell or a separator was
    /// lost, and `10` must not pass for `1 0`.
    pub fn cells(&self, alphabet: &Alphabet, width: usize) -> Result<Vec<u8>, ReadError> {
        let fail = |column, cause: String| Err(ReadError::new(self.number, column, cause));
        let mut cells = Vec::new();
        // `gap` and `delimiters` describe the filler since the last cell. `separated` is whether the
        // first two cells had filler between them, which all other cells must then match.
        let mut gap = false;
        let mut delimiters = 0;
        let mut separated = None;
        for (column, character) in (self.first_column()..).zip(self.content().chars()) {
            if Self::is_filler(character) {
                (gap, delimiters) = (true, delimiters + usize::from(is_delimiter(character)));
                if delimiters > 1 {
                    return fail(
                        column,
                        format!("expected {}, found an empty cell", alphabet.spelled),
                    );
                }
                continue;
            }
            let Some(cell) = alphabet.symbols.iter().position(|&symbol| symbol == character) else {
                let found = printable(&character.to_string(), 1);
                return fail(column, format!("expected {}, found `{found}`", alphabet.spelled));
            };
            if !cells.is_empty() && *separated.get_or_insert(gap) != gap {
                let expected = "a separator between all cells or between none";
                return fail(column, format!("expected {expected}, found {}", self.quoted()));
            }
            if cells.len() == width {
                return fail(column, self.wrong_width(width));
            }
            cells.push(cell as u8);
            (gap, delimiters) = (false, 0);
        }
        if cells.len() < width {
            return fail(
                self.first_column() + self.content().chars().count(),
                self.wrong_width(width),
            );
        }
        Ok(cells)
    }

    fn wrong_width(&self, width: usize) -> String {
        let found = self.visible().count();
        format!(
            "expected a row of {}, found {found} in {}",
            pluralized(width, "cell"),
            self.quoted()
        )
    }

    pub fn first_column(&self) -> usize {
        self.text.chars().take_while(|&character| Self::is_filler(character)).count() + 1
    }
}
