//! Builds a Kotlin program into a jar, and gives the recipe for running it on the JVM.

use super::jvm;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::lexer::Syntax;
use crate::subjects::program::build::Build;
use crate::subjects::program::compiler::{Compiler, Step};
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::{Recipe, words};

const JAR: &str = "program.jar";

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    let kotlinc = Compiler::new(build, words(["kotlinc"]), &build.compiler_flags, "-version");
    let sources = jvm::sources(build);
    let arguments = [words(["-nowarn", "-include-runtime", "-d", JAR]), words(&sources)].concat();
    let step = Step { arguments, sources, products: JAR, ..Step::default() };
    let recipe = build_redirected(build, Syntax::Kotlin, &build.text, || {
        kotlinc.run(build, &step)?;
        jvm::compile_host(build)?;
        jvm::recipe(build, &[JAR], &["ProgramKt"])
    })?;
    // Kotlin cannot run warm, that is, in one JVM that is kept for many inputs. Its library buffers
    // standard input, and a new class loader would not empty that buffer.
    Ok(Recipe { warm_host: None, ..recipe })
}
