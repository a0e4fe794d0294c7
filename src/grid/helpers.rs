//! Public convenience methods of [`Grid`] for users' solvers and properties: finding cells, walking
//! to neighbours, and making changed or turned copies.

use super::cell_values::CellValue;
use super::cells::{Extra, Grid};
use crate::canvas::{FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM, TRANSPOSE, turn_point};
use crate::engine::picture::Point;

/// The (row, column) offsets of the 4 neighbours, and then of all 8, each in reading order.
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const KING_STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

impl Grid {
    /// As [`at`](Self::at), but `None` outside the grid. The coordinates may be signed.
    #[track_caller]
    pub fn get(&self, row: impl TryInto<usize>, column: impl TryInto<usize>) -> Option<char> {
        let (row, column) = self.inside(row, column)?;
        Some(self.at(row, column))
    }

    /// As [`number`](Self::number), but `None` outside the grid. The coordinates may be signed.
    #[track_caller]
    pub fn get_number(&self, row: impl TryInto<usize>, column: impl TryInto<usize>) -> Option<i64> {
        let (row, column) = self.inside(row, column)?;
        Some(self.number(row, column))
    }

    /// The row and the column of every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    /// The first cell that holds a letter or a number.
    pub fn find(&self, value: impl CellValue) -> Option<(usize, usize)> {
        self.find_all(value).next()
    }

    /// Every cell that holds a letter or a number, in reading order.
    pub fn find_all(&self, value: impl CellValue) -> impl Iterator<Item = (usize, usize)> {
        let wanted = value.in_grid_of(self.has_letters());
        let cells = self.cells().zip(&self.cells);
        cells.filter(move |&(_, &cell)| Some(cell) == wanted).map(|(point, _)| point)
    }

    /// The up to 4 cells that share a side with this one, in reading order.
    pub fn neighbours(
        &self,
        row: usize,
        column: usize,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        self.steps_from((row, column), &STEPS)
    }

    /// The up to 8 cells that share a side or a corner with this one, in reading order.
    pub fn surrounding(
        &self,
        row: usize,
        column: usize,
    ) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        self.steps_from((row, column), &KING_STEPS)
    }

    /// A copy with one cell changed. It keeps the extras.
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid, or the value is of the other kind and no digit.
    #[must_use]
    #[track_caller]
    pub fn with_cell(&self, row: usize, column: usize, value: impl CellValue) -> Self {
        let Some(code) = value.in_grid_of(self.has_letters()) else {
            let kind = if self.has_letters() { "letters" } else { "numbers" };
            panic!("a grid of {kind} cannot hold {value:?}");
        };
        let mut changed = self.clone();
        changed.cells[self.index(row, column)] = code;
        changed
    }

    /// A copy turned clockwise by a quarter.
    ///
    /// Points, layers and second grids turn with it. In a grid that [`Grids`](crate::Grids) made, so
    /// do the points of records, and letters that name directions: `UDLR`, `NSWE` or `^v<>`.
    #[must_use]
    pub fn turned(&self) -> Self {
        self.transformed(FLIP_TOP_BOTTOM | TRANSPOSE)
    }

    /// A copy with left and right swapped. The extras follow, as in [`turned`](Self::turned).
    #[must_use]
    pub fn mirrored(&self) -> Self {
        self.transformed(FLIP_LEFT_RIGHT)
    }

    /// A copy with rows and columns swapped. The extras follow, as in [`turned`](Self::turned).
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.transformed(TRANSPOSE)
    }

    /// One of the 8 turns and mirrors, as [`Canvas::symmetry`](crate::canvas::Canvas::symmetry) numbers them.
    pub(crate) fn transformed(&self, symmetry: usize) -> Self {
        if let Some(tree) = &self.tree
            && let Ok(case) = self.to_case(tree)
        {
            return Self::of_case(tree, tree.turned(case, symmetry));
        }
        // Without a tree, nothing says which numbers are coordinates, so only points and grids are
        // turned.
        let canvas = self.canvas().map_layers(self.depth(), |layer| layer.symmetry(symmetry));
        let size = (canvas.height / self.depth(), canvas.width);
        let mut turned = Self::from_values(size, canvas.cells, self.spelling.clone());
        let turn = |(name, extra): &(String, Extra)| match extra {
            &Extra::Point(point) => {
                (name.clone(), Extra::Point(turn_point(point, self.size(), symmetry)))
            }
            Extra::Grid(grid) => (name.clone(), Extra::Grid(Box::new(grid.transformed(symmetry)))),
            _ => (name.clone(), extra.clone()),
        };
        turned.extras = self.extras.iter().map(turn).collect();
        turned
    }

    fn inside(&self, row: impl TryInto<usize>, column: impl TryInto<usize>) -> Option<Point> {
        let (row, column) = (row.try_into().ok()?, column.try_into().ok()?);
        (row < self.height && column < self.width).then_some((row, column))
    }

    fn steps_from(
        &self,
        (row, column): Point,
        steps: &'static [(isize, isize)],
    ) -> impl Iterator<Item = Point> + Clone + use<> {
        let (height, width) = self.size();
        let cells = steps.iter().map(move |&(down, right)| {
            (row.wrapping_add_signed(down), column.wrapping_add_signed(right))
        });
        cells.filter(move |&(row, column)| row < height && column < width)
    }
}
