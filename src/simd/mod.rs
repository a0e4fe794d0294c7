//! The few vector operations that the parsers and the `bitboard` solvers need, once for each
//! instruction set.
//!
//! A value of a [`Simd`] type is proof that the CPU has its instructions, so every method is safe
//! to call. Algorithms are written once, generic over the trait.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

pub(crate) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

use std::sync::LazyLock;

pub(crate) trait Simd: Copy {
    /// [`Self::LANES`] numbers of 32 bits. Bit `i` of a mask selects lane `i`.
    type Lanes: Copy;
    const LANES: usize;
    /// A number below 2^384. A shift must not push a set bit past that.
    type Wide: Copy;

    /// Runs `work` with this instruction set enabled, so that the compiler also vectorises its
    /// plain loops. That only reaches code which is `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Sets bit `i` where `bytes[i] == value`.
    fn match_bytes(self, bytes: &[u8; 64], value: u8) -> u64;

    /// Subtracts `base` from `bytes`, both read as 32 little-endian 16-bit numbers.
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences;

    /// Packs the bits of `value` that `mask` selects into the low end, like x86's `pext`.
    fn extract_bits(self, value: u64, mask: u64) -> u64;

    fn load(self, from: &[u32]) -> Self::Lanes;

    fn store(self, lanes: Self::Lanes, to: &mut [u32]);

    /// Packs the selected lanes into the low end. The other lanes are unspecified.
    fn compress(self, lanes: Self::Lanes, mask: u32) -> Self::Lanes;

    /// Fills the selected lanes with `first, first + 1, ...` and the others with `lanes`, in order.
    fn insert_sequence(self, lanes: Self::Lanes, mask: u32, first: u32) -> Self::Lanes;

    /// From words, the lowest first.
    fn wide(self, words: &[u64; 8]) -> Self::Wide;

    fn words(self, wide: Self::Wide) -> [u64; 8];

    fn and(self, left: Self::Wide, right: Self::Wide) -> Self::Wide;

    /// `left & !right`
    fn and_not(self, left: Self::Wide, right: Self::Wide) -> Self::Wide;

    fn or(self, left: Self::Wide, right: Self::Wide) -> Self::Wide;

    /// `wide >> bits`, for 1 to 63 bits.
    fn shift_down(self, wide: Self::Wide, bits: u32) -> Self::Wide;

    /// `wide << bits`, for 1 to 63 bits.
    fn shift_up(self, wide: Self::Wide, bits: u32) -> Self::Wide;

    fn is_zero(self, wide: Self::Wide) -> bool;
}

/// Which of 32 differences are 1, are 2, or are more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Differences {
    pub ones: u32,
    pub twos: u32,
    pub any_larger: bool,
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Cpu {
    pub const PORTABLE: Self = Self::Portable(Portable);

    pub fn avx2() -> Option<Self> {
        cfg_select! {
            target_arch = "x86_64" => Avx2::detect().map(Self::Avx2),
            _ => None,
        }
    }

    pub fn avx512() -> Option<Self> {
        cfg_select! {
            target_arch = "x86_64" => Avx512::detect().map(Self::Avx512),
            _ => None,
        }
    }

    /// Every instruction set that runs here, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Some(Self::PORTABLE), Self::avx2(), Self::avx512()].into_iter().flatten()
    }

    #[inline]
    pub fn best() -> Self {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| Cpu::all().last().unwrap_or(Cpu::PORTABLE));
        *BEST
    }
}

/// Compiles `$work` once for each instruction set, and runs the copy for `$cpu`.
macro_rules! dispatch {
    ($cpu:expr, |$simd:ident| $work:expr) => {{
        use $crate::simd::{Cpu, Simd};
        match $cpu {
            Cpu::Portable($simd) => $simd.run(|| $work),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512($simd) => $simd.run(
                #[inline(always)]
                || $work,
            ),
        }
    }};
}
pub(crate) use dispatch;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_move_as_documented_under_every_mask() {
        fn check<S: Simd>(simd: S) {
            let numbers: Vec<u32> = (100..).take(S::LANES).collect();
            let mut moved = vec![0; S::LANES];
            for mask in 0..1u32 << S::LANES {
                let selected = |lane: usize| mask >> lane & 1 == 1;

                simd.store(simd.compress(simd.load(&numbers), mask), &mut moved);
                let kept: Vec<_> = (0..S::LANES)
                    .filter(|&lane| selected(lane))
                    .map(|lane| numbers[lane])
                    .collect();
                assert_eq!(moved[..kept.len()], kept);

                simd.store(simd.insert_sequence(simd.load(&numbers), mask, 7), &mut moved);
                let (mut fresh, mut old) = (7.., 100..);
                for (lane, &number) in moved.iter().enumerate() {
                    assert_eq!(
                        Some(number),
                        if selected(lane) { fresh.next() } else { old.next() }
                    );
                }
            }
        }
        Cpu::all().for_each(|cpu| dispatch!(cpu, |simd| check(simd)));
    }

    #[test]
    fn a_wide_bit_shifts_across_words() {
        fn check(simd: impl Simd) {
            let only =
                |bit: u32| std::array::from_fn(|at| u64::from(bit / 64 == at as u32) << (bit % 64));
            for (low, bits) in (0..384 - 63).flat_map(|low| (1..64).map(move |bits| (low, bits))) {
                let (lower, higher) = (simd.wide(&only(low)), simd.wide(&only(low + bits)));
                assert_eq!(simd.words(simd.shift_up(lower, bits)), only(low + bits));
                assert_eq!(simd.words(simd.shift_down(higher, bits)), only(low));
                assert_eq!(
                    simd.words(simd.and_not(simd.or(lower, higher), lower)),
                    only(low + bits)
                );
                assert!(simd.is_zero(simd.and(lower, higher)) && !simd.is_zero(higher));
            }
        }
        Cpu::all().for_each(|cpu| dispatch!(cpu, |simd| check(simd)));
    }

    #[test]
    fn every_byte_is_classified_at_every_offset() {
        fn check(simd: impl Simd) {
            let base = [b'0'; 64];
            for (offset, value) in (0..64).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut bytes = base;
                bytes[offset] = value;
                assert_eq!(simd.match_bytes(&bytes, b'*'), u64::from(value == b'*') << offset);

                let found = simd.small_differences(&bytes, &base);
                let is = |digit| u32::from(offset % 2 == 0 && value == digit) << (offset / 2);
                let any_larger = value != b'0' && is(b'1') | is(b'2') == 0;
                assert_eq!(found.any_larger, any_larger);
                assert!(any_larger || (found.ones, found.twos) == (is(b'1'), is(b'2')));
            }
            assert_eq!(simd.extract_bits(1 << 63 | 0b1011, 1 << 63 | 0b1110), 0b1101);
        }
        Cpu::all().for_each(|cpu| dispatch!(cpu, |simd| check(simd)));
    }
}
