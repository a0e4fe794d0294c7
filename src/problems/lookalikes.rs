//! Recognises a row of one built-in problem's input. The other problem's reader uses that to add a
//! hint to its error, when a user gives an omok file to minesweeper or the other way round.

use crate::format::line::Line;

pub(super) fn omok_hint(line: &Line) -> Option<&'static str> {
    let is_row =
        line.visible().count() == 19 && line.visible().all(|cell| matches!(cell, '0'..='2'));
    is_row.then_some("this looks like an omok board")
}

pub(super) fn minesweeper_hint(line: &Line) -> Option<&'static str> {
    let is_row = line.visible().all(|cell| matches!(cell, '.' | '*'));
    is_row.then_some("this looks like a minesweeper input")
}
