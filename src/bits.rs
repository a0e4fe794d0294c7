//! Small tools for words used as sets, and for the blocks that they are made from.

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// A word with its lowest `count` bits set, or all of them if it has fewer.
#[inline(always)]
pub(crate) fn lowest(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// The short end of a slice as a whole block, filled up with zeros.
#[cold]
pub(crate) fn padded<T: Copy + Default, const LENGTH: usize>(end: &[T]) -> [T; LENGTH] {
    let mut block = [T::default(); LENGTH];
    block[..end.len()].copy_from_slice(end);
    block
}
