//! Tells one crash from another, so that the engine can report different bugs separately.
//!
//! A crash's *site* is a hash of the error's type, the source line and the signal. So
//! `KeyError: 1` and `KeyError: 2` on line 7 have one site, and a `KeyError` on line 8 has another.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::LazyLock;

use regex::Regex;

use super::adapt::lexer::pattern;
use super::process::ending::Ending;

/// Captures the line number in `"a.py", line 7` or `A.java:7`.
static LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?:", line |\.[A-Za-z+]+:)([0-9]+)"#));
/// The type of an exception. Its message is left out, since that may quote the input.
static ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?-u)\b[A-Z]\w*(Error|Exception)\b|instance of '[\w:]+'|panic: runtime error: [a-z]+")
});

/// The site of a crash. `source` is the name of the user's file, and `errors` is the program's
/// standard error, already rewritten to name that file instead of our copy.
pub(super) fn of(errors: &str, source: &str, ending: Ending) -> u64 {
    let mut lines: Vec<_> = errors.lines().collect();
    // Python puts the innermost call and the error last. The other runtimes put them first.
    if errors.contains("Traceback (most recent call last)") {
        lines.reverse();
    }
    let error = lines.iter().find_map(|line| ERROR.find(line)).map(|found| found.as_str());
    let mut in_source = lines.iter().filter(|line| line.contains(source));
    let line = in_source.find_map(|line| Some(LINE.captures(line)?.get(1)?.as_str()));
    let signal = match ending {
        Ending::Killed { code, .. } => Some(code),
        _ => None,
    };
    BuildHasherDefault::<DefaultHasher>::default().hash_one((error, line, signal))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_and_the_line_count_and_the_message_does_not() {
        for (source, errors) in [
            (
                "a.py",
                "Traceback (most recent call last):\n  File \"a.py\", line VALUE\n  \
                 File \"a.py\", line LINE\n  File \"re.py\", line VALUE\nTYPEError: VALUE\n",
            ),
            (
                "A.java",
                "Exception in thread \"main\" java.lang.TYPEException: VALUE\n\t\
                 at a.b(List.java:VALUE)\n\tat A.f(A.java:LINE)\n\tat A.main(A.java:VALUE)\n",
            ),
            ("a.js", "a.js:LINE\n  grid[VALUE]\n\nTYPEError: VALUE\n    at f (a.js:3:1)\n"),
        ] {
            let site = |error, line, value| {
                let text = errors.replace("TYPE", error).replace("LINE", line);
                of(&text.replace("VALUE", value), source, Ending::Exited(1))
            };
            assert_eq!(site("Key", "7", "1"), site("Key", "7", "2"), "{source}");
            assert_ne!(site("Key", "7", "1"), site("Key", "8", "1"), "{source}");
            assert_ne!(site("Key", "7", "1"), site("Index", "7", "1"), "{source}");
        }
    }
}
