//! Java's names: the file must be named for its public class, the launcher needs the main class,
//! and under some locales neither may be Korean.

use super::lexer::Source;
use super::{pattern, replaced};
use crate::program::language::Language;

pub(in crate::program) struct JavaSource {
    /// With every name in ASCII.
    pub text: String,
    pub file_name: String,
    /// With its package, as the launcher wants it.
    pub main_class: Option<String>,
    pub notes: Vec<String>,
    /// Whether it reaches for state that outlives a class loader.
    pub needs_own_process: bool,
}

pub(in crate::program) fn examine(text: &str, judges_class: &str) -> JavaSource {
    let foreign = pattern(r"[\w--\p{ASCII}]");
    let code = Source::new(text, Language::Java).code;
    let spelled =
        |letter: &str| letter.chars().map(|letter| format!("_u{:X}_", letter as u32)).collect();
    let text = replaced(
        text,
        foreign.find_iter(&code).map(|found| (found.range(), spelled(found.as_str()))),
    );

    let source = Source::new(&text, Language::Java);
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
    let around = |offset: usize| classes.iter().filter(move |(.., body)| body.contains(&offset));
    let public =
        classes.iter().find(|(_, is_public, body)| *is_public && around(body.start).count() <= 1);
    let public = public.map(|(name, ..)| name.as_str());

    let class_at =
        |offset| around(offset).map(|(name, ..)| name.as_str()).collect::<Vec<_>>().join("$");
    let mains = pattern(r"\bvoid\s+main\s*\(\s*(final\s+)?(java\.lang\.)?String");
    let mains = mains.find_iter(&source.code).map(|main| class_at(main.start()));
    let main = mains.min_by_key(|class| (class != judges_class, Some(class.as_str()) != public));

    let mut notes = Vec::new();
    let package = pattern(r"\bpackage\s+([\w.$]+)\s*;").captures(&source.code).map(|line| {
        let number = source.line_of(line.get_match().start());
        notes.push(format!("line {number}: kept the package line, which the judge would reject"));
        format!("{}.", &line[1])
    });
    if let Some(class) = main.as_ref().filter(|&class| class != judges_class) {
        notes.push(format!(
            "ran class {}; the judge wants it named {judges_class}",
            unspelled(class)
        ));
    }
    let shared_state = r"\b(FileDescriptor|ProcessBuilder|Executors|Timer|setProperty|setDefault|halt|addShutdownHook)\b|getRuntime\(\)\s*\.\s*exit|::\s*exit";
    JavaSource {
        file_name: format!("{}.java", public.unwrap_or(judges_class)),
        main_class: main.map(|class| package.unwrap_or_default() + &class),
        notes,
        needs_own_process: pattern(shared_state).is_match(&source.code)
            || text.contains("/dev/std"),
        text: text.clone(),
    }
}

/// Gives names their own letters back, in a message from the compiler or the program.
pub(in crate::program) fn unspelled(message: &str) -> String {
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
    fn the_file_and_the_main_class_are_found() {
        let main = "static void main(String[] a) {}";
        for (source, file, class) in [
            (format!("class A {{ {main} }}"), "Main.java", "A"),
            (
                format!("package a.b; /* public class X */ public final class B {{ {main} }}"),
                "B.java",
                "a.b.B",
            ),
            (format!("class A {{ public static class In {{ {main} }} }}"), "Main.java", "A$In"),
            (
                format!("class A {{ {main} }} class Main {{ class P {{}} {main} }}"),
                "Main.java",
                "Main",
            ),
            (format!("public class 오목 {{ {main} }}"), "_uC624__uBAA9_.java", "_uC624__uBAA9_"),
        ] {
            let java = examine(&source, "Main");
            assert_eq!((&*java.file_name, java.main_class.as_deref()), (file, Some(class)));
            assert_eq!(unspelled(&java.text), source);
        }
    }
}
