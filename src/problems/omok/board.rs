//! Omok's board, stored as one set of bits for each colour. A *point* is a place for a stone, and
//! point `row * 19 + column` has the bit with that index. The solvers share only this type and
//! those of `answer.rs`.

use std::fmt::{self, Debug, Display, Formatter};

use crate::bits::ones;
use crate::canvas::Canvas;

/// The number of rows, and of columns.
pub const SIDE: usize = 19;
pub(super) const POINTS: usize = SIDE * SIDE;

/// One bit for each point, in reading order. They need six words, and two more words of zeros fill
/// a 512-bit vector.
pub(super) type Bits = [u64; 8];

/// An input exactly as the judge sends it: a digit and a separator for each point.
pub(super) type CleanText = [u8; 2 * POINTS];

/// The judge's input for the empty board.
pub(super) const EMPTY_TEXT: CleanText = {
    let mut text = [b'0'; 2 * POINTS];
    let mut point = 0;
    while point < POINTS {
        text[2 * point + 1] = if point % SIDE == SIDE - 1 { b'\n' } else { b' ' };
        point += 1;
    }
    text
};

/// The words of [`Bits`] that hold points.
const WORDS: usize = POINTS.div_ceil(64);

/// For each byte, a word whose eight bytes are that byte's eight bits.
static BITS_AS_BYTES: [u64; 256] = {
    let mut words = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        words[byte] = (words[byte >> 1] << 8) | (byte as u64 & 1);
        byte += 1;
    }
    words
};

/// Gathers the lowest bit of each byte. The product has bit `8 * i` of the word at bit `56 + i`.
fn bytes_as_bits(word: u64) -> u64 {
    (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// A stone's colour. Cast to an integer, it is the judge's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// `1`
    Black = 1,
    /// `2`
    White = 2,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub(super) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Black { "black" } else { "white" })
    }
}

/// 19x19 points, each empty or with a stone. Rows and columns count from 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    black: Bits,
    white: Bits,
}

impl Board {
    pub(super) const EMPTY: Self = Self { black: [0; 8], white: [0; 8] };

    /// Makes a board by asking for the stone at each `(row, column)`.
    pub fn from_fn(mut stone: impl FnMut(usize, usize) -> Option<Colour>) -> Self {
        let mut board = Self::EMPTY;
        for point in 0..POINTS {
            board.set(point / SIDE, point % SIDE, stone(point / SIDE, point % SIDE));
        }
        board
    }

    /// The caller must not set a point in both colours, or a bit past the last point.
    #[inline(always)]
    pub(super) fn from_bits(black: Bits, white: Bits) -> Self {
        Self { black, white }
    }

    /// The stone at a point.
    ///
    /// # Panics
    ///
    /// If the point is outside the board.
    #[inline]
    pub fn stone(&self, row: usize, column: usize) -> Option<Colour> {
        assert!(row < SIDE && column < SIDE, "the point is outside the board");
        let point = row * SIDE + column;
        let bit = |bits: &Bits| bits[point / 64] >> (point % 64) & 1;
        match bit(&self.black) + 2 * bit(&self.white) {
            0 => None,
            1 => Some(Colour::Black),
            _ => Some(Colour::White),
        }
    }

    /// The rows as the judge writes them: 0 for an empty point, 1 for black and 2 for white.
    pub fn to_rows(&self) -> [[u8; SIDE]; SIDE] {
        let numbers = self.numbers();
        std::array::from_fn(|row| numbers.as_chunks().0[row])
    }

    /// The judge's number for each point, in reading order, and then zeros. It converts eight points
    /// at a time, because a fuzzer's coverage counters would slow a branch for each stone.
    fn numbers(&self) -> [u8; 64 * WORDS] {
        let mut numbers = [0; 64 * WORDS];
        for (word, points) in numbers.as_chunks_mut::<64>().0.iter_mut().enumerate() {
            for (byte, eight) in points.as_chunks_mut().0.iter_mut().enumerate() {
                let spread =
                    |bits: &Bits| BITS_AS_BYTES[usize::from(bits[word].to_le_bytes()[byte])];
                *eight = (spread(&self.black) | spread(&self.white) << 1).to_le_bytes();
            }
        }
        numbers
    }

    /// Converts from the general grid that the mutators work on, whose cells are the judge's
    /// numbers.
    pub(super) fn from_canvas(canvas: &Canvas) -> Self {
        let mut numbers = [0; 64 * WORDS];
        numbers.iter_mut().zip(&canvas.cells).for_each(|(number, &level)| *number = level as u8);
        let mut board = Self::EMPTY;
        for (word, points) in numbers.as_chunks::<64>().0.iter().enumerate() {
            for (byte, eight) in points.as_chunks().0.iter().enumerate() {
                // Black is 1 and white is 2, so each colour has its own bit of a point's number.
                let eight = u64::from_le_bytes(*eight);
                board.black[word] |= bytes_as_bits(eight) << (8 * byte);
                board.white[word] |= bytes_as_bits(eight >> 1) << (8 * byte);
            }
        }
        board
    }

    pub(super) fn to_canvas(self) -> Canvas {
        let levels = self.numbers()[..POINTS].iter().map(|&number| number.into()).collect();
        Canvas { height: SIDE, width: SIDE, cells: levels }
    }

    #[inline(always)]
    pub(super) fn bits(&self, colour: Colour) -> &Bits {
        match colour {
            Colour::Black => &self.black,
            Colour::White => &self.white,
        }
    }

    pub(super) fn set(&mut self, row: usize, column: usize, stone: Option<Colour>) {
        debug_assert!(row < SIDE && column < SIDE);
        let point = row * SIDE + column;
        for (bits, colour) in [(&mut self.black, Colour::Black), (&mut self.white, Colour::White)] {
            bits[point / 64] &= !(1 << (point % 64));
            bits[point / 64] |= u64::from(stone == Some(colour)) << (point % 64);
        }
    }

    /// Each stone's row, column and colour. The black stones come first.
    pub(super) fn stones(&self) -> impl Iterator<Item = (usize, usize, Colour)> {
        Colour::BOTH.into_iter().flat_map(|colour| {
            let words = self.bits(colour).iter().enumerate();
            let points =
                words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit));
            points.map(move |point| (point / SIDE, point % SIDE, colour))
        })
    }

    pub(super) fn count(&self, colour: Colour) -> usize {
        self.bits(colour).iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn stone_count(&self) -> usize {
        self.count(Colour::Black) + self.count(Colour::White)
    }

    pub(crate) fn with_colours_swapped(&self) -> Self {
        Self { black: self.white, white: self.black }
    }

    /// Moves each stone to the point that `to` returns for it, or removes it if that is `None`.
    pub(super) fn moved(&self, to: impl Fn(usize, usize) -> Option<(usize, usize)>) -> Self {
        let mut board = Self::EMPTY;
        for (row, column, colour) in self.stones() {
            if let Some((row, column)) = to(row, column) {
                board.set(row, column, Some(colour));
            }
        }
        board
    }

    /// One of the 8 rotations and reflections. Number 0 changes nothing.
    pub(crate) fn symmetry(&self, number: usize) -> Self {
        self.moved(|row, column| {
            let row = if number & 1 == 0 { row } else { SIDE - 1 - row };
            let column = if number & 2 == 0 { column } else { SIDE - 1 - column };
            Some(if number & 4 == 0 { (row, column) } else { (column, row) })
        })
    }
}

/// Writes the board as a judge input.
impl Display for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let mut text = EMPTY_TEXT;
        // Each pair of bytes is a `0` and a separator. Setting the number's bits gives its digit.
        for (pair, &number) in text.as_chunks_mut().0.iter_mut().zip(&self.numbers()) {
            *pair = (u16::from_le_bytes(*pair) | u16::from(number)).to_le_bytes();
        }
        f.write_str(str::from_utf8(&text).expect("the text is ASCII"))
    }
}

/// Writes the text of [`Display`], so that a failing test prints an input that can be replayed.
impl Debug for Board {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
