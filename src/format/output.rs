//! Writes a built-in problem's answers as the judge expects them, and finds the answers in what a
//! program printed. It also has the helpers with which outputs are compared.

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

/// The whole numbers in a text, whatever lies between them. A number that fits an `i128` but not an
/// `i64` becomes `i64::MAX`, and a still longer one is left out.
pub(crate) fn integers(text: &str) -> Vec<i64> {
    let tokens = text.split(|character: char| !character.is_ascii_digit() && character != '-');
    let saturated =
        |token: &str| token.parse::<i128>().ok().map(|n| n.try_into().unwrap_or(i64::MAX));
    tokens.filter_map(saturated).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_found_among_other_text() {
        assert_eq!(integers("Case #12: -3 - 18446744073709551615"), [12, -3, i64::MAX]);
    }
}
