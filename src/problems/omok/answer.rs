//! Omok's answers. A built-in solver returns `Fives`: every line of exactly five stones. A solver
//! of the library's user returns a `Win`, if there is a winner. `Response` is what a program prints
//! for the online judge, and both of the others can be turned into one.

use std::fmt::{self, Display, Formatter};

use super::board::Colour;

/// The way that a five runs from its first stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Along a row.
    Right,
    /// Along a column.
    Down,
    /// Along a falling diagonal.
    DownRight,
    /// Along a rising diagonal.
    UpRight,
}

impl Display for Direction {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "right",
            Self::Down => "down",
            Self::DownRight => "down-right",
            Self::UpRight => "up-right",
        })
    }
}

/// Exactly five stones of one colour in a line. Its first stone is the leftmost, or the topmost if
/// they are in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Five {
    /// The first stone's row, from 0.
    pub row: usize,
    /// The first stone's column, from 0.
    pub column: usize,
    /// Where the other four lie.
    pub direction: Direction,
    /// Whose stones they are.
    pub colour: Colour,
}

/// Writes the row and column counted from 1, as the judge does.
impl Display for Five {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { row, column, direction, colour } = self;
        write!(f, "{colour} from ({},{}) {direction}", row + 1, column + 1)
    }
}

/// Every five on a board, sorted by row, column and direction. Solvers can thus be compared on any
/// board, whatever order they scan it in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fives(Vec<Five>);

impl Fives {
    pub(super) fn new(mut fives: Vec<Five>) -> Self {
        fives.sort_unstable();
        Self(fives)
    }

    /// The fives. A board that the judge could send has at most one.
    pub fn as_slice(&self) -> &[Five] {
        &self.0
    }

    pub(crate) fn winner(&self) -> Option<Win> {
        self.0.first().map(|&five| five.into())
    }
}

impl Display for Fives {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("no five");
        }
        f.write_str(&self.0.iter().map(Five::to_string).collect::<Vec<_>>().join("; "))
    }
}

/// The judge's answer when there is a winner, as a solver under test gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    /// The winner.
    pub colour: Colour,
    /// The row of the five's leftmost stone, or of its topmost if it is in a column, from 0.
    pub row: usize,
    /// That stone's column, from 0.
    pub column: usize,
}

impl From<Five> for Win {
    fn from(Five { colour, row, column, .. }: Five) -> Self {
        Self { colour, row, column }
    }
}

/// What a program printed, right or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    NoWinner,
    /// The three numbers as they were printed, so the row and column count from 1.
    Winner {
        colour: i64,
        row: i64,
        column: i64,
    },
    /// The program printed nothing.
    Silence,
}

impl From<Option<Win>> for Response {
    fn from(win: Option<Win>) -> Self {
        // A solver under test may return any index, and that must not overflow here.
        let from_1 = |index: usize| (index as i64).wrapping_add(1);
        win.map_or(Self::NoWinner, |Win { colour, row, column }| Self::Winner {
            colour: colour as i64,
            row: from_1(row),
            column: from_1(column),
        })
    }
}

impl Display for Response {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::NoWinner => f.write_str("no five"),
            Self::Winner { colour: 1, row, column } => write!(f, "black from ({row},{column})"),
            Self::Winner { colour: 2, row, column } => write!(f, "white from ({row},{column})"),
            Self::Winner { colour, row, column } => write!(f, "{colour} from ({row},{column})"),
            Self::Silence => f.write_str("nothing at all"),
        }
    }
}
