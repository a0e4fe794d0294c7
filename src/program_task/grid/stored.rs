//! Stored inputs with their answers: the samples, and the tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::breakdown::Breakdown;
use super::generator::Generator;
use super::options::{GridOptions, Needs, TestInput, TestSource};
use super::validator::Validator;
use crate::engine::monitor::Monitor;
use crate::files::{answer_file, small_file, test_file};
use crate::format::decode::decode;
use crate::format::line::Line;
use crate::infer::sample::Sample;
use crate::wording::printable_path;

/// All tests are held in memory.
const MOST_BYTES: usize = 1 << 30;

pub(super) struct Stored {
    /// Its file, as messages show it.
    pub name: String,
    /// `sample` or `test`.
    pub origin: &'static str,
    pub text: String,
    pub answer: Option<Answer>,
}

pub(super) struct Answer {
    pub name: String,
    pub text: String,
}

/// With a validator, a sample is made legal if stray spaces or a pasted title are all that is wrong with
/// it, and is refused otherwise.
pub(super) fn samples(
    options: &GridOptions,
    validator: Option<&Validator>,
    monitor: &dyn Monitor,
) -> Result<Vec<Stored>> {
    let read = |file: &PathBuf| {
        let name = printable_path(file);
        let bytes = small_file(file, monitor)?;
        let mut text = with_line_feeds(&decode(&bytes).0);
        if let Some(validator) = validator {
            // Blank lines at the end would be taken for a part of the format, if a validator let them by.
            text =
                Some(trimmed(&text)).filter(|trimmed| validator.accepts(trimmed)).unwrap_or(text);
            let cleaned = || Sample::pasted(&name, &bytes).ok().map(|sample| sample.text());
            text = match legal_spelling(&text, validator)? {
                Ok(legal) => legal,
                Err(objection) => {
                    match cleaned().map(|text| legal_spelling(&text, validator)).transpose()? {
                        Some(Ok(legal)) => legal,
                        _ => bail!("the sample {name} is not legal: {objection}"),
                    }
                }
            };
        }
        let answer = answer_file(file).map(|file| read_answer(&file)).transpose()?;
        Ok(Stored { name, origin: "sample", text, answer })
    };
    options.samples.iter().map(read).collect()
}

/// Leaves out, with a note, a test that the validator rejects or that nothing can answer.
pub(super) fn tests(
    options: &GridOptions,
    validator: Option<&Validator>,
    breakdown: &Breakdown,
    monitor: &dyn Monitor,
) -> Result<Vec<Stored>> {
    // The files' sizes show at once whether there is too much to read.
    let files = options.tests.iter().flat_map(|TestSource { input, answer }| match input {
        TestInput::File(file) => [Some(file), answer.as_ref()],
        TestInput::PrintedBy(_) => [None, answer.as_ref()],
    });
    let on_disk: u64 =
        files.flatten().flat_map(|file| file.metadata()).map(|metadata| metadata.len()).sum();
    ensure!(on_disk <= MOST_BYTES as u64, "expected tests of at most 1 GiB in all");
    let mut tests = Vec::new();
    let mut bytes = 0;
    for TestSource { input, answer } in &options.tests {
        let (file, mut text) = match input {
            TestInput::File(file) => (file, with_line_feeds(&test_file(file)?)),
            TestInput::PrintedBy(_) if options.needs != Needs::StoredAndNew => continue,
            TestInput::PrintedBy(source) => {
                monitor.begin(&format!("running {}", printable_path(&source.file)));
                (&source.file, Generator::build(source, breakdown)?.input(1)?)
            }
        };
        let name = printable_path(file);
        let answer = answer.as_deref().map(read_answer).transpose()?;
        if answer.is_none() && options.reference.is_none() && options.needs != Needs::New {
            monitor.note(&format!("{name} is left out: it has no file with its answer"));
            continue;
        }
        if let Some(validator) = validator {
            monitor.begin(&format!("validating {name}"));
            match legal_spelling(&text, validator)? {
                Ok(legal) => text = legal,
                Err(objection) => {
                    monitor.note(&format!("{name} is left out: {objection}"));
                    continue;
                }
            }
        }
        bytes += text.len() + answer.as_ref().map_or(0, |answer| answer.text.len());
        ensure!(bytes <= MOST_BYTES, "{name}: expected tests of at most 1 GiB in all");
        tests.push(Stored { name, origin: "test", text, answer });
    }
    Ok(tests)
}

fn read_answer(file: &Path) -> Result<Answer> {
    Ok(Answer { name: printable_path(file), text: test_file(file)? })
}

/// The input as it is, or else without stray spaces, blank lines and commas, or else the objection to it.
fn legal_spelling(text: &str, validator: &Validator) -> Result<Result<String, String>> {
    if validator.objection(text)?.is_none() {
        return Ok(Ok(text.into()));
    }
    let tidied = |is_separator: fn(char) -> bool| -> String {
        let tidy = |line: &str| {
            line.split(is_separator).filter(|token| !token.is_empty()).collect::<Vec<_>>().join(" ")
        };
        text.lines().map(tidy).filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
    };
    for spelling in [trimmed(text), tidied(Line::is_space), tidied(Line::is_filler)] {
        if validator.objection(&spelling)?.is_none() {
            return Ok(Ok(spelling));
        }
    }
    Ok(validator.exact_objection(text)?.map_or_else(|| Ok(text.into()), Err))
}

/// With LF at the end of every line, however the file was saved.
fn with_line_feeds(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.ends_with('\n') { text } else { text + "\n" }
}

/// Without spaces at the ends of lines, and without blank lines at the end.
fn trimmed(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
