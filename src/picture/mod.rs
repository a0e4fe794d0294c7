//! A board drawn once, for the terminal and for SVG alike. Every mark is a character as well as a
//! colour, so that a picture reads well without colour.

mod svg;
mod terminal;

pub(crate) struct Picture {
    pub width: usize,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// The answer and its reasons, a sentence each.
    pub caption: Vec<String>,
    /// What the symbols mean.
    pub legend: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// An ASCII character.
    pub symbol: u8,
    pub ink: Ink,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// An empty point.
    Faint,
    /// A number that stands alone.
    Plain,
    /// A black stone or a mine.
    Dark,
    /// A white stone.
    Light,
    /// A cell of a numbered region. Colours repeat.
    Region(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// `[ ]`: it makes the answer what it is.
    Deciding,
    /// `( )`: it looks as if it did.
    Decoy,
    /// `< >`: a wrong answer named it.
    Claimed,
}

impl Picture {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }
}
