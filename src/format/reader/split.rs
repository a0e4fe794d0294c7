//! Splits a line into values for the reader. Spaces, commas, semicolons and quotes are normally
//! skipped, but a description can make them values, as in a maze whose floor is a space.

use crate::canvas::values::Values;
use crate::format::line::Line;

pub(super) fn has_value(values: &Values, letter: char) -> bool {
    values.are_letters() && values.level(letter as i64).is_some()
}

/// Whether the line holds a value, even if it looks blank.
pub(super) fn has_data(line: &Line, values: Option<&Values>) -> bool {
    let has_letter = |values| line.text().chars().any(|letter| has_value(values, letter));
    !line.content().is_empty() || values.is_some_and(has_letter)
}

/// Spaces and commas between letters mean nothing, unless they are among the values.
pub(super) fn letters_in(line: &Line, values: &Values) -> impl Iterator<Item = i64> {
    let is_cell = |&letter: &char| !Line::is_filler(letter) || has_value(values, letter);
    line.text().chars().filter(is_cell).map(|letter| letter as i64)
}

/// Splits at spaces, and at each comma, semicolon or quote that is not a value in `choices`.
pub(super) fn tokens<'a>(line: &'a Line, choices: &[&Values]) -> impl Iterator<Item = &'a str> {
    let is_value = |letter| choices.iter().any(|values| has_value(values, letter));
    let is_separator =
        move |letter| Line::is_space(letter) || (Line::is_filler(letter) && !is_value(letter));
    line.text().split(is_separator).filter(|token| !token.is_empty())
}
