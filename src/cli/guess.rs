//! Prints the input format that was guessed from the samples, so that the user can compare it with
//! the problem's statement. Each line of the description gets its meaning as a comment:
//!
//! ```text
//! size 1..4  // the grid has 1 to 4 rows and 1 to 4 columns
//! ```

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::console;
use crate::wording::{padded, printable};

/// The comments start after the longest line, but no further right than this.
const MOST_ALIGNED_COLUMNS: usize = 38;

/// Prints the guess, since a finding is only as good as the guess behind it. With `--json` it goes
/// to standard error, to keep standard output valid JSON.
pub(super) fn announce(description: &str, prints_json: bool) -> Result<()> {
    let text = format!(
        "The input format, as guessed, with any --rule applied. Compare it with the statement.\n\n\
         {}\n\
         To change one line, pass --rule \"LINE\". To edit it all, use --save-format FILE and then \
         --format FILE.\n\n",
        with_meanings(description)
    );
    if prints_json {
        console::note(text.trim_end());
        return Ok(());
    }
    console::print(&text)
}

/// Adds the meanings as comments, so that the text still parses as a description. A comment that a
/// line already has is the reason for that guess, and is kept in brackets.
fn with_meanings(description: &str) -> String {
    let lines: Vec<_> = description
        .lines()
        .map(|line| line.split_once(" // ").unwrap_or((line, "")))
        .map(|(line, reason)| (line.trim_end(), reason))
        .collect();
    let has_arguments = lines.iter().any(|(line, _)| line.starts_with("arguments "));
    let widths = lines.iter().map(|(line, _)| line.width());
    let width = widths.filter(|&width| width <= MOST_ALIGNED_COLUMNS).max().unwrap_or(0);
    let show = |&(line, reason): &(&str, &str)| {
        let comment = match (meaning(line, has_arguments), reason) {
            (None, "") => return line.to_owned(),
            (None, reason) => reason.to_owned(),
            (Some(meaning), "") => meaning,
            (Some(meaning), reason) => format!("{meaning} ({reason})"),
        };
        format!("{}  // {comment}", padded(line, width))
    };
    lines.iter().map(|line| format!("    {}\n", printable(&show(line), 400))).collect()
}

/// Explains one line, or gives `None` if it is plain already, such as `require rows >= 2`.
/// `has_arguments` says that the input is a function's arguments, and not lines of text.
fn meaning(line: &str, has_arguments: bool) -> Option<String> {
    let words: Vec<_> = line.split_whitespace().collect();
    Some(match words[..] {
        ["cases", "one"] => "an input has one case".into(),
        ["cases", "counted", count] => {
            format!("the first line is the number of cases, {}", range(count))
        }
        ["cases", "exactly", count] => format!("an input always has {count} cases"),
        ["cases", .., "to", "the", "end"] => "cases go on until the input ends".into(),
        ["cases", ..] if words.contains(&"until") => "cases go on until this last line".into(),
        ["input", ..] => {
            let list = words.iter().find_map(|word| word.strip_prefix('#'));
            let length = list.map(|list| format!(", and #{list} is the length of `{list}`"));
            format!("one case: / starts a new line{}", length.unwrap_or_default())
        }
        ["arguments", ..] => "the function's arguments, with / between them".into(),
        ["cells", "packed" | "spaced" | "words", ..] if has_arguments => "the grid's values".into(),
        ["cells", "packed", ..] => "the grid's values, with no spaces between them".into(),
        ["cells", "spaced" | "words", ..] => "the grid's values, with spaces between them".into(),
        ["cells", "listed", .., "order"] => {
            "only the marked cells are given, one on each line".into()
        }
        ["cells", "listed", ..] => {
            "only the marked cells are given, one on each line, sorted".into()
        }
        ["size", sides] => format!("the grid has {0} rows and {0} columns", range(sides)),
        [side @ ("rows" | "columns"), count] => format!("the grid has {} {side}", range(count)),
        ["layers", count] => format!("the grid is a stack of {} layers", range(count)),
        ["grid", name, ..] => format!("`{name}` is another grid, of these values"),
        ["word", name, length, ..] => {
            format!("`{name}` holds these values, and its length is {}", range(length))
        }
        ["records", name, length, ref parts @ ..] => {
            let kinds = if parts.contains(&"|") { "; | separates its kinds of item" } else { "" };
            format!("`{name}` is a list, and its length is {}{kinds}", range(length))
        }
        ["number", name, limits] => format!("`{name}` is {}", range(limits)),
        ["number", name, first, "and", second] => {
            format!("`{name}` is {}, and also {}", range(first), range(second))
        }
        ["letter" | "choice", name, ..] => format!("`{name}` is one of these"),
        ["point", .., "from", origin] => format!("a cell's row and column, counted from {origin}"),
        ["point", ..] => {
            "a cell's row and column; that cell holds one of the values after `on`".into()
        }
        ["count", ref values @ .., times] => {
            let times = match times {
                "1" => "exactly once".into(),
                "1.." => "at least once".into(),
                _ => format!("{} times", range(times)),
            };
            format!("`{}` occurs {times}", values.join("` or `"))
        }
        ["pairs", ..] => "each of these occurs twice or not at all".into(),
        ["each", ..] => "each of these occurs at least once".into(),
        ["border", value] => format!("every cell on the edge is `{value}`"),
        ["corner", .., value] => format!("each of these corners is `{value}`"),
        ["diagonal", value] => format!("every cell on the diagonal is `{value}`"),
        ["path", ..] => "such a path always exists".into(),
        ["gap", name] => format!("a blank line stands between two of the {name}"),
        ["end", name, ..] => format!("the line that ends `{name}`"),
        _ => return None,
    })
}

/// Puts a range into words: `1..9` is "1 to 9", and `2..` is "at least 2".
fn range(text: &str) -> String {
    let words = match text.split_once("..") {
        Some((least, "")) => format!("at least {least}"),
        Some((least, most)) if least == most => least.into(),
        Some((least, most)) => format!("{least} to {most}"),
        None => text.into(),
    };
    words.replace("shorter", "min(rows, columns)").replace("longer", "max(rows, columns)")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grids;

    #[test]
    fn an_explained_guess_is_still_a_description() {
        let guess = "input rows columns C / grid / word\ncells packed . #\nsize 1..4\n\
                     word word 1..16 packed D U\nnumber C 0..0 and 0..shorter-1\n\
                     count # 1.. // as in every sample";
        let explained = with_meanings(guess);
        for meaning in [
            "// `word` holds these values, and its length is 1 to 16\n",
            "// `C` is 0, and also 0 to min(rows, columns)-1\n",
            "// `#` occurs at least once (as in every sample)\n",
        ] {
            assert!(explained.contains(meaning), "{explained}");
        }
        assert_eq!(explained.parse::<Grids>().err(), None);
    }
}
