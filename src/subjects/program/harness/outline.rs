//! An [`Outline`] holds a source's functions, and tells what parameters each has and which other
//! functions it uses. `choice.rs` and `entry.rs` use it to find the function to test.

use std::collections::BTreeSet;

use regex::Regex;

use super::definitions::{Definition, definitions};
use crate::subjects::program::adapt::lexer::{Source, Syntax};

/// LeetCode calls a method of the class `Solution`, and Programmers a function named `solution`.
pub(super) const LEETCODE_CLASS: &str = "Solution";
pub(super) const PROGRAMMERS_FUNCTION: &str = "solution";
/// Regular expressions that capture a name: wherever it is mentioned, and only where it is called.
pub(super) const MENTION: &str = r"([\w$]+)";
pub(super) const CALL: &str = r"([\w$]+)\s*\(";

pub(super) struct Outline<'a> {
    pub source: &'a Source<'a>,
    pub syntax: Syntax,
    pub definitions: Vec<Definition<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source<'a>, syntax: Syntax) -> Self {
        Self { source, syntax, definitions: definitions(source, syntax) }
    }

    pub fn is_statically_typed(&self) -> bool {
        matches!(self.syntax, Syntax::C | Syntax::Java)
    }

    /// The declaration of each parameter, except Python's `self`.
    pub fn parameters(&self, function: &Definition) -> Vec<&'a str> {
        // A comma inside brackets, as in `Map<A, B> m`, does not separate parameters.
        let (opening, closing) =
            if self.is_statically_typed() { ("([{<", ")]}>") } else { ("([{", ")]}") };
        let mut depth = 0;
        let is_separator = |letter| {
            depth += i32::from(opening.contains(letter)) - i32::from(closing.contains(letter));
            letter == ',' && depth == 0
        };
        let has_self = self.syntax == Syntax::Python
            && !function.classes.is_empty()
            && !self.source.code[..function.header.start].trim_end().ends_with("@staticmethod");
        let list = self.source.code[function.parameters.clone()].split(is_separator);
        // Python's bare `*` and `/`, and the `void` of `f(void)`, are not parameters.
        let declarations =
            list.map(str::trim).filter(|text| !["", "*", "/", "void"].contains(text));
        declarations.skip(has_self.into()).collect()
    }

    /// The parameters that have no default value and are not variadic.
    pub fn required_parameters(&self, function: &Definition) -> Vec<&'a str> {
        let mut parameters = self.parameters(function);
        parameters.retain(|parameter| !parameter.contains('=') && !is_variadic(parameter));
        parameters
    }

    /// The other names that the function `name` uses, directly or through functions that it uses.
    /// `usage` is [`MENTION`] or [`CALL`], and says what counts as a use.
    pub fn names_used_by(&self, name: &'a str, usage: &Regex) -> BTreeSet<&'a str> {
        let mut used = BTreeSet::from([name]);
        let mut pending = vec![name];
        while let Some(user) = pending.pop() {
            for function in self.definitions.iter().filter(|function| function.name == user) {
                // A parameter's default value may use a function too.
                let code = &self.source.code[function.parameters.start..function.body.end];
                let names = usage.captures_iter(code).map(|found| found.extract::<1>().1[0]);
                pending.extend(names.filter(|name| used.insert(name)));
            }
        }
        used.remove(name);
        used
    }
}

/// Whether a parameter takes any number of arguments, as `*args` and `...rest` do.
pub(super) fn is_variadic(parameter: &str) -> bool {
    parameter.starts_with(['*', '.'])
}
