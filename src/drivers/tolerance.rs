//! How `Suite::within` compares floating-point answers: the trait [`Approximate`], for floats and
//! for containers of them.

/// An answer that [`Suite::within`](crate::Suite::within) can compare. Implement it for a type of your
/// own by comparing its floating-point fields with this method, and the others with `==`.
#[diagnostic::on_unimplemented(
    note = "`within` compares `f64` and `f32`, and vectors, arrays, options and pairs of them"
)]
pub trait Approximate {
    /// Whether the absolute or the relative difference is at most the tolerance.
    fn is_within(&self, other: &Self, tolerance: f64) -> bool;
}

impl Approximate for f64 {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        if self.is_finite() && other.is_finite() {
            // The tolerance is relative to the larger number, and absolute if both are below 1.
            (self - other).abs() <= tolerance * self.abs().max(other.abs()).max(1.0)
        } else {
            self == other || (self.is_nan() && other.is_nan())
        }
    }
}

impl Approximate for f32 {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        f64::from(*self).is_within(&f64::from(*other), tolerance)
    }
}

impl<T: Approximate> Approximate for [T] {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        self.len() == other.len()
            && self.iter().zip(other).all(|(left, right)| left.is_within(right, tolerance))
    }
}

impl<T: Approximate> Approximate for Vec<T> {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        self.as_slice().is_within(other, tolerance)
    }
}

impl<T: Approximate, const N: usize> Approximate for [T; N] {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        self.as_slice().is_within(other, tolerance)
    }
}

impl<T: Approximate> Approximate for Option<T> {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        self.as_slice().is_within(other.as_slice(), tolerance)
    }
}

impl<T: Approximate, U: Approximate> Approximate for (T, U) {
    fn is_within(&self, other: &Self, tolerance: f64) -> bool {
        self.0.is_within(&other.0, tolerance) && self.1.is_within(&other.1, tolerance)
    }
}
