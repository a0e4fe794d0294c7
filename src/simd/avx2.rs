//! Implements [`Simd`] for x86-64 CPUs that have AVX2 and BMI2. `operations.rs` says what each
//! method does. A *lane* is one of the equal parts of a vector, such as its four 64-bit words.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::operations::{Differences, Simd};

/// Only [`Avx2::detect`] makes one, so holding it proves that the instructions exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline(always)]
    fn load_halves(self, bytes: &[u8; 64]) -> [__m256i; 2] {
        let halves = bytes.as_ptr().cast::<__m256i>();
        // SAFETY: `self` proves AVX2, and the array is the two times 32 bytes that are read.
        unsafe { [_mm256_loadu_si256(halves), _mm256_loadu_si256(halves.add(1))] }
    }

    /// In each lane, shifts the 128-bit number `(high, low)` right, and keeps the low word.
    #[inline(always)]
    fn funnel_shift(self, low: __m256i, high: __m256i, bits: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let down = _mm256_srl_epi64(low, _mm_cvtsi32_si128(bits as i32));
            _mm256_or_si256(down, _mm256_sll_epi64(high, _mm_cvtsi32_si128(64 - bits as i32)))
        }
    }

    /// Sets a bit for each of the 32 bytes that equals `value`.
    #[inline(always)]
    fn match_half(self, bytes: __m256i, value: u8) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(value as i8))) as u32
        }
    }
}

impl Simd for Avx2 {
    /// The first vector holds the words 0, 2 and 4, and the second holds 1, 3 and 5. Half of the
    /// bits that a shift carries between words then stay in the same lane, which saves a
    /// permutation.
    type Wide = [__m256i; 2];

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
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
        let [low, high] = self.load_halves(bytes);
        u64::from(self.match_half(low, value)) | u64::from(self.match_half(high, value)) << 32
    }

    #[inline(always)]
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences {
        let [low, high] = self.load_halves(bytes);
        let [base_low, base_high] = self.load_halves(base);
        // SAFETY: `self` proves AVX2.
        unsafe {
            let low = _mm256_sub_epi16(low, base_low);
            let high = _mm256_sub_epi16(high, base_high);
            // Pack the 16-bit differences into bytes. That saturates, so a large difference stays
            // large. It also swaps the two middle quarters, which the permutation undoes.
            let packed = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            let excess = _mm256_subs_epu8(packed, _mm256_set1_epi8(2));
            Differences {
                ones: self.match_half(packed, 1),
                twos: self.match_half(packed, 2),
                any_larger: _mm256_testz_si256(excess, excess) == 0,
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
        let [a, b, c, d, e, f, ..] = words.map(u64::cast_signed);
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_setr_epi64x(a, c, e, 0), _mm256_setr_epi64x(b, d, f, 0)] }
    }

    #[inline(always)]
    fn words(self, wide: Self::Wide) -> [u64; 8] {
        let mut halves = [0; 8];
        // SAFETY: `self` proves AVX2, and the array is the two times 32 bytes that are written.
        unsafe {
            _mm256_storeu_si256(halves.as_mut_ptr().cast(), wide[0]);
            _mm256_storeu_si256(halves[4..].as_mut_ptr().cast(), wide[1]);
        }
        [0, 4, 1, 5, 2, 6, 3, 7].map(|at| halves[at])
    }

    #[inline(always)]
    fn and(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_and_si256(left[0], right[0]), _mm256_and_si256(left[1], right[1])] }
    }

    #[inline(always)]
    fn and_not(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_andnot_si256(right[0], left[0]), _mm256_andnot_si256(right[1], left[1])] }
    }

    #[inline(always)]
    fn or(self, left: Self::Wide, right: Self::Wide) -> Self::Wide {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_or_si256(left[0], right[0]), _mm256_or_si256(left[1], right[1])] }
    }

    #[inline(always)]
    fn shift_down(self, [even, odd]: Self::Wide, bits: u32) -> Self::Wide {
        // Each word takes in bits from the word above it. Above an odd word is the even word of the
        // next lane, so move the even words down by one lane.
        // SAFETY: `self` proves AVX2.
        let next_even = unsafe { _mm256_permute4x64_epi64::<0b11_11_10_01>(even) };
        [self.funnel_shift(even, odd, bits), self.funnel_shift(odd, next_even, bits)]
    }

    #[inline(always)]
    fn shift_up(self, [even, odd]: Self::Wide, bits: u32) -> Self::Wide {
        // Below an even word is the odd word of the previous lane, so rotate the odd words up by
        // one lane. The last lane holds no word, so it supplies the zeros that enter word 0.
        // SAFETY: `self` proves AVX2.
        let previous_odd = unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(odd) };
        [self.funnel_shift(previous_odd, even, 64 - bits), self.funnel_shift(even, odd, 64 - bits)]
    }

    #[inline(always)]
    fn is_zero(self, [even, odd]: Self::Wide) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let any = _mm256_or_si256(even, odd);
            _mm256_testz_si256(any, any) == 1
        }
    }
}
