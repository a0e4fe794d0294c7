//! Reads and writes minesweeper's input, as SWEA 1868 has it: the number of cases, then each case's
//! size and rows. A *bare grid*, which is rows alone, is accepted too.
//!
//! Text that is exactly what the judge sends is called *clean*, and is read by a fast path
//! (`rows.rs`). Any other line goes to the slower lenient reader, which explains errors. It also
//! skips *margins*: the titles, code fences and the like that come with text pasted from a web
//! page.

use super::board::{Board, MAX_SIDE};
use super::rows::Rows;
use crate::format::error::ReadError;
use crate::format::input::{InputFormat, Receiver};
use crate::format::line::{Alphabet, Line};
use crate::format::lines::Lines;
use crate::format::margins::Margin;
use crate::problems::lookalikes::omok_hint;
use crate::simd::cpu::Cpu;
use crate::wording::pluralized;

/// Answers wait in memory until the whole input has proved valid, so their number has a limit.
const MOST_CASES: usize = 1_000_000;
const CELLS: Alphabet = Alphabet { symbols: &['.', '*'], spelled: "`.` or `*`" };

/// The input format. Its field is the instruction set that the fast path uses.
pub(crate) struct JudgeInput(pub Cpu);

impl InputFormat<Board> for JudgeInput {
    fn read(&self, lines: &mut Lines, each: Receiver<Board>) -> Result<(), ReadError> {
        // Two clean counts and then a row can only be the start of a judge input.
        let text = lines.buffered()?;
        if let Some(cases) = clean_count(text, MOST_CASES)
            && let Some(side) = clean_count(&text[cases.bytes..], MAX_SIDE)
            && matches!(text.get(cases.bytes + side.bytes), Some(b'.' | b'*'))
        {
            lines.skip(cases.bytes, 1);
            return read_cases(self.0, lines, cases.value, each);
        }
        let (skipped, first) =
            lines.skip_top(&CELLS, "the number of cases or a row of `.` and `*`")?;
        if let Some(hint) = omok_hint(&first) {
            return Err(first.unexpected("the number of cases").with_hint(hint));
        }
        if first.visible().any(|symbol| CELLS.symbols.contains(&symbol)) {
            let board = read_bare_grid(self.0, lines, &skipped, &first)?;
            return each(board).map_err(|refusal| first.error(refusal.cause));
        }
        let cases =
            skip_numeric_title(lines, first)?.count(|| "the number of cases".into(), MOST_CASES)?;
        read_cases(self.0, lines, cases, each)
    }

    /// The judge's format holds only square boards, so any other must be the only one in `boards`.
    fn write(&self, boards: &[Board]) -> String {
        if let [board] = boards {
            return board.to_string();
        }
        let case = |board: &Board| format!("{}\n{}", board.width(), board.rows_as_text());
        format!("{}\n{}", boards.len(), boards.iter().map(case).collect::<String>())
    }
}

/// Reads a text that is exactly in the judge's format, and gives nothing for any other. On a small
/// board, setting up the lenient reader would take about as long as all the rest.
#[inline]
pub(super) fn read_clean(cpu: Cpu, text: &[u8]) -> Option<Vec<Board>> {
    let cases = clean_count(text, MOST_CASES)?;
    let mut rest = &text[cases.bytes..];
    let mut boards = Vec::with_capacity(1);
    for _ in 0..cases.value {
        let side = clean_count(rest, MAX_SIDE)?;
        rest = &rest[side.bytes..];
        let mut rows = Rows::new(side.value, side.value);
        let (bytes, height) = rows.push_clean(cpu, rest);
        if height < side.value {
            return None;
        }
        rest = &rest[bytes..];
        boards.push(rows.into_board());
    }
    rest.is_empty().then_some(boards)
}

/// Returns the line with the number of cases. Only two numbers come before the first row, so if
/// there are three, `first` is a title such as `1868` and is skipped.
fn skip_numeric_title(lines: &mut Lines, first: Line) -> Result<Line, ReadError> {
    let Some(second) = lines.next()? else { return Ok(first) };
    // If a row comes next, leave it unread so that the fast path can take it.
    let is_row_next = matches!(lines.buffered()?, [b'.' | b'*', ..]);
    if first.is_number()
        && second.is_number()
        && !is_row_next
        && let Some(third) = lines.next()?
    {
        let is_titled = third.is_number();
        lines.put_back(third);
        if is_titled {
            lines.note_skipped_number(&first);
            return Ok(second);
        }
    }
    lines.put_back(second);
    Ok(first)
}

/// Reads this many cases, and passes each board to `each`. Only margins and pasted answers may
/// follow the last case.
fn read_cases(
    cpu: Cpu,
    lines: &mut Lines,
    cases: usize,
    each: Receiver<Board>,
) -> Result<(), ReadError> {
    for case in 1..=cases {
        let SizeLine { side, line, column } = read_size_line(lines, case, cases)?;
        let mut rows = Rows::new(side, side);
        while take_clean_rows(cpu, lines, &mut rows)? < side {
            let what = || format!("row {} of {side} in case {case}", rows.height() + 1);
            let line = lines.expect(what)?;
            if line.is_number() {
                return Err(line.unexpected(&what()));
            }
            rows.push(&line.cells(&CELLS, side)?);
        }
        each(rows.into_board()).map_err(|refusal| ReadError::new(line, column, refusal.cause))?;
    }
    let next = lines.next()?;
    match lines.skip_bottom(next, |line| Margin::of(line, &CELLS), answer_matcher(cases))? {
        None => Ok(()),
        Some(line) => {
            let expected =
                format!("no more rows or cases after the {}", pluralized(cases, "stated case"));
            Err(line.unexpected(&expected))
        }
    }
}

/// A case's size, and where it stands in the text. An error about the whole case points there.
struct SizeLine {
    side: usize,
    line: usize,
    column: usize,
}

fn read_size_line(lines: &mut Lines, case: usize, cases: usize) -> Result<SizeLine, ReadError> {
    if let Some(side) = clean_count(lines.buffered()?, MAX_SIDE) {
        lines.skip(side.bytes, 1);
        return Ok(SizeLine { side: side.value, line: lines.line_number(), column: 1 });
    }
    let what = || format!("the size of case {case} of {cases}");
    let header = lines.expect(what)?;
    let side = header.count(what, MAX_SIDE).map_err(|error| match case {
        1 if header.has_only(&CELLS) => error
            .with_hint("the number of cases or the size is missing; give both, or only the rows"),
        _ => error,
    })?;
    Ok(SizeLine { side, line: header.number, column: header.first_column() })
}

/// A line that holds one number and nothing else.
struct CountLine {
    value: usize,
    /// The line's length, with its line end.
    bytes: usize,
}

/// Reads the first line of `text` if it is only a number from 1 to `most`. On a small board, the
/// lenient reader would take longer over the two counts than reading and solving the board takes.
#[inline]
fn clean_count(text: &[u8], most: usize) -> Option<CountLine> {
    const MOST_DIGITS: usize = MOST_CASES.ilog10() as usize + 1;
    let mut value = 0;
    let mut digits = 0;
    while digits < MOST_DIGITS
        && let Some(digit @ b'0'..=b'9') = text.get(digits)
    {
        value = 10 * value + usize::from(digit - b'0');
        digits += 1;
    }
    let line_end = match text[digits..] {
        [b'\n', ..] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return None,
    };
    (1..=most).contains(&value).then_some(CountLine { value, bytes: digits + line_end })
}

/// Reads rows that have no counts before them. `first` is the first row, and `above` are the lines
/// that were skipped as titles before it.
fn read_bare_grid(
    cpu: Cpu,
    lines: &mut Lines,
    above: &[Line],
    first: &Line,
) -> Result<Board, ReadError> {
    let width = first.visible().count();
    if width > MAX_SIDE {
        return Err(
            first.error(format!("expected at most {MAX_SIDE} cells in a row, found {width}"))
        );
    }
    let margin_of = |line: &Line| Margin::beside_grid(line, &CELLS, width);
    let as_damaged_row = |line: &Line| {
        line.cells(&CELLS, width).err().unwrap_or_else(|| line.unexpected("the end of the grid"))
    };
    // A bare grid states no height, so a lost row would go unnoticed. A skipped line that may be a
    // damaged row is therefore an error.
    if let Some(doubtful) = above.iter().find(|line| margin_of(line).is_none()) {
        return Err(as_damaged_row(doubtful));
    }

    let mut rows = Rows::new(width, MAX_SIDE);
    rows.push(&first.cells(&CELLS, width)?);
    let mut gaps = Vec::new();
    let mut last_row = first.number;
    // Read the rows. `below` is the first line after them, if there is one.
    let below = loop {
        let before = rows.height();
        if take_clean_rows(cpu, lines, &mut rows)? > before {
            last_row = lines.line_number();
        }
        match lines.next()? {
            Some(line) if line.has_only(&CELLS) && rows.height() == MAX_SIDE => {
                return Err(line.unexpected(&format!("at most {MAX_SIDE} rows")));
            }
            Some(line) if line.has_only(&CELLS) => {
                if line.number > last_row + 1 {
                    gaps.push(last_row + 1);
                }
                rows.push(&line.cells(&CELLS, width)?);
                last_row = line.number;
            }
            other => break other,
        }
    };
    refuse_several_grids(&gaps, rows.height(), width)?;
    if let Some(&line) = gaps.first() {
        lines.note(line, "read the rows on both sides of this blank line as one grid".into());
    }
    // A bare number that is as wide as the grid may be a row of neighbour counts, so it is not
    // skipped as a pasted answer.
    let mut is_answer = answer_matcher(1);
    let is_answer =
        |line: &Line| !(line.is_number() && line.content().len() == width) && is_answer(line);
    match (lines.skip_bottom(below.clone(), margin_of, is_answer)?, below) {
        (None, _) => Ok(rows.into_board()),
        // The grid goes on, so the line that seemed to end it is the one at fault.
        (Some(line), Some(below)) if line.has_only(&CELLS) => Err(as_damaged_row(&below)),
        (Some(line), _) => Err(as_damaged_row(&line)),
    }
}

/// Blank lines between rows may separate two grids, so they are an error. They are harmless if one
/// follows every row, or if the rows make a square together. `gaps` has the line number at which
/// each group of blank lines starts.
fn refuse_several_grids(gaps: &[usize], height: usize, width: usize) -> Result<(), ReadError> {
    match gaps.first() {
        Some(&line) if gaps.len() < height - 1 && height != width => {
            let cause = "expected one grid, found a blank line that may start another";
            let hint = "remove it, or put the number of grids first and each one's size above it";
            Err(ReadError::new(line, 1, cause).with_hint(hint))
        }
        _ => Ok(()),
    }
}

/// Lets the fast path read as many rows as it can. Returns the number of rows read so far.
fn take_clean_rows(cpu: Cpu, lines: &mut Lines, rows: &mut Rows) -> Result<usize, ReadError> {
    let (bytes, taken) = rows.push_clean(cpu, lines.buffered()?);
    lines.skip(bytes, taken);
    Ok(rows.height())
}

/// Makes a test for the answers that people paste below the input: `#1 2`, `Case #1: 2` or `2`.
/// It accepts at most one for each case.
fn answer_matcher(mut cases: usize) -> impl FnMut(&Line) -> bool {
    move |line| {
        let is_number = |token: &str| token.parse::<u64>().is_ok();
        let is_label =
            |token: &str| token.trim_end_matches(':').strip_prefix('#').is_some_and(is_number);
        let is_answer = match line.tokens().take(4).collect::<Vec<_>>()[..] {
            [answer] => is_number(answer),
            [label, answer] | ["Case", label, answer] => is_label(label) && is_number(answer),
            _ => false,
        };
        let accepted = is_answer && cases > 0;
        cases -= usize::from(accepted);
        accepted
    }
}
