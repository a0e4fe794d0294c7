//! Finds the arguments and the answers in examples that were copied from LeetCode or Programmers. It
//! needs no description, so `infer/` can guess one from the result. It reads three styles: labelled,
//! bare values, and a table.
//!
//! ```text
//! Input: land = [[1,7],[2,8]], k = 3      [[1,7],[2,8]]      land             k    result
//! Output: 2                               3                  [[1,7],[2,8]]    3    2
//! ```

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Deserializer, Value as Json};

use crate::format::error::ReadError;
use crate::format::line::Line;
use crate::wording::printable;

/// A label such as `Input:` or `Sample Output 1`, in English or Korean. Capture group 1 matches only
/// if it labels an input.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let word = "(?:(input|입력값?)|output|expected|출력값?|기댓값)";
    pattern(&format!(r"\A(?im)(?:(?:sample|example|예제) *)?{word}[ \t#0-9*]*(?:[:〉]|$)"))
});
/// An argument's name and its equals sign, as in `k =`.
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\A([\w$]+)[ \t]*="));
/// What [`as_json`] rewrites: a string in single or curly quotes (group 1), `True`, `False`, a brace
/// or a no-break space. A JSON string matches too, so that its contents are left alone.
static DIALECT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#""(?:[^"\\\n]|\\.)*"|['“‘]([^'”’\n]*)['”’]|\bTrue\b|\bFalse\b|[{}\u00a0]"#)
});
/// A line that ends with one of these words is the heading of a table.
const ANSWER_HEADINGS: [&str; 4] = ["result", "return", "answer", "output"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Example {
    /// There is at least one.
    pub arguments: Vec<Argument>,
    pub answer: Option<Json>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Argument {
    pub name: Option<String>,
    pub value: Json,
    /// The line on which it starts.
    pub line: usize,
}

impl Example {
    /// One argument on each line.
    pub fn text(&self) -> String {
        self.arguments.iter().map(|argument| format!("{}\n", argument.value)).collect()
    }
}

/// Finds all the examples in a text. Titles, and explanations below an answer, are skipped.
pub(crate) fn examples(text: &str) -> Result<Vec<Example>, ReadError> {
    let text = as_json(text);
    let mut text = Cursor { rest: &text, line: 1 };
    let mut all = Vec::new();
    let mut example = Example::default();
    let mut headings: Vec<&str> = Vec::new();
    // This is true in the prose after an answer, which is skipped up to the next label.
    let mut is_explanation = false;
    while text.skip_separators() {
        let label = LABEL.captures(text.rest);
        let name = NAME.captures(text.rest).filter(|_| !is_explanation);
        if let Some(label) = label {
            text.advance(label[0].len());
            is_explanation = label.get(1).is_none();
            if is_explanation {
                example.answer = Some(text.expect_value()?);
            }
            all.push(std::mem::take(&mut example));
        } else if let Some(name) = name {
            text.advance(name[0].len());
            let (line, name) = (text.line, Some(name[1].to_owned()));
            // A repeated name starts the next example.
            if example.arguments.iter().any(|earlier| earlier.name == name) {
                all.push(std::mem::take(&mut example));
            }
            example.arguments.push(Argument { name, value: text.expect_value()?, line });
        } else if is_explanation {
            text.take_line();
        } else if let (line, Some(value)) = (text.line, text.value()?) {
            let heading = headings.get(example.arguments.len());
            if example.arguments.len() + 1 == headings.len() {
                example.answer = Some(value);
                all.push(std::mem::take(&mut example));
            } else {
                example.arguments.push(Argument {
                    name: heading.map(|&name| name.into()),
                    value,
                    line,
                });
            }
        } else if example.arguments.is_empty() {
            // This line is a table's heading, a title, or the start of the prose below a table.
            let words: Vec<_> = text.take_line().split(is_separator).collect();
            let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
            match words[..] {
                [_, .., last] if ANSWER_HEADINGS.contains(&&*last.to_lowercase()) => {
                    headings = words
                }
                _ => is_explanation = !all.is_empty() && !headings.is_empty(),
            }
        } else {
            return Err(text.unexpected());
        }
    }
    all.push(example);
    all.retain(|example| !example.arguments.is_empty());
    Ok(all)
}

/// Reads a file that holds only an answer, with or without a label such as `Output:`.
pub(crate) fn lone_answer(text: &str) -> Result<Json, ReadError> {
    let text = as_json(text);
    let mut text = Cursor { rest: &text, line: 1 };
    text.skip_separators();
    text.advance(LABEL.find(text.rest).map_or(0, |label| label.len()));
    text.expect_value()
}

/// Rewrites values from Python, Java or a web page as JSON: `{'a', True}` becomes `["a", true]`.
/// Lines keep their numbers.
fn as_json(text: &str) -> String {
    let mend = |found: &Captures| match (&found[0], found.get(1)) {
        (_, Some(string)) => Json::from(string.as_str()).to_string(),
        ("{", _) => "[".into(),
        ("}", _) => "]".into(),
        ("\u{a0}", _) => " ".into(),
        (truth @ ("True" | "False"), _) => truth.to_lowercase(),
        (string, _) => string.into(),
    };
    DIALECT.replace_all(text, mend).into_owned()
}

/// What stands between values, the signs of Markdown included.
fn is_separator(letter: char) -> bool {
    Line::is_space(letter) || ",;|*`".contains(letter)
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is our own")
}

/// The text that has not been read, and the number of the line on which it starts.
struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    /// Returns whether any text is left after the separators.
    fn skip_separators(&mut self) -> bool {
        self.advance(self.rest.len() - self.rest.trim_start_matches(is_separator).len());
        !self.rest.is_empty()
    }

    fn take_line(&mut self) -> &'a str {
        self.advance(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    /// Reads the next JSON value. Returns `None` at prose, and an error at a damaged list or string.
    fn value(&mut self) -> Result<Option<Json>, ReadError> {
        let is_list_or_string = self.rest.starts_with(['[', '"']);
        let end = if is_list_or_string { None } else { self.rest.find(is_separator) };
        let mut values =
            Deserializer::from_str(&self.rest[..end.unwrap_or(self.rest.len())]).into_iter();
        match values.next() {
            Some(Ok(value)) => {
                self.advance(values.byte_offset());
                Ok(Some(value))
            }
            Some(Err(error)) if is_list_or_string => {
                let message = error.to_string();
                let cause = message.split(" at line").next().unwrap_or("");
                let cause = format!("this list or string is damaged or cut short: {cause}");
                Err(ReadError::new(self.line + error.line() - 1, 1, cause))
            }
            _ => Ok(None),
        }
    }

    fn expect_value(&mut self) -> Result<Json, ReadError> {
        self.skip_separators();
        self.value()?.ok_or_else(|| self.unexpected())
    }

    fn unexpected(&mut self) -> ReadError {
        let found = printable(self.take_line(), 40);
        let cause = format!("expected a number, a string in quotes or a list, found `{found}`");
        ReadError::new(self.line, 1, cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each example's arguments, and its answer after `=>`.
    fn read(text: &str) -> Vec<String> {
        let shown = |example: Example| {
            let answer = example.answer.as_ref().map(|answer| format!("=> {answer}"));
            example.text().replace('\n', " ") + &answer.unwrap_or_default()
        };
        examples(text).unwrap().into_iter().map(shown).collect()
    }

    #[test]
    fn an_example_is_read_however_it_was_copied() {
        for text in [
            "Input: land = [[\"a\",\"b\"]], k = 3\nOutput: true",
            "7. A title\nExample 1:\n\nInput: land = [\n  [\"a\", \"b\"]\n], k = 3\nOutput: true\nExplanation: k = 3 won't do.\n[1,",
            "**Input:** land = [['a','b']], k=3\n**Output:** True",
            "INPUT\nland =\n[[“a”,\u{a0}“b”]]\nk =\n3\nExpected\ntrue",
            "입력값 〉\t{{\"a\", \"b\"}}, 3\n기댓값 〉\ttrue",
            "입출력 예\nland\tk\tresult\n[[\"a\", \"b\"]]\t3\ttrue\n입출력 예 설명\n1 is the least.",
            "| land | k | return |\n|---|---|---|\n| `[[\"a\",\"b\"]]` |3| true |",
        ] {
            assert_eq!(read(text), [r#"[["a","b"]] 3 => true"#], "{text}");
        }
        assert_eq!(read("```\n[[1, 2],\n [3, 4]]\n\n-3\n```\n"), ["[[1,2],[3,4]] -3 "]);
    }

    #[test]
    fn a_file_may_hold_several_examples() {
        for text in
            ["Input: n = 1\nOutput: 2\n\nExample 2:\nInput: n = 3\nOutput: 4", "n answer\n1 2\n3 4"]
        {
            assert_eq!(read(text), ["1 => 2", "3 => 4"], "{text}");
        }
        assert_eq!(read("n = 1\nn = 3"), ["1 ", "3 "]);
    }

    #[test]
    fn an_error_names_its_line() {
        for (text, line, cause) in [
            ("title\n[[1,2],\n[3,", 3, "cut short"),
            ("[[1,2],\n[3 4]]", 2, "damaged"),
            ("[1]\nleft", 2, "found `left`"),
            ("Input: n = 1\nOutput:", 2, "expected a number"),
        ] {
            let error = examples(text).unwrap_err();
            assert!(error.line() == line && error.cause().contains(cause), "{text}: {error}");
        }
    }
}
