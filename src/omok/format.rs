//! BOJ 2615's input and output, read leniently and written strictly.

use super::board::POINTS;
use super::{Board, Colour, SIDE, Verdict};
use crate::problem::Receiver;
use crate::simd::{Cpu, Differences, Simd, dispatch};
use crate::text::{Alphabet, Line, Lines, Margin, ReadError, integers};

const CELLS: Alphabet = Alphabet { symbols: &['0', '1', '2'], spelled: "`0`, `1` or `2`" };

/// A judge input has a digit and a separator for each point.
type Text = [u8; 2 * POINTS];

/// The judge's input for the empty board.
pub(super) const EMPTY_TEXT: Text = {
    let (mut text, mut point) = ([b'0'; 2 * POINTS], 0);
    while point < POINTS {
        text[2 * point + 1] = if point % SIDE == SIDE - 1 { b'\n' } else { b' ' };
        point += 1;
    }
    text
};

pub(super) fn read(cpu: Cpu, lines: &mut Lines, each: Receiver<Board>) -> Result<Board, ReadError> {
    let mut rows = Vec::new();
    let board = match lines.buffered()?.first_chunk().and_then(|text| read_clean(cpu, text)) {
        Some(board) => {
            lines.skip(EMPTY_TEXT.len(), SIDE);
            board
        }
        None => read_rows(lines, &mut rows)?,
    };
    let next = lines.next()?;
    if let Some(line) = lines.skip_bottom(next, |line| Margin::of(line, &CELLS), one_answer())? {
        return Err(line.unexpected(&format!("no more than {SIDE} rows")));
    }
    // Only a second five makes a board unwelcome, so the error points there.
    each(board).map(|()| board).map_err(|cause| {
        let second = super::solve(&board).as_slice().get(1).copied();
        let (row, column) = second.map_or((0, 0), |five| (five.row, five.column));
        match rows.get(row) {
            Some(line) => line.error_at_cell(column, cause),
            None => ReadError::new(row + 1, 2 * column + 1, cause),
        }
    })
}

/// The vector path, for exactly what the judge sends.
#[inline]
pub(super) fn read_clean(cpu: Cpu, text: &Text) -> Option<Board> {
    dispatch!(cpu, |simd| subtract_empty(simd, text))
}

/// Less the empty board's text, each pair of bytes must be 0, 1 or 2. That checks the digit and
/// the separator in one go, and gives the stone.
#[inline(always)]
fn subtract_empty(simd: impl Simd, text: &Text) -> Option<Board> {
    let (mut black, mut white, mut is_damaged) = ([0; 8], [0; 8], false);
    for block in 0..POINTS.div_ceil(32) {
        // The last block steps back to stay inside the text.
        let first = (32 * block).min(POINTS - 32);
        let (bytes, base) =
            (text[2 * first..].first_chunk()?, EMPTY_TEXT[2 * first..].first_chunk()?);
        let Differences { ones, twos, any_larger } = simd.small_differences(bytes, base);
        let place = |points: u32| u64::from(points >> (32 * block - first)) << (32 * (block % 2));
        black[block / 2] |= place(ones);
        white[block / 2] |= place(twos);
        is_damaged |= any_larger;
    }
    (!is_damaged).then(|| Board::from_bits(black, white))
}

/// The lenient path. It leaves the lines that it read in `rows`.
fn read_rows(lines: &mut Lines, rows: &mut Vec<Line>) -> Result<Board, ReadError> {
    let (_, first) = lines.skip_top(&CELLS, "a row of 19 numbers")?;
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

/// A minesweeper input shows its first row by its third line.
fn with_hint(error: ReadError, first: &Line, lines: &mut Lines) -> ReadError {
    let mut opening =
        std::iter::successors(Some(first.clone()), |_| lines.next().ok().flatten()).take(3);
    if opening.any(|line| line.visible().all(|cell| matches!(cell, '.' | '*'))) {
        return error.with_hint("this looks like a minesweeper input");
    }
    error
}

/// Recognises `0`, or a winner and then a point, once.
fn one_answer() -> impl FnMut(&Line) -> bool {
    let mut numbers_due = 1;
    move |line| {
        let numbers: Option<Vec<u8>> =
            line.tokens().take(4).map(|token| token.parse().ok()).collect();
        numbers_due = match (numbers_due, numbers.as_deref()) {
            (1, Some([1 | 2])) if line.content().len() == 1 => 2,
            (1, Some([0])) if line.content().len() == 1 => 0,
            (2, Some([1..=19, 1..=19])) => 0,
            _ => return false,
        };
        true
    }
}

pub(super) fn write_output(verdict: Verdict) -> String {
    match verdict {
        Verdict::NoWinner => "0\n".into(),
        Verdict::Winner { colour, row, column } => format!("{colour}\n{row} {column}\n"),
        Verdict::Silence => String::new(),
    }
}

/// Takes the numbers if there are as many as in an answer, or else an answer that comes first.
pub(super) fn read_output(output: &str) -> Option<Verdict> {
    let verdict = |numbers: &[i64]| match *numbers {
        [0] | [0, _, _] => Some(Verdict::NoWinner),
        [colour, row, column] => Some(Verdict::Winner { colour, row, column }),
        _ => None,
    };
    let numbers = integers(output);
    let comes_first = |count: usize| {
        verdict(numbers.get(..count)?).filter(|&verdict| output.starts_with(&write_output(verdict)))
    };
    verdict(&numbers).or_else(|| comes_first(1)).or_else(|| comes_first(3))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Were it to decline, the lenient path would hide that behind the right answer.
    #[test]
    fn the_vector_path_takes_clean_text() {
        let board =
            Board::from_fn(|row, column| Colour::BOTH.get((row * row + column) % 3).copied());
        let text = board.to_string().into_bytes().try_into().unwrap();
        Cpu::all().for_each(|cpu| assert_eq!(read_clean(cpu, &text), Some(board)));
    }
}
