//! Turns a C++ function into a program for `languages/c_family.rs`, by adding code that calls it.
//!
//! The call declares an `Argument` for each parameter. That class, in `function.h`, converts itself
//! to whatever type the parameter has, so we never need to parse C++ types.

use super::entry::Entry;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;

/// The header that the compiler must include before the source.
pub(in crate::subjects::program) const HEAD: &str = "function/head.h";
/// The source file that has the program's `main`.
pub(in crate::subjects::program) const MAIN: &str = "function/function.cpp";
/// The lines that LeetCode puts before a solution. At Programmers, a solution writes its own.
pub(in crate::subjects::program) const LEETCODE_PREAMBLE: &str =
    "#include <bits/stdc++.h>\nusing namespace std;\n";

/// Writes the harness to the scratch folder. Returns the source with the call added to its end.
pub(in crate::subjects::program) fn write(build: &Build, entry: &Entry) -> Result<String, Error> {
    build.write("function/function.h", include_str!("../support/function/function.h"))?;
    build.write(MAIN, include_str!("../support/function/function.cpp"))?;
    let preamble = if entry.is_for_leetcode() { LEETCODE_PREAMBLE } else { "" };
    build.write(HEAD, &format!("{preamble}#include \"function.h\"\n"))?;

    // There is always a first argument, since it is the answer of a function that returns `void`.
    let names = (0..*entry.arity.start().max(&1)).map(|index| format!("gridfuzz_{index}"));
    let names: Vec<_> = names.collect();
    let declare = |(index, name)| format!("Argument {name}({index});");
    let declarations: String = names.iter().enumerate().map(declare).collect();
    let owner = match &entry.classes[..] {
        [] => "::".into(),
        classes => format!("(new ::{}())->", classes.join("::")),
    };
    let call = format!("{owner}{}({})", entry.name, names.join(", "));
    Ok(format!(
        "{}\n\n#line 1 \"gridfuzz\"\nvoid gridfuzz::gridfuzz_call() {{ {declarations} \
         gridfuzz_answer([&] {{ return {call}; }}, gridfuzz_0); }}\n",
        build.text
    ))
}
