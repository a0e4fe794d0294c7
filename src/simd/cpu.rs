//! Chooses an instruction set at run time, and runs code that was compiled for it. So one binary
//! runs on any CPU of its architecture, and still uses AVX-512 where it exists.
//!
//! A caller gets a [`Cpu`], usually [`Cpu::best`], and writes `dispatch!(cpu, |simd| work(simd))`,
//! where `work` is generic over the `Simd` trait.

use std::sync::LazyLock;

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// Setting this environment variable turns AVX-512 off, to measure what a CPU with only AVX2 runs.
#[cfg(target_arch = "x86_64")]
const NO_AVX512: &str = "GRIDFUZZ_NO_AVX512";

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cpu {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl Cpu {
    pub const PORTABLE: Self = Self::Portable(Portable);

    #[cfg(target_arch = "x86_64")]
    pub fn avx2() -> Option<Self> {
        Avx2::detect().map(Self::Avx2)
    }

    #[cfg(target_arch = "x86_64")]
    pub fn avx512() -> Option<Self> {
        Avx512::detect().map(Self::Avx512)
    }

    #[cfg(target_arch = "aarch64")]
    pub fn neon() -> Option<Self> {
        Neon::detect().map(Self::Neon)
    }

    /// Every instruction set that runs here, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        let vectors = cfg_select! {
            target_arch = "x86_64" => [Self::avx2(), Self::avx512()],
            target_arch = "aarch64" => [Self::neon()],
            _ => [None],
        };
        std::iter::once(Self::PORTABLE).chain(vectors.into_iter().flatten())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "no vector instructions",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "AVX-512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
        }
    }

    /// The fastest instruction set that runs here and is not turned off.
    #[inline]
    pub fn best() -> Self {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let is_turned_off = |cpu: &Cpu| match cpu {
                #[cfg(target_arch = "x86_64")]
                Cpu::Avx512(_) => std::env::var_os(NO_AVX512).is_some(),
                _ => false,
            };
            Cpu::all().filter(|cpu| !is_turned_off(cpu)).last().unwrap_or(Cpu::PORTABLE)
        });
        *BEST
    }
}

/// Compiles `$work` once for each instruction set, and runs the copy for `$cpu`. The closures are
/// inlined into `Simd::run`, because the vector instructions are enabled only in that function.
macro_rules! dispatch {
    ($cpu:expr, |$simd:ident| $work:expr) => {{
        use $crate::simd::{cpu::Cpu, operations::Simd};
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
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon($simd) => $simd.run(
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
    use crate::engine::entropy::{Entropy, Seeded};
    use crate::simd::operations::Simd;

    #[test]
    fn gaps_open_and_close_as_documented() {
        fn check(simd: impl Simd) {
            let mut rng = Seeded::new(1);
            for chance in (0..=256).flat_map(|chance| [chance; 8]) {
                let value = rng.word();
                let gaps = rng.bits(chance);
                let mut opened = 0;
                let mut closed = 0;
                for (rank, place) in crate::bits::ones(!gaps).enumerate() {
                    opened |= (value >> rank & 1) << place;
                    closed |= (value >> place & 1) << rank;
                }
                assert_eq!(simd.open_gaps(value, gaps), opened);
                assert_eq!(simd.close_gaps(value, gaps), closed);
                assert_eq!(simd.extract_bits(value, !gaps), closed);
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
                let lower = simd.wide(&only(low));
                let higher = simd.wide(&only(low + bits));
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
