//! Helpers for code that treats a `u64` as a set of 64 bits, such as the boards and parsers of the
//! built-in problems.

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// A word with its lowest `count` bits set. A count of 64 or more sets them all.
#[inline(always)]
pub(crate) fn lowest(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// Copies the last few items of a slice into a whole block and fills the rest with zeros, for code
/// that works on blocks of a fixed length. `[7, 8]` may become `[7, 8, 0, 0]`.
#[cold]
pub(crate) fn padded<T: Copy + Default, const LENGTH: usize>(end: &[T]) -> [T; LENGTH] {
    let mut block = [T::default(); LENGTH];
    block[..end.len()].copy_from_slice(end);
    block
}
