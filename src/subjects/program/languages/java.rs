//! Builds a Java program with `javac`, and gives the recipe for running it (see `jvm.rs`). A
//! LeetCode solution first gets the imports that LeetCode would add.

use super::jvm;
use crate::subjects::program::adapt::files::build_redirected;
use crate::subjects::program::adapt::java::{JavaSource, examine};
use crate::subjects::program::adapt::lexer::Syntax;
use crate::subjects::program::build::Build;
use crate::subjects::program::error::Error;
use crate::subjects::program::harness::entry::Entry;
use crate::subjects::program::recipe::Recipe;

/// The packages that LeetCode imports for a solution. The judge Programmers imports none.
const LEETCODE_PACKAGES: [&str; 8] = [
    "java.io",
    "java.math",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.regex",
    "java.util.stream",
];
/// Our stand-in for JavaFX's `Pair`, which LeetCode offers and a plain JDK lacks.
const PAIR: &str = "javafx/util/Pair.java";

pub(super) fn build(build: &mut Build) -> Result<Recipe, Error> {
    let mut java = examine(&build.text);
    let judges_class = build.conventions.java_class.unwrap_or("Main");
    let public_class = java.public_class.clone().unwrap_or(judges_class.into());
    build.copy = format!("{public_class}.java");
    let mut sources = jvm::sources(build);
    if build.entry.as_ref().is_some_and(Entry::is_for_leetcode) {
        let mut imports = LEETCODE_PACKAGES.map(|name| format!("import {name}.*; ")).concat();
        if java.text.contains("Pair") {
            build.write(PAIR, include_str!("../support/function/Pair.java"))?;
            sources.push(PAIR.into());
            imports += "import javafx.util.*; ";
        }
        java.text.insert_str(java.package.as_ref().map_or(0, |package| package.end), &imports);
    }
    // This points the files that the program opens at the test input, and then compiles it.
    let mut recipe = build_redirected(build, Syntax::Java, &java.text, || {
        jvm::javac(build, sources.clone(), &build.compiler_flags, "*.class")?;
        jvm::compile_host(build)?;
        match &build.entry {
            Some(entry) => jvm::function_recipe(build, &method_of(entry, &java)),
            None => jvm::recipe(build, &[], &[judges_class, &public_class]),
        }
    })?;
    let note = |line| {
        format!(
            "line {line}: the judge would reject the `package` line; remove it before you submit"
        )
    };
    recipe.notes.extend(java.package.map(|package| note(package.line)));
    Ok(recipe)
}

/// Names the function to test as `GridfuzzHost` expects, such as `day1.Outer$Solution#solve`.
fn method_of(entry: &Entry, java: &JavaSource) -> String {
    let package = java.package.as_ref().map(|package| format!("{}.", package.name));
    // Respell any non-ASCII names, as was done in the source.
    let method = examine(&format!("{}#{}", entry.classes.join("$"), entry.name)).text;
    package.unwrap_or_default() + &method
}
