//! Minesweeper's board and its answer, `Clicks`. These two types are all that the solvers share.
//!
//! A *zero* is a safe cell with no mine among its eight neighbours. An *opening* is a connected
//! region of zeros. The board is stored as bits, in vertical *strips* of 64 columns. A strip takes
//! one `u64` word for each row, with its leftmost column in the lowest bit.

use std::fmt::{self, Debug, Display, Formatter};

use crate::bits::padded;
use crate::canvas::Canvas;

/// The longest side of any board.
pub const MAX_SIDE: usize = 16_384;
/// The longest side that the judge sends.
pub(crate) const JUDGE_SIDE: usize = 300;

/// Entry `i` has only bit `i` set.
const SINGLE_BITS: [u32; 32] = {
    let mut bits = [0; 32];
    let mut index = 0;
    while index < 32 {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

/// A rectangle of mines and safe cells. Rows and columns count from 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    height: usize,
    width: usize,
    /// One bit for each cell, set for a mine. All the rows of the first strip come first, then
    /// those of the second, so that a loop down a strip vectorises. Unused bits are zero.
    words: Vec<u64>,
}

impl Board {
    /// Makes a board by asking of each `(row, column)` whether it is a mine.
    ///
    /// # Panics
    ///
    /// If a side is 0 or more than [`MAX_SIDE`].
    pub fn from_fn(
        height: usize,
        width: usize,
        mut is_mine: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        Self::from_word_fn(height, width, |row, strip| {
            let columns = 64 * strip..width.min(64 * strip + 64);
            columns.fold(0, |word, column| word | u64::from(is_mine(row, column)) << (column % 64))
        })
    }

    /// Makes a board by asking for the word at each `(row, strip)`, in reading order.
    pub(crate) fn from_word_fn(
        height: usize,
        width: usize,
        mut word: impl FnMut(usize, usize) -> u64,
    ) -> Self {
        let mut board = Self::empty(height, width);
        for row in 0..height {
            for strip in 0..board.strips() {
                board.words[strip * height + row] = word(row, strip) & board.columns_in(strip);
            }
        }
        board
    }

    pub(crate) fn empty(height: usize, width: usize) -> Self {
        let in_range = (1..=MAX_SIDE).contains(&height) && (1..=MAX_SIDE).contains(&width);
        assert!(in_range, "a board's sides are 1 to {MAX_SIDE}, not {height}x{width}");
        Self::from_words(height, width, vec![0; height * width.div_ceil(64)])
    }

    /// `words` must be laid out as the field of that name describes.
    pub(super) fn from_words(height: usize, width: usize, words: Vec<u64>) -> Self {
        debug_assert_eq!(words.len(), height * width.div_ceil(64));
        Self { height, width, words }
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether the cell is a mine.
    ///
    /// # Panics
    ///
    /// If the cell is outside the board.
    #[inline]
    pub fn is_mine(&self, row: usize, column: usize) -> bool {
        assert!(row < self.height && column < self.width, "the cell is outside the board");
        self.words[column / 64 * self.height + row] >> (column % 64) & 1 == 1
    }

    /// The rows as the judge writes them, in `*` and `.`.
    pub fn to_rows(&self) -> Vec<String> {
        self.rows_as_text().lines().map(String::from).collect()
    }

    pub(crate) fn set(&mut self, row: usize, column: usize, is_mine: bool) {
        debug_assert!(row < self.height && column < self.width);
        let word = &mut self.words[column / 64 * self.height + row];
        *word = *word & !(1 << (column % 64)) | u64::from(is_mine) << (column % 64);
    }

    pub(crate) fn toggle(&mut self, row: usize, column: usize) {
        self.set(row, column, !self.is_mine(row, column));
    }

    /// Converts from the general grid that the mutators and shrinkers work on, where a mine is 1.
    pub(super) fn from_canvas(canvas: &Canvas) -> Self {
        // A loop over exactly 32 cells vectorises, and has no comparison that a fuzzer would spend
        // time on tracing. Negation turns a 1 into all ones, from which the mask picks the cell's
        // bit.
        let pack = |cells: &[u32; 32]| {
            (0..32).fold(0, |bits, index| bits | cells[index].wrapping_neg() & SINGLE_BITS[index])
        };
        let half_word_from = |first: usize| {
            let cells = canvas.cells.get(first..).unwrap_or_default();
            match cells.first_chunk() {
                Some(block) => u64::from(pack(block)),
                None => u64::from(pack(&padded(cells))),
            }
        };
        Self::from_word_fn(canvas.height, canvas.width, |row, strip| {
            let first = row * canvas.width + 64 * strip;
            half_word_from(first + 32) << 32 | half_word_from(first)
        })
    }

    pub(super) fn to_canvas(&self) -> Canvas {
        let levels = self.cell_symbols(u32::from, None);
        Canvas { height: self.height, width: self.width, cells: levels }
    }

    /// The rows as the judge writes them, each with its line end.
    pub(super) fn rows_as_text(&self) -> String {
        let bytes = self.cell_symbols(|is_mine| if is_mine { b'*' } else { b'.' }, Some(b'\n'));
        String::from_utf8(bytes).expect("the symbols are ASCII")
    }

    /// Lists `symbol(is_mine)` for each cell, with any `row_end` after each row. It converts 32 cells
    /// at a time without a branch, because a fuzzer would spend time on tracing one for each cell.
    fn cell_symbols<T: Copy>(&self, symbol: impl Fn(bool) -> T, row_end: Option<T>) -> Vec<T> {
        let mut symbols = Vec::with_capacity(self.height * (self.width + 1) + 64);
        for row in 0..self.height {
            let end = symbols.len() + self.width;
            for word in self.words[row..].iter().step_by(self.height) {
                for half in [*word as u32, (word >> 32) as u32] {
                    symbols.extend_from_slice(&SINGLE_BITS.map(|bit| symbol(half & bit != 0)));
                }
            }
            symbols.truncate(end);
            symbols.extend(row_end);
        }
        symbols
    }

    /// The `(row, column)` of each mine, strip by strip.
    pub(crate) fn mines(&self) -> impl Iterator<Item = (usize, usize)> {
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let row = index % self.height;
            let strip = index / self.height;
            crate::bits::ones(word).map(move |bit| (row, 64 * strip + bit))
        })
    }

    pub(crate) fn mine_count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of strips.
    #[inline]
    pub(crate) fn strips(&self) -> usize {
        self.width.div_ceil(64)
    }

    /// A strip's word for each row, or `None` if the board has no such strip.
    #[inline]
    pub(crate) fn strip(&self, strip: usize) -> Option<&[u64]> {
        (strip < self.strips()).then(|| &self.words[strip * self.height..][..self.height])
    }

    /// A mask of the strip's columns that are on the board.
    #[inline]
    pub(crate) fn columns_in(&self, strip: usize) -> u64 {
        crate::bits::lowest(self.width.saturating_sub(64 * strip))
    }

    /// One of the 8 rotations and reflections. Number 0 changes nothing.
    pub(crate) fn symmetry(&self, number: usize) -> Self {
        Self::from_canvas(&self.to_canvas().symmetry(number))
    }
}

/// Writes a square board as a judge input with one case, and any other board as its rows alone.
impl Display for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.height == self.width {
            writeln!(f, "1\n{}", self.width)?;
        }
        f.write_str(&self.rows_as_text())
    }
}

/// Writes the text of [`Display`], so that a failing test prints an input that can be replayed.
impl Debug for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

/// The fewest clicks that clear a board. The two kinds are counted apart, so that an error in one
/// cannot cancel an error in the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Clicks {
    /// Regions of zeros, connected in 8 directions. One click reveals a region and the
    /// numbers around it.
    pub openings: usize,
    /// Safe cells that neither are a zero nor touch one. Each takes a click of its own.
    pub isolated: usize,
}

impl Clicks {
    /// The judge's answer, which players call 3BV.
    pub fn total(self) -> usize {
        self.openings + self.isolated
    }
}

impl Display for Clicks {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let openings = crate::wording::pluralized(self.openings, "opening");
        write!(f, "{} ({openings} + {} isolated)", self.total(), self.isolated)
    }
}
