//! The ways to make a minesweeper board simpler: fewer cells, then fewer mines, then mines nearer
//! the top left corner.

use super::Board;
use super::board::JUDGE_SIDE;
use crate::shrink::{Rank, Shrink, halvings};

/// The longest side on which the passes that try every combination are worth their cost.
const SMALL: usize = 8;

/// `length` rows or columns, from `start` on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    start: usize,
    length: usize,
}

type Cell = (usize, usize);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// Keeps only these rows and columns.
    Crop(Band, Band),
    /// Removes these rows and columns, and closes the gaps.
    Cut(Band, Band),
    /// Removes the mines where these rows and columns cross.
    Clear(Band, Band),
    /// Pads a rectangle to a square that the judge could send.
    Square {
        with_mines: bool,
    },
    /// Removes the row and column of one cell, then toggles a cell of what is left.
    CutAndToggle(Cell, Cell),
    /// Starts afresh with a square of this side, whose cells are these bits.
    Replace {
        side: usize,
        mines: u64,
    },
    /// Replaces one or two mines by one.
    Move {
        from: [Cell; 2],
        to: Cell,
    },
    /// Moves all mines up and left.
    Slide(Cell),
    Symmetry(usize),
}

const PASSES: [fn(&Board) -> Vec<Step>; 7] =
    [crop, clear, cut, move_to_corner, start_afresh, cut_and_toggle, merge_mines];

impl Shrink for Board {
    type Step = Step;
    const PASSES: usize = PASSES.len();

    fn steps(&self, pass: usize) -> Vec<Step> {
        PASSES[pass](self)
    }

    fn apply(&self, step: Step) -> Self {
        let (height, width) = (self.height(), self.width());
        let mine_or = |row, column, outside| {
            if row < height && column < width { self.is_mine(row, column) } else { outside }
        };
        match step {
            Step::Crop(rows, columns) => {
                Self::from_fn(rows.length, columns.length, |row, column| {
                    self.is_mine(rows.start + row, columns.start + column)
                })
            }
            Step::Cut(rows, columns) => {
                Self::from_fn(height - rows.length, width - columns.length, |row, column| {
                    self.is_mine(rows.skipped_by(row), columns.skipped_by(column))
                })
            }
            Step::Clear(rows, columns) => {
                let mut board = self.clone();
                for row in rows.start..height.min(rows.start + rows.length) {
                    for column in columns.start..width.min(columns.start + columns.length) {
                        board.set(row, column, false);
                    }
                }
                board
            }
            Step::Square { with_mines } => {
                let side = height.max(width);
                Self::from_fn(side, side, |row, column| mine_or(row, column, with_mines))
            }
            Step::CutAndToggle(cut, (row, column)) => {
                let mut board = self.apply(Step::Cut(band(cut.0, 1), band(cut.1, 1)));
                board.toggle(row, column);
                board
            }
            Step::Replace { side, mines } => {
                Self::from_word_fn(side, side, |row, _| mines >> (row * side))
            }
            Step::Move { from, to } => {
                let mut board = self.clone();
                from.iter().for_each(|&(row, column)| board.set(row, column, false));
                board.set(to.0, to.1, true);
                board
            }
            Step::Slide((up, left)) => {
                Self::from_fn(height, width, |row, column| mine_or(row + up, column + left, false))
            }
            Step::Symmetry(number) => self.symmetry(number),
        }
    }

    fn rank(&self) -> Rank {
        Rank {
            illegal: !super::is_legal(self),
            size: self.cells(),
            clutter: self.mine_count(),
            distance: self.mines().map(|(row, column)| row * self.width() + column).sum(),
        }
    }

    fn cells(&self) -> usize {
        self.height() * self.width()
    }
}

fn band(start: usize, length: usize) -> Band {
    Band { start, length }
}

impl Band {
    /// Where `index` was before this band was removed.
    fn skipped_by(self, index: usize) -> usize {
        if index < self.start { index } else { index + self.length }
    }
}

/// How many rows and columns to take away, most first. A legal board loses as many of each.
fn losses(board: &Board) -> Vec<(usize, usize)> {
    let (height, width) = (board.height(), board.width());
    let amounts =
        |side: usize| halvings(side - 1).chain([4, 3].into_iter().filter(move |&few| few < side));
    let mut losses: Vec<_> = amounts(height.min(width)).map(|both| (both, both)).collect();
    if !super::is_legal(board) {
        losses.extend(amounts(height).map(|rows| (rows, 0)));
        losses.extend(amounts(width).map(|columns| (0, columns)));
    }
    losses
}

fn crop(board: &Board) -> Vec<Step> {
    let (height, width) = (board.height(), board.width());
    // If size alone is the trouble, an empty board shows it soonest, and crops in only one way.
    let mut steps = vec![Step::Clear(band(0, height), band(0, width))];
    for (rows, columns) in losses(board) {
        for top in [0, rows, rows / 2] {
            let windows = [0, columns, columns / 2].map(|left| band(left, width - columns));
            steps.extend(windows.map(|window| Step::Crop(band(top, height - rows), window)));
        }
    }
    if height != width && height.max(width) <= JUDGE_SIDE {
        steps.extend([false, true].map(|with_mines| Step::Square { with_mines }));
    }
    steps
}

/// Square blocks, from the whole board down to single cells.
fn clear(board: &Board) -> Vec<Step> {
    let mut steps = Vec::new();
    for side in halvings(board.height().max(board.width())) {
        let mut blocks = Board::empty(board.height().div_ceil(side), board.width().div_ceil(side));
        board.mines().for_each(|(row, column)| blocks.set(row / side, column / side, true));
        let block =
            |(row, column): Cell| Step::Clear(band(row * side, side), band(column * side, side));
        steps.extend(blocks.mines().map(block));
        // Finer blocks wait until the coarse ones have thinned the board.
        if steps.len() > 4096 {
            break;
        }
    }
    steps
}

fn cut(board: &Board) -> Vec<Step> {
    let bands = |side: usize, length: usize| {
        let last = if length == 0 { 0 } else { side - length };
        (0..=last)
            .step_by(side.div_ceil(2 * SMALL).max(length / 2))
            .map(move |start| band(start, length))
    };
    let cuts = losses(board).into_iter().flat_map(|(rows, columns)| {
        bands(board.height(), rows).flat_map(move |rows| {
            bands(board.width(), columns).map(move |columns| Step::Cut(rows, columns))
        })
    });
    cuts.collect()
}

fn move_to_corner(board: &Board) -> Vec<Step> {
    let mut steps: Vec<_> = (1..8).map(Step::Symmetry).collect();
    steps.extend(halvings(board.height() - 1).map(|up| Step::Slide((up, 0))));
    steps.extend(halvings(board.width() - 1).map(|left| Step::Slide((0, left))));
    steps
}

/// A pattern that fails often has a much smaller relative that no cropping leads to.
fn start_afresh(board: &Board) -> Vec<Step> {
    let mut steps = Vec::new();
    for side in (1..=5).take_while(|side| side * side <= board.cells()) {
        let cells = side * side;
        let most_mines =
            if cells < board.cells() { 2 } else { board.mine_count().saturating_sub(1) };
        let pairs =
            (0..cells).flat_map(|first| (0..first).map(move |second| 1 << first | 1 << second));
        let patterns = std::iter::once(0u64).chain((0..cells).map(|cell| 1 << cell)).chain(pairs);
        let simpler = patterns.filter(|mines| mines.count_ones() as usize <= most_mines);
        steps.extend(simpler.map(|mines| Step::Replace { side, mines }));
    }
    steps
}

/// Losing a row and a column often needs one other change to make up for it.
fn cut_and_toggle(board: &Board) -> Vec<Step> {
    let (rows, columns) = (board.height() - 1, board.width() - 1);
    if rows.max(columns) >= SMALL {
        return Vec::new();
    }
    let corners = [(0, 0), (0, columns), (rows, 0), (rows, columns)];
    let toggles = |corner| cells(rows, columns).map(move |cell| Step::CutAndToggle(corner, cell));
    corners.into_iter().flat_map(toggles).collect()
}

/// One mine nearby can often do the work of two.
fn merge_mines(board: &Board) -> Vec<Step> {
    if board.mine_count() > SMALL {
        return Vec::new();
    }
    let mines: Vec<Cell> = board.mines().collect();
    let mut steps = Vec::new();
    for (index, &first) in mines.iter().enumerate() {
        let around = cells(3, 3).filter_map(|(down, right)| {
            let to = ((first.0 + down).checked_sub(1)?, (first.1 + right).checked_sub(1)?);
            (to.0 < board.height() && to.1 < board.width()).then_some(to)
        });
        for to in around {
            steps.extend(
                mines[index..].iter().map(|&second| Step::Move { from: [first, second], to }),
            );
        }
    }
    steps
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
