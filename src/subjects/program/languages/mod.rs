//! The table of languages, and the steps that all of them share: finding a program's language,
//! reading its source (a file, or a folder of them), and finding the function to test, if any.
//!
//! `runner.rs` calls [`Language::compile`]. Each language's own file then builds the program, and
//! returns a [`Recipe`], the commands that run it.

mod c_family;
mod go;
mod java;
mod javascript;
mod jvm;
mod kotlin;
mod modules;
mod preamble;
mod python;
mod rust;

use std::fs;
use std::path::{Path, PathBuf};

use super::adapt::lexer::{Source, Syntax};
use super::build::{Build, Call};
use super::error::Error;
use super::harness::entry::Entry;
use super::harness::main_program::lone_function;
use super::limits::Limits;
use super::recipe::Recipe;
use crate::wording::printable_path;

/// The default stack for a LeetCode function. Solutions accepted there recurse 100,000 calls deep.
const LEETCODE_STACK_BYTES: u64 = 64 << 20;

#[derive(Debug)]
pub(crate) struct Language {
    pub name: &'static str,
    /// The source's copy in the scratch folder gets the first of these.
    extensions: &'static [&'static str],
    /// What the user should install if the compiler is missing.
    package: &'static str,
    build: fn(&mut Build) -> Result<Recipe, Error>,
}

pub(crate) const LANGUAGES: &[Language] = &[
    language(
        "java",
        &["java"],
        java::build,
        "a JDK, such as Debian's default-jdk or Eclipse Temurin",
    ),
    language("c", &["c"], c_family::build_c, "a C compiler, such as gcc, clang or MinGW-w64"),
    language(
        "c++",
        &["cpp", "cc", "cxx", "c++", "C"],
        c_family::build_cpp,
        "a C++ compiler, such as g++, clang or MinGW-w64",
    ),
    language("python", &["py", "py3", "py2"], python::build, "Python 3"),
    language("pypy", &["py", "py3", "py2"], python::build_pypy, "PyPy 3"),
    language("rust", &["rs"], rust::build, "Rust, with rustup"),
    language("javascript", &["js", "cjs", "mjs"], javascript::build, "Node.js"),
    language("kotlin", &["kt"], kotlin::build, "the Kotlin compiler and a JDK"),
    language("go", &["go"], go::build, "Go"),
];

const fn language(
    name: &'static str,
    extensions: &'static [&'static str],
    build: fn(&mut Build) -> Result<Recipe, Error>,
    package: &'static str,
) -> Language {
    Language { name, extensions, package, build }
}

impl Language {
    /// The language of a source file, or of most files in a folder.
    pub fn of(program: &Path) -> Result<&'static Self, Error> {
        let of_file = |file: &PathBuf| {
            // `.C` is C++, and `.c` is C. In any other extension, case does not matter.
            let is_exact = |language: &&Self| {
                language.extensions.iter().any(|known| file.extension() == Some(known.as_ref()))
            };
            LANGUAGES.iter().find(is_exact).or(LANGUAGES.iter().find(|other| other.fits(file)))
        };
        let found: Vec<_> = files_of(program).iter().filter_map(of_file).collect();
        let count = |name| found.iter().filter(|language| language.name == name).count();
        found.iter().copied().max_by_key(|language| count(language.name)).ok_or_else(|| {
            let mut known: Vec<_> =
                LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0])).collect();
            known.dedup();
            Error::UnknownLanguage { file: printable_path(program), known: known.join(", ") }
        })
    }

    /// Reads a source file, or a folder of them. As in the Kattis judge's problem packages, a
    /// folder's main file is the one named `main`, or else the first.
    pub(super) fn open(&self, program: &Path, limits: Limits) -> Result<Build, Error> {
        let mut sources = files_of(program);
        sources.retain(|file| self.fits(file));
        if !program.is_dir() || sources.is_empty() {
            return Build::of_source(program, limits);
        }
        let is_main = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default();
            stem.eq_ignore_ascii_case("main") || stem == "__main__"
        };
        let main = sources.remove(sources.iter().position(is_main).unwrap_or(0));
        let mut build = Build::of_source(&main, limits)?;
        build.other_sources = sources.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        Ok(build)
    }

    pub(super) fn compile(&self, build: &mut Build) -> Result<Recipe, Error> {
        build.copy = format!("program.{}", self.extensions[0]);
        build.package = self.package;
        if !build.compiler_flags.is_empty() && matches!(self.name, "python" | "pypy" | "javascript")
        {
            build.notes.push("it is not compiled, so --compiler-flags does not apply to it".into());
        }
        if let Call::Function { name } = &build.conventions.call {
            let entry = self.entry(build, name.as_deref())?;
            if entry.is_for_leetcode() {
                build.limits.stack_bytes.get_or_insert(LEETCODE_STACK_BYTES);
            }
            build.entry = Some(entry);
        } else if let Some(syntax) = self.syntax_of_functions()
            && !build.is_tool
            && build.other_sources.is_empty()
            && let Some(Entry { name, .. }) =
                lone_function(&Source::new(&build.text, syntax), syntax)
        {
            return Err(build.refusal(format!(
                "it is the function `{name}` and reads no input, but this problem's input is text \
                 for a main program; to test a function, give `grid` a --sample of its arguments"
            )));
        }
        (self.build)(build)
    }

    /// The function to call, or an error if there is none. `name` is the value of `--function`.
    fn entry(&self, build: &Build, name: Option<&str>) -> Result<Entry, Error> {
        let refusal =
            |cause| build.refusal(format!("the input is a function's arguments, but {cause}"));
        let Some(syntax) = self.syntax_of_functions() else {
            return Err(refusal(
                "only functions in Python, Java, C++ and JavaScript can be called",
            ));
        };
        let entry = Entry::find(&Source::new(&build.text, syntax), syntax, name);
        entry.map_err(|cause| build.refusal(cause))?.ok_or_else(|| {
            refusal(
                "this file has no function `solution`, or method of a class `Solution`, that takes \
                 arguments; name the function with --function NAME",
            )
        })
    }

    /// The syntax in which to look for a function to test. It is `None` if the language has no
    /// [harness](super::harness), and so can only run main programs.
    pub(super) fn syntax_of_functions(&self) -> Option<Syntax> {
        match self.name {
            "python" | "pypy" => Some(Syntax::Python),
            "java" => Some(Syntax::Java),
            "c++" => Some(Syntax::C),
            "javascript" => Some(Syntax::JavaScript),
            _ => None,
        }
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.name, "c" | "c++")
    }

    /// Whether the file, or any file in the folder, has one of this language's extensions.
    pub fn fits(&self, program: &Path) -> bool {
        let is_known = |extension: &std::ffi::OsStr| {
            self.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        files_of(program).iter().any(|file| file.extension().is_some_and(is_known))
    }
}

/// The file itself, or the files in and below a folder, in order. Hidden ones are left out.
fn files_of(program: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(program) else { return vec![program.into()] };
    let mut paths: Vec<_> = entries
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        // A link to a folder may lead in a circle.
        .filter(|path| !(path.is_symlink() && path.is_dir()))
        .collect();
    paths.sort_by_key(|path| (path.is_dir(), path.clone()));
    paths.iter().flat_map(|path| files_of(path)).collect()
}
