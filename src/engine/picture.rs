//! A drawing of a board, in a form that does not depend on where it is shown. A problem makes the
//! `Picture`, and `src/report/` renders it for the terminal or as SVG. Every mark is a character as
//! well as a colour, so that a picture reads well without colour.

/// `(row, column)`, counted from 0.
pub(crate) type Point = (usize, usize);

/// A larger board is not drawn in a report, since no one would read it.
pub(crate) const MOST_DRAWN_CELLS: usize = 32 * 32;

#[derive(Clone, Default)]
pub(crate) struct Picture {
    pub width: usize,
    /// The cells are stored row by row. An input with no grid has none, and only a caption.
    pub cells: Vec<Cell>,
    /// The answer and its reasons, a sentence each.
    pub caption: Vec<String>,
    /// What the symbols mean.
    pub legend: String,
    /// The board's further layers and grids, each paired with its title.
    pub below: Vec<(String, Picture)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub symbol: Symbol,
    pub ink: Ink,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Letter(char),
    Number(i64),
    /// A word, or a number with zeros in front or decimals.
    Text(Box<str>),
}

/// How a cell is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// An empty point.
    Faint,
    /// A symbol that stands alone.
    Plain,
    /// A black stone or a mine.
    Dark,
    /// A white stone.
    Light,
    /// A cell of a numbered region. Colours repeat.
    Region(u8),
}

/// The brackets that are drawn around a cell to point it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// `[ ]`: the cell decides the answer, or is a point that the input names.
    Deciding,
    /// `( )`: the cell seems to decide the answer but does not, as with six stones in a line in
    /// omok.
    Decoy,
    /// `< >`: a wrong answer named it.
    Claimed,
}

impl Picture {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width.max(1)
    }
}
