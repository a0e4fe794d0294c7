//! Parses the `cases` line of a description, such as `cases counted 1..10` or `cases until 0 0`.
//! That line says how many cases an input has, and how a program finds out where they end.

use super::words::{LineError, Parsed, amounts, ends, is};
use crate::format::line::Line;
use crate::input::tree::{Cases, Framing, MOST_CASES};
use crate::wording::with_commas;

/// The number of cases for a line such as `cases until 0 0`, which gives no range.
const CASES_BEFORE_LAST_LINE: &str = "1..5";

pub(super) fn cases(words: &[&str]) -> Parsed<Cases> {
    let cases = |range: &str, is_counted: bool, last_line: Option<Vec<String>>| {
        let (least, most) = amounts(range)?.into_inner();
        if !(1..=MOST_CASES).contains(&most) {
            return Err(LineError::Invalid(format!(
                "expected 1 to {} cases",
                with_commas(MOST_CASES as u64)
            )));
        }
        let framing = Framing { has_blank_lines: false, last_line };
        Ok(Cases { count: least.max(1) as u64..=most as u64, is_counted, framing })
    };
    match *words {
        [one] if is(one, "one") => cases("1", false, None),
        [counted] if is(counted, "counted") => cases("1..10", true, None),
        [counted, range] if is(counted, "counted") => cases(range, true, None),
        [exactly, count] if is(exactly, "exactly") && ends(count)[0] == ends(count)[1] => {
            cases(count, false, None)
        }
        [until, ref last @ ..] if is(until, "until") => {
            cases(CASES_BEFORE_LAST_LINE, false, Some(last_line(last)?))
        }
        [range, until, ref last @ ..] if is(until, "until") => {
            cases(range, false, Some(last_line(last)?))
        }
        [range, to, the, end] if is(&[to, the, end].join(" "), "to the end") => {
            cases(range, false, None)
        }
        _ => Err(LineError::WrongForm),
    }
}

/// The words of the line that ends the cases or a list. It must have a token, or the reader would
/// skip it as blank.
pub(super) fn last_line(words: &[&str]) -> Parsed<Vec<String>> {
    Line::tokens_of(&words.concat()).next().ok_or(LineError::WrongForm)?;
    Ok(words.iter().map(|&word| word.into()).collect())
}
