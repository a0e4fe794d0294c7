//! Skips what people paste around a minesweeper or omok input. A *margin* is a line above or below
//! the data that is no part of it, such as a title. Spreadsheet headings and pasted answers are
//! skipped too. Each skip leaves a note for the user.
//!
//! The hard part is to tell a margin from a row with a typing error, which must be reported.

use super::error::ReadError;
use super::line::{Alphabet, Line};
use super::lines::Lines;
use crate::wording::pluralized;

/// The most margin lines above the data, and again below it, so that an endless stream of them ends
/// in an error.
const MOST_LINES: usize = 100;
/// The most spreadsheet rows whose row numbers are taken off. They are all held in memory as text.
const MOST_LABELLED_ROWS: usize = 1000;

/// A line that is not data and may be skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Margin {
    /// ```` ``` ```` or `~~~`, perhaps with a language's name.
    Fence,
    /// Words, such as `예제 입력 1`.
    Title,
    /// A row of dashes or equals signs.
    Divider,
}

impl Margin {
    /// The kind of margin that the line is, or `None` if it may be data.
    pub fn of(line: &Line, alphabet: &Alphabet) -> Option<Self> {
        let text = line.content();
        let (cells, visible) = cells_and_visible(line, alphabet);
        // `xxx` could be cells in another notation, so a word needs two different letters side by side,
        // or is a Korean counter, as in `2615번`. In a title, at most two thirds are cell symbols.
        let is_word = |(first, second): (char, char)| {
            (first.is_alphabetic() && second.is_alphabetic() && first != second)
                || (first.is_ascii_digit() && matches!(second, '가'..='힣'))
        };
        let has_word = text.chars().zip(text.chars().skip(1)).any(is_word);
        if (text.starts_with("```") || text.starts_with("~~~")) && cells == 0 {
            Some(Self::Fence)
        } else if has_word && 3 * cells <= 2 * visible {
            Some(Self::Title)
        } else if visible >= 3 && text.chars().all(|character| matches!(character, '-' | '=')) {
            Some(Self::Divider)
        } else {
            None
        }
    }

    /// Like [`Self::of`], for a line beside a grid whose height is not stated. A row that was
    /// skipped by mistake would go unnoticed there. So a title must be under half cell symbols, and a
    /// line that is as wide as a row is taken for a damaged one.
    pub fn beside_grid(line: &Line, alphabet: &Alphabet, width: usize) -> Option<Self> {
        let (cells, visible) = cells_and_visible(line, alphabet);
        Self::of(line, alphabet).filter(|margin| match margin {
            Self::Fence => true,
            Self::Title => cells == 0 || (2 * cells < visible && visible != width),
            Self::Divider => visible != width,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Fence => "code fence",
            Self::Title => "title",
            Self::Divider => "dividing line",
        }
    }
}

/// How many of the line's visible characters are cells, and how many there are in all.
fn cells_and_visible(line: &Line, alphabet: &Alphabet) -> (usize, usize) {
    (
        line.visible().filter(|symbol| alphabet.symbols.contains(symbol)).count(),
        line.visible().count(),
    )
}

impl Lines<'_> {
    /// Skips the margins above the data. Returns the skipped margins and the first line of data.
    /// `expected` names the data in an error.
    pub fn skip_top(
        &mut self,
        alphabet: &Alphabet,
        expected: &str,
    ) -> Result<(Vec<Line>, Line), ReadError> {
        let mut skipped: Vec<Line> = Vec::new();
        loop {
            let line = match (self.next()?, skipped.first()) {
                (Some(line), _) => line,
                (None, Some(first)) => return Err(first.unexpected(expected)),
                (None, None) => return Err(self.ended(expected)),
            };
            if line.is_column_headings() && !line.has_only(alphabet) {
                self.note(line.number, format!("skipped the headings {}", line.quoted()));
                return Ok((skipped, self.strip_row_numbers(expected)?));
            }
            match Margin::of(&line, alphabet) {
                None => return Ok((skipped, line)),
                Some(margin) => self.skip_margin(&line, margin, skipped.len())?,
            }
            skipped.push(line);
        }
    }

    /// Removes the row numbers from the lines below a spreadsheet's column headings, if those
    /// numbers count up. Returns the first row, and puts the others back to be read.
    fn strip_row_numbers(&mut self, expected: &str) -> Result<Line, ReadError> {
        let first = self.expect(|| expected.into())?;
        // Row numbers start at 0 or at 1.
        let start = if first.without_label(0).is_some() { 0 } else { 1 };
        let mut rows = Vec::new();
        let mut next = Some(first);
        while let Some(row) = next.as_ref().and_then(|line| line.without_label(start + rows.len()))
        {
            rows.extend(next.map(|line| (line, row)));
            next = if rows.len() < MOST_LABELLED_ROWS { self.next()? } else { None };
        }
        // Where cells are digits, a first column of 1, 2, 3 may be cells. It counts as row numbers
        // only if it goes on for more than three rows.
        let has_labels = rows.len() > 3
            || rows.iter().all(|(_, row)| !row.visible().any(|cell| cell.is_ascii_digit()));
        let rows = rows.into_iter().map(|(line, row)| if has_labels { row } else { line });
        rows.chain(next).rev().for_each(|line| self.put_back(line));
        self.expect(|| expected.into())
    }

    /// Notes that a line with only a number, such as the problem's, was skipped as a title.
    pub fn note_skipped_number(&mut self, line: &Line) {
        self.note(line.number, format!("skipped the title {}", line.quoted()));
    }

    /// Skips margins and pasted answers, from `first` to the end. Returns the first line that is
    /// neither. `is_answer` must accept only a limited number of lines, as nothing else limits them.
    pub fn skip_bottom(
        &mut self,
        first: Option<Line>,
        margin_of: impl Fn(&Line) -> Option<Margin>,
        mut is_answer: impl FnMut(&Line) -> bool,
    ) -> Result<Option<Line>, ReadError> {
        let mut margins = 0;
        let mut answers = 0;
        let mut first_answer = None;
        let mut next = first;
        while let Some(line) = next {
            if is_answer(&line) {
                answers += 1;
                self.pasted_answers.extend([line.content(), "\n"]);
                first_answer.get_or_insert(line);
            } else if let Some(margin) = margin_of(&line) {
                self.skip_margin(&line, margin, margins)?;
                margins += 1;
            } else {
                return Ok(Some(line));
            }
            next = self.next()?;
        }
        if let Some(first) = first_answer {
            let lines = pluralized(answers, "line");
            self.note(first.number, format!("skipped {lines} of answers, from {}", first.quoted()));
        }
        Ok(None)
    }

    fn skip_margin(
        &mut self,
        line: &Line,
        margin: Margin,
        already_skipped: usize,
    ) -> Result<(), ReadError> {
        if already_skipped == MOST_LINES {
            return Err(
                line.unexpected(&format!("at most {MOST_LINES} lines of text around the data"))
            );
        }
        self.note(line.number, format!("skipped the {} {}", margin.name(), line.quoted()));
        Ok(())
    }
}
