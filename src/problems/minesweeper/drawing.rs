//! Draws a minesweeper board for a report, with one shortest list of clicks marked on it.
//!
//! A *zero* is a safe cell with no mine beside it, and an *opening* is a connected region of zeros,
//! which one click reveals. A safe cell that no opening reveals is *isolated*.

use super::board::Board;
use crate::engine::picture::{Cell, Ink, Mark, Picture, Symbol};
use crate::wording::pluralized;

/// The caption lists this many clicks of each kind. The grid marks them all.
const MOST_LISTED: usize = 60;

pub(super) fn draw(board: &Board) -> Picture {
    let height = board.height();
    let width = board.width();
    // Cells are numbered in reading order. A cell's block is the cell and its neighbours.
    let block = |index: usize| {
        let row = index / width;
        let column = index % width;
        let rows = row.saturating_sub(1)..height.min(row + 2);
        let columns = column.saturating_sub(1)..width.min(column + 2);
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    };
    let is_mine = |index: usize| board.is_mine(index / width, index % width);
    let mine_or_count = |index| {
        if is_mine(index) {
            return Cell { symbol: Symbol::Letter('*'), ink: Ink::Dark, mark: None };
        }
        let count = block(index).filter(|&near| is_mine(near)).count();
        Cell { symbol: Symbol::Number(count as i64), ink: Ink::Plain, mark: None }
    };
    let mut cells: Vec<Cell> = (0..height * width).map(mine_or_count).collect();

    // Flood each opening with its own letter and colour, and mark its first zero as the click.
    let mut openings = Vec::new();
    for start in 0..cells.len() {
        if cells[start].symbol != Symbol::Number(0) {
            continue;
        }
        let letter = Symbol::Letter(char::from(b'a' + (openings.len() % 26) as u8));
        let ink = Ink::Region(openings.len() as u8);
        openings.push(start);
        cells[start] = Cell { symbol: letter.clone(), ink, mark: Some(Mark::Deciding) };
        let mut pending = vec![start];
        while let Some(index) = pending.pop() {
            for near in block(index) {
                cells[near].ink = ink;
                if cells[near].symbol == Symbol::Number(0) {
                    cells[near].symbol = letter.clone();
                    pending.push(near);
                }
            }
        }
    }
    // A safe cell that no flood has coloured needs a click of its own.
    let isolated: Vec<usize> =
        (0..cells.len()).filter(|&index| cells[index].ink == Ink::Plain).collect();
    for &index in &isolated {
        cells[index].mark = Some(Mark::Deciding);
    }

    let mut caption = vec![format!(
        "{}: {} and {}.",
        pluralized(openings.len() + isolated.len(), "click"),
        pluralized(openings.len(), "opening"),
        pluralized(isolated.len(), "isolated cell"),
    )];
    caption.extend(list("Openings:", &openings, width));
    caption.extend(list("Isolated:", &isolated, width));
    let legend =
        "[ ] click   * mine   1-8 mines nearby   a-z zeros, a letter for each opening".into();
    Picture { width, cells, caption, legend, below: Vec::new() }
}

/// Lists the cells as `(row,column)`, ten to a line, with the label before the first line.
fn list(label: &str, cells: &[usize], width: usize) -> Vec<String> {
    let point = |index: &usize| format!("({},{})", index / width + 1, index % width + 1);
    let mut points: Vec<String> = cells.iter().take(MOST_LISTED).map(point).collect();
    if cells.len() > MOST_LISTED {
        points.push(format!("and {} more", cells.len() - MOST_LISTED));
    }
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    points
        .chunks(10)
        .zip(labels)
        .map(|(points, label)| format!("{label:9} {}", points.join(" ")))
        .collect()
}
