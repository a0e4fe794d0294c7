//! Writes a built-in problem's answers as the judge expects them, and finds the answers in what a
//! program printed. It also has the helpers with which outputs are compared.

use std::num::IntErrorKind;

pub(crate) trait OutputFormat<A>: Sync {
    fn write(&self, answers: &[A]) -> String;

    /// Extracts one answer for each of `cases` cases, even from an output that is formatted wrongly.
    /// Returns `None` if the answers cannot be made out.
    fn read(&self, output: &str, cases: usize) -> Option<Vec<A>>;
}

/// The lines of an output as they are compared: without trailing spaces or final blank lines.
pub(crate) fn significant_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

/// The whole numbers in a text, whatever lies between them. One that is too long for an `i64` becomes
/// the nearest that fits.
pub(crate) fn integers(text: &str) -> Vec<i64> {
    let tokens = text.split(|character: char| !character.is_ascii_digit() && character != '-');
    let saturated = |token: &str| match token.parse::<i64>().map_err(|error| *error.kind()) {
        Err(IntErrorKind::PosOverflow) => Some(i64::MAX),
        Err(IntErrorKind::NegOverflow) => Some(i64::MIN),
        number => number.ok(),
    };
    tokens.filter_map(saturated).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_found_among_other_text() {
        assert_eq!(integers("Case #12: -3 - 18446744073709551615"), [12, -3, i64::MAX]);
        assert_eq!(integers(&format!("-{}", "9".repeat(50))), [i64::MIN]);
    }
}
