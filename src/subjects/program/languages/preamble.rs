//! Speeds up C++ builds for `c_family.rs`, by precompiling a file's *preamble*: the system headers
//! that it includes before any code, such as `#include <bits/stdc++.h>`.
//!
//! They take most of the time of a small program's build. Precompiling them takes longer than one
//! build, so it is done only when the same preamble comes a second time, with the same flags.

use std::path::PathBuf;

use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::Build;
use crate::subjects::program::cache::{Cache, Key};
use crate::subjects::program::compiler::{Compiler, Entry, Step};
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::{Words, words};

const FILE: &str = "preamble.h";
/// Cached in place of an [`Entry`] for a preamble that has been seen, but not yet precompiled.
const SEEN: &[u8] = b"seen";
/// Cached for a preamble that failed to precompile, or whose precompiled form failed to work.
const UNUSABLE: &[u8] = b"unusable";

/// Writes the preamble of `text` to the scratch folder. Returns whether it has one.
pub(super) fn write(build: &Build, text: &str) -> Result<bool, Error> {
    let preamble = preamble_of(text);
    build.write(FILE, &preamble)?;
    Ok(!preamble.is_empty())
}

/// Copies the leading `#include <..>` lines. They stay in the source too, where include guards make
/// them do nothing. Visual Studio's `#define _CRT_..` and `#pragma warning` are as safe to repeat.
fn preamble_of(text: &str) -> String {
    let harmless = pattern(r"^#\s*(include\s*<[\w./+-]+>|define\s+_CRT_\w+|pragma\s+warning.*)$");
    let code = Source::new(text, Syntax::C).code;
    let lines = code.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut lines: Vec<_> = lines.take_while(|line| harmless.is_match(line)).collect();
    // A backslash carries a comment on into the next line, which the lexer does not know.
    if pattern(r"(?m)//.*\\\s*$").is_match(text) || !lines.iter().any(|line| line.ends_with('>')) {
        lines.clear();
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Runs `step`, which compiles the source with `flags`. Uses a precompiled preamble if it can.
pub(super) fn compile(
    build: &Build,
    compiler: &Compiler,
    flags: &Words,
    step: &Step,
) -> Result<(), Error> {
    if compiler.restore(build, step) {
        return Ok(());
    }
    let dependency_file = format!("{}.preamble.d", step.products);
    let mut precompiling = Step {
        arguments: [flags.clone(), words(["-x", "c++-header", FILE])].concat(),
        unkeyed_arguments: words(["-MD", "-MF", &dependency_file]),
        sources: vec![FILE.into()],
        dependency_file: Some(&dependency_file),
        ..Step::default()
    };
    let Some((cache, key)) = compiler.key(build, &precompiling) else {
        return compiler.run_and_keep(build, step);
    };
    // Clang looks for the headers in the scratch folder where it first found them, which is gone by
    // the next run. So it is told to keep copies. We check for changes ourselves.
    let for_clang = |flag| match compiler.version.contains("clang") {
        true => words(["-Xclang", flag]),
        false => Words::new(),
    };
    precompiling.unkeyed_arguments.extend(for_clang("-fmodules-embed-all-files"));
    // `cached` is `SEEN` or an encoded `Entry`. Returns false if no precompiled header can be had.
    let mut compile_precompiled = |cached: &[u8]| {
        let header = match Header::find(build, cache, key, cached) {
            Some(header) => Some(header),
            None => Header::make(build, compiler, &mut precompiling, cache, key)?,
        };
        let Some(Header { path, inputs }) = header else { return Ok(false) };
        // Given `-include NAME`, both GCC and Clang take `NAME.gch`.
        let include = vec!["-include".into(), path.with_extension("").into()];
        let unkeyed_arguments =
            [include, for_clang("-fno-validate-pch"), step.unkeyed_arguments.clone()].concat();
        let step = Step { unkeyed_arguments, precompiled_headers: &inputs, ..step.clone() };
        compiler.run_and_keep(build, &step).map(|()| true)
    };
    let state = match cache.get(key).as_deref() {
        None => SEEN,
        Some(UNUSABLE) => UNUSABLE,
        Some(cached) => match compile_precompiled(cached) {
            Ok(true) => return Ok(()),
            Ok(false) => SEEN,
            Err(Error::Compile { .. }) => UNUSABLE,
            Err(error) => return Err(error),
        },
    };
    // Compile the ordinary way. Only these errors are shown, as precompiling may cause others.
    compiler.run_and_keep(build, step)?;
    cache.put(key, state);
    Ok(())
}

/// A precompiled preamble in the cache.
struct Header {
    path: PathBuf,
    /// The files that it was made from.
    inputs: Vec<String>,
}

impl Header {
    /// The header that the encoded `entry` describes, unless it is gone or its inputs have changed.
    fn find(build: &Build, cache: &Cache, key: Key, entry: &[u8]) -> Option<Self> {
        let Entry { inputs, digest, .. } = Entry::read(entry, build)?;
        Some(Self { path: cache.file(Key::of((key, digest)), "gch")?, inputs })
    }

    /// Precompiles the preamble into the cache. Returns `None` if it cannot be stored there.
    fn make(
        build: &Build,
        compiler: &Compiler,
        step: &mut Step,
        cache: &Cache,
        key: Key,
    ) -> Result<Option<Self>, Error> {
        let Some(draft) = cache.draft() else { return Ok(None) };
        step.unkeyed_arguments.extend(["-o".into(), draft.as_os_str().into()]);
        let Some(entry) = compiler.run_for_entry(build, step)? else { return Ok(None) };
        cache.put_file(Key::of((key, entry.digest)), "gch", draft);
        let entry = entry.to_bytes();
        cache.put(key, &entry);
        Ok(Self::find(build, cache, key, &entry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_preamble_ends_before_anything_that_could_change_a_header() {
        let (map, set) = ("#include <map>\n", "#include <set>\n");
        for (text, expected) in [
            (format!("// A\r\n#include <map> // B\r\n\r\n/*\n{set}*/ {set}int a;"), [map, set]),
            (format!("{map}#define int long long\n{set}"), [map, ""]),
            (format!("{map}#include \"mine.h\"\n{set}"), [map, ""]),
            (format!("#define _CRT_A\n{set}"), ["#define _CRT_A\n", set]),
            (format!("#define NDEBUG\n{set}"), ["", ""]),
            (format!("#pragma GCC optimize(\"O3\")\n{set}"), ["", ""]),
            (format!("// off: \\\n{set}"), ["", ""]),
            ("#define _CRT_A\nint a;".into(), ["", ""]),
        ] {
            assert_eq!(preamble_of(&text), expected.concat(), "{text}");
        }
    }
}
