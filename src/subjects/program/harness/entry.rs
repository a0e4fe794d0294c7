//! Describes the *entry* of a source: the function that an online judge such as LeetCode would
//! call. `languages/` uses it to set up the *harness*, our code that makes that call instead.

use std::ops::{Range, RangeInclusive};

use super::choice::choose;
use super::definitions::{Definition, returns_a_value};
use super::outline::{CALL, MENTION, Outline, PROGRAMMERS_FUNCTION, is_variadic};
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::wording::{pluralized, printable, range_in_words};

#[derive(Clone, Debug)]
pub(in crate::subjects::program) struct Entry {
    /// The classes that enclose the function, outermost first.
    pub classes: Vec<String>,
    pub name: String,
    /// The names of the parameters that have no default value.
    pub parameters: Vec<String>,
    /// How many arguments it takes.
    pub arity: RangeInclusive<usize>,
    /// Whether its answer is its first argument. In Java and C++, its type says so instead.
    pub works_in_place: bool,
    /// Whether the source follows LeetCode's starter code for Python 2, which it calls "Python".
    pub has_python2_template: bool,
    /// The offset just after the name, in each call of the entry from a *driver*. That is test code
    /// which the author left in the file, such as `print(solution([1, 2]))`.
    pub driver_calls: Vec<usize>,
    /// Its header on one line, for messages.
    declaration: String,
}

impl Entry {
    /// Finds the entry, if there is one. `wanted` is the value of `--function`. An error is a
    /// message for the user: the choice is unclear, or the function has types that JSON lacks.
    pub fn find(
        source: &Source,
        syntax: Syntax,
        wanted: Option<&str>,
    ) -> Result<Option<Self>, String> {
        let outline = Outline::of(source, syntax);
        let Some(function) = choose(&outline, wanted)? else { return Ok(None) };
        let entry = Self::of(&outline, function);
        let unsupported_type = pattern(r"\b(TreeNode|ListNode|_?Node)\b|\*");
        match unsupported_type.find(&types(&outline, function)) {
            None => Ok(Some(entry)),
            Some(found) => Err(entry.cannot_call(&format!(
                "it takes or returns a {}, and only numbers, strings and lists can be passed",
                found.as_str().replace('*', "pointer")
            ))),
        }
    }

    fn of(outline: &Outline, function: &Definition) -> Self {
        let (all, required) = (outline.parameters(function), outline.required_parameters(function));
        let most = match outline.syntax {
            // The call is compiled before any input is known, so its argument count is fixed.
            Syntax::C => required.len(),
            _ if all.iter().any(|parameter| is_variadic(parameter)) => usize::MAX,
            _ => all.len(),
        };
        let word = pattern(MENTION);
        // The name comes last in `int[] grid`, and first in `grid: List[int]`.
        let name_in = |parameter: &&str| {
            let mut words = word.find_iter(parameter);
            let name = if outline.is_statically_typed() { words.last() } else { words.next() };
            name.map_or("argument", |name| name.as_str()).into()
        };
        let header = outline.source.text[function.header.clone()].trim_end_matches('{');
        Self {
            classes: function.classes.iter().map(|&class| class.into()).collect(),
            name: function.name.into(),
            parameters: required.iter().map(name_in).collect(),
            arity: required.len()..=most,
            has_python2_template: outline.source.code.contains("class Solution(object)")
                && outline.source.text.contains(":rtype:"),
            works_in_place: !outline.is_statically_typed() && works_in_place(outline, function),
            driver_calls: driver_calls(outline, function),
            declaration: printable(&header.split_whitespace().collect::<Vec<_>>().join(" "), 200),
        }
    }

    /// The judge Programmers names every entry `solution`, and LeetCode never does.
    pub fn is_for_leetcode(&self) -> bool {
        self.name != PROGRAMMERS_FUNCTION
    }

    pub fn cannot_call(&self, cause: &str) -> String {
        format!("cannot call `{}`: {cause}", self.declaration)
    }

    /// Checks that the function can take as many arguments as `input` has, one on each line.
    pub fn check_arity(&self, input: &str) -> Result<(), String> {
        let count = input.lines().filter(|line| !line.trim().is_empty()).count();
        if self.arity.contains(&count) {
            return Ok(());
        }
        let (given, taken) = (pluralized(count, "argument"), range_in_words(&self.arity));
        Err(self.cannot_call(&format!("the input has {given}, but it takes {taken}")))
    }
}

/// The text that gives a function's types: its header, and the tags that LeetCode's starter code
/// has in a comment, such as `@param {number[]}` or `:rtype: int`.
fn types(outline: &Outline, function: &Definition) -> String {
    let Outline { source, syntax, .. } = *outline;
    let tag = pattern(r"@(param|returns?)\s*\{[^}]*\}|:r?type\b.*");
    let comment = &source.text[documentation(outline, function)];
    let mut types: Vec<_> = tag.find_iter(comment).map(|tag| tag.as_str()).collect();
    match syntax {
        Syntax::JavaScript => {}
        // A Python type may be in quotes, and `source.code` has strings masked.
        Syntax::Python => types.push(&source.text[function.header.clone()]),
        _ => types.push(&source.code[function.header.clone()]),
    }
    // Only in C++ does `*` mean a pointer. In Python, for one, it marks `*args`.
    if syntax == Syntax::C { types.join("\n") } else { types.join("\n").replace('*', "") }
}

/// A Python function's docstring, or the last comment before any other function.
fn documentation(outline: &Outline, function: &Definition) -> Range<usize> {
    let Source { text, code, .. } = outline.source;
    if outline.syntax == Syntax::Python {
        let is_before_code = |letter: char| letter.is_whitespace() || ":\"".contains(letter);
        let rest = code[function.body.clone()].trim_start_matches(is_before_code);
        return function.body.start..function.body.end - rest.len();
    }
    let gap = code[..function.header.start].trim_end().len()..function.header.start;
    text[gap.clone()].rfind("/*").map_or(gap.end, |comment| gap.start + comment)..gap.end
}

/// Whether a Python or JavaScript function answers by changing its first argument. A declared
/// result type decides, since the judge's starter code gives it. Failing that, the body does.
fn works_in_place(outline: &Outline, function: &Definition) -> bool {
    let result = pattern(r"(?:@returns?\s*\{|:rtype:|->)\s*(\w+)");
    match result.captures(&types(outline, function)) {
        Some(result) => ["void", "None"].contains(&&result[1]),
        None => !returns_a_value(outline.source, outline.syntax, function),
    }
}

/// Finds the calls of the entry that lie outside both the entry and the functions that it uses.
fn driver_calls(outline: &Outline, function: &Definition) -> Vec<usize> {
    let mut needed = outline.names_used_by(function.name, &pattern(MENTION));
    needed.insert(function.name);
    let is_needed = |offset| {
        let mut functions = outline.definitions.iter().filter(|other| needed.contains(other.name));
        functions.any(|other| (other.header.start..=other.body.end).contains(&offset))
    };
    let call = pattern(CALL);
    let names = call.captures_iter(&outline.source.code).filter_map(|found| found.get(1));
    let calls = names.filter(|name| name.as_str() == function.name).map(|name| name.end());
    calls.filter(|&end| !is_needed(end)).collect()
}
