//! Parses the single words of a description's lines, and writes them back: numbers such as `2e5`,
//! ranges such as `1..9`, and cell values such as `a..z`. The rules use these functions too.
//!
//! Every value is held as an `i64`: a number as itself (2.5 as 25), a letter as its code point, and
//! a word as its index in a list. A [`Spelling`] says which of these applies.

use std::ops::RangeInclusive;

use crate::canvas::spelling::{Spelling, letter};
use crate::canvas::values::Values;
use crate::format::line::Line;
use crate::input::tree::Style;
use crate::input::value::ValueRanges;
use crate::wording::printable;

/// Why a line of a description cannot be used.
#[derive(Debug, PartialEq)]
pub(crate) enum LineError {
    /// The words are not in the form that the line's keyword takes. The message shows that form.
    WrongForm,
    /// The form is right, and this message says what is wrong.
    Invalid(String),
}

impl From<String> for LineError {
    fn from(message: String) -> Self {
        Self::Invalid(message)
    }
}

pub(crate) type Parsed<T> = Result<T, LineError>;

/// Nothing that a user declares can have one of these names.
const RESERVED: [&str; 8] =
    ["rows", "columns", "side", "case", "listed", "grid", "cells", "shorter"];

/// Whether `word` is the keyword `meant`, in upper or lower case.
pub(crate) fn is(word: &str, meant: &str) -> bool {
    word.eq_ignore_ascii_case(meant)
}

pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        && !RESERVED.iter().any(|reserved| is(word, reserved))
}

/// The ends of `3..9`, `3..=9` or `3~9`. A word that is no range is both its ends.
pub(crate) fn ends(word: &str) -> [&str; 2] {
    let ends = ["..=", "..", "~"].into_iter().find_map(|sign| word.split_once(sign));
    ends.map_or([word; 2], <[&str; 2]>::from)
}

/// Reads a whole number as problem statements write it: `-5`, `2e5`, `10^9` or `3*10^4`.
pub(crate) fn integer(word: &str) -> Option<i64> {
    let power = |base: i64, exponent: &str| base.checked_pow(exponent.parse().ok()?);
    if let Some((factor, rest)) = word.split_once('*') {
        integer(factor)?.checked_mul(
            rest.split_once('^')
                .and_then(|(base, exponent)| power(base.parse().ok()?, exponent))?,
        )
    } else if let Some((factor, exponent)) = word.split_once(['e', 'E']) {
        factor.parse::<i64>().ok()?.checked_mul(power(10, exponent)?)
    } else if let Some((base, exponent)) = word.split_once('^') {
        let base: i64 = base.parse().ok()?;
        Some(base.signum() * power(base.checked_abs()?, exponent)?)
    } else {
        word.parse().ok()
    }
}

/// Parses a count or a range of counts: `3`, `3..9` with both ends included, or `1..` with no limit.
pub(crate) fn amounts(word: &str) -> Parsed<RangeInclusive<usize>> {
    let amount = |end: &str| {
        integer(end).and_then(|end| usize::try_from(end).ok()).ok_or(LineError::WrongForm)
    };
    let [low, high] = ends(word);
    let low = amount(low)?;
    let high = if high.is_empty() { usize::MAX } else { amount(high)? };
    if low > high {
        Err(LineError::Invalid(format!("the range {low}..{high} is empty")))
    } else {
        Ok(low..=high)
    }
}

/// The reverse of [`amounts`].
pub(crate) fn write_amounts(range: &RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if most > i64::MAX as usize => format!("{least}.."),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}..{most}"),
    }
}

/// The zero padding and the decimals that these ranges show, as `00..99` and `0.0..9.9` do.
pub(super) fn spelling_of(words: &[&str]) -> Spelling {
    let all_ends = words.iter().flat_map(|word| ends(word));
    let numbers = all_ends.filter(|&end| Spelling::of_numbers([end].into_iter()).is_some());
    Spelling::of_numbers(numbers).unwrap_or(Spelling::INTEGER)
}

pub(super) fn number(word: &str, spelling: &Spelling) -> Option<i64> {
    spelling.read(word).or_else(|| spelling.read(&integer(word)?.to_string()))
}

/// `7`, or a range as people write it: `1..9`, `1~9` or `1-9`.
pub(super) fn numbers(word: &str, spelling: &Spelling) -> Option<RangeInclusive<i64>> {
    let range = |[low, high]: [&str; 2]| Some(number(low, spelling)?..=number(high, spelling)?);
    let dash = word.char_indices().skip(1).find(|(_, sign)| matches!(sign, '-' | '–'));
    let dashed = || dash.and_then(|(at, sign)| range([&word[..at], &word[at + sign.len_utf8()..]]));
    range(ends(word)).or_else(dashed)
}

/// The code points of a word's letters. `a..z`, `a~z` and `a-z` are ranges, and `U+0020` is a space.
fn letters(word: &str) -> Result<Vec<RangeInclusive<i64>>, String> {
    let kind = |letter: char| {
        (letter.is_ascii_digit(), letter.is_ascii_lowercase(), letter.is_ascii_uppercase())
    };
    let is_range = |low: char, high| low.is_ascii_alphanumeric() && kind(low) == kind(high);
    let code = word.strip_prefix("U+").filter(|code| code.len() >= 4);
    let code = code.and_then(|code| u32::from_str_radix(code, 16).ok());
    let is_sign = |letter| ['.', '~', '-', '–', '…'].contains(&letter);
    let is_two_ends = word.contains("..")
        || word
            .chars()
            .all(|letter| letter.is_alphanumeric() || (letter != '.' && is_sign(letter)));
    let shown = printable(word, 40);
    match word.chars().collect::<Vec<_>>()[..] {
        _ if let Some(letter) = code.and_then(char::from_u32) => {
            Ok(vec![letter as i64..=letter as i64])
        }
        [low, '.', '.', high] | [low, '.', '.', '=', high]
            if is_range(low, high) || (low.is_ascii_alphabetic() && high.is_ascii_alphabetic()) =>
        {
            Ok(vec![low as i64..=high as i64])
        }
        [low, '~' | '-' | '–' | '…', high] if is_range(low, high) && low < high => {
            Ok(vec![low as i64..=high as i64])
        }
        // This arm and the next catch likely mistakes, such as `1..100` and `0,1`, which would
        // otherwise be read as lists of letters.
        [low, '.' | '~' | '-' | '–' | '…', .., high]
            if low.is_ascii_digit() && high.is_ascii_alphanumeric() && is_two_ends =>
        {
            Err(format!(
                "`{shown}` is not a range of single letters; numbers are `spaced`, as in `1..100` or `1..rows`"
            ))
        }
        [first, ',', ref rest @ ..]
            if first.is_ascii_alphanumeric()
                && rest.first().map_or(first.is_ascii_digit(), char::is_ascii_alphanumeric) =>
        {
            Err(format!(
                "put spaces between the values in `{shown}`; a comma that is a value stands alone"
            ))
        }
        ref letters => Ok(letters.iter().map(|&letter| letter as i64..=letter as i64).collect()),
    }
}

/// The values after `spaced`. They are numbers if every word is one, and otherwise letters.
pub(super) fn spaced_values(words: &[&str]) -> Result<Values, String> {
    let spelling = spelling_of(words);
    if let Some(ranges) = words.iter().map(|word| numbers(word, &spelling)).collect() {
        return Values::new(ranges, spelling);
    }
    // If `100` stands beside a mistyped word, it must not be read as the letters `1`, `0` and `0`.
    let is_long = |end: &str| {
        !end.starts_with('0') && integer(end).is_some_and(|end| !(0..10).contains(&end))
    };
    let has_long_number = words.iter().flat_map(|word| ends(word)).any(is_long);
    let is_range = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_digit()) && ends(word)[0] != word
    };
    match words.iter().find(|word| numbers(word, &spelling).is_none()) {
        Some(non_number) if has_long_number || is_range(non_number) => Err(format!(
            "expected a whole number or a range such as `0..1000`, found `{}`; the last range may \
             also end at a size or a number of the input, as in `1..rows` or `1..K`",
            printable(non_number, 40)
        )),
        _ => letter_values(words),
    }
}

pub(super) fn letter_values(words: &[&str]) -> Result<Values, String> {
    if let Some([low, sign, high]) =
        words.array_windows().find(|three| looks_like_range(three, words.len()))
    {
        let [low, high] = [low, high].map(|end| printable(end, 40));
        return Err(format!("write the range `{low} {sign} {high}` as `{low}..{high}`"));
    }
    let ranges: Result<Vec<_>, _> = words.iter().map(|word| letters(word)).collect();
    Values::new(ranges?.concat(), Spelling::Letter)
}

/// Whether three words, out of `count` in all, are probably a range with spaces, such as `a - z`.
fn looks_like_range(&[low, sign, high]: &[&str; 3], count: usize) -> bool {
    // A dash can also be a cell value, as in `o - x`, so the words around it decide.
    let is_dash = matches!(sign, "~" | "-" | "–" | "…");
    let are_apart =
        integer(low).zip(integer(high)).is_some_and(|(low, high)| low.saturating_add(1) < high);
    matches!(sign, ".." | "..." | "to")
        || (is_dash && matches!((low, high), ("a", "z") | ("A", "Z") | ("0" | "1", "9")))
        || (is_dash && count == 3 && are_apart)
}

/// As [`word_values`], but a range of letters such as `A..Z` stands for each of them.
pub(super) fn listed_words(words: &[&str]) -> Result<Values, String> {
    let mut all = Vec::new();
    for &word in words {
        match letters(word).as_deref() {
            Ok([range]) if word.contains("..") => {
                all.extend(range.clone().map(|code| letter(code).to_string()))
            }
            _ => all.push(word.into()),
        }
    }
    word_values(&all.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Each of the words is one value.
pub(crate) fn word_values(words: &[&str]) -> Result<Values, String> {
    let mut seen = std::collections::HashSet::new();
    if let Some(repeated) = words.iter().find(|word| !seen.insert(**word)) {
        return Err(format!("`{}` is listed twice", printable(repeated, 40)));
    }
    let spelling = Spelling::Words(words.iter().map(|&word| word.into()).collect());
    Values::new(vec![0..=words.len() as i64 - 1], spelling)
}

fn ranges(word: &str, spelling: &Spelling) -> Option<ValueRanges> {
    match spelling {
        Spelling::Letter => letters(word).ok(),
        Spelling::Number { .. } => numbers(word, spelling).map(|range| vec![range]),
        Spelling::Words(_) => spelling.read(word).map(|value| vec![value..=value]),
    }
}

/// The single value that a word stands for, even if the cells do not allow that value.
pub(crate) fn value(word: &str, spelling: &Spelling) -> Option<i64> {
    match &ranges(word, spelling)?[..] {
        [only] if only.start() == only.end() => Some(*only.start()),
        _ => None,
    }
}

/// The members of `values` that the words name. It fails if a word names none of them.
pub(crate) fn subset(words: &[&str], values: &Values) -> Parsed<ValueRanges> {
    let mut subset = Vec::new();
    for word in words {
        for wanted in ranges(word, &values.spelling).ok_or_else(|| not_a_value(word))? {
            let overlap = |listed: &RangeInclusive<i64>| {
                *listed.start().max(wanted.start())..=*listed.end().min(wanted.end())
            };
            let before = subset.len();
            subset.extend(values.ranges().iter().map(overlap).filter(|range| !range.is_empty()));
            if subset.len() == before {
                return Err(not_a_value(word));
            }
        }
    }
    if subset.is_empty() { Err(LineError::WrongForm) } else { Ok(subset) }
}

pub(crate) fn not_a_value(word: &str) -> LineError {
    LineError::Invalid(format!("`{}` is not among the cells' values", printable(word, 40)))
}

/// A value as a word of a description.
pub(crate) fn write_value(value: i64, spelling: &Spelling) -> String {
    let is_unseen = letter(value).is_control() || Line::is_space(letter(value));
    if spelling.is_letter() && is_unseen { code_point(value) } else { spelling.text(value) }
}

pub(crate) fn code_point(letter: i64) -> String {
    format!("U+{letter:04X}")
}

/// Ranges of values as the words of a description.
pub(crate) fn write_ranges(ranges: &[RangeInclusive<i64>], spelling: &Spelling) -> String {
    let mut words = Vec::new();
    for range in ranges {
        let [first, last] = [range.start(), range.end()].map(|&end| write_value(end, spelling));
        match spelling {
            _ if first == last => words.push(first),
            Spelling::Words(_) => words.extend(range.clone().map(|value| spelling.text(value))),
            _ => words.push(format!("{first}..{last}")),
        }
    }
    // The three letters `0 - 9` would be read back as a mistyped range, so `-` becomes `U+002D`.
    for middle in 1..words.len().saturating_sub(1) {
        let three = [-1, 0, 1].map(|step| words[middle.wrapping_add_signed(step)].as_str());
        if spelling.is_letter() && looks_like_range(&three, words.len()) {
            words[middle] = three[1].chars().map(|sign| code_point(sign as i64)).collect();
        }
    }
    words.join(" ")
}

/// Writes a style and its values, as in `packed . #`, for a `cells`, `grid` or `word` line.
pub(crate) fn write_cells(style: Style, values: &Values) -> String {
    let listed = write_ranges(values.ranges(), &values.spelling);
    match (style, &values.spelling) {
        (Style::Listed { is_column_first, origin, is_shuffled }, _) => {
            let axes = if is_column_first { "column row" } else { "row column" };
            let order = if is_shuffled { " in any order" } else { "" };
            format!("listed {axes} from {origin}{order}")
        }
        (_, Spelling::Words(_)) => format!("words {listed}"),
        (Style::Packed, _) => format!("packed {listed}"),
        (Style::Spaced, _) => format!("spaced {listed}"),
    }
}
