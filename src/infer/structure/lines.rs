//! What a line of a sample could be.

use super::proposal::RowStyle;
use crate::canvas::spelling::Spelling;
use crate::infer::sample::SampleLine;

/// Whether there are several lines, and all are texts of one length.
pub(super) fn looks_like_rows(lines: &[SampleLine]) -> bool {
    let first = lines.first().and_then(|line| width(line, RowStyle::Packed));
    lines.len() > 1
        && first > Some(1)
        && lines.iter().all(|line| width(line, RowStyle::Packed) == first)
        && lines.iter().any(|line| !is_number(&line.tokens[0]))
}

/// How many cells a line has, if it can be a row in this style.
pub(super) fn width(line: &SampleLine, style: RowStyle) -> Option<usize> {
    match (style, &line.tokens[..]) {
        (RowStyle::Spaced, tokens) => Some(tokens.len()),
        (RowStyle::Packed, [token]) => Some(token.chars().count()),
        (RowStyle::Packed, _) => None,
        (RowStyle::PackedWithSpaces, _) => Some(line.text.chars().count()),
    }
}

/// The token as a side or a length, if it is written as one.
pub(super) fn amount(token: &str) -> Option<usize> {
    token
        .parse::<u32>()
        .ok()
        .filter(|amount| amount.to_string() == token)
        .map(|amount| amount as usize)
}

pub(super) fn amounts(line: &SampleLine) -> Vec<Option<usize>> {
    line.tokens.iter().map(|token| amount(token)).collect()
}

pub(super) fn is_integer(token: &str) -> bool {
    token.parse::<i64>().is_ok()
}

pub(super) fn is_number(token: &str) -> bool {
    Spelling::of_numbers([token].into_iter()).is_some() && token.len() < 20
}
