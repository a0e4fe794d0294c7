//! Step 4 of the `bitboard` solver: counts the openings, as the outer contours that close. `mod.rs`
//! has a picture of the terms. A *band* is a pair of rows, and a *strand* is a place where a
//! contour crosses a band. Going down the board, a *cap* begins two strands and a *cup* joins and
//! ends two.
//!
//! The contours above a band connect its strands in pairs that never cross, like brackets. So one
//! bit for each strand is the whole state: 1 for `(`, and 0 for `)`. A cap inserts `()`. A cup
//! takes out two neighbouring brackets, and what else happens depends on which they are:
//!
//! - `()`: a contour closes. It is an opening's if there are zeros above the cup, or else a hole's.
//! - `)(`: their two partners become a pair, and already face each other.
//! - `((` or `))`: their two partners become a pair, so the nearer one has to be flipped. A cup on
//!   the first two of `(())` leaves `))`, which becomes `()`.
//!
//! Each search for a partner lowers the nesting over all the columns that it passes, and a band
//! raises it by a constant at most. So the time stays linear in the cells.

use std::hint::select_unpredictable;

use super::plane::scratch;
use super::strands::Strands;
use crate::bits;
use crate::simd::operations::Simd;

/// Zeros lie between strands 0 and 1, 2 and 3, and so on. So a cup whose right strand is odd has zeros
/// above it, and a loop that it closes is an opening's outer contour and not a hole's.
const ODD_STRANDS: u64 = 0xaaaa_aaaa_aaaa_aaaa;

/// A table that searches 8 brackets at once for a bracket's partner, as
/// `PARTNERS[own][eight][depth - 1]`. `own` is the bracket's bit, and `depth` counts the brackets
/// that are unmatched so far, itself included. The entry is the partner's place among the 8, or 8
/// if it lies further on. The search goes right from a `(`, and left from a `)`.
static PARTNERS: [[[u8; 8]; 256]; 2] = {
    let mut table = [[[8; 8]; 256]; 2];
    let mut entry = 0;
    while entry < 2 * 256 * 8 {
        let own = entry / (256 * 8);
        let brackets = entry / 8 % 256;
        let mut depth = entry % 8 + 1;
        let mut step = 0;
        while step < 8 && depth > 0 {
            let bit = if own == 1 { step } else { 7 - step };
            depth = if brackets >> bit & 1 == own { depth + 1 } else { depth - 1 };
            if depth == 0 {
                table[own][brackets][entry % 8] = bit;
            }
            step += 1;
        }
        entry += 1;
    }
    table
};

#[derive(Default)]
pub(super) struct Brackets {
    /// The buffers for a board with too many strands in a band for the fixed arrays on the stack.
    words: Vec<u64>,
}

impl Brackets {
    #[inline(always)]
    pub fn count_openings(&mut self, simd: impl Simd, strands: &Strands) -> usize {
        // With a constant number of words, the compiler unrolls the loops over them.
        match strands.words {
            1 => trace(simd, strands, 1, &mut [0; 3], &mut [0; 2]),
            2 => trace(simd, strands, 2, &mut [0; 4], &mut [0; 3]),
            3 => trace(simd, strands, 3, &mut [0; 5], &mut [0; 4]),
            words => {
                let (brackets, handed) =
                    scratch(&mut self.words, 2 * words + 3).split_at_mut(words + 2);
                trace(simd, strands, words, brackets, handed)
            }
        }
    }
}

/// Follows the brackets down the board, and returns the number of openings. `brackets` holds those
/// of the current band, and `handed_down` those that continue into the next. Both buffers have a
/// spare word at the end, and `brackets` one at the start too, so that a read of 64 bits from any
/// strand needs no test.
#[inline(always)]
fn trace(
    simd: impl Simd,
    strands: &Strands,
    words: usize,
    brackets: &mut [u64],
    handed_down: &mut [u64],
) -> usize {
    let brackets = &mut brackets[..words + 2];
    let handed_down = &mut handed_down[..words + 1];
    let mut openings = 0;
    for turns in strands.bands() {
        let turns = &turns[..words + 1];
        if turns[..words].iter().fold(0, |any, word| any | word.caps | word.cups) == 0 {
            continue;
        }

        // Insert `()` for each cap among the brackets that the band above handed down.
        let mut taken = 0;
        for index in 0..words {
            let opening = turns[index].caps >> 1 | turns[index + 1].caps << 63;
            let gaps = opening | turns[index].caps;
            brackets[index + 1] = simd.open_gaps(word_from(handed_down, taken), gaps) | opening;
            taken += gaps.count_zeros() as usize;
        }

        for index in 0..words {
            let (mut loops, others) = untie_near_cups(&mut brackets[index + 1], turns[index].cups);
            for cup in bits::ones(others) {
                loops |= u64::from(untie_cup(brackets, 64 * (index + 1) + cup)) << cup;
            }
            openings += (loops & ODD_STRANDS).count_ones() as usize;
        }

        // Every cup is now `()`. Take those out, and hand the rest down.
        let mut kept = 0;
        for index in 0..words {
            let gaps = turns[index].cups >> 1 | turns[index + 1].cups << 63 | turns[index].cups;
            let rest = simd.close_gaps(brackets[index + 1], gaps);
            if index == 0 {
                handed_down[0] = rest;
                handed_down[1] = 0;
            } else {
                handed_down[kept / 64] |= rest << (kept % 64);
                handed_down[kept / 64 + 1] = rest >> 1 >> (63 - kept % 64);
            }
            kept += gaps.count_zeros() as usize;
        }
    }
    openings
}

/// The 64 bits from bit `first` on.
#[inline(always)]
fn word_from(words: &[u64], first: usize) -> u64 {
    let pair = u128::from(words[first / 64 + 1]) << 64 | u128::from(words[first / 64]);
    (pair >> (first % 64)) as u64
}

#[inline(always)]
fn flip(words: &mut [u64], bit: usize) {
    words[bit / 64] ^= 1 << (bit % 64);
}

/// Rewrites a cup's two brackets as `()`, so that taking them out leaves the others rightly paired.
/// Returns whether they were `()` already, in which case the cup closes a contour. `right` is the
/// bit index of the cup's right bracket.
#[inline(always)]
fn untie_cup(brackets: &mut [u64], right: usize) -> bool {
    let left = right - 1;
    let pair = word_from(brackets, left);
    let own = pair & 1;
    if own != pair >> 1 & 1 {
        if own == 0 {
            flip(brackets, left);
            flip(brackets, right);
        }
        return own == 1;
    }
    // After `((` or `))`, find the partner of the inner bracket, 8 brackets at a time, and flip it.
    // One loop searches in both directions, since a branch on the direction would be mispredicted.
    let inner = left + own as usize;
    let step = 16 * own as isize - 8;
    let mut first = select_unpredictable(own == 1, right + 1, left - 8);
    let mut depth = 1;
    let partner = loop {
        let eight = word_from(brackets, first) as u8;
        if let Some(&bit @ ..8) = PARTNERS[own as usize][usize::from(eight)].get(depth - 1) {
            break first + usize::from(bit);
        }
        // Each bracket that is like `own` adds one to the depth, and each other takes one off.
        let alike = (eight ^ (own as u8).wrapping_sub(1)).count_ones() as usize;
        depth = depth + 2 * alike - 8;
        first = first.wrapping_add_signed(step);
    };
    flip(brackets, inner);
    flip(brackets, partner);
    false
}

/// Does what [`untie_cup`] does, at once for all of a word's cups that need no search. Returns a
/// mask of the cups that close a loop, and a mask of those that are left to do.
#[inline(always)]
fn untie_near_cups(word: &mut u64, cups: u64) -> (u64, u64) {
    let turn_back = cups & *word & !*word << 1; // `)(`
    *word ^= turn_back | turn_back >> 1;
    let from_left = cups & *word & !*word >> 1 & !1; // `(()`
    *word ^= from_left | from_left << 1;
    let from_right = cups & !*word & !*word << 1 & *word << 2; // `())`
    *word ^= from_right >> 1 | from_right >> 2;
    let rest = cups & !(turn_back | from_left | from_right);
    let loops = rest & !*word & *word << 1;
    (loops, rest & !loops)
}
