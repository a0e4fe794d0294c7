//! Step 3 of the `bitboard` solver: drops the columns that have no strand, since only the order of
//! the strands matters to step 4.
//!
//! A *band* is a pair of rows, and a *strand* is a place where the outline of an opening crosses
//! it. A *cap* begins two strands, and a *cup* ends two (see `turns.rs`). If a band has strands at
//! columns 3, 10 and 70, their marks for caps and cups move to bits 0, 1 and 2.

use super::turns::Turns;
use crate::simd::operations::Simd;

/// The turns at 64 strands of a band, from left to right.
#[derive(Clone, Copy, Default)]
pub(super) struct StrandTurns {
    /// The right-hand strand of each cap above the band.
    pub caps: u64,
    /// The right-hand strand of each cup below the band.
    pub cups: u64,
}

#[derive(Default)]
pub(super) struct Strands {
    /// Each band has `stride` entries here. Those past its last strand are empty.
    turns: Vec<StrandTurns>,
    stride: usize,
    /// The number of words that the band with the most strands needs, at one bit for each strand.
    pub words: usize,
}

impl Strands {
    /// Packs each band's caps and cups, to one bit for each strand.
    #[inline(always)]
    pub fn squeeze(&mut self, simd: impl Simd, turns: &Turns, bands: usize) {
        let rows = turns.strands.rows;
        let size = turns.strands.words().len() - 1;
        let strands = &turns.strands.words()[..size];
        let caps = &turns.caps.words()[..size];
        // The cups below a band are stored one row later than the caps above it.
        let cups = &turns.cups.words()[1..][..size];
        // A *strip* is 64 columns, so it adds at most one word to a band. The extra entry lets a
        // reader look one word ahead.
        self.stride = turns.strands.strips + 1;
        self.turns.clear();
        self.turns.resize(bands * self.stride, StrandTurns::default());
        let mut most_strands = 0;
        for band in 0..bands {
            let words = &mut self.turns[band * self.stride..];
            let mut full_words = 0;
            let mut word = StrandTurns::default();
            // `used` counts the filled bits of `word`. `index` visits this band in each strip in
            // turn.
            let mut used = 0;
            let mut index = band;
            while index < size {
                let new_caps = simd.extract_bits(caps[index], strands[index]);
                let new_cups = simd.extract_bits(cups[index], strands[index]);
                let added = strands[index].count_ones();
                word.caps |= new_caps << used;
                word.cups |= new_cups << used;
                if used + added >= 64 {
                    words[full_words] = word;
                    full_words += 1;
                    word.caps = new_caps.unbounded_shr(64 - used);
                    word.cups = new_cups.unbounded_shr(64 - used);
                }
                used = (used + added) % 64;
                index += rows;
            }
            words[full_words] = word;
            most_strands = most_strands.max(64 * full_words + used as usize);
        }
        self.words = most_strands.div_ceil(64);
    }

    #[inline(always)]
    pub fn bands(&self) -> impl Iterator<Item = &[StrandTurns]> {
        self.turns.chunks(self.stride)
    }
}
