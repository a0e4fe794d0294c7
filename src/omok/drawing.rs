//! Draws the stones, the five, and the overlines that do not win.

use super::{Board, Colour, Fives, SIDE, Verdict};
use crate::picture::{Cell, Ink, Mark, Picture};
use crate::text::counted;

/// The caption lists this many runs of each kind. The grid marks them all.
const MOST_LISTED: usize = 6;

pub(super) fn draw(board: &Board, fives: &Fives, claim: Option<Verdict>) -> Picture {
    let cell = |point: usize| match board.stone(point / SIDE, point % SIDE) {
        None => Cell { symbol: b'.', ink: Ink::Faint, mark: None },
        Some(Colour::Black) => Cell { symbol: b'X', ink: Ink::Dark, mark: None },
        Some(Colour::White) => Cell { symbol: b'O', ink: Ink::Light, mark: None },
    };
    let mut cells: Vec<Cell> = (0..SIDE * SIDE).map(cell).collect();
    let mut mark =
        |(row, column): (usize, usize), mark| cells[row * SIDE + column].mark = Some(mark);
    let mut legend = String::from("X black (1)   O white (2)");

    let overlines: Vec<_> = board.runs(6).collect();
    overlines.iter().flat_map(|run| run.points()).for_each(|point| mark(point, Mark::Decoy));
    board.fives().flat_map(|run| run.points()).for_each(|point| mark(point, Mark::Deciding));
    if !fives.as_slice().is_empty() {
        legend += "   [ ] five";
    }
    if !overlines.is_empty() {
        legend += "   ( ) overline";
    }
    if let Some(Verdict::Winner { row: row @ 1..=19, column: column @ 1..=19, .. }) = claim {
        mark((row as usize - 1, column as usize - 1), Mark::Claimed);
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
    caption.extend(overlines.iter().take(MOST_LISTED).map(|run| {
        let [(row, column), (to_row, to_column)] =
            [0, run.length - 1].map(|offset| (run.at(offset).0 + 1, run.at(offset).1 + 1));
        let span = format!("({row},{column}) to ({to_row},{to_column})");
        format!("An overline does not win: {} {} stones, {span}.", run.length, run.colour)
    }));
    if overlines.len() > MOST_LISTED {
        caption.push(format!("Nor do {}.", counted(overlines.len() - MOST_LISTED, "other")));
    }
    Picture { width: SIDE, cells, caption, legend }
}
