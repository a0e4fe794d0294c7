//! Measures how far apart two printed numbers are, and infers how much difference the online judge
//! allows. `allowance.rs` uses this when the user gave no `--tolerance`.
//!
//! The judge accepts the reference, so the reference's output is evidence. If it prints
//! `0.3333333333333333`, the judge must have a tolerance. If it prints `0.5` here and `0.25` there,
//! the number of decimals cannot be fixed. If it always prints two decimals, the text must match.

use std::collections::BTreeSet;

/// What statements usually allow.
const USUAL: Tolerance = Tolerance::of(1e-6);
/// A number that is further off than this is not taken for a matter of rounding.
const GENEROUS: Tolerance = Tolerance { absolute: 1e-2, relative: 1e-4 };
/// C's `%f` prints this many decimals, and C++'s streams this many digits in all.
const DEFAULT_PRECISION: usize = 6;

/// Two numbers are equal if they are within either of these. With both 0, their text is compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// How far apart two words are, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    /// The same number written in two ways, such as `0.5` and `0.50`.
    Spelling,
    /// Within the usual tolerance.
    Tiny,
    /// Within a generous one.
    Small,
    /// Further apart, or not both numbers.
    Wide,
}

impl Tolerance {
    pub const NONE: Self = Self::of(0.0);

    pub const fn of(both: f64) -> Self {
        Self { absolute: both, relative: both }
    }

    pub(super) fn allows(self, right: &str, given: &str) -> bool {
        let (Some(right), Some(given)) = (number(right), number(given)) else { return false };
        let limit = self.absolute.max(self.relative * right.abs());
        // In binary, 0.4 - 0.3 is a little over 0.1.
        self != Self::NONE && (right - given).abs() <= limit * (1.0 + 1e-9)
    }
}

impl Gap {
    /// The gap between two words that differ as text. Two whole numbers are never close.
    pub fn between(right: &str, given: &str) -> Self {
        let is_whole = |word: &str| !word.contains(['.', 'e', 'E']);
        if number(right).is_none() || (is_whole(right) && is_whole(given)) {
            return Self::Wide;
        }
        // C++'s `cout` prints 123.457 for 123.4567, which is off by more than the usual tolerance.
        let is_rounded_by_stream = || {
            let half_a_unit = 0.5 / 10_f64.powi(decimals(right).unwrap_or(0) as i32);
            is_cut_by_stream(right)
                && Tolerance { absolute: half_a_unit, relative: 0.0 }.allows(right, given)
        };
        if number(right) == number(given) {
            Self::Spelling
        } else if USUAL.allows(right, given) || is_rounded_by_stream() {
            Self::Tiny
        } else if GENEROUS.allows(right, given) {
            Self::Small
        } else {
            Self::Wide
        }
    }

    /// The largest difference between numbers that a judge must allow, if it accepts all of these outputs.
    pub fn allowed_by<'a>(outputs: impl IntoIterator<Item = &'a str>) -> Self {
        // An output's format is the set of its numbers' counts of decimals: {1, 2} for `1.5 2.25`.
        let mut formats = BTreeSet::new();
        let mut is_long = false;
        let mut is_cut = false;
        for output in outputs {
            let mut format = BTreeSet::new();
            for word in output.split_ascii_whitespace() {
                // The rows of a picture may be made of digits and dots.
                if word.matches('.').count() > 1 {
                    return Self::None;
                }
                let Some(count) = decimals(word) else { continue };
                is_long |= count >= DEFAULT_PRECISION || word.contains(['e', 'E']);
                is_cut |= is_cut_by_stream(word);
                format.insert(count);
            }
            if !format.is_empty() {
                formats.insert(format);
            }
        }
        match (is_long, formats.len() > 1) {
            (true, _) => Self::Tiny,
            (false, true) if is_cut => Self::Tiny,
            (false, true) => Self::Spelling,
            (false, false) => Self::None,
        }
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// How many digits follow the point, if the word is a number with digits on both sides of one.
fn decimals(word: &str) -> Option<usize> {
    let (whole, fraction) = word.split_once('.')?;
    let count = fraction.bytes().take_while(u8::is_ascii_digit).count();
    let is_decimal = count > 0 && whole.ends_with(|last: char| last.is_ascii_digit());
    (is_decimal && number(word).is_some()).then_some(count)
}

/// Whether the number looks rounded by C++'s `cout`, as `33.3333` does: it has six significant
/// digits, of which more than two are decimals.
fn is_cut_by_stream(word: &str) -> bool {
    let digits = word.trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit);
    digits.count() == DEFAULT_PRECISION && decimals(word) > Some(2) && !word.contains(['e', 'E'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_words_are_as_far_apart_as_their_values() {
        for (right, given, gap) in [
            ("0.50", "0.5", Gap::Spelling),
            ("6000000.0", "6e+06", Gap::Spelling),
            ("3", "3.000", Gap::Spelling),
            ("0.3333333333333333", "0.333333333", Gap::Tiny),
            ("123.457", "123.456789", Gap::Tiny),
            ("0.5", "0.500002", Gap::Small),
            ("0.33", "0.34", Gap::Small),
            ("0.5", "0.6", Gap::Wide),
            ("2000000", "2000001", Gap::Wide),
            ("07", "7", Gap::Wide),
            ("#.#", "##.", Gap::Wide),
            ("1.0", "nan", Gap::Wide),
        ] {
            assert_eq!(Gap::between(right, given), gap, "{right} and {given}");
        }
    }

    #[test]
    fn right_outputs_show_what_the_judge_must_allow() {
        for (outputs, gap) in [
            (&["161728.35", "-1", "0.50"][..], Gap::None),
            (&["1.5 2.25", "3.0 0.50"], Gap::None),
            (&["123.457", "1.500"], Gap::None),
            (&["1.1111111\n11.1..111"], Gap::None),
            (&["161728.35", "0.5"], Gap::Spelling),
            (&["0.5", "0.3333333333333333"], Gap::Tiny),
            (&["2.000000"], Gap::Tiny),
            (&["33.3333", "12.5"], Gap::Tiny),
            (&["1.5e-07"], Gap::Tiny),
        ] {
            assert_eq!(Gap::allowed_by(outputs.iter().copied()), gap, "{outputs:?}");
        }
    }
}
