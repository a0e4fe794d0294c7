//! Follows an expression through variables and macros to the string literals that it may hold.
//!
//! `files.rs` uses this to see that `fopen(F, "r")` names a file, after `#define F "in.txt"`. It is
//! only a guess from the text, which ignores scopes and the order of statements.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::lexer::{Source, pattern};

/// The longest chain of variables that is followed. `b = a` and `a = "in"` make a chain of two.
const MOST_HOPS: usize = 3;

static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\pL_]\w*"));
/// Matches what follows an assigned name: `=`, `[20] =` or `: String =`. It also matches `==`.
static ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\s*(\[[^\]\n]*\]\s*|:[^=\n]*)?=+\s*"));
/// Captures the class of a Java `new` expression, without its package.
static NEW_OBJECT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*new\s+[\w.]*?(\w+)\s*[(\[<]"));

pub(super) struct Variables<'a> {
    pub source: &'a Source<'a>,
    /// For each name, the offsets of all the expressions that are assigned to it, or `#define` it.
    values: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Variables<'a> {
    pub fn of(source: &'a Source<'a>) -> Self {
        let mut values = HashMap::<_, Vec<_>>::new();
        let mut previous = "";
        for name in NAME.find_iter(&source.code) {
            let assignment = ASSIGNMENT.find(&source.code[name.end()..]);
            let start = match assignment.filter(|found| !found.as_str().trim_end().ends_with("=="))
            {
                Some(assignment) => Some(name.end() + assignment.end()),
                // In C++, `string name("in.txt")` gives a value too.
                None if previous == "string"
                    && source.code[name.end()..].starts_with(['(', '{']) =>
                {
                    Some(name.end() + 1)
                }
                None => (previous == "define").then_some(name.end()),
            };
            values.entry(name.as_str()).or_default().extend(start);
            previous = name.as_str();
        }
        Self { source, values }
    }

    /// The string literals that an expression may be built from. Returns none if it may be a stream
    /// such as `System.out`, because scopes are ignored, and so the strings may belong to another
    /// variable of the same name.
    pub fn possible_strings(&self, expression: Range<usize>) -> Vec<&'a str> {
        let mut strings = Vec::new();
        let mut followed = HashSet::new();
        let mut expressions = vec![expression];
        for _ in 0..=MOST_HOPS {
            for expression in std::mem::take(&mut expressions) {
                let code = &self.source.code[expression.clone()];
                if is_standard_stream(code) {
                    return Vec::new();
                } else if NEW_OBJECT.captures(code).is_some_and(|made| &made[1] != "File") {
                    // Of the objects that are made from a string, only a `File` stands for a path.
                    continue;
                }
                let known = strings.len();
                strings.extend(self.source.strings_in(expression));
                // Follow the expression's variables only if it has no literal of its own.
                if strings.len() == known {
                    let names = NAME.find_iter(code).map(|name| name.as_str());
                    let new_names = names.filter(|&name| followed.insert(name));
                    let starts = new_names.filter_map(|name| self.values.get(name)).flatten();
                    expressions.extend(starts.map(|&start| self.source.until(start, b";,\n")));
                }
            }
        }
        strings
    }
}

fn is_standard_stream(code: &str) -> bool {
    let code = code.trim().trim_start_matches("java.io.");
    matches!(code, "System.in" | "System.out" | "System.err") || code.starts_with("FileDescriptor.")
}
