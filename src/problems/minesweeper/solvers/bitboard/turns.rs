//! Step 2 of the `bitboard` solver: finds where the contours turn. A *contour* is the outline of a
//! region of *zeros*, which are safe cells with no mine beside them. `mod.rs` has a picture.
//!
//! The board is taken two rows at a time. Such a pair is a *band*, and it counts as one row that has
//! a zero wherever either of its rows has one. That joins nothing new, because any two zeros in
//! neighbouring columns of a band touch each other.
//!
//! A contour crosses a band as a vertical *strand*, wherever a zero is beside a non-zero. Between
//! two bands it runs sideways, along a *stretch* of columns in which they differ. If both ends of a
//! stretch lead down, it is a *cap*, and two strands begin there. If both lead up, it is a *cup*,
//! and two strands end there. Which way an end leads depends on whether it is at a *joint*: a place
//! where the zeros of the two bands touch.

use super::plane::{Plane, from_left, scratch};
use super::zeros::Zeros;

/// The result of this step. Row `r` of each plane is about the boundary above band `r`. Bit `c` is
/// about the left edge of column `c`. A cap or a cup is marked at its right end.
#[derive(Default)]
pub(super) struct Turns {
    /// The strands of the band below the boundary.
    pub strands: Plane,
    pub caps: Plane,
    pub cups: Plane,
    /// The number of *births*: caps that have zeros below them, and so are the top of a region.
    pub births: usize,
    /// Whether there is a *merge*: a cup with zeros below it, where two arms of a region join.
    /// Without any, each birth is a region of its own.
    pub has_merges: bool,
    /// For each boundary, the carries that the additions in one strip pass on to the next strip.
    carries: Vec<u64>,
}

impl Turns {
    #[inline(always)]
    pub fn find(&mut self, zeros: &Zeros) {
        let boundaries = zeros.rows() / 2 - 1;
        let strips = zeros.strips();
        for plane in [&mut self.strands, &mut self.caps, &mut self.cups] {
            plane.reshape(boundaries, strips);
        }
        // No carry leaves the empty last column, so the previous board left these all zero.
        let carries = scratch(&mut self.carries, 2 * boundaries);
        let (top_carries, bottom_carries) = carries.split_at_mut(boundaries);
        self.births = 0;
        self.has_merges = false;
        for strip in 0..strips {
            let (births, has_merges) = sweep_strip(
                zeros.strip(strip.wrapping_sub(1)).as_chunks().0,
                zeros.strip(strip).as_chunks().0,
                top_carries,
                bottom_carries,
                self.strands.strip_mut(strip),
                self.caps.strip_mut(strip),
                self.cups.strip_mut(strip),
            );
            self.births += births;
            self.has_merges |= has_merges;
        }
    }
}

/// Fills in one strip (64 columns) of the planes. Returns its number of births, and whether it has a
/// merge. `bands` has the strip's zeros, and `left_bands` those of the strip to its left.
///
/// Each slice is an argument of its own, which tells the compiler that none overlap.
#[inline(always)]
fn sweep_strip(
    left_bands: &[[u64; 2]],
    bands: &[[u64; 2]],
    top_carries: &mut [u64],
    bottom_carries: &mut [u64],
    strands: &mut [u64],
    caps: &mut [u64],
    cups: &mut [u64],
) -> (usize, bool) {
    // With every slice cut to the same length, the loop needs no bounds checks, and vectorises.
    let boundaries = strands.len();
    let left_above = &left_bands[..boundaries];
    let left_below = &left_bands[1..][..boundaries];
    let bands_above = &bands[..boundaries];
    let bands_below = &bands[1..][..boundaries];
    let top_carries = &mut top_carries[..boundaries];
    let bottom_carries = &mut bottom_carries[..boundaries];
    let caps = &mut caps[..boundaries];
    let cups = &mut cups[..boundaries];

    let mut births = 0;
    let mut merges = 0;
    for index in 0..boundaries {
        let [above_top, above_bottom] = Row::pair(bands_above[index], left_above[index]);
        let [below_top, below_bottom] = Row::pair(bands_below[index], left_below[index]);
        let above = above_top.or(above_bottom);
        let below = below_top.or(below_bottom);
        let joints = above_bottom.either_side() & below_top.either_side();
        // `tops` run along the top of the lower band's zeros, and `bottoms` under the upper band's.
        let tops = stretches(below, above, joints, &mut top_carries[index]);
        let bottoms = stretches(above, below, joints, &mut bottom_carries[index]);
        strands[index] = below.here ^ below.to_left;
        caps[index] = tops.free | bottoms.joined;
        cups[index] = bottoms.free | tops.joined;
        births += tops.free.count_ones() as usize;
        merges |= tops.joined;
    }
    (births, merges != 0)
}

/// For each column, whether there is a zero in it, and whether there is one to its left.
#[derive(Clone, Copy)]
struct Row {
    here: u64,
    to_left: u64,
}

impl Row {
    /// The two rows of a band. `left` has their words in the strip before.
    #[inline(always)]
    fn pair(words: [u64; 2], left: [u64; 2]) -> [Self; 2] {
        [
            Self { here: words[0], to_left: from_left(words[0], left[0]) },
            Self { here: words[1], to_left: from_left(words[1], left[1]) },
        ]
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self { here: self.here | other.here, to_left: self.to_left | other.to_left }
    }

    /// For each column's left edge, whether there is a zero on either side of it.
    #[inline(always)]
    fn either_side(self) -> u64 {
        self.here | self.to_left
    }
}

/// The stretches that are turns, each marked at its right end.
struct Stretches {
    /// Neither end is at a joint, so both lead back into the band that has the zeros.
    free: u64,
    /// Both ends are at joints, so both lead into the other band.
    joined: u64,
}

/// Classifies the stretches in which `own` has zeros and `other` has none. `carry` links a stretch
/// that crosses from one strip into the next.
#[inline(always)]
fn stretches(own: Row, other: Row, joints: u64, carry: &mut u64) -> Stretches {
    let stretch = own.here & !other.here;
    let right_ends = own.to_left & !other.to_left & !stretch;
    // Add 1 at each left end that is at a joint. The carry ripples through the stretch, and sets the
    // bit at its right end.
    let sum = stretch.wrapping_add(stretch & joints).wrapping_add(*carry);
    *carry = (stretch & !sum) >> 63;
    Stretches { free: right_ends & !sum & !joints, joined: right_ends & sum & joints }
}
