//! Implements [`Simd`] for ARM's NEON. `operations.rs` says what each method does. A vector has 128
//! bits, and a *lane* is one of its equal parts, such as its two 64-bit words.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::array;

use super::operations::{Differences, Simd};
use super::portable::Portable;

/// Only [`Neon::detect`] makes one, so holding it proves that the instructions exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

/// The value of each byte's bit in a mask.
static BIT_VALUES: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

impl Neon {
    #[inline]
    pub fn detect() -> Option<Self> {
        // This file reads bytes as wider lanes, and assumes little-endian order when it does.
        let present =
            std::arch::is_aarch64_feature_detected!("neon") && cfg!(target_endian = "little");
        present.then_some(Self(()))
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8; 16]) -> uint8x16_t {
        // SAFETY: `self` proves NEON, and the array is the 16 bytes that are read.
        unsafe { vld1q_u8(bytes.as_ptr()) }
    }

    #[inline(always)]
    fn load_quarters(self, bytes: &[u8; 64]) -> [uint8x16_t; 4] {
        array::from_fn(|at| self.load_bytes(&bytes.as_chunks().0[at]))
    }

    /// Sets a bit for each of the 64 bytes that equals `value`. NEON has no instruction for that.
    /// So each matching byte is replaced by the value of its bit, and neighbours are added in pairs
    /// three times, which sums each 8 bytes into one byte of the mask.
    #[inline(always)]
    fn mask(self, quarters: [uint8x16_t; 4], value: u8) -> u64 {
        // SAFETY: `self` proves NEON.
        unsafe {
            let bit_values = self.load_bytes(&BIT_VALUES);
            let [a, b, c, d] =
                quarters.map(|bytes| vandq_u8(vceqq_u8(bytes, vdupq_n_u8(value)), bit_values));
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }

    /// In each lane, shifts the 128-bit number `(high, low)` right, and keeps the low word.
    #[inline(always)]
    fn funnel_shift(self, low: uint64x2_t, high: uint64x2_t, bits: u32) -> uint64x2_t {
        // NEON shifts right when it is told to shift left by a negative amount.
        let by = |left: i64| {
            // SAFETY: `self` proves NEON.
            unsafe { vdupq_n_s64(left) }
        };
        // SAFETY: `self` proves NEON.
        unsafe {
            vorrq_u64(
                vshlq_u64(low, by(-i64::from(bits))),
                vshlq_u64(high, by(64 - i64::from(bits))),
            )
        }
    }

    /// The upper word of `low` and the lower word of `high`. A missing vector counts as zeros.
    #[inline(always)]
    fn middle_words(self, low: Option<&uint64x2_t>, high: Option<&uint64x2_t>) -> uint64x2_t {
        // SAFETY: `self` proves NEON.
        unsafe { vextq_u64::<1>(*low.unwrap_or(&vdupq_n_u64(0)), *high.unwrap_or(&vdupq_n_u64(0))) }
    }
}

impl Simd for Neon {
    type Wide = [uint64x2_t; 3];

    // Nothing needs enabling: every aarch64 target that has `std` is compiled with NEON already.
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn match_bytes(self, bytes: &[u8; 64], value: u8) -> u64 {
        self.mask(self.load_quarters(bytes), value)
    }

    #[inline(always)]
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences {
        let bytes = self.load_quarters(bytes);
        let base = self.load_quarters(base);
        // SAFETY: `self` proves NEON.
        unsafe {
            // Narrowing saturates, so a large difference stays large.
            let narrowed = |at: usize| {
                vqmovn_u16(vsubq_u16(
                    vreinterpretq_u16_u8(bytes[at]),
                    vreinterpretq_u16_u8(base[at]),
                ))
            };
            let [low, high] = [0, 2].map(|at| vcombine_u8(narrowed(at), narrowed(at + 1)));
            // There are only 32 bytes, so pass them twice, and keep the low half of the mask.
            Differences {
                ones: self.mask([low, high, low, high], 1) as u32,
                twos: self.mask([low, high, low, high], 2) as u32,
                any_larger: vmaxvq_u8(vmaxq_u8(low, high)) > 2,
            }
        }
    }

    #[inline(always)]
    fn extract_bits(self, value: u64, mask: u64) -> u64 {
        Portable.extract_bits(value, mask)
    }

    #[inline(always)]
    fn open_gaps(self, value: u64, gaps: u64) -> u64 {
        Portable.open_gaps(value, gaps)
    }

    #[inline(always)]
    fn close_gaps(self, value: u64, gaps: u64) -> u64 {
        Portable.close_gaps(value, gaps)
    }

    #[inline(always)]
    fn wide(self, words: &[u64; 8]) -> Self::Wide {
        // SAFETY: `self` proves NEON, and slicing checks that 2 words are there.
        array::from_fn(|at| unsafe { vld1q_u64(words[2 * at..][..2].as_ptr()) })
    }

    #[inline(always)]
    fn words(self, wide: Self::Wide) -> [u64; 8] {
        let mut words = [0; 8];
        for (pair, vector) in words.as_chunks_mut::<2>().0.iter_mut().zip(wide) {
            // SAFETY: `self` proves NEON, and the pair is the 2 words that are written.
            unsafe { vst1q_u64(pair.as_mut_ptr(), vector) };
        }
        words
    }

    #[inline(always)]
    fn and(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves NEON.
        array::from_fn(|at| unsafe { vandq_u64(left[at], right[at]) })
    }

    #[inline(always)]
    fn and_not(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves NEON.
        array::from_fn(|at| unsafe { vbicq_u64(left[at], right[at]) })
    }

    #[inline(always)]
    fn or(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves NEON.
        array::from_fn(|at| unsafe { vorrq_u64(left[at], right[at]) })
    }

    #[inline(always)]
    fn shift_down(self, wide: Self::Wide, bits: u32) -> Self::Wide {
        array::from_fn(|at| {
            self.funnel_shift(wide[at], self.middle_words(wide.get(at), wide.get(at + 1)), bits)
        })
    }

    #[inline(always)]
    fn shift_up(self, wide: Self::Wide, bits: u32) -> Self::Wide {
        let below = |at: usize| self.middle_words(wide.get(at.wrapping_sub(1)), wide.get(at));
        array::from_fn(|at| self.funnel_shift(below(at), wide[at], 64 - bits))
    }

    #[inline(always)]
    fn is_zero(self, [a, b, c]: Self::Wide) -> bool {
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(vorrq_u64(vorrq_u64(a, b), c))) == 0 }
    }
}
