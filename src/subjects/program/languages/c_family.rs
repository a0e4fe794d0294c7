//! C and C++, built twice: as a judge would, and under the sanitizers.

use std::env::{self, consts::EXE_SUFFIX};
use std::{fs, thread};

use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::limits::DEFAULT_STACK_BYTES;
use crate::subjects::program::process::system::stack_link_flag;
use crate::subjects::program::recipe::{Recipe, Words, words};

/// These allow old C that a judge's older compiler only warns about, and that a new one refuses.
const OLD_C: [&str; 6] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
/// These turn on the bounds checks of libstdc++ and of libc++.
const LIBRARY_CHECKS: [&str; 2] =
    ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"];

pub(super) fn build_c(build: &mut Build) -> Result<Recipe, Error> {
    compile(build, compiler("CC", ["cc", "gcc", "clang"]), &["-std=gnu11"], &OLD_C)
}

/// `2b` is C++23, under the name that older compilers know too. C++14 is the last resort. It
/// accepts a global called `size`, which clashes with later standards.
pub(super) fn build_cpp(build: &mut Build) -> Result<Recipe, Error> {
    let standards = ["-std=gnu++17", "-std=gnu++20", "-std=gnu++2b", "-std=gnu++14"];
    compile(build, compiler("CXX", ["c++", "g++", "clang++"]), &standards, &[])
}

/// The compiler that the environment variable names, or else the first of `names` that is installed.
fn compiler(variable: &str, names: [&str; 3]) -> Words {
    match env::var(variable).ok().filter(|chosen| !chosen.trim().is_empty()) {
        Some(path) if which::which(&path).is_ok() => words([path]),
        Some(chosen) => words(chosen.split_whitespace()),
        None => {
            words([names.into_iter().find(|name| which::which(name).is_ok()).unwrap_or(names[0])])
        }
    }
}

fn compile(
    build: &mut Build,
    mut command: Words,
    standards: &[&str],
    flags: &[&str],
) -> Result<Recipe, Error> {
    let helper = build.copy.replace("program", "runtime");
    build.write(&helper, include_str!("../support/runtime.c"))?;
    build.write("fallback/bits/stdc++.h", include_str!("../support/stdc++.h"))?;
    command.extend(words(["-w", "-DONLINE_JUDGE", "-idirafter", "fallback"]));
    // With `-I`, a file there that is named like a standard header, such as `random`, would hide it.
    for folder in &build.include_folders {
        command.extend(["-iquote".into(), folder.into()]);
    }
    offer_testlib(build)?;
    let preprocessor = command.clone();
    command.extend(words(build.conventions.macros.iter().map(|name| format!("-D{name}"))));
    command.extend(words(flags));
    let notes = allow_other_dialects(build, &mut command)?;
    let stack_flag = stack_link_flag(build.limits.stack_bytes.unwrap_or(DEFAULT_STACK_BYTES));
    let is_stack_linked = stack_flag.is_some();
    command.extend(words(stack_flag));
    if cfg!(windows) {
        // MinGW's libraries may not be on the path.
        command.push("-static".into());
    }
    command.extend(words(&build.other_sources));
    command.extend(words([&build.copy, &helper, "-lm", "-pthread"]));

    let build = &*build;
    let mut recipe = build_redirected(build, Syntax::C, &build.text, || {
        let attempt = |standard: &str| {
            let command = [&command[..], &words([standard])].concat();
            if build.is_tool { build_tool(build, &command) } else { build_both(build, &command) }
        };
        attempt(standards[0]).or_else(|error| {
            if lacks_testlib(build, &preprocessor)? {
                return Err(Error::MissingTestlib { file: build.name.clone() });
            }
            // If no standard works, the first one's errors are the ones to show.
            standards[1..].iter().find_map(|other| attempt(other).ok()).ok_or(error)
        })
    })?;
    recipe.reports_itself = true;
    recipe.sets_own_stack = is_stack_linked;
    // Our replacements for Visual Studio's `fopen_s` and `freopen_s` redirect files as the program
    // runs, so it may open one even if no call was rewritten.
    recipe.may_open_files |= !notes.is_empty();
    recipe.notes.extend(notes);
    Ok(recipe)
}

/// Adds the flags that allow `void main` and Visual Studio's extensions, if the source has them.
/// Returns a note for each.
fn allow_other_dialects(build: &Build, command: &mut Words) -> Result<Vec<String>, Error> {
    let code = Source::new(&build.text, Syntax::C).code;
    let mut notes = Vec::new();
    if let Some(main) = pattern(r"\bvoid\s+main\s*\(\s*(int\b)?").captures(&code) {
        command.extend(words(["-Dmain=gridfuzz_main", "-DGRIDFUZZ_VOID_MAIN"]));
        command.extend(main.get(1).map(|_| "-DGRIDFUZZ_MAIN_ARGUMENTS".into()));
        notes.push(
            "`void main` has no exit status, so a judge may see a failing one; use `int main`"
                .into(),
        );
    }
    let in_code = pattern(r"\b(__int64|(scanf|fscanf|freopen|fopen|printf)_s)\b");
    let headers = pattern(r#"(?m)^\s*#\s*include\s*["<](stdafx\.h|pch\.h)"#);
    let mut extensions = Vec::from_iter(in_code.find_iter(&code).map(|found| found.as_str()));
    extensions.extend(headers.captures_iter(&build.text).map(|found| found.extract::<1>().1[0]));
    extensions.sort_unstable();
    extensions.dedup();
    if !extensions.is_empty() {
        build.write("visual_studio.h", include_str!("../support/visual_studio.h"))?;
        ["fallback/stdafx.h", "fallback/pch.h"]
            .iter()
            .try_for_each(|header| build.write(header, "\n"))?;
        command.extend(words(["-include", "visual_studio.h"]));
        notes.push(format!(
            "stood in for Visual Studio's {}, which a GCC judge would reject",
            extensions.join(", ")
        ));
    }
    Ok(notes)
}

/// Lets `#include <testlib.h>` find the header where `#include "testlib.h"` would.
fn offer_testlib(build: &Build) -> Result<(), Error> {
    let mut paths = build.include_folders.iter().map(|folder| folder.join("testlib.h"));
    if let Some(header) = paths.find_map(|path| fs::read(path).ok()) {
        fs::write(build.path("fallback/testlib.h"), header)?;
    }
    Ok(())
}

/// Whether the source includes testlib.h, and the compiler cannot find it.
fn lacks_testlib(build: &Build, compiler: &Words) -> Result<bool, Error> {
    if !pattern(r#"(?m)^\s*#\s*include\s*["<]testlib\.h"#).is_match(&build.text) {
        return Ok(false);
    }
    let probe = build.copy.replace("program", "probe");
    build.write(&probe, "#if !__has_include(\"testlib.h\")\n#error\n#endif\n")?;
    let result = build.run(&[&compiler[..], &words(["-E", &probe])].concat());
    Ok(matches!(result, Err(Error::Compile { .. })))
}

/// Compiles and links. Returns the command that runs the result.
fn executable(build: &Build, command: &Words, name: &str, flags: &[&str]) -> Result<Words, Error> {
    let file = format!("{name}{EXE_SUFFIX}");
    build.run(&[&command[..], &words(flags), &words(["-o", &file])].concat())?;
    Ok(words([build.path(&file)]))
}

/// A tool is not optimised, since testlib.h then compiles several times faster.
fn build_tool(build: &Build, command: &Words) -> Result<Recipe, Error> {
    Ok(Recipe { command: executable(build, command, "program", &["-O0"])?, ..Recipe::default() })
}

/// Makes the judge's build and the sanitized one, side by side.
fn build_both(build: &Build, command: &Words) -> Result<Recipe, Error> {
    let compile = |name: &str, flags: &[&str]| executable(build, command, name, flags);
    let sanitize = |sanitizers| {
        let flags = [sanitizers, "-fno-sanitize-recover=all", "-g1", "-DGRIDFUZZ_SANITIZED"];
        compile("sanitized", &[&flags[..], &LIBRARY_CHECKS].concat()).ok()
    };
    let (plain, sanitized) = thread::scope(|scope| {
        let sanitized = scope.spawn(|| {
            ["-fsanitize=address,undefined", "-fsanitize=undefined"].into_iter().find_map(sanitize)
        });
        (compile("program", &["-O2"]), sanitized.join().ok().flatten())
    });
    let note =
        format!("`{}` has no sanitizers, so undefined behaviour goes unseen", command[0].display());
    let notes = Vec::from_iter(sanitized.is_none().then_some(note));
    Ok(Recipe { command: plain?, sanitized, notes, ..Recipe::default() })
}
