//! Tests that span modules and need the crate's private parts. Those of the command line are in
//! `tests/`.

mod click_search;
mod corpus;
mod damaged_text;
mod descriptions;
mod extras;
mod grids;
mod harmless_text;
mod layout;
mod many_values;
mod other_testers;
mod outputs;
mod pictures;
mod power;
mod properties;
mod rules;
mod shrinking;
mod verdicts;

use crate::engine::finding::Finding;
use crate::format::{input::InputFormat, lines::Lines};
use crate::grid::cells::Grid;
use crate::jobs::diff::Diff;
use crate::jobs::inputs::Inputs;
use crate::minesweeper;
use crate::omok::{self, Colour};
use crate::problems::answers::{AnyAnswer, BuiltInFunction, task_of};
use crate::problems::built_in::{BuiltIn, Domain};
use crate::simd::cpu::Cpu;

impl Grid {
    /// The cells of all layers, with a letter as its code point.
    pub(crate) fn values(&self) -> impl Iterator<Item = i64> + use<> {
        self.cells.clone().into_iter()
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[i64]> {
        self.cells.chunks(self.width()).take(self.height())
    }
}

/// The boards and the notes, or the error, in the form `line:column: cause`.
fn read<P: BuiltIn>(text: impl AsRef<[u8]>) -> Result<(Vec<P::Board>, Vec<String>), String> {
    let mut lines = Lines::new(text.as_ref());
    let boards = P::text(Cpu::best()).read_all(&mut lines);
    let boards = boards
        .map_err(|error| format!("{}:{}: {}", error.line(), error.column(), error.cause()))?;
    Ok((boards, lines.notes().iter().map(|(line, note)| format!("{line}: {note}")).collect()))
}

fn write<P: BuiltIn>(boards: &[P::Board]) -> String {
    P::text(Cpu::best()).write(boards)
}

/// What the engine finds among these solvers. The first is the reference.
fn first_finding<P: BuiltIn>(
    solvers: impl IntoIterator<Item = BuiltInFunction<P>>,
    board: &P::Board,
    diff: Diff,
) -> Option<Finding<P::Board>> {
    let task = task_of::<P>(Domain::ANY, solvers);
    diff.run(&task, &Inputs::each_of([board.clone()])).unwrap().finding
}

/// Who says what, unless all built-in solvers agree on the board.
fn disagreement<P: BuiltIn>(board: &P::Board) -> Option<String> {
    let solvers = P::solvers().map(AnyAnswer::<P>::by_solver);
    let finding = first_finding(solvers, board, Diff::WITHOUT_SHRINKING)?;
    let said = finding.replies.iter().map(|one| format!("{}: {}\n", one.name, one.in_words()));
    Some(format!("{board:?}{}", said.collect::<String>()))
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
