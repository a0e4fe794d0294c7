//! Masks the comments and literals of a user's source, so that a regular expression can search the
//! code without matching inside them. Every byte keeps its offset:
//!
//! ```text
//! text: puts("fopen("); // main()
//! code: puts("""""""");
//! ```

use std::ops::Range;

use regex::Regex;

/// Matches a comment, a string (triple-quoted, C++ raw, Rust raw or plain) or a character literal.
const C_LIKE: &str = r##"(?sx)
    //[^\n]* | /\*.*?\*/
    | """.*?""" | \bR"\(.*?\)" | \br\#".*?"\# | "(?:\\.|[^"\\])*"
    | '(?:\\.[^'\n]{0,8}|[^'\\])'"##;

const PYTHON: &str = r#"(?sx)
    \#[^\n]* | """(?:\\.|[^\\])*?""" | '''(?:\\.|[^\\])*?'''
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'"#;
/// A slash starts a regex literal only after `(`, `,` or `=` (`lead`), where it cannot divide.
const JAVASCRIPT: &str = r#"(?sx)
    //[^\n]* | /\*.*?\*/
    | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `(?:\\.|[^`\\])*`
    | (?<lead>[(,=]\ *) /(?:\\.|[^*/\\\n]) (?:\\.|[^/\\\n])*/"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::subjects::program) enum Syntax {
    /// C and C++.
    C,
    Java,
    Kotlin,
    Rust,
    Go,
    Python,
    JavaScript,
}

pub(in crate::subjects::program) struct Source<'a> {
    pub text: &'a str,
    /// The text with the same offsets, but with comments blanked out, and with each string or
    /// character literal filled with double quotes.
    pub code: String,
    /// The range of each string literal, quotes included. Those in single quotes are left out.
    pub strings: Vec<Range<usize>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        let tokens = match syntax {
            Syntax::Go => format!("{C_LIKE} | `[^`]*`"),
            Syntax::Python => PYTHON.into(),
            Syntax::JavaScript => JAVASCRIPT.into(),
            _ => C_LIKE.into(),
        };
        let mut strings = Vec::new();
        let code = pattern(&tokens).replace_all(text, |found: &regex::Captures| {
            let token = found.get_match();
            let is_comment = token.as_str().starts_with(['/', '#']);
            if !is_comment && !token.as_str().starts_with('\'') {
                strings.push(token.range());
            }
            if syntax == Syntax::JavaScript && token.as_str().starts_with('`') {
                return template_as_code(token.as_str());
            }
            let lead = found.name("lead").map_or("", |lead| lead.as_str());
            lead.to_owned()
                + &(if is_comment { " " } else { "\"" }).repeat(token.len() - lead.len())
        });
        Self { text, code: code.into_owned(), strings }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The range from `start` up to the first of `stops` outside brackets, or else up to the
    /// closing bracket that has no partner. So from just after a `(`, `b""` gives all the
    /// arguments, and `b","` the first. If neither is found, the range ends where the source does.
    pub fn until(&self, start: usize, stops: &[u8]) -> Range<usize> {
        let mut depth = 0;
        let length = self.code[start..].bytes().position(|byte| {
            depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
            depth < 0 || (depth == 0 && stops.contains(&byte))
        });
        start..length.map_or(self.code.len(), |length| start + length)
    }

    /// The contents of the string literals in a range.
    pub fn strings_in(&self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        let inside = self.strings.iter().filter(move |string| range.contains(&string.start));
        inside.map(|string| self.text[string.clone()].trim_matches(['"', '`']))
    }
}

/// Masks a JavaScript template literal, except for the code inside each `${..}`.
fn template_as_code(template: &str) -> String {
    let mut code = "\"".repeat(template.len());
    for found in pattern(r"\$\{([^{}]*)\}").captures_iter(template) {
        let Some(inside) = found.get(1) else { continue };
        code.replace_range(inside.range(), &Source::new(inside.as_str(), Syntax::JavaScript).code);
    }
    code
}

/// Compiles one of our own regular expressions. Panics if it is invalid.
pub(in crate::subjects::program) fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("the pattern is the project's own")
}

/// Replaces each range with its string. The ranges must be sorted and must not overlap. Line breaks
/// in a range are added after its replacement, so that later lines keep their numbers.
pub(in crate::subjects::program) fn replaced(
    text: &str,
    edits: impl IntoIterator<Item = (Range<usize>, String)>,
) -> String {
    let mut result = String::new();
    let mut done = 0;
    for (range, replacement) in edits {
        result.extend([&text[done..range.start], &replacement]);
        result.extend(text[range.clone()].matches('\n'));
        done = range.end;
    }
    result + &text[done..]
}
