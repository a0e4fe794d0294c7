//! Working memory for the steps of the `bitboard` solver: grids of bits that are laid out like the
//! board's, and are reused from one board to the next.

/// A grid of bits, stored as strips 64 columns wide. The words of one strip's rows are adjacent.
#[derive(Default)]
pub(super) struct Plane {
    pub rows: usize,
    pub strips: usize,
    words: Vec<u64>,
}

impl Plane {
    /// Sets the size, and returns all the words. They are not cleared, so they may hold old bits.
    #[inline(always)]
    pub fn reshape(&mut self, rows: usize, strips: usize) -> &mut [u64] {
        self.rows = rows;
        self.strips = strips;
        scratch(&mut self.words, rows * strips)
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words[..self.rows * self.strips]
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

/// Returns the first `length` items of a reused buffer, and grows it if needed. The items are not
/// cleared, so they may hold old values.
#[inline(always)]
pub(super) fn scratch<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    buffer.resize(length.max(buffer.len()), T::default());
    &mut buffer[..length]
}
