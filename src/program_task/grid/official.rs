//! Recognises the *official* tests, those that come with a Kattis package, by the text of their input.
//!
//! They need special treatment. The validator takes them for legal, since the judge runs them anyway.
//! Each may have its own arguments for the checker, which Kattis calls the output validator. And their
//! answer files are only for the checker to read, so they need not be valid outputs.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::engine::subject::CannotTest;
use crate::files;
use crate::format::output::significant_lines;
use crate::subjects::program::runner::Runner;

const MODEL_TIME: Duration = Duration::from_secs(60);

/// A test's input file, and its arguments for the output validator if they are not the usual ones.
pub(crate) type OfficialTest = (PathBuf, Option<Vec<String>>);

/// It is empty unless `--problem` names a Kattis package.
#[derive(Default)]
pub(crate) struct OfficialTests {
    /// An entry for each test, by the hash of its input. `None` stands for the usual arguments.
    arguments: HashMap<u64, Option<Vec<String>>>,
    /// An accepted solution. Where the checker gives scores, its output sets the score to reach.
    model: Option<Runner>,
}

impl OfficialTests {
    pub(super) fn read(tests: &[OfficialTest], model: Option<Runner>) -> Result<Self> {
        let read = |(file, arguments): &OfficialTest| {
            Ok((fingerprint(&files::test_file(file)?), arguments.clone()))
        };
        Ok(Self { arguments: tests.iter().map(read).collect::<Result<_>>()?, model })
    }

    pub(super) fn has(&self, input: &str) -> bool {
        !self.arguments.is_empty() && self.arguments.contains_key(&fingerprint(input))
    }

    pub(super) fn has_own_arguments(&self) -> bool {
        self.arguments.values().any(Option::is_some)
    }

    pub(super) fn arguments_for(&self, input: &str) -> Option<&[String]> {
        self.arguments.get(&fingerprint(input))?.as_deref()
    }

    /// What an accepted solution prints, if the input is one of the tests.
    pub(super) fn model_output(&self, input: &str) -> Result<Option<String>, CannotTest> {
        match &self.model {
            Some(model) if self.has(input) => Ok(model.output_on(input, false, MODEL_TIME)?),
            _ => Ok(None),
        }
    }
}

/// A hash that ignores spaces at the ends of lines, and blank lines at the end.
fn fingerprint(input: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    significant_lines(input).for_each(|line| line.hash(&mut hasher));
    hasher.finish()
}
