//! SWEA 1868's input and output, read leniently and written strictly.

use super::rows::Rows;
use super::{Board, MAX_SIDE};
use crate::problem::Receiver;
use crate::simd::Cpu;
use crate::text::{Alphabet, Line, Lines, Margin, ReadError, counted, integers};

/// Answers wait in memory until the whole input has proved valid, so their number has a limit.
const MOST_CASES: usize = 1_000_000;
const CELLS: Alphabet = Alphabet { symbols: &['.', '*'], spelled: "`.` or `*`" };

pub(super) fn read(cpu: Cpu, lines: &mut Lines, each: Receiver<Board>) -> Result<(), ReadError> {
    let (skipped, first) = lines.skip_top(&CELLS, "the number of cases or a row of `.` and `*`")?;
    if first.visible().count() == 19 && first.visible().all(|cell| matches!(cell, '0'..='2')) {
        return Err(first
            .unexpected("the number of cases")
            .with_hint("this looks like an omok board"));
    }
    if first.visible().any(|symbol| CELLS.symbols.contains(&symbol)) {
        each(read_bare_grid(cpu, lines, &skipped, &first)?).map_err(|cause| first.error(cause))
    } else {
        read_cases(cpu, lines, first.count(|| "the number of cases".into(), MOST_CASES)?, each)
    }
}

fn read_cases(
    cpu: Cpu,
    lines: &mut Lines,
    cases: usize,
    each: Receiver<Board>,
) -> Result<(), ReadError> {
    for case in 1..=cases {
        let what = || format!("the size of case {case} of {cases}");
        let header = lines.expect(what)?;
        let side = header.count(what, MAX_SIDE).map_err(|error| match case {
            1 if header.has_only(&CELLS) => {
                error.with_hint("T or N is missing; a bare grid has neither")
            }
            _ => error,
        })?;
        let mut rows = Rows::new(side, side);
        while take_clean_rows(cpu, lines, &mut rows)? < side {
            let what = || format!("row {} of {side} in case {case}", rows.height() + 1);
            let line = lines.expect(what)?;
            if line.is_number() {
                return Err(line.unexpected(&what()));
            }
            rows.push(&line.cells(&CELLS, side)?);
        }
        each(rows.into_board()).map_err(|cause| header.error(cause))?;
    }
    let next = lines.next()?;
    match lines.skip_bottom(next, |line| Margin::of(line, &CELLS), up_to_answers(cases))? {
        None => Ok(()),
        Some(line) => {
            let expected =
                format!("no more rows or cases after the {}", counted(cases, "stated case"));
            Err(line.unexpected(&expected))
        }
    }
}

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
    if let Some(doubtful) = above.iter().find(|line| margin_of(line).is_none()) {
        return Err(as_damaged_row(doubtful));
    }

    let mut rows = Rows::new(width, MAX_SIDE);
    rows.push(&first.cells(&CELLS, width)?);
    let below = loop {
        take_clean_rows(cpu, lines, &mut rows)?;
        match lines.next()? {
            Some(line) if line.has_only(&CELLS) && rows.height() == MAX_SIDE => {
                return Err(line.unexpected(&format!("at most {MAX_SIDE} rows")));
            }
            Some(line) if line.has_only(&CELLS) => rows.push(&line.cells(&CELLS, width)?),
            other => break other,
        }
    };
    // A bare number that is as wide as the grid may be a row of neighbour counts.
    let mut is_answer = up_to_answers(1);
    let is_answer =
        |line: &Line| !(line.is_number() && line.content().len() == width) && is_answer(line);
    match (lines.skip_bottom(below.clone(), margin_of, is_answer)?, below) {
        (None, _) => Ok(rows.into_board()),
        // The grid goes on, so the line that seemed to end it is the one at fault.
        (Some(line), Some(below)) if line.has_only(&CELLS) => Err(as_damaged_row(&below)),
        (Some(line), _) => Err(as_damaged_row(&line)),
    }
}

/// Lets the vector path take what it can. Gives the number of rows so far.
fn take_clean_rows(cpu: Cpu, lines: &mut Lines, rows: &mut Rows) -> Result<usize, ReadError> {
    let (bytes, taken) = rows.push_clean(cpu, lines.buffered()?);
    lines.skip(bytes, taken);
    Ok(rows.height())
}

/// Recognises `#1 2`, `Case #1: 2` and `2`, but no more often than there are cases.
fn up_to_answers(mut cases: usize) -> impl FnMut(&Line) -> bool {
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

/// A board that is not square has no place in the judge's format, and must come alone.
pub(super) fn write_input(boards: &[Board]) -> String {
    if let [board] = boards {
        return board.to_string();
    }
    let case = |board: &Board| format!("{}\n{}\n", board.width(), board.to_rows().join("\n"));
    format!("{}\n{}", boards.len(), boards.iter().map(case).collect::<String>())
}

pub(super) fn write_output(answers: &[i64]) -> String {
    (1..).zip(answers).map(|(case, answer)| format!("#{case} {answer}\n")).collect()
}

/// Takes the last number of one line for each case. Those are the lines that start with `#1 `, `#2 `
/// and so on, or failing that the lines with a `#`, or failing that all lines with a number.
pub(super) fn read_output(output: &str, cases: usize) -> Option<Vec<i64>> {
    let answers = |is_answer: &dyn Fn(&str) -> bool, count| {
        let answers: Vec<i64> =
            output.lines().filter(|line| is_answer(line)).filter_map(answer_in).collect();
        (answers.len() == count).then_some(answers)
    };
    let labelled = |label: String| answers(&|line| line.starts_with(&label), 1)?.pop();
    let by_label: Option<Vec<i64>> =
        (1..=cases).map(|case| labelled(format!("#{case} "))).collect();
    by_label
        .or_else(|| answers(&|line| line.contains('#'), cases))
        .or_else(|| answers(&|_| true, cases))
}

fn answer_in(line: &str) -> Option<i64> {
    // In `#12`, the case number and the answer have run together, or one of them is missing.
    let after_label = line.split_once('#').map_or(line, |(_, label_on)| {
        label_on.trim_start_matches(|digit: char| digit.is_ascii_digit())
    });
    integers(after_label).pop().filter(|_| !line.contains('.'))
}
