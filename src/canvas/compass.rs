//! Sets of four letters that name the directions, such as `UDLR`. Such a set is called a *compass*.
//!
//! `input/turn.rs` needs them because mirroring a grid must also change each `L` to `R`, and
//! `arrows.rs` needs them to draw a walk.

use std::cmp::Ordering;

/// Each has the letters for up, down, left and right.
const COMPASSES: [[char; 4]; 7] = [
    ['U', 'D', 'L', 'R'],
    ['u', 'd', 'l', 'r'],
    ['N', 'S', 'W', 'E'],
    ['n', 's', 'w', 'e'],
    ['^', 'v', '<', '>'],
    ['^', 'V', '<', '>'],
    ['↑', '↓', '←', '→'],
];

/// Four letters that name the directions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compass([char; 4]);

impl Compass {
    /// Finds the first compass whose four letters are all used.
    pub fn fully_used(is_used: impl Fn(char) -> bool) -> Option<Self> {
        COMPASSES
            .into_iter()
            .find(|letters| letters.iter().all(|&letter| is_used(letter)))
            .map(Self)
    }

    /// Finds the first compass that includes all these letters. So `R` and `D` alone give `UDLR`.
    pub fn containing(letters: impl Iterator<Item = char> + Clone) -> Option<Self> {
        let has_all = |compass: &[char; 4]| letters.clone().all(|letter| compass.contains(&letter));
        COMPASSES.into_iter().find(has_all).map(Self)
    }

    pub fn letters(self) -> [char; 4] {
        self.0
    }

    /// Whether the letter with this code point is one of the four.
    pub fn has(self, code: i64) -> bool {
        self.0.iter().any(|&letter| letter as i64 == code)
    }

    /// The code point of the letter that leads from a cell to one beside it.
    pub fn letter_between(self, from: (usize, usize), to: (usize, usize)) -> i64 {
        let [up, down, left, right] = self.0.map(|letter| letter as i64);
        match to.0.cmp(&from.0) {
            Ordering::Less => up,
            Ordering::Greater => down,
            Ordering::Equal if to.1 < from.1 => left,
            Ordering::Equal => right,
        }
    }

    /// Returns the letter that a direction has after the grid is turned by `symmetry`, which is as
    /// in [`Canvas::symmetry`](super::Canvas::symmetry). Letters are code points. A letter that is
    /// not in this compass stays as it is.
    pub fn turn(self, code: i64, symmetry: usize) -> i64 {
        let Some(mut direction) = self.0.iter().position(|&letter| letter as i64 == code) else {
            return code;
        };
        // The directions are 0 up, 1 down, 2 left and 3 right. Bit 0 of `symmetry` swaps up with
        // down, and bit 1 swaps left with right.
        direction ^= (symmetry >> (direction / 2)) & 1;
        // Bit 2 transposes, which swaps up with left, and down with right.
        direction ^= (symmetry >> 1) & 2;
        self.0[direction] as i64
    }
}
