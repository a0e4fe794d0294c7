//! Reads and writes omok's input: 19 rows of 19 numbers, with 0 for empty, 1 for black and 2 for
//! white.
//!
//! Text that is exactly what the judge sends is called *clean*, and is read by a fast path. Any
//! other text goes to the slower lenient reader, which explains errors. It also skips *margins*:
//! the titles, code fences and the like that come with text pasted from a web page.

use super::board::{Board, CleanText, Colour, EMPTY_TEXT, POINTS, SIDE};
use crate::format::error::ReadError;
use crate::format::input::{InputFormat, Receiver};
use crate::format::line::{Alphabet, Line};
use crate::format::lines::Lines;
use crate::format::margins::Margin;
use crate::problems::lookalikes::minesweeper_hint;
use crate::simd::cpu::{Cpu, dispatch};
use crate::simd::operations::{Differences, Simd};

/// A number of up to this many digits above the board is taken for a title, such as `2615`.
const MOST_TITLE_DIGITS: usize = 6;
/// Answers wait in memory until the whole input has proved valid, so their number has a limit.
const MOST_CASES: usize = 1_000_000;
const CELLS: Alphabet = Alphabet { symbols: &['0', '1', '2'], spelled: "`0`, `1` or `2`" };

pub(crate) struct JudgeInput {
    /// The instruction set that the fast path uses.
    pub cpu: Cpu,
    /// Whether the number of boards comes first. Otherwise the input is one board.
    pub is_counted: bool,
}

impl InputFormat<Board> for JudgeInput {
    fn read(&self, lines: &mut Lines, each: Receiver<Board>) -> Result<(), ReadError> {
        let cases = if self.is_counted {
            let what = "the number of boards";
            let (_, first) = lines.skip_top(&CELLS, what)?;
            first.count(|| what.into(), MOST_CASES)?
        } else {
            1
        };
        for case in 1..=cases {
            let first_line = lines.line_number() + 1;
            let mut rows = Vec::new();
            let clean = lines.buffered()?.first_chunk().and_then(|text| read_clean(self.cpu, text));
            let board = match clean {
                Some(board) => {
                    lines.skip(EMPTY_TEXT.len(), SIDE);
                    board
                }
                None => read_rows(lines, &mut rows)?,
            };
            if case == cases {
                read_to_end(lines, cases)?;
            }
            each(board).map_err(|refusal| {
                let (row, column) = refusal.point.unwrap_or_default();
                match rows.get(row) {
                    Some(line) => line.error_at_cell(column, refusal.cause),
                    // The fast path keeps no lines, but in clean text each point has a fixed place.
                    None => ReadError::new(first_line + row, 2 * column + 1, refusal.cause),
                }
            })?;
        }
        Ok(())
    }

    fn write(&self, boards: &[Board]) -> String {
        let count = self.is_counted.then(|| format!("{}\n", boards.len()));
        count.into_iter().chain(boards.iter().map(Board::to_string)).collect()
    }
}

/// Checks that only titles and pasted answers follow the last board.
fn read_to_end(lines: &mut Lines, cases: usize) -> Result<(), ReadError> {
    let next = lines.next()?;
    match lines.skip_bottom(next, |line| Margin::of(line, &CELLS), answer_matcher(cases))? {
        Some(line) => Err(line.unexpected(&format!("no more than {} rows", cases * SIDE))),
        None => Ok(()),
    }
}

/// The fast path. It returns `None` unless the text is exactly what the judge sends.
#[inline]
pub(super) fn read_clean(cpu: Cpu, text: &CleanText) -> Option<Board> {
    dispatch!(cpu, |simd| subtract_empty(simd, text))
}

/// Subtracts the empty board's text, with each digit and its separator taken as one 16-bit number.
/// The difference must be 0, 1 or 2. That checks both bytes at once, and also gives the stone.
#[inline(always)]
fn subtract_empty(simd: impl Simd, text: &CleanText) -> Option<Board> {
    let mut black = [0; 8];
    let mut white = [0; 8];
    let mut is_damaged = false;
    for block in 0..POINTS.div_ceil(32) {
        // The last block steps back to stay inside the text.
        let first = (32 * block).min(POINTS - 32);
        let bytes = text[2 * first..].first_chunk()?;
        let base = EMPTY_TEXT[2 * first..].first_chunk()?;
        let Differences { ones, twos, any_larger } = simd.small_differences(bytes, base);
        // Drop the points that the block before has read, and move the rest to their half word.
        let place = |points: u32| u64::from(points >> (32 * block - first)) << (32 * (block % 2));
        black[block / 2] |= place(ones);
        white[block / 2] |= place(twos);
        is_damaged |= any_larger;
    }
    (!is_damaged).then(|| Board::from_bits(black, white))
}

/// The lenient reader. It leaves the board's lines in `rows`, so that an error can point into them.
fn read_rows(lines: &mut Lines, rows: &mut Vec<Line>) -> Result<Board, ReadError> {
    let (_, mut first) = lines.skip_top(&CELLS, "a row of 19 numbers")?;
    // A short number that is followed by a row is a title, and is skipped.
    if first.is_number()
        && first.content().len() <= MOST_TITLE_DIGITS
        && let Some(next) = lines.next()?
    {
        let is_titled = next.visible().count() >= SIDE && minesweeper_hint(&next).is_none();
        lines.put_back(next);
        if is_titled {
            lines.note_skipped_number(&first);
            first = lines.skip_top(&CELLS, "a row of 19 numbers")?.1;
        }
    }
    let mut cells =
        vec![first.cells(&CELLS, SIDE).map_err(|error| with_hint(error, &first, lines))?];
    rows.push(first);
    while rows.len() < SIDE {
        let line = lines.expect(|| format!("row {} of {SIDE}", rows.len() + 1))?;
        cells.push(line.cells(&CELLS, SIDE)?);
        rows.push(line);
    }
    let stones = [None, Some(Colour::Black), Some(Colour::White)];
    Ok(Board::from_fn(|row, column| stones[usize::from(cells[row][column])]))
}

/// Adds a hint if the text looks like a minesweeper input, which has a row within its first three
/// lines.
fn with_hint(error: ReadError, first: &Line, lines: &mut Lines) -> ReadError {
    let mut first_lines =
        std::iter::successors(Some(first.clone()), |_| lines.next().ok().flatten()).take(3);
    match first_lines.find_map(|line| minesweeper_hint(&line)) {
        Some(hint) => error.with_hint(hint),
        None => error,
    }
}

/// Makes a test for the answers that people paste below the input: `0`, or a winner and then a
/// point on the next line. It accepts at most one answer for each case.
fn answer_matcher(mut cases: usize) -> impl FnMut(&Line) -> bool {
    let mut is_point_due = false;
    move |line| {
        let numbers: Option<Vec<u8>> =
            line.tokens().take(4).map(|token| token.parse::<u8>().ok()).collect();
        match (is_point_due, numbers.as_deref()) {
            (false, Some(&[winner @ 0..=2])) if line.content().len() == 1 && cases > 0 => {
                cases -= 1;
                is_point_due = winner > 0;
            }
            (true, Some([1..=19, 1..=19])) => is_point_due = false,
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If the fast path refused clean text, the lenient reader would still give the right board, so
    /// no other test would notice.
    #[test]
    fn the_fast_path_takes_clean_text() {
        let board =
            Board::from_fn(|row, column| Colour::BOTH.get((row * row + column) % 3).copied());
        let text = board.to_string().into_bytes().try_into().unwrap();
        Cpu::all().for_each(|cpu| assert_eq!(read_clean(cpu, &text), Some(board)));
    }
}
