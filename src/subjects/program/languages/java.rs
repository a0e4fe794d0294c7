//! Java.

use super::jvm;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::java::examine;
use crate::subjects::program::adapt::lexer::Syntax;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::recipe::Recipe;

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    let java = examine(&build.text);
    let judges_class = build.conventions.java_class.unwrap_or("Main");
    let public_class = java.public_class.as_deref().unwrap_or(judges_class);
    build.copy = format!("{public_class}.java");
    let mut recipe = build_redirected(build, Syntax::Java, &java.text, || {
        jvm::javac(build, jvm::sources(build), &build.compiler_flags, "*.class")?;
        jvm::compile_host(build)?;
        jvm::recipe(build, &[], &[judges_class, public_class])
    })?;
    let note = |line| format!("line {line}: kept the package line, which the judge would reject");
    recipe.notes.extend(java.package_line.map(note));
    Ok(recipe)
}
