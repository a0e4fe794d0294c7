//! The [`Simd`] trait: the operations that each instruction set provides. The parsers and
//! `bitboard` solvers in `problems/` are written once, generic over this trait, and are called
//! through the `dispatch!` macro of `cpu.rs`.

/// An instruction set. A value of such a type can only be made on a CPU that has the instructions,
/// so every method is safe to call.
pub(crate) trait Simd: Copy {
    /// A 384-bit number in vector registers, which has a bit for each of omok's 361 points. A shift
    /// must not push a set bit past its top.
    type Wide: Copy;

    /// Runs `work` with this instruction set enabled, so that the compiler also vectorises its
    /// plain loops. Only inlined code gains, so mark `work` and what it calls `#[inline(always)]`.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// Asks the CPU to cache the memory `ahead` bytes past the start of `bytes`. It is only a hint,
    /// so that address need not be valid.
    #[inline(always)]
    fn prefetch(self, _bytes: &[u8], _ahead: usize) {}

    /// Sets bit `i` where `bytes[i] == value`.
    fn match_bytes(self, bytes: &[u8; 64], value: u8) -> u64;

    /// Subtracts `base` from `bytes`, both read as 32 little-endian 16-bit numbers. Omok's parser
    /// subtracts the text of an empty board, which leaves 1 for a black stone and 2 for a white
    /// one.
    fn small_differences(self, bytes: &[u8; 64], base: &[u8; 64]) -> Differences;

    /// Packs the bits of `value` that `mask` selects into the low end, like x86's `pext`.
    fn extract_bits(self, value: u64, mask: u64) -> u64;

    /// Inserts a 0 at each set bit of `gaps`, and moves the bits of `value` up to make room. With
    /// the gaps `0b010`, the value `0b11` becomes `0b101`.
    fn open_gaps(self, value: u64, gaps: u64) -> u64;

    /// Removes the bits of `value` at the set bits of `gaps`, and moves the others down. This is
    /// the reverse of [`Self::open_gaps`].
    fn close_gaps(self, value: u64, gaps: u64) -> u64;

    /// Makes a wide number from 64-bit words, the lowest first. Some instruction sets keep all 8
    /// words and others only 6, so the last two must be zero, unless the number is only a mask.
    fn wide(self, words: &[u64; 8]) -> Self::Wide;

    /// The words of a wide number, the lowest first.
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

/// The result of [`Simd::small_differences`]. Bit `i` of a mask is about the `i`th difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Differences {
    /// The differences that are 1.
    pub ones: u32,
    /// The differences that are 2.
    pub twos: u32,
    /// Whether any difference is other than 0, 1 or 2.
    pub any_larger: bool,
}
