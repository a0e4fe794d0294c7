//! Finds a Java source's public class and package, and respells its non-ASCII names.
//!
//! `languages/java.rs` must name the source's copy after its public class. Under some locales a
//! file cannot have a Korean name, so `class 오목` becomes `class _uC624__uBAA9_`.

use super::lexer::{Source, Syntax, pattern, replaced};

pub(in crate::subjects::program) struct JavaSource {
    /// The source, with every name spelled in ASCII.
    pub text: String,
    /// The name of the top-level public class, in its ASCII spelling.
    pub public_class: Option<String>,
    pub package: Option<Package>,
}

pub(in crate::subjects::program) struct Package {
    pub name: String,
    pub line: usize,
    /// The offset in [`JavaSource::text`] just after the `package` statement.
    pub end: usize,
}

pub(in crate::subjects::program) fn examine(text: &str) -> JavaSource {
    let non_ascii_letter = pattern(r"[\w--\p{ASCII}]");
    let code = Source::new(text, Syntax::Java).code;
    let spelled =
        |letter: &str| letter.chars().map(|letter| format!("_u{:X}_", letter as u32)).collect();
    let text = replaced(
        text,
        non_ascii_letter.find_iter(&code).map(|found| (found.range(), spelled(found.as_str()))),
    );

    let source = Source::new(&text, Syntax::Java);
    // For each class: its name, whether it is public, and the range of its body.
    let classes: Vec<_> =
        pattern(r"\b(public\s[\w\s]*?)?\b(?:class|interface|enum|record)\s+([\w$]+)[^{;]*\{")
            .captures_iter(&source.code)
            .map(|class| {
                (
                    class[2].to_owned(),
                    class.get(1).is_some(),
                    source.until(class.get_match().end(), b""),
                )
            })
            .collect();
    // A top-level class's body starts inside no class but that class itself.
    let around = |offset: usize| classes.iter().filter(move |(.., body)| body.contains(&offset));
    let public =
        classes.iter().find(|(_, is_public, body)| *is_public && around(body.start).count() <= 1);
    let package = pattern(r"\bpackage\s+([\w.$]+)\s*;").captures(&source.code).map(|found| {
        let statement = found.get_match();
        Package {
            name: found[1].into(),
            line: source.line_of(statement.start()),
            end: statement.end(),
        }
    });
    JavaSource { public_class: public.map(|(name, ..)| name.clone()), package, text }
}

/// Undoes the ASCII spelling of names, in a message from the compiler or the program.
pub(in crate::subjects::program) fn restore_names(message: &str) -> String {
    let letter = |code: &regex::Captures| {
        let letter = u32::from_str_radix(&code[1], 16).ok().and_then(char::from_u32);
        letter.map_or_else(|| code[0].to_owned(), String::from)
    };
    pattern(r"_u([0-9A-F]{2,5})_").replace_all(message, letter).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_public_class_is_found() {
        for (source, class) in [
            ("class A {}", None),
            ("package a.b; /* public class X */ public final class B {}", Some("B")),
            ("class A { public static class In { int a; } }", None),
            ("public class 오목 { int a; }", Some("_uC624__uBAA9_")),
        ] {
            let java = examine(source);
            assert_eq!(java.public_class.as_deref(), class);
            assert_eq!(restore_names(&java.text), source);
        }
    }
}
