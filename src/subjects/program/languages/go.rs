//! Builds a Go program with `go build`, and gives the recipe for running it.

use std::env::consts::EXE_SUFFIX;

use super::modules;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::Syntax;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::{Recipe, words};

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    let program = format!("program{EXE_SUFFIX}");
    // Go has a build cache of its own, so this does not go through our `Compiler` and its cache.
    let mut command = [words(["go", "build"]), build.compiler_flags.clone()].concat();
    command.extend(words(["-o", &program, &build.copy]));
    // Go wants all the files of a package in one folder.
    command.extend(words(modules::copy(build)?));
    if let Some(bytes) = build.limits.stack_bytes {
        // Go grows its stacks on the heap, so only its own runtime can limit them. The import is
        // renamed because the program may have something of its own called `debug`.
        let text = format!(
            "package main\nimport gridfuzzDebug \"runtime/debug\"\n\
             func init() {{ gridfuzzDebug.SetMaxStack({bytes}) }}\n"
        );
        build.write("stack.go", &text)?;
        command.push("stack.go".into());
    }
    build_redirected(build, Syntax::Go, &build.text, || {
        build.run(&command)?;
        let command = words([build.path(&program)]);
        Ok(Recipe { command, sets_own_stack: true, ..Recipe::default() })
    })
}
