//! `ProgramTask`: a task, together with what it takes to build programs for it and to read their
//! output. `built_in.rs` and `grid/setup.rs` make one, and `check`, `bench` and `gen` use it.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::options::{JudgeLimits, PackageRules, ProgramOptions};
use crate::engine::finding::Finding;
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::problem::Board;
use crate::engine::source::{Mix, Source, given};
use crate::engine::subject::{Purpose, Request};
use crate::files;
use crate::format::input::Refusal;
use crate::jobs::basis::SampleSize;
use crate::subjects::program::build::Conventions;
use crate::subjects::program::error::Error;
use crate::subjects::program::languages::Language;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::{Program, Protocol, Role, TimeLimit};
use crate::subjects::program::transcript::Transcript;
use crate::task::Task;

/// The oracle may see the answers to this many stored inputs, and to as many new ones.
const EXAMPLES: usize = 30;

pub(crate) struct ProgramTask<B, A> {
    /// The task, with its reference but no subjects yet. Programs are added once they are built.
    pub task: Task<'static, B, A>,
    /// How boards are written for a program, and how its output is read.
    pub protocol: Arc<Protocol<B, A>>,
    /// A small valid input for trial runs. Its answer is unusual, so a right output shows that the
    /// program read it.
    pub probe: Vec<B>,
    /// The size that some board must reach for a pass. It comes from the samples, if there are any.
    pub sample_size: Option<SampleSize>,
    /// How outputs are compared, as the end of a sentence that starts with "compared".
    pub comparison: String,
    /// How the judge builds a source file, such as the name that a Java class must have.
    pub conventions: Conventions,
    pub limits: JudgeLimits,
    pub package_rules: PackageRules,
    pub advisor: Box<dyn Advisor<B>>,
    /// Whether new inputs can be generated. If not, only the task's stored inputs can be run.
    pub makes_inputs: bool,
    /// Whether the problem's own validator sees every input before any program does.
    pub is_validated: bool,
}

/// The checks and advice that depend on the problem. The built-in problems and `grid` each have
/// one.
pub(crate) trait Advisor<B> {
    /// Says why a board from a file cannot be used, if it cannot.
    fn refusal(&self, _board: &B) -> Option<Refusal> {
        None
    }

    /// Whether a saved board keeps to `--min-side` and `--max-side`, if no rule checks that
    /// already.
    fn is_within_limits(&self, _board: &B) -> bool {
        true
    }

    /// What else the reader of a finding should know, in whole sentences.
    fn remarks(&self, runner: &Arc<Runner>, finding: &Finding<B>) -> Vec<String>;

    /// What the online judge might object to in a program that has passed.
    fn warnings(&self, _runner: &Arc<Runner>) -> Vec<String> {
        Vec::new()
    }

    /// For each size or number that the validator limits, the range that was tried.
    fn tried(&self) -> Vec<String> {
        Vec::new()
    }

    /// Says why those ranges are too narrow for a pass, if they are.
    fn shortfall(&self) -> Option<String> {
        None
    }

    /// Compares what a program did on a source's inputs with what known mistakes do.
    fn likely_cause(&self, _: &[Finding<B>], _: &Transcript, _: &dyn Source<B>) -> LikelyCause {
        LikelyCause::default()
    }
}

/// The catalogued mistakes that behaved just as a failing program did, on every board compared.
#[derive(Default)]
pub(crate) struct LikelyCause {
    /// Each mistake's name and description.
    pub mistakes: Vec<(&'static str, &'static str)>,
    /// On how many boards they were compared.
    pub boards: usize,
}

impl<B: Board, A: 'static> ProgramTask<B, A> {
    /// Builds a source file. Trial runs on the probe then show, for example, whether it reads its
    /// input from a file. The `Runner` that is returned can run it on any text.
    pub fn build(&self, source: &Path, options: ProgramOptions) -> Result<Runner> {
        // `--language` comes first, then the package's language, then the file's extension. In a
        // folder of several languages, `--language pypy` applies only to the Python files.
        let by_extension = Language::of(source);
        let chosen = options.language.filter(|chosen| by_extension.is_err() || chosen.fits(source));
        let of_package = self.package_rules.language.filter(|language| language.fits(source));
        let language = chosen.or(of_package).map_or(by_extension, Ok)?;
        let mut runner = Runner::build_with_flags(
            source,
            language,
            self.conventions.clone(),
            options.or(self.limits.of(Some(language))),
            options.compiler_flags,
        )?;

        self.give_oracle_examples();
        let probe = given([self.probe.clone()], "probe").remove(0);
        let right = self.task.reference.run(&probe, Request::to(Purpose::Confirm))?.answers;
        let is_right = |output: &str| {
            let actual = (self.protocol.parse)(output, self.probe.len()).answers;
            right.as_ref().zip(actual).is_some_and(|(right, actual)| {
                matches!(self.task.oracle.first_wrong(&self.probe, right, &actual), Ok(None))
            })
        };
        runner.run_trials(&self.task.format.write(&self.probe), is_right)?;
        Ok(runner)
    }

    /// Makes a runner for the command after `--`, which needs no building.
    pub fn command(&self, words: Vec<OsString>, options: ProgramOptions) -> Result<Runner, Error> {
        Runner::of_command(words, options.or(self.limits.of(None)))
    }

    /// Wraps a runner as a subject for the engine.
    pub fn program(&self, runner: &Arc<Runner>, role: Role) -> Arc<Program<B, A>> {
        let mut program = Program::new(runner, &self.protocol, role);
        if let (None, Some(limit)) = (runner.limits.time, &self.package_rules.time_limit) {
            program.time_limit = TimeLimit::Derived(limit.clone());
        }
        Arc::new(program)
    }

    /// Gives the oracle a way to get examples of the reference's answers, from which it learns, for
    /// example, how exact decimals must be. Call this before any program is judged.
    pub(super) fn give_oracle_examples(&self) {
        let Task { problem, reference, stored, .. } = &self.task;
        let (problem, reference) = (problem.clone(), reference.clone());
        let stored: Vec<_> = stored.iter().take(EXAMPLES).cloned().collect();
        let count = if self.makes_inputs { EXAMPLES as u64 } else { 0 };
        self.task.oracle.learn_from(Box::new(move || {
            let mix = Mix::new(&*problem, 0, None);
            let boards = (0..count).flat_map(|number| mix.board(number));
            let new = boards.map(|(shape, board)| Input::of_one(board, shape));
            let answers = |input| reference.run(&input, Request::to(Purpose::Search)).ok()?.answers;
            stored.iter().cloned().chain(new).filter_map(answers).flatten().collect()
        }));
    }

    /// The task with one program as its only subject.
    pub fn task_for(&self, runner: &Arc<Runner>, role: Role) -> Task<'static, B, A> {
        self.task.with_subjects(vec![self.program(runner, role)])
    }

    /// The cases of one input.
    pub fn read_input(&self, file: &Path, monitor: &dyn Monitor) -> Result<Vec<B>> {
        let Task { problem, format, .. } = &self.task;
        files::all_boards(file, &**problem, &**format, monitor, |board| self.advisor.refusal(board))
    }
}
