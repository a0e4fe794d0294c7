//! [`Canvas`], a rectangle of cells. The files of this folder generate, mutate, repair and shrink
//! canvases, for the grids of `input/` and in part for the built-in problems.
//!
//! A cell holds a *level*: the index of its value among the problem's [`values`], from 0 for the
//! plainest. With `cells packed . # S`, the row `..#S` is `0 0 1 2`. So the same code serves any
//! problem, whatever its letters or numbers are.
//!
//! To make a grid, `shapes.rs` picks a size and a pattern, `patterns.rs` draws the pattern,
//! `paint.rs` gives it levels, and `repair.rs` makes it keep the rules.

mod arrows;
pub(crate) mod compass;
pub(crate) mod mutate;
pub(crate) mod paint;
pub(crate) mod patterns;
pub(crate) mod repair;
pub(crate) mod rules;
pub(crate) mod shapes;
pub(crate) mod shrink;
mod sizes;
pub(crate) mod spelling;
pub(crate) mod step;
pub(crate) mod values;

use std::ops::{Index, IndexMut, Range};

use crate::engine::picture::Point;

/// Height and width.
pub(crate) type Size = (usize, usize);

/// These three bits make the number of a [symmetry](Canvas::symmetry). The flips come before the
/// transposition, which swaps rows with columns.
pub(crate) const FLIP_TOP_BOTTOM: usize = 1;
pub(crate) const FLIP_LEFT_RIGHT: usize = 2;
pub(crate) const TRANSPOSE: usize = 4;
/// A range of adjacent rows, columns or records, by their indices.
pub(crate) type Band = Range<usize>;

/// A rectangle of levels. A `Canvas<i64>` holds the values themselves instead. A grid with several
/// layers is stored as one canvas, each layer below the last, and `depth` is the number of layers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Canvas<T = u32> {
    pub height: usize,
    pub width: usize,
    /// The cells are stored row by row.
    pub cells: Vec<T>,
}

impl Canvas {
    pub fn from_fn<L: Into<u32>>(size: Size, mut level: impl FnMut(usize, usize) -> L) -> Self {
        let mut cells = Vec::with_capacity(size.0 * size.1);
        for row in 0..size.0 {
            cells.extend((0..size.1).map(|column| level(row, column).into()));
        }
        Self { height: size.0, width: size.1, cells }
    }
}

impl<T: Copy + PartialEq> Canvas<T> {
    pub fn filled((height, width): Size, cell: T) -> Self {
        Self { height, width, cells: vec![cell; height * width] }
    }

    /// Joins canvases of one size into one, each below the last.
    pub fn stacked(mut layers: Vec<Self>) -> Self {
        let mut stack = layers.remove(0);
        for layer in layers {
            stack.height += layer.height;
            stack.cells.extend(layer.cells);
        }
        stack
    }

    /// Splits the canvas into `depth` layers. This is the reverse of [`Self::stacked`].
    pub fn layers(&self, depth: usize) -> impl Iterator<Item = Self> {
        let size = (self.height / depth, self.width);
        (0..depth).map(move |layer| self.cropped((layer * size.0, 0), size))
    }

    /// Changes each of the `depth` layers in the same way.
    pub fn map_layers(&self, depth: usize, change: impl Fn(&Self) -> Self) -> Self {
        if depth == 1 {
            return change(self);
        }
        Self::stacked(self.layers(depth).map(|layer| change(&layer)).collect())
    }

    pub fn size(&self) -> Size {
        (self.height, self.width)
    }

    /// The row and the column of the cell with this index in `cells`.
    pub fn point(&self, index: usize) -> Point {
        (index / self.width, index % self.width)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.height).map(|row| &self.cells[row * self.width..][..self.width])
    }

    /// The place and the content of each cell that passes the test, in reading order.
    pub fn cells_where(&self, is_such: impl Fn(T) -> bool) -> impl Iterator<Item = (Point, T)> {
        let such = self.cells.iter().enumerate().filter(move |&(_, &cell)| is_such(cell));
        such.map(|(index, &cell)| (self.point(index), cell))
    }

    pub fn count(&self, wanted: T) -> usize {
        self.cells.iter().filter(|&&cell| cell == wanted).count()
    }

    /// The indices of a cell's neighbours, of which there are up to four.
    pub fn beside(&self, index: usize) -> impl Iterator<Item = usize> + use<T> {
        let (row, column) = self.point(index);
        let steps = [
            (row > 0, index.wrapping_sub(self.width)),
            (column > 0, index.wrapping_sub(1)),
            (column + 1 < self.width, index + 1),
            (row + 1 < self.height, index + self.width),
        ];
        steps.into_iter().filter_map(|(is_inside, next)| is_inside.then_some(next))
    }

    /// Copies the cells where these bands of rows and of columns cross. A band may repeat: the
    /// columns `[0..2, 1..3]` of `abc` give `abbc`.
    pub fn picked(&self, rows: &[Band], columns: &[Band]) -> Self {
        let (height, width) = (total_length(rows), total_length(columns));
        let mut cells = Vec::with_capacity(height * width);
        for row in rows.iter().flat_map(Band::clone) {
            let row = &self.cells[row * self.width..][..self.width];
            columns.iter().for_each(|band| cells.extend_from_slice(&row[band.clone()]));
        }
        Self { height, width, cells }
    }

    pub fn cropped(&self, (top, left): Point, (height, width): Size) -> Self {
        let (rows, columns) = (top..top + height, left..left + width);
        self.picked(&[rows], &[columns])
    }

    /// Makes a canvas of this size, by cropping this one or repeating it.
    pub fn tiled(&self, (height, width): Size) -> Self {
        let bands = |wanted: usize, side: usize| -> Vec<Band> {
            (0..wanted).step_by(side).map(|start| 0..side.min(wanted - start)).collect()
        };
        self.picked(&bands(height, self.height), &bands(width, self.width))
    }

    /// Moves everything up and left. What falls off comes back at the opposite edge.
    pub fn rolled(&self, (up, left): (usize, usize)) -> Self {
        self.picked(&[up..self.height, 0..up], &[left..self.width, 0..left])
    }

    /// Copies `other` onto this canvas with its top left corner here. What does not fit is left
    /// out.
    pub fn paste(&mut self, (top, left): Point, other: &Self) {
        let width = other.width.min(self.width - left);
        let rows = self.cells.chunks_mut(self.width).skip(top);
        for (row, source) in rows.zip(other.rows()) {
            row[left..][..width].copy_from_slice(&source[..width]);
        }
    }

    /// Rotates or mirrors the canvas in one of the 8 possible ways. `number` combines any of
    /// [`FLIP_TOP_BOTTOM`], [`FLIP_LEFT_RIGHT`] and [`TRANSPOSE`].
    pub fn symmetry(&self, number: usize) -> Self {
        let mut turned = self.clone();
        let [flips_rows, flips_columns, transposes] =
            [FLIP_TOP_BOTTOM, FLIP_LEFT_RIGHT, TRANSPOSE].map(|bit| number & bit != 0);
        if flips_rows {
            turned.cells.reverse();
        }
        // Reversing all the cells has flipped left to right too.
        if flips_columns != flips_rows {
            turned.cells.chunks_mut(self.width.max(1)).for_each(<[T]>::reverse);
        }
        if !transposes {
            return turned;
        }
        let mut cells = Vec::with_capacity(turned.cells.len());
        for column in 0..self.width {
            cells.extend((0..self.height).map(|row| turned[(row, column)]));
        }
        Self { height: self.width, width: self.height, cells }
    }
}

pub(crate) fn total_length(bands: &[Band]) -> usize {
    bands.iter().map(Band::len).sum()
}

/// The new index of a row, a column or a record if only these bands are kept. They must be in
/// rising order. A dropped index maps to the next kept one, which may be just past the end. With
/// the bands `[0..2, 5..7]`, index 6 becomes 3, and index 3 becomes 2.
pub(crate) fn place_among(bands: &[Band], place: usize) -> usize {
    let mut before = 0;
    for band in bands {
        if place < band.end {
            return before + place.saturating_sub(band.start);
        }
        before += band.len();
    }
    before
}

/// Where [`Canvas::symmetry`] takes a cell of a canvas of this size.
pub(crate) fn turn_point((row, column): Point, (height, width): Size, symmetry: usize) -> Point {
    let mirrored = |line: usize, side: usize| side.wrapping_sub(1).wrapping_sub(line);
    let row = if symmetry & FLIP_TOP_BOTTOM == 0 { row } else { mirrored(row, height) };
    let column = if symmetry & FLIP_LEFT_RIGHT == 0 { column } else { mirrored(column, width) };
    if symmetry & TRANSPOSE == 0 { (row, column) } else { (column, row) }
}

impl<T> Index<Point> for Canvas<T> {
    type Output = T;

    fn index(&self, (row, column): Point) -> &T {
        &self.cells[row * self.width + column]
    }
}

impl<T> IndexMut<Point> for Canvas<T> {
    fn index_mut(&mut self, (row, column): Point) -> &mut T {
        &mut self.cells[row * self.width + column]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_move_the_cells_as_named() {
        let six = Canvas { height: 2, width: 3, cells: vec![1, 2, 3, 4, 5, 6] };
        let turned = [1, 2, 3, 4].map(|number| six.symmetry(number).cells);
        let expected =
            [[4, 5, 6, 1, 2, 3], [3, 2, 1, 6, 5, 4], [6, 5, 4, 3, 2, 1], [1, 4, 2, 5, 3, 6]];
        assert_eq!(turned, expected);
        assert_eq!(six.rolled((1, 1)).cells, [5, 6, 4, 2, 3, 1]);
        assert_eq!(six.tiled((1, 5)).cells, [1, 2, 3, 1, 2]);
        assert_eq!(six.cropped((1, 1), (1, 2)).cells, [5, 6]);
        assert_eq!(six.beside(2).collect::<Vec<_>>(), [1, 5]);
        let mut covered = six.clone();
        covered.paste((1, 1), &six);
        assert_eq!(covered.cells, [1, 2, 3, 4, 1, 2]);
    }
}
