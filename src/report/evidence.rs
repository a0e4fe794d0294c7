//! The part of a report that shows the wrong answer and the right one. Functions' answers are
//! listed by name, and a program's output stands beside the expected output:
//!
//! ```text
//!   expected      actual
//! ! #1 4          #1 5
//! ```
//!
//! Control characters in a subject's text are escaped, so that it cannot steer the terminal.

use unicode_width::UnicodeWidthStr;

use super::difference::{Place, Window, first_difference, list_indices};
use crate::engine::finding::ShownReply;
use crate::engine::subject::Printed;
use crate::format::output::significant_lines;
use crate::wording::{padded, printable, with_commas};

/// How much of a program's output is shown.
const MOST_OUTPUT_LINES: usize = 8;
const MOST_OUTPUT_COLUMNS: usize = 44;
/// How much of a function's answer is shown. A long one is usually a grid, best seen whole.
const MOST_ANSWER_LINES: usize = 30;
const MOST_ANSWER_COLUMNS: usize = 80;
/// A shorter line is compared at a glance, so its first difference is not pointed out.
const COLUMNS_AT_A_GLANCE: usize = 24;
/// This limit is high, because the reason for rejecting an answer may include a drawing of a grid.
const MOST_REASON_LINES: usize = 200;
const MOST_MESSAGE_COLUMNS: usize = 300;
/// A long error output is cut down to this many of its first lines, and this many of its last.
const ERROR_LINES: (usize, usize) = (5, 5);

/// Each function's answer, with the wrong ones flagged. Long answers are shown around the place
/// where the failing one first differs from the reference's.
pub(super) fn answers_by_name(replies: &[ShownReply], failing: &ShownReply) -> String {
    let right = answer_lines(&replies[0]);
    let given = answer_lines(failing);
    let difference = right.as_ref().zip(given.as_ref());
    let difference = difference.and_then(|(right, given)| first_difference(right, given));
    let focus = difference.unwrap_or_default();
    let window = Window::around(focus.column, MOST_ANSWER_COLUMNS);

    let name = |reply: &ShownReply| printable(&reply.name, 60);
    let width = replies.iter().map(|reply| name(reply).width()).max().unwrap_or(0);
    let indent = " ".repeat(width + 4);
    let is_long = |lines: &Vec<&str>| {
        lines.len() > 1 || lines.iter().any(|line| line.width() > COLUMNS_AT_A_GLANCE)
    };
    // Answers that differ from their first character need no pointer.
    let needs_pointer = right.iter().chain(&given).any(is_long) && focus != Place::default();
    let pointed_out = if needs_pointer { difference } else { None };

    let mut text = String::new();
    for reply in replies {
        let shown = match answer_lines(reply) {
            Some(lines) => {
                let has_caret = pointed_out.is_some() && reply.subject == failing.subject;
                lines_around(&lines, focus, window, has_caret)
            }
            None => message_lines(&reply.in_words()),
        };
        let flag = if reply.is_wrong { "!" } else { " " };
        let shown = shown.join(&format!("\n{indent}"));
        text += &format!("{flag} {}  {shown}\n", padded(&name(reply), width));
    }
    if let Some((place, given)) = pointed_out.zip(given) {
        text += &format!("The answers first differ {}.\n", place_in_words(place, &given));
    }
    match reason(failing) {
        reason if reason.is_empty() => text,
        reason => format!("{text}{}: {reason}", name(failing)),
    }
}

/// A grid's `Debug` text starts with a line break, which is no part of the answer.
fn answer_lines(reply: &ShownReply) -> Option<Vec<&str>> {
    Some(reply.answer.as_ref()?.in_words.trim_start_matches('\n').lines().collect())
}

/// The lines near `focus`, each cut to `window`. With `has_caret`, a `^` points at `focus`.
fn lines_around(lines: &[&str], focus: Place, window: Window, has_caret: bool) -> Vec<String> {
    let latest_start = lines.len().saturating_sub(MOST_ANSWER_LINES);
    let start = focus.line.saturating_sub(MOST_ANSWER_LINES / 2).min(latest_start);
    let mut shown = if start > 0 { vec!["…".to_string()] } else { Vec::new() };
    for (number, line) in lines.iter().enumerate().skip(start).take(MOST_ANSWER_LINES) {
        shown.push(window.cut(line));
        if has_caret && number == focus.line {
            shown.push(window.caret(line, focus.column));
        }
    }
    shown.extend((start < latest_start).then(|| "…".to_string()));
    shown
}

fn place_in_words(Place { line, column }: Place, lines: &[&str]) -> String {
    let [line_number, column_number] = [line, column].map(|index| with_commas(index as u64 + 1));
    match lines {
        [only] => match list_indices(only.chars().take(column)) {
            indices if indices.is_empty() => format!("at character {column_number}"),
            indices => format!("at index {indices}"),
        },
        _ => format!("in line {line_number}, at character {column_number}"),
    }
}

/// Makes a panic's or a checker's message safe to print, and keeps its line breaks.
fn message_lines(message: &str) -> Vec<String> {
    let lines = message.trim_end().lines().take(MOST_REASON_LINES);
    lines.map(|line| printable(line, MOST_MESSAGE_COLUMNS)).collect()
}

/// Why the oracle did not accept the answer, if it said.
fn reason(reply: &ShownReply) -> String {
    let lines = message_lines(reply.reason.as_deref().unwrap_or_default());
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// A table of a program's expected and actual lines around the first difference, with `!` before
/// each that differs. Then follow how the run ended, any checker's message, and the error output.
pub(super) fn outputs_side_by_side(
    expected: &str,
    printed: &Printed,
    failing: &ShownReply,
) -> String {
    // An output may have millions of lines, so only those that are shown are collected.
    let outputs = [expected, &printed.output];
    let [left, right] = outputs.map(significant_lines);
    let alike = left.zip(right).take_while(|(left, right)| left == right).count();
    let has_difference = outputs.iter().any(|text| significant_lines(text).nth(alike).is_some());
    let start = if has_difference { alike.saturating_sub(MOST_OUTPUT_LINES / 2) } else { 0 };
    let [left, right] = outputs.map(|text| {
        significant_lines(text).skip(start).take(MOST_OUTPUT_LINES + 1).collect::<Vec<_>>()
    });
    let count = left.len().max(right.len());
    let difference = first_difference(&left, &right).unwrap_or_default();
    let window = Window::around(difference.column, MOST_OUTPUT_COLUMNS);
    let shown = || 0..count.min(MOST_OUTPUT_LINES);
    let wanted = |line: usize| window.cut(left.get(line).unwrap_or(&""));
    let width = shown().map(|line| wanted(line).width()).fold(12, usize::max);

    let mut table = format!("  {}  actual\n", padded("expected", width));
    for line in shown() {
        let flag = if left.get(line) == right.get(line) { ' ' } else { '!' };
        let given = right.get(line).map_or("(nothing)".into(), |text| window.cut(text));
        table += format!("{flag} {}  {given}", padded(&wanted(line), width)).trim_end();
        table.push('\n');
    }
    if count == 0 {
        table += &format!("  {}  (nothing)\n", padded("(nothing)", width));
    }
    if count > MOST_OUTPUT_LINES {
        table += "  …\n";
    }
    if start > 0 || difference.column > COLUMNS_AT_A_GLANCE {
        let [line, column] =
            [start + difference.line, difference.column].map(|index| with_commas(index as u64 + 1));
        table += &format!("The outputs first differ in line {line}, column {column}.\n");
    }
    table.extend(failing.explanation.as_ref().map(|sentence| format!("{sentence}\n")));
    table + &reason(failing) + &error_output(&printed.errors)
}

/// Quotes both ends of a program's error output, because a sanitizer puts the cause first and
/// Python puts it last.
fn error_output(errors: &str) -> String {
    // The address sanitizer's own frames and its dump of memory would crowd out the user's line.
    let is_informative = |line: &&str| {
        let is_sanitizers_frame = line.trim_start().starts_with('#') && line.contains("sanitizer");
        !line.trim_matches(['=', ' ']).is_empty() && !is_sanitizers_frame
    };
    let before_dump = errors.lines().take_while(|line| !line.starts_with("Shadow bytes around"));
    let mut lines: Vec<_> = before_dump.filter(is_informative).collect();
    // Deep recursion repeats its frames.
    lines.dedup();
    if lines.is_empty() {
        return String::new();
    }
    let (first, last) = ERROR_LINES;
    if lines.len() > first + last + 1 {
        lines.splice(first..lines.len() - last, ["…"]);
    }
    let quoted = lines.iter().map(|line| format!("  | {}\n", printable(line, 200)));
    format!("Its error output:\n{}", quoted.collect::<String>())
}
