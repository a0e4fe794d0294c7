//! Parsers for the values of flags, which clap calls. Each error says what was expected.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// A seed that is short enough to type.
pub(super) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

pub(super) fn count(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "expected a whole number from 1 up".into())
}

/// A number of rows or columns. Anything above 2^30 counts as 2^30.
pub(super) fn side(text: &str) -> Result<usize, String> {
    count(text).map(|side| side.min(1 << 30) as usize)
}

fn number_up_to_a_million(text: &str, least: f64, unit: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=1e6).contains(number));
    number.ok_or_else(|| format!("expected a number of {unit} from {least} to 1000000"))
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    number_up_to_a_million(text, 0.001, "seconds").map(Duration::from_secs_f64)
}

pub(super) fn tolerance(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or_else(|| "expected a number from 0 up, such as 1e-6".into())
}

/// Parses a number of megabytes, and returns it in bytes.
pub(super) fn megabytes(text: &str) -> Result<u64, String> {
    number_up_to_a_million(text, 0.125, "megabytes")
        .map(|megabytes| (megabytes * f64::from(1 << 20)) as u64)
}
