//! Rust.

use std::env::consts::EXE_SUFFIX;

use super::modules;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::{Source, Syntax, pattern};
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::limits::DEFAULT_STACK_BYTES;
use crate::subjects::program::process::system::stack_link_flag;
use crate::subjects::program::recipe::{Recipe, words};

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    modules::copy(build)?;
    let stack_bytes = build.limits.stack_bytes.unwrap_or(DEFAULT_STACK_BYTES);
    let mut stack_flag = stack_link_flag(stack_bytes);
    // The user's rustc chooses the linker, whichever one gridfuzz itself was built with.
    if cfg!(windows) && build.run(&words(["rustc", "--print=cfg"]))?.contains(r#"env="msvc""#) {
        stack_flag = Some(format!("/STACK:{stack_bytes}"));
    }
    let stack_flag = stack_flag.map(|flag| format!("-Clink-arg={flag}"));
    let compile = |edition| {
        let rustc = ["rustc", "-O", "-Awarnings", "--edition", edition, "program.rs"];
        build.run(&words(rustc.into_iter().chain(stack_flag.as_deref())))
    };
    let built = build_redirected(build, Syntax::Rust, &build.text, || {
        compile("2021").or_else(|error| compile("2024").or(Err(error)))?;
        Ok(Recipe {
            command: words([build.path(&format!("program{EXE_SUFFIX}"))]),
            environment: vec![("RUST_BACKTRACE", Some("0".into())), ("RUST_MIN_STACK", None)],
            sets_own_stack: stack_flag.is_some(),
            ..Recipe::default()
        })
    });
    let source = Source::new(&build.text, Syntax::Rust);
    match (built, pattern(r"\binclude_(str|bytes)!").find(&source.code)) {
        (Err(Error::Compile { .. }), Some(include)) => Err(build.refusal(format!(
            "line {}: `{}` fixes the input when the program is compiled; read standard input instead",
            source.line_of(include.start()),
            include.as_str()
        ))),
        (built, _) => built,
    }
}
