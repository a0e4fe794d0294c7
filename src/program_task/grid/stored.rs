//! Stored inputs with their answers: the samples, and the tests.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::breakdown::Breakdown;
use super::generator::Generator;
use super::options::{GridOptions, Needs, TestInput, TestSource};
use super::samples::Sample;
use super::text::description::Description;
use super::text::input::Text;
use super::validator::Validator;
use crate::engine::monitor::Monitor;
use crate::files::{small_file, test_file};
use crate::format::decode::decode;
use crate::wording::printable_path;

/// All tests are held in memory.
const MOST_BYTES: usize = 1 << 30;

pub(super) struct Stored {
    /// Its file, as messages show it.
    pub name: String,
    /// `sample` or `test`.
    pub origin: &'static str,
    pub input: Text,
    pub answer: Option<String>,
}

impl From<Sample<Text>> for Stored {
    fn from(sample: Sample<Text>) -> Self {
        let answer = sample.answer().map(String::from);
        Self { name: sample.name, origin: "sample", input: sample.input.boards[0].clone(), answer }
    }
}

/// Fails on a sample that the validator rejects.
pub(super) fn samples(
    options: &GridOptions,
    validator: Option<&Validator>,
    monitor: &dyn Monitor,
) -> Result<Vec<Sample<Text>>> {
    let read = |file: &PathBuf| {
        let name = printable_path(file);
        let saved = Text::of_file(&decode(&small_file(file, monitor)?).0);
        // Blank lines at the end would be taken for a part of the format, if a validator let them by.
        let trimmed = saved.trimmed();
        let is_needless = validator.is_some_and(|validator| validator.accepts(&trimmed));
        let saved = if is_needless { trimmed } else { saved };
        // A sample that was pasted from a statement may have titles, comments and an answer.
        let rewritten = || Description::rewritten(&saved);
        let input = match validator {
            None => rewritten().unwrap_or_else(|| saved.clone()),
            Some(validator) => match legal_spelling(&saved, validator)? {
                Ok(input) => input,
                Err(objection) => match rewritten().filter(|input| validator.accepts(input)) {
                    Some(input) => input,
                    None => bail!("the sample {name} is not legal: {objection}"),
                },
            },
        };
        Sample::new(file, vec![input], monitor)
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
    let on_disk: u64 = files.flatten().flat_map(|file| file.metadata()).map(|own| own.len()).sum();
    ensure!(on_disk <= MOST_BYTES as u64, "expected tests of at most 1 GiB in all");
    let mut tests = Vec::new();
    let mut bytes = 0;
    for TestSource { input, answer } in &options.tests {
        let (file, mut input) = match input {
            TestInput::File(file) => (file, Text::of_file(&test_file(file)?)),
            TestInput::PrintedBy(_) if options.needs != Needs::StoredAndNew => continue,
            TestInput::PrintedBy(source) => {
                monitor.begin(&format!("running {}", printable_path(&source.file)));
                (&source.file, Text::new(&Generator::build(source, breakdown)?.input(1)?))
            }
        };
        let name = printable_path(file);
        let answer = answer.as_deref().map(test_file).transpose()?;
        if answer.is_none() && options.reference.is_none() && options.needs != Needs::New {
            monitor.note(&format!("{name} is left out: it has no file with its answer"));
            continue;
        }
        if let Some(validator) = validator {
            monitor.begin(&format!("validating {name}"));
            match legal_spelling(&input, validator)? {
                Ok(legal) => input = legal,
                Err(objection) => {
                    monitor.note(&format!("{name} is left out: {objection}"));
                    continue;
                }
            }
        }
        bytes += input.as_str().len() + answer.as_ref().map_or(0, String::len);
        ensure!(bytes <= MOST_BYTES, "{name}: expected tests of at most 1 GiB in all");
        tests.push(Stored { name, origin: "test", input, answer });
    }
    Ok(tests)
}

/// The input as it is, or else without stray spaces and blank lines, or else the objection to it.
fn legal_spelling(input: &Text, validator: &Validator) -> Result<Result<Text, String>> {
    if validator.objection(input)?.is_none() {
        return Ok(Ok(input.clone()));
    }
    for spelling in [input.trimmed(), input.tidied()] {
        if validator.objection(&spelling)?.is_none() {
            return Ok(Ok(spelling));
        }
    }
    Ok(validator.exact_objection(input)?.map_or_else(|| Ok(input.clone()), Err))
}
