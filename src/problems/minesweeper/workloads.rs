//! The minesweeper boards that benchmarks time. A *workload* is a named family of boards, such as
//! "300x300 10%", with one board for each seed. There are random boards, and fixed patterns that
//! are chosen to be hard for the `bitboard` solver.

use std::ops::RangeInclusive;

use super::board::Board;
use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::problem::Workload;

/// The densities of mines, in percent, that are timed at the largest size. The first is the typical
/// one.
const DENSITIES: [usize; 6] = [10, 0, 1, 5, 20, 50];
/// The smaller sizes that are timed too, at the typical density only.
const SMALLER_SIDES: [usize; 3] = [10, 30, 100];

/// Small named patterns that are repeated to fill a board, with `*` for a mine. On these, the
/// outlines of the openings have the most turns for `bitboard` to follow, or it has the least lead
/// over plain solvers.
const TILES: [(&str, &[&str]); 5] = [
    ("islands", &["*...", "....", "....", "...."]),
    ("pockets", &["****", "*...", "*...", "*..."]),
    ("lace", &["....", "..*.", "*...", "...."]),
    ("crumbs", &["....", "..*.", "..*.", "****", "****", ".*..", ".*.."]),
    ("vaults", &["...*****", "...*****", "...*****", "*", "*", "*", "*", "*"]),
];

pub(super) fn all(sides: RangeInclusive<usize>) -> Vec<Workload<'static, Board>> {
    let side = *sides.end();
    let smaller =
        SMALLER_SIDES.into_iter().filter(|smaller| (*sides.start()..side).contains(smaller));
    let mut workloads = Vec::from(DENSITIES.map(|percent| noise(side, percent)));
    workloads.extend(smaller.map(|side| noise(side, DENSITIES[0])));
    // The serpentine is a single opening (region of cells with no mine nearby) that winds through
    // the board. Every fourth row is a wall, with a gap at the right and the left end in turn.
    workloads.push(pattern("serpentine", side, move |row, column| {
        row % 4 == 3 && if row % 8 == 3 { column + 3 < side } else { column > 9 }
    }));
    workloads.extend(TILES.map(|(name, tile)| {
        // The top left corner is cleared around one mine, which makes an opening with a hole.
        // Without any hole, `bitboard` might skip its last two steps.
        pattern(name, side, |row, column| match tile[row % tile.len()].as_bytes() {
            _ if row.max(column) < 24 => (row, column) == (14, 14),
            cells => cells[column % cells.len()] == b'*',
        })
    }));
    workloads
}

/// A workload of square boards in which each cell is a mine with this probability.
fn noise(side: usize, percent: usize) -> Workload<'static, Board> {
    let board = move |seed| {
        let mut rng = Seeded::new(seed);
        Some(Board::from_fn(side, side, |_, _| rng.below(100) < percent))
    };
    Workload { name: format!("{side}x{side} {percent}%"), board: Box::new(board) }
}

/// A workload of one fixed pattern. The seed shifts it by up to 7 rows and columns, so that the
/// boards differ.
fn pattern(
    name: &str,
    side: usize,
    is_mine: impl Fn(usize, usize) -> bool + 'static,
) -> Workload<'static, Board> {
    let board = move |seed: u64| {
        let (down, right) = ((seed / 8 % 8) as usize, (seed % 8) as usize);
        Some(Board::from_fn(side, side, |row, column| is_mine(row + down, column + right)))
    };
    Workload { name: format!("{side}x{side} {name}"), board: Box::new(board) }
}
