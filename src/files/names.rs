//! Tells test inputs from other files by their names, and guesses the name of each one's answer
//! file: `1.in` goes with `1.out`, for example, and `input3.txt` with `output3.txt`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

/// Matches `in`, `input` or `inputs` in any case, but not inside a word such as `main`.
static INPUT_WORD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[^A-Za-z])((?i-u)in|input|inputs)(?:$|[^A-Za-z])").expect("a valid regex")
});

/// Where an input's answer may be, with the likeliest first.
///
/// | input | answer |
/// | --- | --- |
/// | `1.in`, `1.txt` | `1.out`, `1.ans` |
/// | `input3.txt`, `sample_input.txt`, `maze.in.1` | `output3.txt`, `sample_output.txt`, `maze.out.1` |
/// | `in/1.txt`, `input/input1.txt` | `out/1.txt`, `output/output1.txt` |
/// | `01` | `01.a` |
pub(super) fn of_answers(input: &Path) -> Vec<PathBuf> {
    let mut answers: Vec<_> =
        ["out", "ans", "OUT", "ANS"].map(|end| input.with_extension(end)).into();
    // Do not replace a numeric extension: `maze.in.1` and `maze.in.2` would both get `maze.in.out`.
    if extension(input).is_some_and(|end| end.starts_with(|first: char| first.is_ascii_digit())) {
        answers.clear();
    }
    let name = name_of(input);
    let names = renamed(&name);
    answers.extend(names.iter().map(|name| input.with_file_name(name)));
    let folder = input.parent().unwrap_or(input);
    for sibling in renamed(&name_of(folder)) {
        answers.extend(
            names.iter().chain([&name]).map(|name| folder.with_file_name(&sibling).join(name)),
        );
    }
    if input.extension().is_none() {
        answers.push(input.with_extension("a"));
    }
    answers
}

/// Whether a file in a folder of tests is an input.
pub(super) fn is_input(file: &Path, has_answer: bool) -> bool {
    let is_data = match extension(file).as_deref() {
        Some("in") => return true,
        None | Some("txt" | "dat") => true,
        Some(other) => other.starts_with(|first: char| first.is_ascii_digit()),
    };
    // `a.txt` beside `a.in` and `a.out` is a description of the test.
    is_data
        && !file.with_extension("in").exists()
        && (has_answer || INPUT_WORD.is_match(&name_of(file)))
}

/// Replaces the last input word in a name with each word for an answer, keeping its capitals.
/// `Input_2.txt` gives `Expected_2.txt`, `Answer_2.txt`, and so on.
fn renamed(name: &str) -> Vec<String> {
    let found = INPUT_WORD.captures_iter(name).last().and_then(|found| found.get(1));
    let Some(word) = found else { return Vec::new() };
    let plural = if word.as_str().ends_with(['s', 'S']) { "s" } else { "" };
    let with = |answer: &str| {
        let mut answer = format!("{answer}{plural}");
        let capitals = word.as_str().bytes().take_while(u8::is_ascii_uppercase).count();
        let capitals = if capitals > 1 { answer.len() } else { capitals };
        answer[..capitals].make_ascii_uppercase();
        format!("{}{answer}{}", &name[..word.start()], &name[word.end()..])
    };
    // `output` comes late: beside an `expected.txt`, `output.txt` is just what some program
    // printed.
    ["expected", "answer", "ans", "output", "out"].map(with).into()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn extension(file: &Path) -> Option<String> {
    Some(file.extension()?.to_string_lossy().to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_named_after_its_input() {
        for (input, answer) in [
            ("1.in", "1.ans"),
            ("input.txt", "output.txt"),
            ("tests/input3.txt", "tests/output3.txt"),
            ("sample_input.txt", "sample_output.txt"),
            ("Input_2.txt", "Output_2.txt"),
            ("INPUT.TXT", "OUTPUT.TXT"),
            ("in1.txt", "ans1.txt"),
            ("main.in.1a", "main.out.1a"),
            ("in/01.txt", "out/01.txt"),
            ("inputs/01.txt", "outputs/01.txt"),
            ("input/input00.txt", "output/output00.txt"),
            ("01", "01.a"),
        ] {
            assert!(of_answers(input.as_ref()).contains(&answer.into()), "{input}");
        }
        assert!(!of_answers("main.txt".as_ref()).contains(&"maout.txt".into()));
    }

    #[test]
    fn answers_sources_and_notes_are_no_inputs() {
        for name in ["output.txt", "input.py", "main.txt", "README.md", "a.out.1"] {
            assert!(!is_input(name.as_ref(), false), "{name}");
        }
    }
}
