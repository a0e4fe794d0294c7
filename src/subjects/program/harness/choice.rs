//! Chooses a source's *entry*, the function that an online judge would call, for `entry.rs`.
//!
//! A name from `--function` wins. Otherwise the candidates are the methods of `class Solution`, or
//! else functions named `solution`, or else, in JavaScript, all top-level functions. Helpers of
//! other candidates are dropped. If several remain, that is an error: testing the wrong function
//! could blame a right solution or pass a wrong one.

use std::collections::{BTreeMap, BTreeSet};

use super::definitions::{Access, Definition, returns_a_value};
use super::outline::{CALL, LEETCODE_CLASS, MENTION, Outline, PROGRAMMERS_FUNCTION};
use crate::subjects::program::adapt::lexer::{Syntax, pattern};
use crate::wording::printable;

type Functions<'a> = Vec<&'a Definition<'a>>;

/// `wanted` is the value of `--function`. An error is a message for the user.
pub(super) fn choose<'a>(
    outline: &'a Outline,
    wanted: Option<&str>,
) -> Result<Option<&'a Definition<'a>>, String> {
    let all = callable(outline);
    let is_in_class = |function: &Definition| function.classes.last() == Some(&LEETCODE_CLASS);
    let is_solution = |function: &Definition| function.name == PROGRAMMERS_FUNCTION;
    let is_top_level_javascript =
        |function: &Definition| outline.syntax == Syntax::JavaScript && function.classes.is_empty();

    let candidates = if let Some(named) = matching(&all, |function| Some(function.name) == wanted) {
        matching(&named, is_in_class).unwrap_or(named)
    } else if let Some(wanted) = wanted
        && possible_entries(outline, &all).len() > 1
    {
        // `--function` applies to the reference too, which may name its entry differently. So an
        // unknown name is ignored if there is only one possible entry. Here it may be a typo.
        return Err(format!(
            "it has no function `{}`, only {}",
            printable(wanted, 60),
            listed(&all)
        ));
    } else {
        let functions = matching(&all, is_in_class)
            .or_else(|| matching(&all, is_solution))
            .or_else(|| matching(&all, is_top_level_javascript));
        let entries = possible_entries(outline, &functions.unwrap_or_default());
        matching(&entries, is_solution)
            .or_else(|| matching(&entries, |entry| entry.access == Access::Public))
            .unwrap_or(entries)
    };
    match candidates[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        [first, second, ..] if first.name == second.name => Err(format!(
            "several classes have a method {}; rename the class that you want tested to `{LEETCODE_CLASS}`",
            listed(&[first])
        )),
        _ => Err(format!(
            "any of {} could be the function to call; choose one with --function NAME",
            listed(&candidates)
        )),
    }
}

/// The functions that pass `test`, or `None` if none does, so that the caller can fall back.
fn matching<'a>(
    functions: &Functions<'a>,
    test: impl Fn(&Definition<'a>) -> bool,
) -> Option<Functions<'a>> {
    let found: Vec<_> = functions.iter().copied().filter(|function| test(function)).collect();
    (!found.is_empty()).then_some(found)
}

fn listed(functions: &[&Definition]) -> String {
    let names = functions.iter().map(|function| format!("`{}`", function.name));
    printable(&names.collect::<Vec<_>>().join(", "), 300)
}

/// The functions that have parameters, except `main` and constructors, in the source's order. Of
/// several with the same name in one class, only one is kept.
fn callable<'a>(outline: &'a Outline) -> Functions<'a> {
    let takes_input = |function: &&Definition| {
        function.name != "main"
            && !is_constructor(function)
            && !outline.parameters(function).is_empty()
    };
    let mut functions: Vec<_> = outline.definitions.iter().filter(takes_input).collect();
    if outline.is_statically_typed() {
        // Of several overloads, keep the most public, and then the one with the fewest parameters.
        // A helper usually takes more than the entry does.
        functions.sort_by_key(|function| (function.access, outline.parameters(function).len()));
    } else {
        // In Python and JavaScript the last definition wins, also of the whole `class Solution`.
        functions.reverse();
        let class = pattern(&format!(r"\bclass\s+{LEETCODE_CLASS}\b"));
        let last = class.find_iter(&outline.source.code).last().map_or(0, |class| class.start());
        functions.retain(|function| {
            function.classes != [LEETCODE_CLASS] || function.header.start > last
        });
    }
    let mut seen = BTreeSet::new();
    functions.retain(|function| seen.insert((&function.classes, function.name)));
    functions.sort_by_key(|function| function.header.start);
    functions
}

fn is_constructor(function: &Definition) -> bool {
    ["constructor", "__init__"].contains(&function.name)
        || function.classes.last() == Some(&function.name)
}

/// The functions that may be the entry: those that are not private, leftover tests or helpers. A
/// filter that would leave no function is skipped.
fn possible_entries<'a>(outline: &'a Outline, functions: &Functions<'a>) -> Functions<'a> {
    let is_leftover = |function: &Definition| {
        ["test", "print", "debug"].iter().any(|start| function.name.starts_with(start))
            && only_prints(outline, function)
    };
    let visible = matching(functions, |function| {
        function.access != Access::Private && !is_leftover(function)
    });
    let visible = visible.unwrap_or(functions.clone());
    let mut entries = without_helpers(outline, &visible);
    // A function that only prints may be a leftover test. What it calls may then be the entry.
    if let Some(others) = matching(&visible, |function| !only_prints(outline, function)) {
        entries.extend(without_helpers(outline, &others));
    }
    entries.sort_by_key(|entry| entry.header.start);
    entries.dedup_by_key(|entry| entry.header.start);
    entries
}

/// Drops each function that a constructor or another of `functions` uses. Two functions that use
/// each other are not helpers of each other.
fn without_helpers<'a>(outline: &'a Outline, functions: &Functions<'a>) -> Functions<'a> {
    let constructors = outline.definitions.iter().filter(|function| is_constructor(function));
    // Any mention counts at first, since a function may be passed by name, as in `map(f)`. But a
    // variable may share that name, so a second pass over what is left counts only calls.
    [MENTION, CALL].into_iter().fold(functions.clone(), |left, usage| {
        let usage = pattern(usage);
        let users = left.iter().copied().chain(constructors.clone());
        let uses: BTreeMap<_, _> =
            users.map(|user| (user.name, outline.names_used_by(user.name, &usage))).collect();
        let is_helper = |name| {
            uses.iter().any(|(user, used)| used.contains(name) && !uses[name].contains(user))
        };
        matching(&left, |function| !is_helper(function.name)).unwrap_or(left.clone())
    })
}

/// Whether it returns nothing, and prints or asserts.
fn only_prints(outline: &Outline, function: &Definition) -> bool {
    let code = &outline.source.code;
    let is_void = match outline.is_statically_typed() {
        true => code[function.header.clone()].split_whitespace().any(|word| word == "void"),
        false => !returns_a_value(outline.source, outline.syntax, function),
    };
    let prints = pattern(r"\b(print(f|ln)?|console|cout|assert\w*)\b");
    is_void && prints.is_match(&code[function.body.clone()])
}
