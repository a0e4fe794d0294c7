//! One line of a description, split into its keyword and the words after that. `build.rs` and
//! `rules/` interpret the words. This file knows the keywords, the order of lines, and which earlier
//! line a new one replaces, as when `--rule` overrides a guess.

use std::fmt;

use super::words::{LineError, Parsed, is};
use crate::format::line::Line;
use crate::rules::KINDS;
use crate::rules::kind::Topic;
use crate::wording::printable;

/// The lines that lay an input out, and give its parts their values. All other lines are
/// [rules](crate::rules). Each entry has the keyword, the [`Topic`] that decides what the line
/// replaces, and the words that an error shows after "expected".
const FORMS: [(&str, Topic, &str); 18] = [
    (
        "cases",
        Topic::Whole,
        "`one`, `counted 1..N`, `exactly N`, `until` and the last line, or `1..N to the end`",
    ),
    (
        "input",
        Topic::Whole,
        "the names on each line, with `/` between lines, such as `rows columns K / grid`",
    ),
    (
        "arguments",
        Topic::Whole,
        "a function's arguments in their brackets and quotes, such as `[[grid]] / k / \"moves\"`",
    ),
    (
        "cells",
        Topic::Whole,
        "`packed`, `spaced` or `words` and the values, or `listed row column from 0`",
    ),
    ("size", Topic::Whole, "a range, such as `2..50`"),
    ("rows", Topic::Whole, "a range, such as `2..50`"),
    ("columns", Topic::Whole, "a range, such as `2..50`"),
    ("square", Topic::Words, "nothing"),
    ("layers", Topic::Whole, "a range, such as `1..5`"),
    (
        "grid",
        Topic::FirstWord,
        "a name, perhaps a size such as `3 by K`, `packed` or `spaced`, and the values",
    ),
    (
        "word",
        Topic::FirstWord,
        "a name, its length, `packed` or `spaced`, and its letters, as in `moves 1..9 packed U D`",
    ),
    (
        "records",
        Topic::FirstWord,
        "a name, their number, and the names of their fields, as in `queries 1..9 r c`",
    ),
    ("number", Topic::FirstWord, "a name from the `input` line and a range, such as `K 1..rows`"),
    ("letter", Topic::FirstWord, "a name and the letters that it is one of, such as `D N E S W`"),
    ("choice", Topic::FirstWord, "a name and the words that it is one of, such as `D left right`"),
    (
        "point",
        Topic::FirstWord,
        "one or two names from the `input` line, `from 0` or `from 1`, and perhaps `on` and a value",
    ),
    ("gap", Topic::FirstWord, "`cases`, `layers` or the name of some records"),
    (
        "end",
        Topic::FirstWord,
        "the name of some records and the line after them, such as `edges 0 0`",
    ),
];
/// The index of `grid` in [`FORMS`]. Lines of this and later forms keep their written order.
const FIRST_PART_FORM: usize = 9;
const IN_FORM: &str =
    "the name of a second grid and a rule for its cells, such as `costs count 0 1`";

/// Why a text is not a valid description of [`Grids`](crate::Grids).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DescriptionError {
    line: Option<usize>,
    cause: String,
}

impl fmt::Display for DescriptionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for DescriptionError {}

impl DescriptionError {
    /// An error that is not about any one line.
    pub(crate) fn overall(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.cause
    }

    /// The line at fault, counted from 1, unless the fault is in no one line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    /// The line's number in its text. It is `None` for a line that was added singly.
    pub line: Option<usize>,
    /// The name after `in`, as in `in costs count 9 1`, for a rule about a second grid.
    pub grid: Option<String>,
    pub keyword: &'static str,
    pub words: Vec<String>,
    pub comment: Option<String>,
    topic: Topic,
    /// What should follow the keyword, for error messages.
    form: &'static str,
    /// The keyword's index in [`FORMS`] followed by [`KINDS`].
    form_index: usize,
}

impl Statement {
    /// Parses the line with the number `line`. Returns `None` if it is blank, or only a comment.
    pub fn parse(text: &str, line: Option<usize>) -> Result<Option<Self>, DescriptionError> {
        let all: Vec<_> = text.split(Line::is_space).filter(|word| !word.is_empty()).collect();
        let (words, comment) =
            all.split_at(all.iter().take_while(|word| !word.starts_with("//")).count());
        let error = |cause| DescriptionError { line, cause };
        let is_keyword = |word: &str, keyword| is(word.trim_end_matches(':'), keyword);
        let (grid, first, words) = match words {
            [] => return Ok(None),
            [first, grid, keyword, words @ ..] if is_keyword(first, "in") => {
                (Some(*grid), keyword, words)
            }
            [first, ..] if is_keyword(first, "in") => {
                return Err(error(format!("after `in` expected {IN_FORM}")));
            }
            [first, words @ ..] => (None, first, words),
        };
        let forms = || {
            FORMS.into_iter().chain(KINDS.iter().map(|kind| (kind.keyword, kind.topic, kind.form)))
        };
        // Only a rule may follow `in` and a grid's name.
        let mut allowed = forms().enumerate().skip(if grid.is_some() { FORMS.len() } else { 0 });
        let Some((form_index, (keyword, topic, form))) =
            allowed.clone().find(|(_, form)| is_keyword(first, form.0))
        else {
            let found = printable(first, 40);
            if let Some(grid) =
                grid.filter(|_| ["square", "size", "rows", "columns"].contains(first))
            {
                let grid = printable(grid, 40);
                return Err(error(format!(
                    "a second grid has its size on its own line, as in `grid {grid} 3..20 by {grid}.rows \
                     spaced 0 1` for a square"
                )));
            } else if words.iter().chain([first]).any(|word| word.contains(['<', '>', '=', '≤']))
            {
                return Err(error(format!(
                    "expected a keyword, found `{found}`. A limit is written as in `size 1..100`, \
                     `number K 1..9` or `require K <= rows`"
                )));
            }
            let known: Vec<_> = allowed.by_ref().map(|(_, form)| form.0).collect();
            return Err(error(format!(
                "`{found}` is not a keyword. A line starts with one, as in `cells spaced 0..9` for the \
                 grid's values. The keywords are {}",
                known.join(", ")
            )));
        };
        // A line that was added singly keeps its comment, which may say why it was guessed. The
        // comments in a user's file are not repeated in reports.
        let comment = (line.is_none() && comment.len() > 1).then(|| comment[1..].join(" "));
        let words = words.iter().map(|&word| word.into()).collect();
        Ok(Some(Self {
            line,
            grid: grid.map(String::from),
            keyword,
            words,
            comment,
            topic,
            form,
            form_index,
        }))
    }

    /// The line, without its comment.
    pub fn text(&self) -> String {
        let grid = self.grid.iter().flat_map(|grid| ["in", grid]);
        let words: Vec<_> =
            grid.chain([self.keyword]).chain(self.words.iter().map(|word| &**word)).collect();
        words.join(" ")
    }

    /// Lines are sorted by this. Rules then come in the order in which they are repaired.
    pub(super) fn rank(&self) -> usize {
        if (FIRST_PART_FORM..FORMS.len()).contains(&self.form_index) {
            FIRST_PART_FORM
        } else {
            self.form_index
        }
    }

    pub fn is_rule(&self) -> bool {
        self.form_index >= FORMS.len()
    }

    /// Whether it declares a grid or a list.
    pub fn is_declaration(&self) -> bool {
        ["grid", "word", "records"].contains(&self.keyword)
    }

    /// Whether it gives a field its values.
    pub fn is_about_field(&self) -> bool {
        ["number", "letter", "choice", "point"].contains(&self.keyword)
    }

    /// Whether a description can have only one such line.
    pub(super) fn is_single(&self) -> bool {
        self.topic == Topic::Whole
    }

    /// Whether both lines are about the same thing, so that adding this one removes `earlier`.
    pub fn replaces(&self, earlier: &Self) -> bool {
        let are_alike = |keywords: &[&str]| {
            keywords.contains(&self.keyword) && keywords.contains(&earlier.keyword)
        };
        let is_same_kind = self.keyword == earlier.keyword
            || (self.keyword == "size" && ["rows", "columns"].contains(&earlier.keyword))
            || (self.is_declaration() && earlier.is_declaration())
            || are_alike(&["number", "letter", "choice"])
            || are_alike(&["input", "arguments"])
            || are_alike(&["odd", "even"]);
        let values = |statement: &Self| statement.words.len().saturating_sub(1);
        is_same_kind
            && self.grid == earlier.grid
            && match self.topic {
                Topic::Whole => true,
                Topic::FirstWord => self.words.first() == earlier.words.first(),
                Topic::AllButLast => self.words[..values(self)]
                    .iter()
                    .any(|word| earlier.words[..values(earlier)].contains(word)),
                Topic::Words => self.words == earlier.words,
            }
    }

    pub fn error(&self, cause: impl Into<String>) -> DescriptionError {
        DescriptionError { line: self.line, cause: cause.into() }
    }

    /// Calls `parse` on the words after the keyword, and adds this line's number to any error.
    pub(super) fn read<'a, T>(
        &'a self,
        parse: impl FnOnce(&[&'a str]) -> Parsed<T>,
    ) -> Result<T, DescriptionError> {
        let Self { keyword, form, words, .. } = self;
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        parse(&words).map_err(|error| match error {
            LineError::Invalid(message) => self.error(message),
            LineError::WrongForm => {
                let found = printable(&words.join(" "), 60);
                self.error(format!("after `{keyword}` expected {form}, found `{found}`"))
            }
        })
    }
}
