//! The usual solution to minesweeper, split into parts, so that each mistake in `logic.rs` and
//! `limits.rs` replaces only the part it gets wrong.
//!
//! A *zero* is a safe cell with no mine beside it, and clicking one reveals its neighbours.
//! `Game::new(board).play(|_, _| true)` gives the right answer.

use crate::problems::minesweeper::board::Board;
use crate::problems::minesweeper::solvers;

/// A `(row, column)` pair. It is signed so that it can lie off the board.
pub(super) type Cell = (i32, i32);

/// The steps to a cell's neighbours, in reading order.
pub(super) const EIGHT_STEPS: [Cell; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
/// The steps to the neighbours that share a side with a cell.
pub(super) const FOUR_STEPS: [Cell; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// Every cell, in reading order.
pub(super) fn cells(board: &Board) -> impl Iterator<Item = Cell> + use<> {
    let height = board.height() as i32;
    let width = board.width() as i32;
    (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
}

pub(super) fn inside(board: &Board, (row, column): Cell) -> bool {
    // The cast turns a negative coordinate into a huge one.
    (row as usize) < board.height() && (column as usize) < board.width()
}

pub(super) fn is_mine(board: &Board, cell: Cell) -> bool {
    inside(board, cell) && board.is_mine(cell.0 as usize, cell.1 as usize)
}

pub(super) fn neighbours((row, column): Cell, steps: &[Cell]) -> impl Iterator<Item = Cell> {
    steps.iter().map(move |(down, right)| (row + down, column + right))
}

pub(super) fn mines_around(board: &Board, cell: Cell) -> usize {
    neighbours(cell, &EIGHT_STEPS).filter(|&near| is_mine(board, near)).count()
}

/// The right answer. Shrinking asks for it on thousands of large boards, so the fastest solver gives it.
pub(super) fn fewest_clicks(board: &Board) -> i64 {
    solvers::fastest(board).total() as i64
}

/// A game in progress. Both lists have an entry for each cell, in reading order.
pub(super) struct Game<'a> {
    board: &'a Board,
    zero: Vec<bool>,
    /// Whether the cell still has to be revealed. A mine does not.
    hidden: Vec<bool>,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (height, width) = (board.height(), board.width());
        let all = vec![true; height * width];
        let mut game = Self { board, zero: all.clone(), hidden: all };
        // Large boards have few mines, so it is quicker to look around those than around every cell.
        for row in 0..height {
            for column in (0..width).filter(|&column| board.is_mine(row, column)) {
                game.hidden[row * width + column] = false;
                let columns = column.saturating_sub(1)..width.min(column + 2);
                for near in row.saturating_sub(1)..height.min(row + 2) {
                    game.zero[near * width..][columns.clone()].fill(false);
                }
            }
        }
        game
    }

    /// A game with its own way of counting mines. `sees(cell, neighbour)` says whether the cell
    /// counts a mine at that neighbour.
    pub fn with_counting(board: &'a Board, sees: impl Fn(Cell, Cell) -> bool) -> Self {
        Self::with_zeros(board, |cell| {
            !is_mine(board, cell) && !neighbours(cell, &EIGHT_STEPS).any(|near| sees(cell, near))
        })
    }

    /// A game in which `is_zero` decides, rightly or not, which cells are zeros.
    pub fn with_zeros(board: &'a Board, is_zero: impl Fn(Cell) -> bool) -> Self {
        let zero: Vec<bool> = cells(board).map(is_zero).collect();
        // A wrong `is_zero` may take a mine for a zero, which is then clicked like any other.
        let hidden = cells(board).zip(&zero).map(|(cell, &zero)| zero || !is_mine(board, cell));
        Self { board, hidden: hidden.collect(), zero }
    }

    pub fn is_zero(&self, cell: Cell) -> bool {
        inside(self.board, cell) && self.zero[self.index(cell)]
    }

    pub fn is_hidden(&self, cell: Cell) -> bool {
        inside(self.board, cell) && self.hidden[self.index(cell)]
    }

    pub fn hidden_count(&self) -> i64 {
        self.hidden.iter().filter(|&&hidden| hidden).count() as i64
    }

    /// Clicks a cell, and returns the cells that this reveals. A zero reveals a neighbour only if
    /// `reaches(zero, neighbour)` is true.
    pub fn click(&mut self, start: Cell, reaches: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
        let mut revealed = vec![start];
        self.reveal(start);
        let mut next = 0;
        while let Some(&cell) = revealed.get(next) {
            next += 1;
            if !self.is_zero(cell) {
                continue;
            }
            for near in neighbours(cell, &EIGHT_STEPS) {
                if self.is_hidden(near) && reaches(cell, near) {
                    self.reveal(near);
                    revealed.push(near);
                }
            }
        }
        revealed
    }

    /// Clicks the hidden zeros in reading order. Returns the cells that each click revealed.
    pub fn open_zeros(&mut self, reaches: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
        let mut openings = Vec::new();
        for cell in cells(self.board) {
            if self.is_zero(cell) && self.is_hidden(cell) {
                openings.push(self.click(cell, &reaches));
            }
        }
        openings
    }

    /// Clicks the zeros and then the rest. Returns the number of clicks. `reaches` is as for
    /// `click`.
    pub fn play(mut self, reaches: impl Fn(Cell, Cell) -> bool) -> i64 {
        self.open_zeros(reaches).len() as i64 + self.hidden_count()
    }

    /// Counts the labels that one pass of connected-component labelling hands out. It takes a new
    /// label at each zero that has no zero among its four earlier neighbours.
    pub fn labels_used(&self) -> usize {
        let is_first =
            |&cell: &Cell| !neighbours(cell, &EIGHT_STEPS[..4]).any(|near| self.is_zero(near));
        cells(self.board).filter(|&cell| self.is_zero(cell)).filter(is_first).count()
    }

    fn reveal(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.hidden[index] = false;
    }

    fn index(&self, (row, column): Cell) -> usize {
        row as usize * self.board.width() + column as usize
    }
}
