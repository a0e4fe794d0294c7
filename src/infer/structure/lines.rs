//! Small tests on a sample's lines and tokens, which the layout search uses: how wide a line is as a
//! row of a grid, and whether a token is a number.

use super::partial_layout::RowStyle;
use crate::canvas::spelling::Spelling;
use crate::infer::sample::SampleLine;

/// How many cells a line has, if it can be a row in this style.
pub(super) fn width(line: &SampleLine, style: RowStyle) -> Option<usize> {
    match (style, &line.tokens[..]) {
        (RowStyle::Spaced, tokens) => Some(tokens.len()),
        (RowStyle::Packed, [token]) => Some(token.chars().count()),
        (RowStyle::Packed, _) => None,
        (RowStyle::PackedWithSpaces, _) => Some(line.text.chars().count()),
    }
}

/// The token as an *amount*, which is a side or a length. `12` is one, but `012`, `+3` and `-1` are
/// not.
pub(super) fn amount(token: &str) -> Option<usize> {
    let amount = token.parse::<u32>().ok()?;
    (amount.to_string() == token).then_some(amount as usize)
}

pub(super) fn amounts(line: &SampleLine) -> Vec<Option<usize>> {
    line.tokens.iter().map(|token| amount(token)).collect()
}

/// Whether the token is an integer or a decimal. One of 20 or more characters counts as text.
pub(super) fn is_number(token: &str) -> bool {
    Spelling::of_numbers([token].into_iter()).is_some() && token.len() < 20
}
