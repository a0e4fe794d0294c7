//! Formats numbers, lists and users' text for reports and error messages.

use unicode_width::UnicodeWidthStr;

/// Makes users' text safe to print: escapes control characters and those that reorder text, since a
/// terminal would obey them. Text beyond `most` characters is replaced by `…`.
pub(crate) fn printable(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for character in text.chars().take(most) {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() && character != '\t') || reorders_text {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(most).is_some() {
        shown.push('…');
    }
    shown
}

pub(crate) fn printable_path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy(), 1000)
}

/// As [`printable`], and safe inside XML.
pub(crate) fn in_xml(text: &str) -> String {
    let text = printable(text, usize::MAX).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html_escape::encode_text(&text).into_owned()
}

/// Adds spaces until the text fills this many terminal columns. A Korean letter fills two.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// Formats a time in the unit that suits it, such as `1.23 ms`.
pub(crate) fn time_in_words(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_digits(seconds / size))
}

/// Rounds to `1.23`, `12.3` or `123`. The thresholds are where rounding would add a fourth digit.
pub(crate) fn three_digits(number: f64) -> String {
    match number {
        99.95.. => format!("{number:.0}"),
        9.995.. => format!("{number:.1}"),
        _ => format!("{number:.2}"),
    }
}

/// Formats a count with its noun, such as `1 mine` or `2,000 mines`.
pub(crate) fn pluralized(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count as u64), if count == 1 { "" } else { "s" })
}

/// Formats a range as `1 to 5`, `exactly 1` or `at least 1`.
pub(crate) fn range_in_words(range: &std::ops::RangeInclusive<usize>) -> String {
    match (*range.start(), *range.end()) {
        (least, usize::MAX) => format!("at least {least}"),
        (least, most) if least == most => format!("exactly {least}"),
        (least, most) => format!("{least} to {most}"),
    }
}

/// Groups the digits in threes, as in `1,234,567`.
pub(crate) fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Formats a label and then the items, with commas between them. Lines wrap at 100 columns, and
/// later lines start under the first item.
pub(crate) fn wrapped_list(label: &str, items: impl Iterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    let mut line = format!("  {label:8}");
    let mut items = items.peekable();
    while let Some(item) = items.next() {
        if line.len() + item.as_ref().len() + 2 > 100 {
            text += &(std::mem::replace(&mut line, " ".repeat(10)) + "\n");
        }
        line += &format!(" {}{}", item.as_ref(), if items.peek().is_some() { "," } else { "" });
    }
    text + &line + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_sequences_are_spelled_out() {
        assert_eq!(
            printable("\x1b[2J\u{9b}\r\u{202e}\t한", 20),
            "\\u{1b}[2J\\u{9b}\\r\\u{202e}\t한"
        );
        assert_eq!((printable("abc", 3), printable("abcd", 3)), ("abc".into(), "abc…".into()));
    }

    #[test]
    fn counts_have_commas_and_plurals() {
        assert_eq!(
            [1, 999, 1_002_030].map(|count| pluralized(count, "mine")),
            ["1 mine", "999 mines", "1,002,030 mines"]
        );
    }

    #[test]
    fn lists_wrap_at_100_columns() {
        let long = "x".repeat(85);
        let short = "y";
        let expected = format!("  label    {long}, y,\n           y\n");
        assert_eq!(wrapped_list("label", [&*long, short, short].into_iter()), expected);
    }
}
