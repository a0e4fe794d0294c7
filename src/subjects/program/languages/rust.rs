//! Builds a Rust program with `rustc`, as edition 2021 or else 2024, and says how to run it.

use std::env::consts::EXE_SUFFIX;

use super::{c_family, modules};
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::Build;
use crate::subjects::program::compiler::{Compiler, Step};
use crate::subjects::program::error::Error;
use crate::subjects::program::limits::DEFAULT_STACK_BYTES;
use crate::subjects::program::process::system::stack_link_flag;
use crate::subjects::program::recipe::{Recipe, words};

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    modules::copy(build)?;
    let stack_bytes = build.limits.stack_bytes.unwrap_or(DEFAULT_STACK_BYTES);
    let mut stack_flag = stack_link_flag(stack_bytes);
    // That flag is for MinGW's linker. The user's rustc may use Microsoft's, which needs another.
    if cfg!(windows) && build.run(&words(["rustc", "--print=cfg"]))?.contains(r#"env="msvc""#) {
        stack_flag = Some(format!("/STACK:{stack_bytes}"));
    }
    let stack_flag = stack_flag.map(|flag| format!("-Clink-arg={flag}"));
    // The fork server, which is in C, lets the program stay loaded and fork for each input. On
    // Linux rustc links with the C compiler, so there is one to build it with.
    let fork_server =
        if cfg!(target_os = "linux") { c_family::fork_server(build).ok() } else { None };
    let program = format!("program{EXE_SUFFIX}");
    let rustc = Compiler::new(build, words(["rustc"]), &build.compiler_flags, "-vV");
    let compile = |edition| {
        let flags =
            ["-O", "-Awarnings", "--emit=dep-info,link", "--edition", edition, "program.rs"];
        let mut arguments = words(flags.into_iter().chain(stack_flag.as_deref()));
        arguments.extend(words(fork_server.map(|object| format!("-Clink-arg={object}"))));
        let step = Step {
            arguments,
            sources: fork_server.into_iter().chain(["program.rs"]).map(Into::into).collect(),
            dependency_file: Some("program.d"),
            products: &program,
            ..Step::default()
        };
        rustc.run(build, &step)
    };
    let built = build_redirected(build, Syntax::Rust, &build.text, || {
        compile("2021").or_else(|error| compile("2024").or(Err(error)))?;
        Ok(Recipe {
            command: words([build.path(&program)]),
            forks: fork_server.is_some(),
            environment: vec![("RUST_BACKTRACE", Some("0".into())), ("RUST_MIN_STACK", None)],
            sets_own_stack: stack_flag.is_some(),
            ..Recipe::default()
        })
    });
    // `include_str!("input.txt")` cannot compile, as that file is not copied. Say what to do.
    let source = Source::new(&build.text, Syntax::Rust);
    match (built, pattern(r"\binclude_(str|bytes)!").find(&source.code)) {
        (Err(Error::Compile { .. }), Some(include)) => Err(build.refusal(format!(
            "line {}: `{}` reads its file at compile time; read standard input instead",
            source.line_of(include.start()),
            include.as_str()
        ))),
        (built, _) => built,
    }
}
