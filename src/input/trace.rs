//! Makes a word that can be found in the main grid, for problems such as word search. A random word
//! would hardly ever occur there, so the answer would nearly always be "not found". `generate.rs`
//! calls this after it has made a random word.

use super::fields::main_grid;
use super::tree::{GridPart, List};
use super::value::Value;
use crate::canvas::Canvas;
use crate::engine::entropy::Entropy;

impl List {
    /// If all the letters that the word may use are also values of the grid, then half of the time
    /// this overwrites `word` with the letters along a walk, and cuts it to the walk's length.
    /// Where a cell holds a value that the word may not use, such as a blank, the old letter stays.
    pub(super) fn trace(
        &self,
        main: &GridPart,
        case: &[Value],
        word: &mut Vec<Value>,
        entropy: &mut dyn Entropy,
    ) {
        let cells = &main.rules.values;
        let letters = self.word.and_then(|_| self.letter().choices.as_ref());
        let (Some(letters), Some(grid)) = (letters, main_grid(case)) else { return };
        let is_shared = |level| cells.level(letters.value(level)).is_some();
        let shares_letters =
            letters.are_letters() && cells.are_letters() && (0..letters.levels).all(is_shared);
        if !shares_letters || grid.cells.is_empty() || entropy.one_in(2) {
            return;
        }
        let wall = main.rules.known_wall().map(|level| cells.value(level));
        let walk = walk(grid, wall, word.len(), entropy);
        word.truncate(walk.len());
        for (letter, cell) in
            word.iter_mut().zip(walk).filter(|(_, cell)| letters.level(*cell).is_some())
        {
            *letter = Value::Number(cell);
        }
    }
}

/// The values of up to `most` cells along a walk. It often starts near an edge or a corner, goes
/// straight or turns at random, and stops at a wall or the edge.
fn walk(grid: &Canvas<i64>, wall: Option<i64>, most: usize, entropy: &mut dyn Entropy) -> Vec<i64> {
    const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let (mut row, mut column) = (entropy.near_ends(grid.height), entropy.near_ends(grid.width));
    let (is_straight, mut step) = (entropy.one_in(2), entropy.pick(&STEPS));
    let mut values = Vec::new();
    while values.len() < most
        && row < grid.height
        && column < grid.width
        && Some(grid[(row, column)]) != wall
    {
        values.push(grid[(row, column)]);
        if !is_straight {
            step = entropy.pick(&STEPS);
        }
        (row, column) = (row.wrapping_add_signed(step.0), column.wrapping_add_signed(step.1));
    }
    values
}
