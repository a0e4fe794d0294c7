//! Scratch bits, laid out like the board's.

/// Loops handle this many rows at once: one AVX-512 vector, and no scalar remainder.
pub(super) const BLOCK: usize = 8;

/// Strips 64 columns wide, each with its rows adjacent.
pub(super) struct Plane {
    pub rows: usize,
    pub strips: usize,
    pub words: Vec<u64>,
}

impl Plane {
    #[inline(always)]
    pub fn new(rows: usize, strips: usize) -> Self {
        Self { rows, strips, words: vec![0; rows * strips] }
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[strip * self.rows..][..self.rows]
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        &mut self.words[strip * self.rows..][..self.rows]
    }
}

/// Gives each column the bit of the column to its left. `left` is the word of the strip before.
#[inline(always)]
pub(super) fn from_left(word: u64, left: u64) -> u64 {
    word << 1 | left >> 63
}
