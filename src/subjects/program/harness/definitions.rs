//! Lists the functions that a user's source defines, at its top level and in its classes, so that
//! `choice.rs` can pick the one to test. Functions inside functions are left out.
//!
//! This is no full parser. It matches regular expressions against `Source::code`, in which comments
//! and strings are masked. Every range is in bytes of the source.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};

pub(super) struct Definition<'a> {
    /// The classes that enclose the function, outermost first.
    pub classes: Vec<&'a str>,
    pub name: &'a str,
    /// From its first modifier or keyword up to its body.
    pub header: Range<usize>,
    pub parameters: Range<usize>,
    pub body: Range<usize>,
    pub access: Access,
    /// Whether the body is a bare expression, as in `lambda a: a + 1` or `a => a + 1`.
    pub is_expression: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Access {
    Public,
    /// A Java method that is neither `public` nor `private`.
    Package,
    Private,
}

pub(super) fn definitions<'a>(source: &'a Source, syntax: Syntax) -> Vec<Definition<'a>> {
    let whole = 0..source.code.len();
    match syntax {
        Syntax::Python => by_indentation(source, whole, &[]),
        _ => by_braces(source, syntax, whole, &[]),
    }
}

/// Whether a Python or JavaScript function has a `return` with a value. Those of the functions
/// inside it do not count.
pub(super) fn returns_a_value(source: &Source, syntax: Syntax, function: &Definition) -> bool {
    let body = function.body.clone();
    let mut inner = Vec::new();
    if syntax == Syntax::Python {
        inner.extend(by_indentation(source, body.clone(), &[]).into_iter().map(|inner| inner.body));
    } else {
        let opening = pattern(r"(\bfunction\b[^)]*\)|=>|\bclass\b[^{]*)\s*\{");
        let openings = opening.find_iter(&source.code[body.clone()]);
        inner.extend(openings.map(|opening| source.until(body.start + opening.end(), b"")));
    }
    let statement = pattern(r"\breturn\b([^;\n}]*)");
    function.is_expression
        || statement.captures_iter(&source.code[body.clone()]).any(|found| {
            let start = body.start + found.get_match().start();
            !["", "None", "null", "undefined"].contains(&found[1].trim())
                && !inner.iter().any(|inner| inner.contains(&start))
        })
}

/// The Python functions in `block`, which lies inside `classes`.
fn by_indentation<'a>(
    source: &'a Source,
    block: Range<usize>,
    classes: &[&'a str],
) -> Vec<Definition<'a>> {
    // The groups are 1: the indentation, 2: `def` or `class`, 3: its name, and 4: a lambda's name.
    static HEADER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?m)^([ \t]*)(?:(def|class)\s+(\w+)[^(:]*|(\w+)\s*=\s*lambda\b)")
    });
    let code = &source.code[..block.end];
    let mut definitions = Vec::new();
    let mut next = block.start;
    while let Some(found) = HEADER.captures_at(code, next) {
        let (start, end) = (found.get_match().start(), found.get_match().end());
        let colon = source.until(end, b":").end.min(block.end);
        let body = colon..end_of_block(source, colon, found[1].len()).min(block.end);
        let Some(name) = found.get(3).or(found.get(4)).map(|name| name.as_str()) else { break };
        next = body.end;
        let keyword = found.get(2).map(|keyword| keyword.as_str());
        if keyword == Some("class") {
            definitions.extend(by_indentation(source, body, &[classes, &[name]].concat()));
            continue;
        }
        let has_brackets = code[end..].starts_with('(') && keyword.is_some();
        definitions.push(Definition {
            classes: classes.into(),
            name,
            header: start..colon,
            parameters: if has_brackets { source.until(end + 1, b"") } else { end..colon },
            body,
            access: if name.starts_with('_') { Access::Private } else { Access::Public },
            is_expression: keyword.is_none(),
        });
    }
    definitions
}

/// The end of the line at `start` and of all following lines that are indented by more than
/// `indentation`. Blank lines, and lines continued by brackets or a backslash, are included.
fn end_of_block(source: &Source, start: usize, indentation: usize) -> usize {
    let mut end = source.until(start, b"\n").end;
    while source.code[end..].starts_with('\n') {
        let line = source.until(end + 1, b"\n");
        let text = &source.code[line.clone()];
        let is_continued = source.code[..end].trim_end_matches('\r').ends_with('\\');
        let is_outside = !text.trim().is_empty()
            && text.len() - text.trim_start().len() <= indentation
            && !is_continued;
        if is_outside {
            break;
        }
        end = line.end;
    }
    end
}

/// The C++, Java or JavaScript functions in `block`, which lies inside `classes`.
fn by_braces<'a>(
    source: &'a Source,
    syntax: Syntax,
    block: Range<usize>,
    classes: &[&'a str],
) -> Vec<Definition<'a>> {
    // Line by line: a preprocessor directive; a class; an access label; a JavaScript function in a
    // variable (`only` is the `a` of `f = a => ..`); a name before `(`; any other bracket, to skip.
    static ITEM: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?xm)
              ^[\ \t]*\#(\\\r?\n|.)*
            | \b(?<kind>class|struct|interface|enum)\s+(?<class>[\w$]+)[^{;()]*\{
            | \b(?<label>public|private|protected)\s*:
            | (?<variable>[\w$]+)\s*=\s*(function\b[^(]*\( | \( | (?<only>[\w$]+)\s*=>)
            | (?<name>[\w$]+)\s*\(
            | [({]",
        )
    });
    // What lies between a function's parameters and its body. A call or a prototype lacks it.
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^\)(\s*=>\s*\{?|\s*((const|noexcept|override|throws|->)[^{;=]*)?\{)")
    });
    static ARROW: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*=>\s*\{?"));
    let code = &source.code[..block.end];
    let mut definitions = Vec::new();
    // Only C++ has labels such as `public:`. A `class` starts private, unlike a `struct`.
    let mut is_in_public = syntax != Syntax::C
        || !code[..block.start].rsplit([';', '}']).next().unwrap_or_default().contains("class");
    let mut next = block.start;
    while let Some(found) = ITEM.captures_at(code, next) {
        let (start, end) = (found.get_match().start(), found.get_match().end());
        next = end;
        if let Some(label) = found.name("label") {
            is_in_public = label.as_str() == "public";
        }
        if !found[0].ends_with(['(', '{', '>']) || found[0].trim_start().starts_with('#') {
            continue;
        }
        let only = found.name("only").map(|only| only.range());
        let inside = only.clone().unwrap_or_else(|| source.until(end, b""));
        next = inside.end.min(block.end);
        if let Some(class) = found.name("class") {
            let classes = [classes, &[class.as_str()]].concat();
            definitions.extend(by_braces(source, syntax, inside.start..next, &classes));
            continue;
        }
        let opening = if only.is_some() { &ARROW } else { &OPENING }.find(&code[next..]);
        let name = found.name("name").or(found.name("variable"));
        let Some((name, opening)) = name.zip(opening) else { continue };
        let is_expression = !opening.as_str().ends_with('{');
        let mut body = source.until(next + opening.end(), if is_expression { b";" } else { b"" });
        // With no semicolon to end the expression, its indentation must show where it ends.
        if is_expression {
            let line = code[..start].rsplit('\n').next().unwrap_or_default();
            let indentation = line.len() - line.trim_start().len();
            body.end = body.end.min(end_of_block(source, body.start, indentation));
        }
        let header = start_of_header(code, syntax, start)..next + opening.end();
        next = body.end.min(block.end);
        if ["if", "for", "while", "switch", "catch", "function"].contains(&name.as_str()) {
            continue;
        }
        let modifiers = &code[header.start..name.start()];
        // JavaScript's `Heap.prototype.pop = ..` and `#name(..)` count as private.
        let is_member = modifiers.ends_with(['.', '#']);
        let is_marked = |modifier| modifiers.split_whitespace().any(|word| word == modifier);
        let access = if !is_in_public || is_member || is_marked("private") {
            Access::Private
        } else if syntax == Syntax::Java && !is_marked("public") {
            Access::Package
        } else {
            Access::Public
        };
        definitions.push(Definition {
            classes: classes.into(),
            name: name.as_str(),
            header,
            parameters: inside,
            body,
            access,
            is_expression,
        });
    }
    definitions
}

/// Steps back from a function's name over its type and modifiers.
fn start_of_header(code: &str, syntax: Syntax, name: usize) -> usize {
    static BEFORE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?s)^(.*([;{}]|\b(public|private|protected)\s*:|#[^\n]*\n))?\s*")
    });
    // JavaScript's statements need no semicolon.
    let earliest = match syntax {
        Syntax::JavaScript => code[..name].rfind('\n').unwrap_or(0),
        _ => code[..name].rfind([';', '{', '}']).unwrap_or(0),
    };
    earliest + BEFORE.find(&code[earliest..name]).map_or(0, |before| before.end())
}
