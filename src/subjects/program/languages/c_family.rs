//! Builds C and C++ programs. A solver is built twice: with `-O2` as at an online judge, and with
//! sanitizers, which detect undefined behaviour. A tool, such as a validator, needs only one build.
//!
//! Two files of ours are linked in. `runtime.c` reports stack overflows and failed allocations, and
//! `fork_server.c` lets the program stay loaded on Linux and fork for each input.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::PathBuf;
use std::{fs, thread};

use super::preamble;
use crate::format::decode::decode;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::Build;
use crate::subjects::program::compiler::{Compiler, Step};
use crate::subjects::program::error::Error;
use crate::subjects::program::harness::cpp as harness;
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
/// Sets of flags, of which the first that links is used. The last needs no sanitizer library, and
/// so works with MinGW, which has none.
const SANITIZERS: [&[&str]; 3] = [
    &["-fsanitize=address,undefined"],
    &["-fsanitize=undefined"],
    &["-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"],
];
const FORK_SERVER: &str = include_str!("../support/fork_server.c");
const C_COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];

pub(super) fn build_c(build: &mut Build) -> Result<Recipe, Error> {
    compile(build, compiler("CC", C_COMPILERS), &["-std=gnu11"], &OLD_C)
}

/// Tries each standard until one compiles. `2b` is C++23, under the name that older compilers know
/// too. C++14 comes last: it accepts a global called `size`, which clashes with later standards.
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

/// Compiles `fork_server.c` on its own, for another language to link. Returns the object's name.
pub(super) fn fork_server(build: &Build) -> Result<&'static str, Error> {
    let (source, object) = ("fork_server.c", "fork_server.o");
    build.write(source, FORK_SERVER)?;
    let arguments = words(["-O2", "-fPIC", "-c", source]);
    let step =
        Step { arguments, sources: vec![source.into()], products: object, ..Step::default() };
    Compiler::new(build, compiler("CC", C_COMPILERS), &[], "--version").run(build, &step)?;
    Ok(object)
}

/// Builds with the compiler `command`, under the first of the `standards` flags that works.
fn compile(
    build: &mut Build,
    command: Words,
    mut standards: &[&str],
    language_flags: &[&str],
) -> Result<Recipe, Error> {
    let build = &*build;
    let runtime = [include_str!("../support/runtime.c"), FORK_SERVER].concat();
    build.write(&source_name(build, "runtime"), &runtime)?;
    build.write(&source_name(build, "empty"), "int main(void) { return 0; }\n")?;
    // The compiler searches `fallback/` last (`-idirafter`), so it only supplies missing headers.
    build.write("fallback/bits/stdc++.h", include_str!("../support/stdc++.h"))?;
    offer_testlib(build)?;
    let mut flags = words(["-w", "-DONLINE_JUDGE", "-idirafter", "fallback", "-pthread"]);
    flags.extend(words(build.conventions.macros.iter().map(|name| format!("-D{name}"))));
    flags.extend(words(language_flags));
    let notes = allow_other_dialects(build, &mut flags)?;
    let stack_flag = stack_link_flag(build.limits.stack_bytes.unwrap_or(DEFAULT_STACK_BYTES));
    let is_stack_linked = stack_flag.is_some();
    let mut link_flags = words(stack_flag);
    if cfg!(windows) {
        // MinGW's libraries may not be on the path.
        link_flags.push("-static".into());
    }
    link_flags.push("-lm".into());
    // The user's `-std=` overrides ours, so there is no point in trying several.
    if build.compiler_flags.iter().any(|flag| flag.to_string_lossy().starts_with("-std=")) {
        standards = &standards[..1];
    }
    let compiler = &Compiler::new(build, command, &build.compiler_flags, "--version");
    let text_with_includes = match &build.entry {
        Some(entry) if entry.is_for_leetcode() => harness::LEETCODE_PREAMBLE,
        _ => &build.text,
    };
    // Only C++ headers are slow enough to be worth precompiling. A precompiled header must come
    // first, so it cannot be used if `flags` already force an `-include`.
    let precompiles = build.copy.ends_with(".cpp")
        && !flags.contains(&"-include".into())
        && preamble::write(build, text_with_includes)?;
    let text = match &build.entry {
        Some(entry) => harness::write(build, entry)?,
        None => build.text.clone(),
    };

    let mut recipe = build_redirected(build, Syntax::C, &text, || {
        let attempt = |standard: &str| {
            let flags = [&flags[..], &words([standard])].concat();
            let builder = Builder { build, compiler, flags, link_flags: &link_flags, precompiles };
            if build.is_tool { builder.tool() } else { builder.plain_and_sanitized() }
        };
        attempt(standards[0]).or_else(|error| {
            if lacks_testlib(build, compiler)? {
                return Err(Error::MissingTestlib { file: build.name.clone() });
            }
            // If no standard works, the first one's errors are the ones to show.
            standards[1..].iter().find_map(|other| attempt(other).ok()).ok_or(error)
        })
    })?;
    recipe.forks = cfg!(target_os = "linux");
    recipe.writes_runtime_report = true;
    recipe.sets_own_stack = is_stack_linked;
    // Our replacements for Visual Studio's `fopen_s` and `freopen_s` redirect files as the program
    // runs. So a program in another dialect may open a file even if no call was rewritten.
    recipe.may_open_files |= !notes.is_empty();
    recipe.notes.extend(notes);
    Ok(recipe)
}

/// Adds the flags that allow `void main` and Visual Studio's extensions, if the source has them.
/// Returns a note for each.
fn allow_other_dialects(build: &Build, flags: &mut Words) -> Result<Vec<String>, Error> {
    let code = Source::new(&build.text, Syntax::C).code;
    let mut notes = Vec::new();
    if let Some(main) = pattern(r"\bvoid\s+main\s*\(\s*(int\b)?").captures(&code)
        && build.entry.is_none()
    {
        flags.extend(words(["-Dmain=gridfuzz_main", "-DGRIDFUZZ_VOID_MAIN"]));
        flags.extend(main.get(1).map(|_| "-DGRIDFUZZ_MAIN_ARGUMENTS".into()));
        notes.push(
            "`void main` has no exit status, so a judge may see a failing one and report a \
             runtime error; use `int main`"
                .into(),
        );
    }
    let in_code = pattern(r"\b(__int64|(scanf|fscanf|freopen|fopen|printf)_s)\b");
    let headers = pattern(r#"(?m)^\s*#\s*include\s*["<](stdafx\.h|pch\.h)"#);
    let mut extensions = in_code.find_iter(&code).map(|found| found.as_str()).collect::<Vec<_>>();
    extensions.extend(headers.captures_iter(&build.text).map(|found| found.extract::<1>().1[0]));
    extensions.sort_unstable();
    extensions.dedup();
    if !extensions.is_empty() {
        build.write("visual_studio.h", include_str!("../support/visual_studio.h"))?;
        ["fallback/stdafx.h", "fallback/pch.h"]
            .iter()
            .try_for_each(|header| build.write(header, "\n"))?;
        flags.extend(words(["-include", "visual_studio.h"]));
        notes.push(format!(
            "it uses Visual Studio's {}, which a GCC judge would reject; use only standard C or \
             C++ when you submit",
            extensions.join(", ")
        ));
    }
    Ok(notes)
}

/// Lets `#include <testlib.h>` find the header where `#include "testlib.h"` would. Testlib is the
/// library in which many validators, checkers and generators are written.
fn offer_testlib(build: &Build) -> Result<(), Error> {
    let mut paths = build.include_folders.iter().map(|folder| folder.join("testlib.h"));
    if let Some(header) = paths.find_map(|path| fs::read(path).ok()) {
        fs::write(build.path("fallback/testlib.h"), header)?;
    }
    Ok(())
}

/// Whether the source includes testlib.h, and the compiler cannot find it.
fn lacks_testlib(build: &Build, compiler: &Compiler) -> Result<bool, Error> {
    if !pattern(r#"(?m)^\s*#\s*include\s*["<]testlib\.h"#).is_match(&build.text) {
        return Ok(false);
    }
    let probe = source_name(build, "probe");
    build.write(&probe, "#if !__has_include(\"testlib.h\")\n#error\n#endif\n")?;
    let preprocess = words(["-idirafter", "fallback", "-E", &probe]);
    let result = build.run(&[&compiler.command[..], &build.compiler_flags, &preprocess].concat());
    Ok(matches!(result, Err(Error::Compile { .. })))
}

/// A name for a file of ours, such as `runtime.cpp`. Its extension is that of the program.
fn source_name(build: &Build, stem: &str) -> String {
    build.copy.replace("program", stem)
}

/// Builds a program under one standard of its language.
struct Builder<'a> {
    build: &'a Build,
    compiler: &'a Compiler,
    flags: Words,
    link_flags: &'a Words,
    /// Whether the main source may use precompiled headers: see `preamble.rs`.
    precompiles: bool,
}

impl Builder<'_> {
    /// A tool is not optimised, since testlib.h then compiles several times faster.
    fn tool(&self) -> Result<Recipe, Error> {
        self.plain("-O0")
    }

    fn plain(&self, optimisation: &str) -> Result<Recipe, Error> {
        let objects = self.objects("program", &[optimisation])?;
        let command = self.link("program", &objects, &[optimisation])?;
        // A statically linked program forks faster, but one of its names may clash with a
        // library's. So only the fork server uses that build, and the ordinary one confirms
        // failures.
        let mut warm_host = None;
        if cfg!(target_os = "linux") {
            warm_host = self.link("static-program", &objects, &[optimisation, "-static"]).ok();
        }
        Ok(Recipe { command, warm_host, ..Recipe::default() })
    }

    /// Makes the judge's build and the sanitized one, in parallel.
    fn plain_and_sanitized(&self) -> Result<Recipe, Error> {
        let sanitize = |sanitizers: &[&str]| {
            let flags = ["-fno-sanitize-recover=all", "-g1", "-DGRIDFUZZ_SANITIZED"];
            // Link an empty program first, to notice a missing library before the slow compilation.
            self.link("empty", &[source_name(self.build, "empty").into()], sanitizers).ok()?;
            let flags = [sanitizers, &flags, &LIBRARY_CHECKS].concat();
            self.link("sanitized", &self.objects("sanitized", &flags).ok()?, &flags).ok()
        };
        let (plain, sanitized) = thread::scope(|scope| {
            let sanitized = scope.spawn(move || SANITIZERS.into_iter().find_map(sanitize));
            (self.plain("-O2"), sanitized.join().ok().flatten())
        });
        let mut notes = Vec::new();
        if sanitized.is_none() {
            let name = self.compiler.command[0].display();
            notes.push(format!(
                "`{name}` cannot build it with sanitizers, so undefined behaviour, such as an \
                 index out of bounds, may be missed"
            ));
        }
        Ok(Recipe { sanitized, notes, ..plain? })
    }

    /// Compiles the program's sources and our runtime to `NAME-0.o`, `NAME-1.o` and so on.
    fn objects(&self, name: &str, flags: &[&str]) -> Result<Vec<PathBuf>, Error> {
        let build = self.build;
        let flags = [self.flags.clone(), words(flags)].concat();
        let mut objects = Vec::new();
        let mut compile = |source: PathBuf, flags: &Words, precompiles| {
            let object = format!("{name}-{}.o", objects.len());
            objects.push(object.clone().into());
            self.object(&object, source, flags, precompiles)
        };
        for source in &build.other_sources {
            compile(source.clone(), &flags, false)?;
        }
        compile(build.copy.clone().into(), &flags, self.precompiles)?;
        if build.entry.is_some() {
            compile(harness::MAIN.into(), &flags, false)?;
        }
        // Under a strict standard, the C library would hide what our runtime calls.
        compile(
            source_name(build, "runtime").into(),
            &[flags, words(["-D_GNU_SOURCE"])].concat(),
            false,
        )?;
        Ok(objects)
    }

    /// Links the executable `name`, and returns the command that runs it.
    fn link(&self, name: &str, inputs: &[PathBuf], flags: &[&str]) -> Result<Words, Error> {
        let file = format!("{name}{EXE_SUFFIX}");
        let output = words(["-pthread", "-o", &file]);
        let step = Step {
            arguments: [words(flags), words(inputs), self.link_flags.clone(), output].concat(),
            sources: inputs.into(),
            products: &file,
            ..Step::default()
        };
        self.compiler.run(self.build, &step)?;
        Ok(words([self.build.path(&file)]))
    }

    /// Compiles one source file to the file `object`, or takes that from the cache.
    fn object(
        &self,
        object: &str,
        source: PathBuf,
        flags: &Words,
        precompiles: bool,
    ) -> Result<(), Error> {
        let Self { build, compiler, .. } = *self;
        let dependency_file = format!("{object}.d");
        let mut arguments = [flags.clone(), words([&source]), words(["-c", "-o", object])].concat();
        if build.entry.is_some() && source.as_os_str() == &*build.copy {
            arguments.extend(words(["-include", harness::HEAD]));
        }
        let mut unkeyed_arguments = words(["-MD", "-MF", &dependency_file]);
        // Keep the scratch folder's path out of the debug information. A cached object outlives
        // that folder, and a sanitizer's report would still name it.
        let scratch = if cfg!(unix) { build.path("").canonicalize()? } else { build.path("") };
        let mut without_scratch = OsString::from("-fdebug-prefix-map=");
        without_scratch.extend([scratch.as_os_str(), "=.".as_ref()]);
        unkeyed_arguments.push(without_scratch);

        // With `-I` instead of `-iquote`, a user's file named `random` would hide `<random>`. The
        // folders are part of the cache key only if the source may include a header from them.
        let folders = build.include_folders.iter().flat_map(|at| ["-iquote".into(), at.into()]);
        let text = decode(&fs::read(build.path(&source))?).0.into_owned();
        if text.split("include").skip(1).any(|rest| !rest.trim_start().starts_with('<')) {
            arguments.extend(folders);
        } else {
            unkeyed_arguments.extend(folders);
        }
        let step = Step {
            arguments,
            unkeyed_arguments,
            sources: vec![source],
            dependency_file: Some(&dependency_file),
            precompiled_headers: &[],
            products: object,
        };
        if precompiles {
            preamble::compile(build, compiler, flags, &step)
        } else {
            compiler.run(build, &step)
        }
    }
}
