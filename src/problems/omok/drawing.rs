//! Draws an omok board for a report. It marks the winning five, and any overlines (runs of six or
//! more, which do not win), and describes them in the caption.

use super::answer::Fives;
use super::board::{Board, Colour, SIDE};
use crate::engine::picture::{Cell, Ink, Mark, Picture, Point, Symbol};
use crate::wording::pluralized;

/// The caption lists this many runs of each kind. The grid marks them all.
const MOST_LISTED: usize = 6;

/// `claim` is the point that a wrong answer named, if there is one.
pub(super) fn draw(board: &Board, fives: &Fives, claim: Option<Point>) -> Picture {
    let cell = |point: usize| match board.stone(point / SIDE, point % SIDE) {
        None => Cell { symbol: Symbol::Letter('.'), ink: Ink::Faint, mark: None },
        Some(Colour::Black) => Cell { symbol: Symbol::Letter('X'), ink: Ink::Dark, mark: None },
        Some(Colour::White) => Cell { symbol: Symbol::Letter('O'), ink: Ink::Light, mark: None },
    };
    let mut cells: Vec<Cell> = (0..SIDE * SIDE).map(cell).collect();
    let mut mark = |(row, column): Point, mark| cells[row * SIDE + column].mark = Some(mark);
    let mut legend = String::from("X black (1)   O white (2)");

    let overlines: Vec<_> = board.runs_of_at_least(6).collect();
    for point in overlines.iter().flat_map(|run| run.points()) {
        mark(point, Mark::Decoy);
    }
    for point in board.fives().flat_map(|run| run.points()) {
        mark(point, Mark::Deciding);
    }
    if !fives.as_slice().is_empty() {
        legend += "   [ ] five";
    }
    if !overlines.is_empty() {
        legend += "   ( ) overline";
    }
    if let Some(point) = claim {
        mark(point, Mark::Claimed);
        legend += "   < > the wrong answer";
    }

    let mut caption = match fives.as_slice() {
        [] => vec!["No five, so no winner.".into()],
        [five] => vec![format!("The five: {five}.")],
        several => {
            let heading = format!("{} fives, which the judge never sends:", several.len());
            let listed = several.iter().take(MOST_LISTED).map(|five| format!("  {five}"));
            std::iter::once(heading).chain(listed).collect()
        }
    };
    let from_1 = |(row, column): (i32, i32)| format!("({},{})", row + 1, column + 1);
    for run in overlines.iter().take(MOST_LISTED) {
        let stones = format!("{} {} stones", run.length, run.colour);
        let first = from_1(run.start);
        let last = from_1(run.at(run.length - 1));
        caption.push(format!("An overline does not win: {stones}, {first} to {last}."));
    }
    if overlines.len() > MOST_LISTED {
        caption.push(format!("Nor do {}.", pluralized(overlines.len() - MOST_LISTED, "other")));
    }
    Picture { width: SIDE, cells, caption, legend, below: Vec::new() }
}
