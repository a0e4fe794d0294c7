//! What `java.rs` and `kotlin.rs` share: running `javac`, finding the main class, and starting it.
//!
//! A program always starts through our *host* class, `support/GridfuzzHost.java`. That calls `main`
//! either `once`, or `warm`: for one input after another, each time with a new class loader.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::subjects::program::adapt::java::restore_names;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::{Build, JVM_VARIABLES};
use crate::subjects::program::compiler::{Compiler, Step};
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::{Recipe, Words, words};
use crate::subjects::program::run_folder::STDIN_FILE;

const HOST: &str = "GridfuzzHost.java";
const HARNESS: &str = "GridfuzzFunction.java";
const DEFAULT_JVM_STACK_BYTES: u64 = 1 << 20;
/// This turns the optimising compiler off, which helps `javac` start. A program must not get it:
/// its loops would take twice as long as at a judge.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";
/// The garbage collector and encoding of the Kattis judge, and no statistics file in `/tmp`.
const FLAGS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8"];
/// A program that matches this cannot run warm. It uses the real standard streams, or state that
/// outlives its class loader.
const SHARED_STATE: &str = r"\b(FileDescriptor|ProcessBuilder|Executors|Timer|setProperty|setDefault|halt|addShutdownHook|IO)\b|getRuntime\(\)\s*\.\s*exit|::\s*exit";

/// The program's source files, as a compiler in the scratch folder finds them.
pub(super) fn sources(build: &Build) -> Vec<PathBuf> {
    [&[build.copy.clone().into()][..], &build.other_sources].concat()
}

/// Compiles our host and function harness on their own, so they stay cached when the user edits.
pub(super) fn compile_host(build: &Build) -> Result<(), Error> {
    build.write(HOST, include_str!("../support/GridfuzzHost.java"))?;
    build.write(HARNESS, include_str!("../support/function/GridfuzzFunction.java"))?;
    javac(build, vec![HOST.into(), HARNESS.into()], &[], "Gridfuzz*.class")
}

/// Runs `javac`, unless the cache has the `products`, a file pattern such as `*.class`.
pub(super) fn javac(
    build: &Build,
    sources: Vec<PathBuf>,
    flags: &[OsString],
    products: &str,
) -> Result<(), Error> {
    let mut arguments =
        words(["-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", ".", "-d", "."]);
    arguments.extend(words(FLAGS.iter().chain([&QUICK_START]).map(|flag| format!("-J{flag}"))));
    arguments.extend(words(&sources));
    // This flag prints the version quickly, before the JVM has loaded any class.
    let javac = Compiler::new(build, words(["javac"]), flags, "-J-Xinternalversion");
    let result = javac.run(build, &Step { arguments, sources, products, ..Step::default() });
    // Check that `javac` runs at all, so that a broken JVM is not blamed on the program.
    if let Err(Error::Compile { .. }) = result {
        launch(build, &words(["javac", "-version"]))?;
    }
    result
}

/// A class with a method called `main`.
struct MainClass<'a> {
    full_name: &'a str,
    simple_name: &'a str,
    /// Whether the method is `public static void main(String[])`.
    is_standard: bool,
}

/// The recipe for the classes and `jars` in the scratch folder. If several classes have a `main`,
/// the first of the `preferred` names wins.
pub(super) fn recipe(build: &Build, jars: &[&str], preferred: &[&str]) -> Result<Recipe, Error> {
    let listing = main_classes(build, jars)?;
    let rank = |class: &MainClass| {
        let place = preferred.iter().position(|&name| name == class.simple_name);
        (place.unwrap_or(usize::MAX), !class.is_standard)
    };
    let Some(class) = listing.lines().filter_map(main_class).min_by_key(rank) else {
        return Err(build.refusal("no class has a `public static void main(String[] args)`"));
    };

    let mut notes = Vec::new();
    // The judge's rule on the class name is only for Java. Kotlin is the language that has a jar.
    if let Some(wanted) = build.conventions.java_class
        && jars.is_empty()
        && wanted != class.simple_name
    {
        let name = restore_names(class.simple_name);
        notes.push(format!("ran class {name}; the judge wants it named {wanted}"));
    }
    if !class.is_standard {
        let note = "its `main` is not `public static void main(String[] args)`, so a judge with a \
                    Java older than 25 would refuse it";
        notes.push(note.into());
    }
    Ok(Recipe { notes, ..recipe_for(build, jars, class.full_name) })
}

/// The recipe for calling `CLASS#METHOD` through our harness.
pub(super) fn function_recipe(build: &Build, method: &str) -> Result<Recipe, Error> {
    // Start the JVM once, so that limits which it refuses are not reported as the function's crash.
    main_classes(build, &[])?;
    Ok(recipe_for(build, &[], method))
}

/// `start` is what the host calls: a main class, or `CLASS#METHOD`.
fn recipe_for(build: &Build, jars: &[&str], start: &str) -> Recipe {
    let warm_host = host_command(build, "..", jars, &["warm", start, "..", STDIN_FILE]);
    let can_run_warm = build.other_sources.is_empty()
        && !pattern(SHARED_STATE).is_match(&Source::new(&build.text, Syntax::Java).code)
        && !build.text.contains("/dev/std");
    Recipe {
        command: host_command(build, "..", jars, &["once", start]),
        warm_host: can_run_warm.then_some(warm_host),
        environment: JVM_VARIABLES.map(|variable| (variable, None)).into(),
        is_on_jvm: true,
        sets_own_stack: true,
        writes_runtime_report: true,
        ..Recipe::default()
    }
}

/// Asks the host for the classes that have a `main`, one on each line.
fn main_classes(build: &Build, jars: &[&str]) -> Result<String, Error> {
    launch(build, &host_command(build, ".", jars, &["find", "."]))
}

/// Parses a line of [`main_classes`], such as `day1.Main true`.
fn main_class(line: &str) -> Option<MainClass<'_>> {
    let (full_name, is_standard) = line.split_once(' ')?;
    let simple_name = full_name.rsplit('.').next()?;
    Some(MainClass { full_name, simple_name, is_standard: is_standard.parse().ok()? })
}

/// The command that starts the host. `scratch` is the relative path to the scratch folder from
/// where the command runs.
fn host_command(build: &Build, scratch: &str, jars: &[&str], arguments: &[&str]) -> Words {
    let mut class_path = vec![scratch.to_owned()];
    class_path.extend(jars.iter().map(|jar| format!("{scratch}/{jar}")));
    let class_path = class_path.join(if cfg!(windows) { ";" } else { ":" });
    let mut command = words(["java", "-cp", &class_path, "-DONLINE_JUDGE=1", "-Duser.home=."]);
    command.extend(words(FLAGS));
    command.push(format!("-Xmx{}k", build.limits.memory_bytes >> 10).into());
    let stack_bytes = build.limits.stack_bytes.unwrap_or(DEFAULT_JVM_STACK_BYTES);
    command.push(format!("-Xss{}k", stack_bytes >> 10).into());
    if build.is_tool {
        // Enable assertions, or a validator that rejects by `assert` would accept everything.
        command.push("-ea".into());
    }
    command.push("GridfuzzHost".into());
    command.extend(words(arguments));
    command
}

/// Runs a command that fails only if the JVM cannot start, and words the error accordingly.
fn launch(build: &Build, command: &Words) -> Result<String, Error> {
    build.run(command).map_err(|error| match error {
        Error::Compile { message, .. } => build.refusal(format!(
            "Java cannot start. Check that it is installed properly, and that it accepts your \
             --memory-limit and --stack-limit:\n{message}"
        )),
        other => other,
    })
}
