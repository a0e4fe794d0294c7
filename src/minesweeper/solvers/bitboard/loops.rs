//! Step 3: how many closed contours the turns make.
//!
//! Strands never cross, so their order within a row is all that matters. Each cap numbers its two
//! strands, the numbers are handed down from row to row, and each cup joins the two that reach it.

use super::turns::Turns;
use crate::simd::Simd;

#[inline(always)]
pub(super) fn count<S: Simd>(simd: S, turns: &Turns) -> usize {
    let ends = 2 * (turns.births + turns.splits);
    let ranked = rank(simd, turns);
    let mut cups = hand_down(simd, &ranked, 64 * turns.strands.strips, ends);
    cups.truncate(ends);
    join(&cups)
}

/// The strands of all rows in reading order, with the gaps between them squeezed out.
struct Ranked {
    /// One bit a strand: it is the right-hand strand of a cap above it.
    begins: Vec<u8>,
    /// One bit a strand: it is the right-hand strand of a cup below it.
    ends: Vec<u8>,
    /// For each row, how many strands there are up to its end.
    row_ends: Vec<usize>,
}

#[inline(always)]
fn rank(simd: impl Simd, turns: &Turns) -> Ranked {
    let (rows, size) = (turns.strands.rows, turns.strands.words.len());
    let (strands, caps) = (&turns.strands.words[..size - 1], &turns.caps.words[..size - 1]);
    let cups_below = &turns.cups.words[1..size];
    // Non-zeros come at least three in a row, so a word has at most 33 strands.
    let bytes = 5 * size + 8;
    let (mut begins, mut ends) = (vec![0; bytes], vec![0; bytes]);
    let mut row_ends = vec![0; rows - 1];

    let (mut count, mut pending_begins, mut pending_ends) = (0, 0, 0);
    for (row, row_end) in row_ends.iter_mut().enumerate() {
        let mut at = row;
        while at < strands.len() {
            let (byte, bit) = (count / 8, count % 8);
            pending_begins |= simd.extract_bits(caps[at], strands[at]) << bit;
            pending_ends |= simd.extract_bits(cups_below[at], strands[at]) << bit;
            begins[byte..byte + 8].copy_from_slice(&pending_begins.to_le_bytes());
            ends[byte..byte + 8].copy_from_slice(&pending_ends.to_le_bytes());
            let added = strands[at].count_ones() as usize;
            count += added;
            let finished_bits = (bit + added) & !7;
            pending_begins >>= finished_bits;
            pending_ends >>= finished_bits;
            at += rows;
        }
        *row_end = count;
    }
    Ranked { begins, ends, row_ends }
}

/// Gives the numbers of the strands that end, in reading order, so that each pair is one cup.
#[inline(always)]
fn hand_down<S: Simd>(simd: S, ranked: &Ranked, widest_row: usize, ends: usize) -> Vec<u32> {
    let mut cups = vec![0; ends + S::LANES];
    let mut two_rows = vec![0; 2 * (widest_row + S::LANES)];
    let (mut above, mut below) = two_rows.split_at_mut(widest_row + S::LANES);

    let (mut strand, mut begun, mut ended) = (0, 0, 0);
    for &row_end in &ranked.row_ends {
        let (mut taken, mut passed_on) = (0, 0);
        while strand < row_end {
            let lanes = S::LANES.min(row_end - strand);
            let in_row = (1 << lanes) - 1;
            let beginning = both_strands(&ranked.begins, strand) & in_row;
            let ending = both_strands(&ranked.ends, strand) & in_row;

            let numbers = simd.insert_sequence(simd.load(&above[taken..]), beginning, begun);
            simd.store(simd.compress(numbers, !ending), &mut below[passed_on..]);
            simd.store(simd.compress(numbers, ending), &mut cups[ended..]);

            begun += beginning.count_ones();
            ended += ending.count_ones() as usize;
            taken += lanes - beginning.count_ones() as usize;
            passed_on += lanes - ending.count_ones() as usize;
            strand += lanes;
        }
        (above, below) = (below, above);
    }
    cups
}

/// The bits from `first` on, with each turn marked at its left-hand strand as well.
#[inline(always)]
fn both_strands(right_hands: &[u8], first: usize) -> u32 {
    let mut bytes = [0; 4];
    bytes.copy_from_slice(&right_hands[first / 8..first / 8 + 4]);
    let bits = u32::from_le_bytes(bytes) >> (first % 8);
    bits | bits >> 1
}

/// Every open path knows its other end. A cup closes a loop if it joins the two ends of one path.
#[inline(always)]
fn join(cups: &[u32]) -> usize {
    let mut other_end: Vec<u32> = (0..cups.len() as u32).map(|strand| strand ^ 1).collect();
    let mut loops = 0;
    for &[left, right] in cups.as_chunks().0 {
        let (far_left, far_right) = (other_end[left as usize], other_end[right as usize]);
        loops += usize::from(far_left == right);
        other_end[far_left as usize] = far_right;
        other_end[far_right as usize] = far_left;
    }
    loops
}
