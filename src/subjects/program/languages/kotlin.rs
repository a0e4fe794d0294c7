//! Builds a Kotlin program into a jar, and gives the recipe for running it on the JVM.

use super::jvm;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::Syntax;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::{Recipe, words};

const JAR: &str = "program.jar";

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    let recipe = build_redirected(build, Syntax::Kotlin, &build.text, || {
        let kotlinc = words(["kotlinc", "-nowarn", "-include-runtime", "-d", JAR, &build.copy]);
        build.run(&[kotlinc, words(&build.other_sources)].concat())?;
        // With no files of its own, this compiles only our Java class `GridfuzzHost`.
        jvm::javac(build, &[])?;
        jvm::recipe(build, &[JAR], &["ProgramKt"])
    })?;
    // Kotlin cannot run warm, that is, in one JVM that is kept for many inputs. Its library buffers
    // standard input, and a new class loader would not empty that buffer.
    Ok(Recipe { warm_host: None, ..recipe })
}
