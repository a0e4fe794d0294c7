//! Reads the *stored* inputs, those that come from the user and not from the search: the samples
//! and the tests, each with its answer file if it has one. `given.rs` calls this during set-up.
//!
//! If the validator rejects one, its spacing is tidied. If that does not help, an illegal sample is
//! an error, and an illegal test is left out.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::generator::Generator;
use super::options::{GridOptions, Needs, TestInput, TestSource};
use super::tool_error::FirstToolError;
use super::validator::Validator;
use crate::engine::monitor::Monitor;
use crate::files::{answer_file, small_file, test_file, text_of, with_plain_line_ends};
use crate::format::line::Line;
use crate::infer::sample::Sample;
use crate::wording::printable_path;

/// The limit on the tests' total size, since they are all held in memory.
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

pub(super) fn samples(files: &[PathBuf], monitor: &dyn Monitor) -> Result<Vec<Stored>> {
    let read = |file: &PathBuf| {
        let text = with_plain_line_ends(&text_of(file, &small_file(file, monitor)?)?);
        let answer = answer_file(file).map(|file| read_answer(&file)).transpose()?;
        Ok(Stored { name: printable_path(file), origin: "sample", text, answer })
    };
    files.iter().map(read).collect()
}

/// Mends a sample if stray spaces or a pasted title are all that is wrong with it, and fails otherwise.
pub(super) fn make_legal(sample: &mut Stored, validator: &Validator) -> Result<()> {
    let Stored { name, text, .. } = sample;
    // Trim even a legal sample, or the guesser would take its last blank lines for part of the format.
    if validator.accepts(&trimmed(text)) {
        *text = trimmed(text);
    }
    *text = match legal_spelling(text, validator)? {
        Ok(legal) => legal,
        Err(objection) => {
            let pasted = Sample::pasted(name, text.as_bytes()).ok();
            match pasted.map(|pasted| legal_spelling(&pasted.text(), validator)).transpose()? {
                Some(Ok(legal)) => legal,
                _ => bail!("the sample {name} is not legal: {objection}"),
            }
        }
    };
    Ok(())
}

/// Reads the tests. One that a program prints is made only if the command will run stored inputs.
pub(super) fn tests(
    options: &GridOptions,
    tool_error: &FirstToolError,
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
        let (file, text) = match input {
            TestInput::File(file) => (file, with_plain_line_ends(&test_file(file)?)),
            TestInput::PrintedBy(_) if options.needs != Needs::StoredAndNew => continue,
            TestInput::PrintedBy(source) => {
                monitor.begin(&format!("running {}", printable_path(&source.file)));
                (&source.file, Generator::build(source, tool_error)?.input(1)?)
            }
        };
        let name = printable_path(file);
        let answer = answer.as_deref().map(read_answer).transpose()?;
        bytes += text.len() + answer.as_ref().map_or(0, |answer| answer.text.len());
        ensure!(bytes <= MOST_BYTES, "{name}: expected tests of at most 1 GiB in all");
        tests.push(Stored { name, origin: "test", text, answer });
    }
    Ok(tests)
}

/// Leaves out, with a note, a test that nothing can answer or that the validator rejects.
pub(super) fn usable_tests(
    tests: Vec<Stored>,
    options: &GridOptions,
    validator: Option<&Validator>,
    monitor: &dyn Monitor,
) -> Result<Vec<Stored>> {
    let mut usable = Vec::new();
    for test in tests {
        let name = &test.name;
        let text = match validator {
            _ if test.answer.is_none()
                && options.reference.is_none()
                && options.needs != Needs::New =>
            {
                Err("it has no file with its answer".into())
            }
            Some(validator) => {
                monitor.begin(&format!("validating {name}"));
                legal_spelling(&test.text, validator)?
            }
            None => Ok(test.text),
        };
        match text {
            Ok(text) => usable.push(Stored { text, ..test }),
            Err(cause) => monitor.note(&format!("{name} is left out: {cause}")),
        }
    }
    Ok(usable)
}

fn read_answer(file: &Path) -> Result<Answer> {
    Ok(Answer { name: printable_path(file), text: test_file(file)? })
}

/// The first form of the text that the validator accepts: as it is, trimmed, without extra spaces
/// and blank lines, or also without separators such as commas. The inner error is the validator's
/// objection if it accepts none. The outer error means that the validator could not be run.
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
    Ok(validator.objection_in_new_process(text)?.map_or_else(|| Ok(text.into()), Err))
}

/// Without spaces at the ends of lines, and without blank lines at the end.
fn trimmed(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
