//! Implements [`Simd`] for x86-64 CPUs with the AVX-512 extensions of Ice Lake, Zen 4 and later.
//! `operations.rs` says what each method does. Here a wide number fits in a single register.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::operations::{Differences, Simd};

/// Only [`Avx512::detect`] makes one, so holding it proves that the instructions exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let present = super::avx2::Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq");
        present.then_some(Self(()))
    }

    #[inline(always)]
    fn load_bytes(self, bytes: &[u8; 64]) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and the array is the 64 bytes that are read.
        unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
    }
}

impl Simd for Avx512 {
    type Wide = __m512i;

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi2,avx512vpopcntdq")]
        #[target_feature(enable = "bmi1,bmi2,popcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect` saw each of these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn prefetch(self, bytes: &[u8], ahead: usize) {
        // SAFETY: every x86-64 CPU has the instruction, and it faults on no address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(ahead).cast()) }
    }

    #[inline(always)]
    fn match_bytes(self, bytes: &[u8; 64], value: u8) -> u64 {
        // SAFETY: `self` proves AVX-512BW.
        unsafe { _mm512_cmpeq_epi8_mask(self.load_bytes(bytes), _mm512_set1_epi8(value as i8)) }
    }

    #[inline(always)]
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences {
        // SAFETY: `self` proves AVX-512BW.
        unsafe {
            let differences = _mm512_sub_epi16(self.load_bytes(bytes), self.load_bytes(base));
            Differences {
                ones: _mm512_cmpeq_epi16_mask(differences, _mm512_set1_epi16(1)),
                twos: _mm512_cmpeq_epi16_mask(differences, _mm512_set1_epi16(2)),
                any_larger: _mm512_cmpgt_epu16_mask(differences, _mm512_set1_epi16(2)) != 0,
            }
        }
    }

    #[inline(always)]
    fn extract_bits(self, value: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(value, mask) }
    }

    #[inline(always)]
    fn open_gaps(self, value: u64, gaps: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64(value, !gaps) }
    }

    #[inline(always)]
    fn close_gaps(self, value: u64, gaps: u64) -> u64 {
        self.extract_bits(value, !gaps)
    }

    #[inline(always)]
    fn wide(self, words: &[u64; 8]) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F, and the array is the 64 bytes that are read.
        unsafe { _mm512_loadu_si512(words.as_ptr().cast()) }
    }

    #[inline(always)]
    fn words(self, wide: Self::Wide) -> [u64; 8] {
        let mut words = [0; 8];
        // SAFETY: `self` proves AVX-512F, and the array is the 64 bytes that are written.
        unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), wide) };
        words
    }

    #[inline(always)]
    fn and(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_and_si512(left, right) }
    }

    #[inline(always)]
    fn and_not(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_andnot_si512(right, left) }
    }

    #[inline(always)]
    fn or(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_or_si512(left, right) }
    }

    #[inline(always)]
    fn shift_down(self, wide: Self::Wide, bits: u32) -> Self::Wide {
        // `above` pairs each word with the next higher one, whose low bits are shifted into it.
        // SAFETY: `self` proves AVX-512F and VBMI2.
        unsafe {
            let above = _mm512_alignr_epi64::<1>(_mm512_setzero_si512(), wide);
            _mm512_shrdv_epi64(wide, above, _mm512_set1_epi64(bits.into()))
        }
    }

    #[inline(always)]
    fn shift_up(self, wide: Self::Wide, bits: u32) -> Self::Wide {
        // `below` pairs each word with the next lower one, whose high bits are shifted into it.
        // SAFETY: `self` proves AVX-512F and VBMI2.
        unsafe {
            let below = _mm512_alignr_epi64::<7>(wide, _mm512_setzero_si512());
            _mm512_shldv_epi64(wide, below, _mm512_set1_epi64(bits.into()))
        }
    }

    #[inline(always)]
    fn is_zero(self, wide: Self::Wide) -> bool {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_test_epi64_mask(wide, wide) == 0 }
    }
}
