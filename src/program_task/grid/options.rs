//! The settings of the problem `grid`, from which `setup.rs` builds the task. `package/` fills them
//! in from the folder of `--problem`, and `cli/` from the flags, which take precedence.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::checker_style::CheckerStyle;
use super::comparison::Comparison;
use super::official::{OfficialTest, OfficialTests};
use super::tool_source::ToolSource;
use crate::files;
use crate::program_task::options::{JudgeLimits, PackageRules, SideOptions};
use crate::subjects::program::build::{Call, Conventions};
use crate::subjects::program::limits::Limits;
use crate::wording::printable_path;

/// The output limit is raised, since a right program may print a whole grid for each of many cases.
pub(super) const DEFAULT_LIMITS: Limits = Limits { output_bytes: 64 << 20, ..Limits::DEFAULT };
/// The reference gets generous memory and stack, since a right program may recurse deeply.
pub(super) const REFERENCE_LIMITS: Limits =
    Limits { memory_bytes: 1 << 30, stack_bytes: Some(256 << 20), ..DEFAULT_LIMITS };
/// How programs are built: with any name for Java's main class, and with Baekjoon's macro `BOJ`.
pub(super) const CONVENTIONS: Conventions =
    Conventions { java_class: None, macros: &["BOJ"], call: Call::Main };

#[derive(Clone, Default)]
pub(crate) struct GridOptions {
    pub samples: Vec<PathBuf>,
    /// A description of the input. Without one, it is guessed from the samples.
    pub format: Option<PathBuf>,
    /// Lines to add to the description, whether that is given or guessed.
    pub rules: Vec<String>,
    pub reference: Option<PathBuf>,
    /// An input counts only if these agree with the reference.
    pub more_references: Vec<PathBuf>,
    /// The function to call, where a file has several.
    pub function: Option<String>,
    /// Whether a function may return the items of its list in any order.
    pub allows_any_order: bool,
    pub sides: SideOptions,
    /// An input is legal if all of them accept it.
    pub validators: Vec<ToolSource>,
    /// Whether only exit status 42 means legal, as in a Kattis package. Otherwise 0 does too.
    pub validators_need_42: bool,
    pub generators: Vec<ToolSource>,
    pub tests: Vec<TestSource>,
    pub checker: Option<ToolSource>,
    pub checker_style: Option<CheckerStyle>,
    pub prefers_lower_scores: bool,
    pub comparison: Comparison,
    /// Whether the problem's folder says that several answers are right, but has no checker.
    pub lacks_checker: bool,
    pub limits: Option<JudgeLimits>,
    pub package_rules: PackageRules,
    /// What a problem's folder leaves open until [prepare](super::package::prepare) has run.
    pub unprepared: Unprepared,
    pub official: Arc<OfficialTests>,
    /// If it is set, only stored inputs are run, because new ones could not be validated or judged as
    /// the problem's own judge would. The text gives the reason, and follows "since" in a message.
    pub why_only_stored: Option<String>,
    pub needs: Needs,
    /// Whether one seed must give the same inputs, however fast the reference and the machine are.
    pub must_be_reproducible: bool,
    /// Whether a reference that differs from a sample's answer gets a note, and not an error. That
    /// is so for `gen`, which judges no program, if the problem may have several right answers.
    pub allows_other_sample_answers: bool,
}

/// The candidates in a problem's folder, among which only a build or a trial run can choose.
#[derive(Clone, Default)]
pub(crate) struct Unprepared {
    /// The right solutions, with the best reference first.
    pub solutions: Vec<PathBuf>,
    pub tests: Vec<OfficialTest>,
    /// For each group of secret tests, the arguments of each validator.
    pub groups: Vec<Vec<Vec<String>>>,
}

/// Which inputs the command will run. Preparing the others would be a waste of time.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Needs {
    /// The samples and tests, and then generated inputs, as `check` runs them.
    #[default]
    StoredAndNew,
    /// Only generated inputs, as for `gen` and `bench`.
    New,
    /// Only the files of `check --input`.
    OnlyGiven,
}

/// A stored input, and the file with its answer.
#[derive(Clone)]
pub(crate) struct TestSource {
    pub input: TestInput,
    pub answer: Option<PathBuf>,
}

#[derive(Clone)]
pub(crate) enum TestInput {
    File(PathBuf),
    /// A program that always prints the same input.
    PrintedBy(ToolSource),
}

impl TestSource {
    /// The test in a file, or all the tests in a folder or a file of JSON.
    pub fn all_in(path: &Path) -> Result<Vec<Self>> {
        ensure!(path.exists(), "{}: there is no such file or folder", printable_path(path));
        let test = |file: PathBuf| Self {
            answer: files::answer_file(&file),
            input: TestInput::File(file),
        };
        Ok(files::inputs_in(path)?.into_iter().map(test).collect())
    }
}

impl GridOptions {
    /// Whether any sample or test has an answer, so that a check can do without a reference.
    pub fn has_stored_answers(&self) -> bool {
        self.tests.iter().any(|test| test.answer.is_some())
            || self.samples.iter().any(|sample| files::answer_file(sample).is_some())
    }

    /// The source files of the reference and of the tools.
    pub fn sources(&self) -> Vec<PathBuf> {
        let of_tests = self.tests.iter().filter_map(|test| match &test.input {
            TestInput::PrintedBy(source) => Some(source),
            TestInput::File(_) => None,
        });
        let tools =
            self.validators.iter().chain(&self.generators).chain(&self.checker).chain(of_tests);
        let references = self.reference.iter().chain(&self.more_references);
        tools.map(|tool| &tool.file).chain(references).cloned().collect()
    }

    /// Whether the problem comes with a validator, a generator or tests, and not just with samples
    /// or a description. Inputs that fit no description can then still be run.
    pub fn has_tools_or_tests(&self) -> bool {
        !(self.validators.is_empty() && self.generators.is_empty() && self.tests.is_empty())
            || self.why_only_stored.is_some()
    }
}
