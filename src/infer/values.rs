//! Once a layout reads the samples, finds which values each grid and field holds, and their
//! *spelling*: whether they are written as numbers, letters or words. `guess.rs` calls this to
//! replace the layout's placeholder values with real ones, such as `cells packed . #` or
//! `number A 1..50`.

use super::draft::Draft;
use crate::canvas::spelling::{Spelling, letter};
use crate::canvas::values::Values;
use crate::format::description::words::word_values;
use crate::input::tree::{Role, Style};
use crate::input::value::Value;
use crate::rules::samples::{MOST_KINDS, Samples, commonest_first, span};

/// The most different words that a field or a grid may choose from.
const MOST_WORDS: usize = 200;

/// Sets the values of each grid, and of each field that is no side or length. Also gives roughly how
/// many bits all those values take, which breaks ties between guesses.
///
/// `cases` were read before any spelling was known. So each value in them is an index into `tokens`,
/// except for packed letters, which are code points already.
pub(super) fn with_spellings(
    mut draft: Draft,
    cases: &[Vec<Value>],
    tokens: &[String],
) -> Option<(Draft, usize)> {
    let tree = draft.tree.clone();
    let samples = Samples { tree: &tree, cases };
    let mut parts = Vec::new();
    for seen in samples.grids() {
        let cells: Vec<_> = seen.grids.iter().flat_map(|grid| &grid.cells).copied().collect();
        parts.push((seen.path, Some(seen.grid_part.style), cells));
    }
    for (path, _) in draft.fields().into_iter().filter(|(_, field)| field.role == Role::Plain) {
        let (style, values) = (draft.word_style(&path), samples.numbers(&path));
        parts.push((path, style, values));
    }
    let mut bits = 0;
    for (path, style, values) in parts {
        let (spelling, values) = match style {
            Some(Style::Listed { .. }) => continue,
            Some(Style::Packed) => (Spelling::Letter, values),
            _ => read_tokens(values.iter().map(|&index| tokens[index as usize].as_str()))?,
        };
        let seen = span(values.iter().copied());
        bits += values.len() * (seen.end().abs_diff(*seen.start()) | 1).ilog2() as usize;
        // Grids, letters and words of a few small numbers get a set of values, such as `0 1 9`. Any
        // other part gets limits.
        let has_choices = tree.part(&path).grid().is_some()
            || !spelling.is_number()
            || (style.is_some() && !are_quantities(&values));
        let drafted = if has_choices && !values.is_empty() {
            draft.with_values(&path, &values_like(&values, spelling).ok()?)
        } else {
            let (least, most) = usual_range(&values, &spelling);
            draft.with_limits(&path, &format!("{}..{}", spelling.text(least), spelling.text(most)))
        };
        draft = drafted.ok()?;
    }
    Some((draft, bits))
}

/// Reads tokens as numbers, or else as letters, or else as a few different words.
fn read_tokens<'a>(tokens: impl Iterator<Item = &'a str> + Clone) -> Option<(Spelling, Vec<i64>)> {
    let read_as = |spelling: Spelling| {
        let values = tokens.clone().map(|token| spelling.read(token)).collect::<Option<_>>()?;
        Some((spelling, values))
    };
    let as_words = || {
        let words = Some(commonest_first(tokens.clone())).filter(|all| all.len() <= MOST_WORDS)?;
        read_as(word_values(&words).ok()?.spelling)
    };
    let as_numbers = Spelling::of_numbers(tokens.clone()).and_then(read_as);
    as_numbers.or_else(|| read_as(Spelling::Letter)).or_else(as_words)
}

/// Whether these numbers are amounts such as heights, and not a few kinds of cell.
fn are_quantities(values: &[i64]) -> bool {
    let seen = span(values.iter().copied());
    seen.end().abs_diff(*seen.start()) > MOST_KINDS as u64
}

/// Turns the values that were seen into a description's values, with the plainest first, since
/// shrinking moves towards the first. Fails on a letter that a description cannot hold.
pub(super) fn values_like(all: &[i64], spelling: Spelling) -> Result<Values, String> {
    if (spelling.is_number() && are_quantities(all)) || matches!(spelling, Spelling::Words(_)) {
        return Values::new(vec![span(all.iter().copied())], spelling);
    }
    let mut values = commonest_first(all.iter().copied());
    // Numbers and digits go by size, with negative ones last. Among other characters, `.` comes
    // first, as the usual empty cell. The rest go by frequency, or by code point if there are many.
    if spelling.is_number() || values.iter().all(|&value| letter(value).is_ascii_digit()) {
        values.sort_by_key(|&value| (value < 0, value.abs()));
    } else if values.len() > MOST_KINDS {
        values.sort_by_key(|&value| (letter(value) != '.', value));
    } else {
        values.sort_by_key(|&value| letter(value) != '.');
    }
    // Three or more consecutive values are written as a range, such as `a..e`.
    let is_next = |first: &i64, next: &i64| {
        first + 1 == *next
            && (spelling.is_number()
                || [first, next].iter().all(|&&code| letter(code).is_ascii_alphanumeric()))
    };
    let runs = values
        .chunk_by(is_next)
        .flat_map(|run| run.chunks(if run.len() > 2 { run.len() } else { 1 }));
    Values::new(runs.map(|run| run[0]..=run[run.len() - 1]).collect(), spelling)
}

/// The least and the greatest value to allow for a number. An integer starts at 1, or lower if a
/// sample does. The range has at least two values, since a number that cannot vary would not be in
/// the input.
pub(super) fn usual_range(values: &[i64], spelling: &Spelling) -> (i64, i64) {
    let (least, most) = span(values.iter().copied()).into_inner();
    let least = if *spelling == Spelling::INTEGER { least.min(1) } else { least };
    (least, most.max(least.saturating_add(1)))
}
