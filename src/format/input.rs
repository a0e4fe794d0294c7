//! The trait for the code that reads and writes a problem's input text. `B` is the type of a
//! board. Reading forgives stray spaces and the like, but writing gives the judge's exact format.

use super::error::ReadError;
use super::lines::Lines;
use crate::engine::picture::Point;

pub(crate) trait InputFormat<B>: Send + Sync {
    /// Reads a whole input, handing over each board as soon as it is complete.
    fn read(&self, lines: &mut Lines, each: Receiver<B>) -> Result<(), ReadError>;

    fn write(&self, boards: &[B]) -> String;

    fn read_all(&self, lines: &mut Lines) -> Result<Vec<B>, ReadError> {
        let mut boards = Vec::new();
        self.read(lines, &mut |board| {
            boards.push(board);
            Ok(())
        })?;
        Ok(boards)
    }
}

/// A callback that gets each board as it is read. It can stop the reading by refusing a board.
pub(crate) type Receiver<'a, B> = &'a mut dyn FnMut(B) -> Result<(), Refusal>;

/// Why a [`Receiver`] refused a board. The reader adds the line and column to make a [`ReadError`].
pub(crate) struct Refusal {
    pub cause: String,
    /// The cell at fault, if it is one cell.
    pub point: Option<Point>,
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self { cause, point: None }
    }
}
