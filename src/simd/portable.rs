//! Implements [`Simd`] with plain integers, for CPUs that have none of the other instruction sets.
//! `neon.rs` also borrows the bit operations that NEON lacks.

use std::array;

use super::operations::{Differences, Simd};
use crate::bits::{lowest, ones};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Wide = [u64; 6];

    // The x86-64 versions of `run` call a function that cannot be inlined. Keeping this one out of
    // line too lets `dispatch!` compile to a small jump table.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn match_bytes(self, bytes: &[u8; 64], value: u8) -> u64 {
        // Multiplying by this moves the low bit of each of eight bytes into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let flags = bytes.map(|byte| u8::from(byte == value));
        let eights = flags.as_chunks::<8>().0.iter().rev();
        eights.fold(0, |bits, &eight| {
            bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
        })
    }

    #[inline(always)]
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences {
        let mut found = Differences::default();
        let pairs = bytes.as_chunks::<2>().0.iter().zip(base.as_chunks::<2>().0);
        for (lane, (&pair, &base)) in pairs.enumerate() {
            let difference = u16::from_le_bytes(pair).wrapping_sub(u16::from_le_bytes(base));
            found.ones |= u32::from(difference == 1) << lane;
            found.twos |= u32::from(difference == 2) << lane;
            found.any_larger |= difference > 2;
        }
        found
    }

    #[inline(always)]
    fn extract_bits(self, value: u64, mask: u64) -> u64 {
        // Each selected 1 moves to the position that equals the number of mask bits below it.
        let mut rest = value & mask;
        let mut packed = 0;
        while rest != 0 {
            let below_lowest = !rest & (rest - 1);
            packed |= 1 << (mask & below_lowest).count_ones();
            rest &= rest - 1;
        }
        packed
    }

    #[inline(always)]
    fn open_gaps(self, value: u64, gaps: u64) -> u64 {
        // Adding the bits at and above a gap to themselves doubles them, which moves them up by
        // one.
        ones(gaps).fold(value, |value, gap| value.wrapping_add(value & u64::MAX << gap))
    }

    #[inline(always)]
    fn close_gaps(self, value: u64, gaps: u64) -> u64 {
        // Close each gap by moving the bits below it up, and then move the whole result back down.
        let raised = ones(gaps).fold(value & !gaps, |value, gap| value + (value & lowest(gap)));
        raised.unbounded_shr(gaps.count_ones())
    }

    #[inline(always)]
    fn wide(self, words: &[u64; 8]) -> Self::Wide {
        array::from_fn(|at| words[at])
    }

    #[inline(always)]
    fn words(self, wide: Self::Wide) -> [u64; 8] {
        array::from_fn(|at| wide.get(at).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn and(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        array::from_fn(|at| left[at] & right[at])
    }

    #[inline(always)]
    fn and_not(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        array::from_fn(|at| left[at] & !right[at])
    }

    #[inline(always)]
    fn or(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        array::from_fn(|at| left[at] | right[at])
    }

    #[inline(always)]
    fn shift_down(self, wide: Self::Wide, bits: u32) -> Self::Wide {
        array::from_fn(|at| {
            wide[at] >> bits | wide.get(at + 1).map_or(0, |above| above << (64 - bits))
        })
    }

    #[inline(always)]
    fn shift_up(self, wide: Self::Wide, bits: u32) -> Self::Wide {
        array::from_fn(|at| {
            wide[at] << bits | at.checked_sub(1).map_or(0, |below| wide[below] >> (64 - bits))
        })
    }

    #[inline(always)]
    fn is_zero(self, wide: Self::Wide) -> bool {
        wide.iter().fold(0, |any, word| any | word) == 0
    }
}
