//! Tests that span modules and need the crate's private parts. Those of the command line are in
//! `tests/`.

mod click_search;
mod corpus;
mod damaged_text;
mod harmless_text;
mod outputs;
mod pictures;
mod power;
mod properties;
mod shrinking;

use crate::minesweeper;
use crate::omok::{self, Colour};
use crate::problem::Problem;
use crate::simd::Cpu;
use crate::text::Lines;

/// The boards and the notes, or the error, in the form `line:column: cause`.
fn read<P: Problem>(text: impl AsRef<[u8]>) -> Result<(Vec<P::Board>, Vec<String>), String> {
    let mut lines = Lines::new(text.as_ref());
    let boards = P::read_all(Cpu::best(), &mut lines);
    let boards = boards
        .map_err(|error| format!("{}:{}: {}", error.line(), error.column(), error.cause()))?;
    Ok((boards, lines.notes().iter().map(|(line, note)| format!("{line}: {note}")).collect()))
}

/// A minesweeper board from its rows, with spaces between them.
fn field(rows: &str) -> minesweeper::Board {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    minesweeper::Board::from_fn(rows.len(), rows[0].len(), |row, column| rows[row][column] == b'*')
}

/// An omok board from its first rows in `X`, `O` and `.`, with spaces between them.
fn goban(rows: &str) -> omok::Board {
    omok::Board::from_fn(|row, column| match rows.split(' ').nth(row)?.chars().nth(column)? {
        'X' => Some(Colour::Black),
        'O' => Some(Colour::White),
        _ => None,
    })
}
