//! Letters that name directions, and so change when a grid is turned or mirrored.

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
    /// The compass whose letters are all in use.
    pub fn fully_used(is_used: impl Fn(char) -> bool) -> Option<Self> {
        COMPASSES
            .into_iter()
            .find(|letters| letters.iter().all(|&letter| is_used(letter)))
            .map(Self)
    }

    /// The compass that has all of these letters, as for moves that go only right and down.
    pub fn containing(letters: impl Iterator<Item = char> + Clone) -> Option<Self> {
        let has_all = |compass: &[char; 4]| letters.clone().all(|letter| compass.contains(&letter));
        COMPASSES.into_iter().find(has_all).map(Self)
    }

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

    /// `symmetry` is as in [`Canvas::symmetry`](super::Canvas::symmetry), and letters are code points.
    /// One that is no direction stays as it is.
    pub fn turn(self, code: i64, symmetry: usize) -> i64 {
        let Some(mut direction) = self.0.iter().position(|&letter| letter as i64 == code) else {
            return code;
        };
        // Mirroring swaps up with down or left with right, and transposing swaps the two pairs.
        direction ^= symmetry >> (direction / 2) & 1;
        direction ^= symmetry >> 1 & 2;
        self.0[direction] as i64
    }
}
