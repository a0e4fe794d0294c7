//! The operations. A value of a [`Simd`] type is proof that the CPU has its instructions, so every
//! method is safe to call. Algorithms are written once, generic over the trait.

pub(crate) trait Simd: Copy {
    /// A number below 2^384. A shift must not push a set bit past that.
    type Wide: Copy;

    /// Runs `work` with this instruction set enabled, so that the compiler also vectorises its
    /// plain loops. That only reaches code which is `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Asks for the memory `ahead` bytes past the start of `bytes`, which need not exist.
    #[inline(always)]
    fn prefetch(self, _bytes: &[u8], _ahead: usize) {}

    /// Sets bit `i` where `bytes[i] == value`.
    fn match_bytes(self, bytes: &[u8; 64], value: u8) -> u64;

    /// Subtracts `base` from `bytes`, both read as 32 little-endian 16-bit numbers.
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences;

    /// Packs the bits of `value` that `mask` selects into the low end, like x86's `pext`.
    fn extract_bits(self, value: u64, mask: u64) -> u64;

    /// Moves bits up, so that each place in `gaps` is a new 0.
    fn open_gaps(self, value: u64, gaps: u64) -> u64;

    /// Drops the bits in `gaps`, and moves the others down.
    fn close_gaps(self, value: u64, gaps: u64) -> u64;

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
