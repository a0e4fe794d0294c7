//! Finds where two texts first differ, and cuts a long line down to the piece around that place.
//! `evidence.rs` uses this to show a wrong answer beside the right one.

use unicode_width::UnicodeWidthStr;

use crate::wording::printable;

/// A place in a text. Both numbers count from 0, and a column is a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

pub(super) fn first_difference(left: &[&str], right: &[&str]) -> Option<Place> {
    let line = (0..left.len().max(right.len())).find(|&line| left.get(line) != right.get(line))?;
    let [left, right] = [left, right].map(|lines| lines.get(line).unwrap_or(&"").chars());
    Some(Place { line, column: left.zip(right).take_while(|(left, right)| left == right).count() })
}

/// The columns that a report shows of lines that are too long to be shown whole.
#[derive(Clone, Copy)]
pub(super) struct Window {
    start: usize,
    length: usize,
}

impl Window {
    /// A window of `length` characters that shows `column`. It starts at the start of the line if
    /// `column` then falls in its first three quarters, and is otherwise centred on `column`.
    pub fn around(column: usize, length: usize) -> Self {
        let start = if column < length * 3 / 4 { 0 } else { column - length / 2 };
        Self { start, length }
    }

    /// The line's characters in the window, safe to print, with `…` where more are left out.
    pub fn cut(self, line: &str) -> String {
        let rest: String = line.chars().skip(self.start).take(self.length + 1).collect();
        let has_lost_start = self.start > 0 && !line.is_empty();
        format!("{}{}", if has_lost_start { "…" } else { "" }, printable(&rest, self.length))
    }

    /// A line with a caret that stands under this column of the cut line.
    pub fn caret(self, line: &str, column: usize) -> String {
        let before = self.cut(&line.chars().take(column).collect::<String>());
        format!("{}^", " ".repeat(before.width()))
    }
}

/// Turns a position in a value's `Debug` text into list indices. The argument is the text before
/// that position: `[[1, 2], [3, 4, ` gives `[1][2]`.
pub(super) fn list_indices(start_of_value: impl IntoIterator<Item = char>) -> String {
    // For each bracket that is open: whether it is a list's, and the commas since then.
    let mut open = Vec::<(bool, usize)>::new();
    let mut characters = start_of_value.into_iter();
    let mut quote = None;
    while let Some(character) = characters.next() {
        match (quote, character) {
            (Some(_), '\\') => drop(characters.next()),
            (Some(closing), _) if character == closing => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(character),
            (None, '[' | '(' | '{') => open.push((character == '[', 0)),
            (None, ']' | ')' | '}') => drop(open.pop()),
            (None, ',') => open.last_mut().into_iter().for_each(|(_, commas)| *commas += 1),
            (None, _) => {}
        }
    }
    open.iter().filter(|(is_list, _)| *is_list).map(|(_, index)| format!("[{index}]")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_part_at_the_first_other_character_or_where_one_ends() {
        let place = |line, column| Some(Place { line, column });
        assert_eq!(first_difference(&["가나", "다라"], &["가나", "다마"]), place(1, 1));
        assert_eq!(first_difference(&["ab"], &["abc"]), place(0, 2));
        assert_eq!(first_difference(&["ab"], &["ab", ""]), place(1, 0));
        assert_eq!(first_difference(&["ab"], &["ab"]), None);
    }

    #[test]
    fn a_window_shows_the_column_with_the_caret_under_it() {
        let line = "abcdefghijklmnopqrstuvwxyz";
        let window = Window::around(12, 8);
        assert_eq!((&*window.cut(line), &*window.caret(line, 12)), ("…ijklmnop…", "     ^"));
        assert_eq!(Window::around(2, 8).cut(line), "abcdefgh…");
    }

    #[test]
    fn indices_skip_what_is_quoted_and_what_is_no_list() {
        assert_eq!(list_indices("[[1, 2], [3, 4, ".chars()), "[1][2]");
        assert_eq!(list_indices(r#"Some([("a,\"]", ','), (1, "#.chars()), "[1]");
        assert_eq!(list_indices("12".chars()), "");
    }
}
