//! A bit for each strand of one row, from left to right.

use std::hint::select_unpredictable;
use std::ops::{Deref, DerefMut};

/// Up to here, every word is visited and none is indexed, so that an array stays in registers.
const FEW_WORDS: usize = 3;

/// An array or a vector of words. Bits past its end read as 0, and cannot be set.
#[derive(Clone)]
pub(super) struct Strands<W>(pub W);

pub(super) trait Words: AsRef<[u64]> + AsMut<[u64]> + Clone {}

impl<W: AsRef<[u64]> + AsMut<[u64]> + Clone> Words for W {}

impl<W: Words> Strands<W> {
    /// The 64 bits from `first` on.
    #[inline(always)]
    pub fn starting_at(&self, first: usize) -> u64 {
        let (at, bit) = self.place(first);
        self.word(at) >> bit | self.word(at + 1) << 1 << (63 - bit)
    }

    /// The 8 bits before `end`, the nearest first.
    #[inline(always)]
    pub fn before(&self, end: usize) -> u8 {
        let count = end.min(8);
        ((self.starting_at(end - count) << (8 - count)) as u8).reverse_bits()
    }

    /// One word, with each bit moved one strand to the left.
    #[inline(always)]
    pub fn left_neighbours(&self, at: usize) -> u64 {
        self[at] >> 1 | self.word(at + 1) << 63
    }

    /// Flips these bits, counted from `first`.
    #[inline(always)]
    pub fn flip(&mut self, first: usize, bits: u64) {
        let (at, bit) = self.place(first);
        self.flip_in_word(at, bits << bit);
        self.flip_in_word(at + 1, bits >> 1 >> (63 - bit));
    }

    #[inline(always)]
    fn place(&self, strand: usize) -> (usize, usize) {
        (if self.len() == 1 { 0 } else { strand / 64 }, strand % 64)
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u64 {
        if self.len() > FEW_WORDS {
            return self.get(at).copied().unwrap_or(0);
        }
        let words = self.iter().enumerate();
        words.fold(0, |found, (own, &word)| select_unpredictable(own == at, word, found))
    }

    #[inline(always)]
    fn flip_in_word(&mut self, at: usize, bits: u64) {
        if self.len() <= FEW_WORDS {
            for (own, word) in self.iter_mut().enumerate() {
                *word ^= select_unpredictable(own == at, bits, 0);
            }
        } else if let Some(word) = self.get_mut(at) {
            *word ^= bits;
        }
    }
}

impl<W: Words> Deref for Strands<W> {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        self.0.as_ref()
    }
}

impl<W: Words> DerefMut for Strands<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        self.0.as_mut()
    }
}
