//! [`Lines`] splits a stream of bytes into numbered, decoded lines. Every input format reads from
//! it. It limits the length of a line, so that a binary file or an endless stream ends in an error
//! and does not fill the memory.

use std::io::{self, BufRead};

use super::decode::{decode, decode_data, without_byte_order_mark};
use super::error::ReadError;
use super::line::Line;

/// The longest line of a built-in problem. It has room for the widest board, with wide spaces between cells.
const MOST_LINE_BYTES: usize = 1 << 20;
/// The most bytes of blank lines in a row, so that an endless stream of them ends in an error.
const MOST_BLANK_BYTES: usize = 1 << 20;

/// The limit for [`Lines::allow_long_lines`], and for a text that is read in one piece. It has room
/// for a whole grid or list of the widest numbers.
const MOST_WHOLE_BYTES: usize = 256 << 20;

pub(crate) struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    /// How many lines have been consumed.
    consumed: usize,
    most_line_bytes: usize,
    /// A stack of the lines that were put back.
    unread: Vec<Line>,
    notes: Vec<(usize, String)>,
    /// The answers that were pasted below the data.
    pub pasted_answers: String,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl BufRead + 'a) -> Self {
        let source = without_byte_order_mark(source);
        Self {
            source,
            consumed: 0,
            most_line_bytes: MOST_LINE_BYTES,
            unread: Vec::new(),
            notes: Vec::new(),
            pasted_answers: String::new(),
        }
    }

    /// Raises the limit on a line's length. Under a description, one line may hold a whole list.
    pub fn allow_long_lines(&mut self) {
        self.most_line_bytes = MOST_WHOLE_BYTES;
    }

    /// The next line that is not blank.
    pub fn next(&mut self) -> Result<Option<Line>, ReadError> {
        self.next_such_that(|line| !line.content().is_empty())
    }

    /// The next line for which `is_data` is true. Other lines are skipped as if they were blank. A
    /// line that was put back is returned without the test.
    pub fn next_such_that(
        &mut self,
        is_data: impl Fn(&Line) -> bool,
    ) -> Result<Option<Line>, ReadError> {
        if let Some(line) = self.unread.pop() {
            return Ok(Some(line));
        }
        let mut blank_bytes = 0;
        while let Some(bytes) = self.next_raw()? {
            let text = decode_data(&bytes).map_err(|cause| {
                let column = bytes.iter().take_while(|byte| byte.is_ascii()).count() + 1;
                ReadError::new(self.consumed, column, cause)
            })?;
            let line = Line::new(self.consumed, text.into_owned());
            if is_data(&line) {
                return Ok(Some(line));
            }
            blank_bytes += bytes.len() + 1;
            if blank_bytes > MOST_BLANK_BYTES {
                return Err(line.error("expected data, found over 1 MiB of blank lines"));
            }
        }
        Ok(None)
    }

    /// All the text that is left, with LF at the end of each line.
    #[cfg(feature = "infer")]
    pub fn rest(&mut self) -> Result<String, ReadError> {
        self.allow_long_lines();
        let mut text = String::new();
        while let Some(line) = self.next_such_that(|_| true)? {
            text.extend([line.text(), "\n"]);
            if text.len() > MOST_WHOLE_BYTES {
                return Err(line.error(format!("expected at most {} MiB", MOST_WHOLE_BYTES >> 20)));
            }
        }
        Ok(text)
    }

    /// Makes a line the next one again.
    pub fn put_back(&mut self, line: Line) {
        self.unread.push(line);
    }

    /// The number of the last line that was taken from the source.
    pub fn line_number(&self) -> usize {
        self.consumed
    }

    /// The next line that is not blank. If there is none, the error says that `what` was expected.
    pub fn expect(&mut self, what: impl FnOnce() -> String) -> Result<Line, ReadError> {
        self.next()?.ok_or_else(|| self.ended(&what()))
    }

    /// The error for an input that ends where `expected` should be.
    pub fn ended(&self, expected: &str) -> ReadError {
        let found = if self.consumed == 0 { "an empty input" } else { "the end of the input" };
        ReadError::new(self.consumed + 1, 1, format!("expected {expected}, found {found}"))
    }

    /// The unread bytes in the source's buffer, which a built-in problem's fast parser tries to read
    /// directly. It is empty while a line is put back, since that line must come first.
    pub fn buffered(&mut self) -> Result<&[u8], ReadError> {
        if !self.unread.is_empty() {
            return Ok(&[]);
        }
        let line = self.consumed + 1;
        let failed = |error: io::Error| ReadError::new(line, 1, format!("cannot read: {error}"));
        self.source.fill_buf().map_err(failed)
    }

    /// Consumes the whole lines that a fast parser has read from [`Self::buffered`].
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.source.consume(bytes);
        self.consumed += lines;
    }

    pub fn note(&mut self, line: usize, note: String) {
        self.notes.push((line, note));
    }

    /// The notes for the user on how the text was read, such as a skipped title, with line numbers.
    pub fn notes(&self) -> &[(usize, String)] {
        &self.notes
    }

    /// The next line, without its LF, CRLF or CR.
    fn next_raw(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        let number = self.consumed + 1;
        let mut bytes = Vec::new();
        let ending = loop {
            let buffered = self.buffered()?;
            let window = &buffered[..buffered.len().min(MOST_LINE_BYTES)];
            let length = memchr::memchr2(b'\n', b'\r', window).unwrap_or(window.len());
            let ending = window.get(length).copied();
            let at_end = window.is_empty();
            let start = bytes.len();
            bytes.extend_from_slice(&window[..length]);
            self.source.consume(length + usize::from(ending.is_some()));
            refuse_unless_text(&bytes, start, number)?;
            if bytes.len() > self.most_line_bytes {
                let most = self.most_line_bytes >> 20;
                let cause = format!("expected a line of at most {most} MiB, found a longer one");
                return Err(ReadError::new(number, 1, cause));
            }
            if ending.is_some() || at_end {
                break ending;
            }
        };
        if ending.is_none() && bytes.is_empty() {
            return Ok(None);
        }
        if ending == Some(b'\r') && self.buffered()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        self.consumed = number;
        Ok(Some(bytes))
    }
}

/// Fails if line `number` has a control byte. The bytes before `start` were checked earlier.
fn refuse_unless_text(line: &[u8], start: usize, number: usize) -> Result<(), ReadError> {
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    if let Some(at) = line[start..].iter().position(is_binary).map(|at| start + at) {
        let column = decode(&line[..at]).0.chars().count() + 1;
        let cause = format!("expected text, found the byte {:#04x}", line[at]);
        let hint = "a binary file, or UTF-16 without its byte-order mark";
        return Err(ReadError::new(number, column, cause).with_hint(hint));
    }
    Ok(())
}
