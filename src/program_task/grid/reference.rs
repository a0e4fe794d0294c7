//! Runs the program of `--reference`, whose answers are taken to be right.
//!
//! The reference is never reported as faulty. If it crashes or prints nothing, it *declines* the
//! input, which the engine then drops as illegal. It may be a brute force, so this file also
//! watches its speed, and declines boards of a size that has proved too slow.

use std::path::Path;
use std::slice::from_ref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::input::{GridFormat, GridInput};
use super::known::is_known;
use super::options::{GridOptions, REFERENCE_LIMITS};
use super::problem::GridProblem;
use super::stored::{Answer, Stored};
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::oracle::Oracle;
use crate::engine::problem::{LARGEST_STATED, Problem};
use crate::engine::source::{MOST_MIXED_CASES, Mix, given};
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Reply, Request, Subject};
use crate::format::input::InputFormat;
use crate::subjects::program::build::{Call, Conventions};
use crate::subjects::program::languages::Language;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::{Parsed, Program, Protocol, Role, TimeLimit};
use crate::wording::{printable, time_in_words};

/// If the reference takes longer than this for one board, not counting start-up, it gets no more
/// boards of that size. Up to the size of the samples, only a timeout has that effect.
const SLOW: Duration = Duration::from_millis(400);
/// The limit when `sizes.rs` tries out a size. It is lower, since other boards may be slower.
pub(super) const SLOW_IN_A_TRIAL: Duration = SLOW.checked_div(2).unwrap();
/// The time limit on a sample, which has to allow for a start-up time that is not yet known.
const SAMPLE_TIME: Duration = Duration::from_secs(10);
/// The time limit on the small inputs from which rules are learned, not counting start-up. It should
/// stop only an endless run, so that the guessed format does not depend on the machine's speed.
const LEARNING_TIME: Duration = Duration::from_secs(2);

/// How any program for the problem `grid` is given its input, and how its output is read. The output's
/// format is unknown, so the whole output counts as one answer, however many cases there are.
pub(super) fn protocol(
    problem: Arc<dyn Problem<GridInput>>,
    format: Arc<dyn InputFormat<GridInput>>,
) -> Arc<Protocol<GridInput, String>> {
    let parse = |output: &str, _| Parsed { answers: Some(vec![output.into()]), format_error: None };
    Arc::new(Protocol { problem, format, parse: Arc::new(parse) })
}

/// An input that is exactly this text.
fn verbatim(text: &str) -> Input<GridInput> {
    given([vec![GridInput::Verbatim(text.into())]], "probe").remove(0)
}

pub(super) struct Reference {
    runner: Arc<Runner>,
    /// Set-up replaces this once the input format is known.
    pub protocol: Arc<Protocol<GridInput, String>>,
    /// The time that the reference takes on a tiny input. It is added to time limits, so that a
    /// slow start is not mistaken for a slow algorithm.
    start_up: Duration,
    /// Whether it has a build with sanitizers that runs cleanly on the probe. If so, undefined
    /// behaviour on another input marks that input as illegal.
    trusts_sanitizers: bool,
    is_function: bool,
    /// Whether `--format` names a well-known problem, whose description allows only legal inputs.
    /// An empty output is then a real answer.
    are_inputs_legal: bool,
    /// What it prints for each sample, once it has been asked.
    sample_outputs: OnceLock<Vec<String>>,
    /// Whether a seed must always give the same inputs, as for `gen`. A timeout on a board larger
    /// than the samples is then an error, and no reason to go on with smaller boards.
    must_be_reproducible: bool,
    /// The cells of the largest board in the samples.
    sample_cells: usize,
    /// Boards with more cells than this are declined. It falls when the reference proves slow.
    most_cells: AtomicUsize,
    /// The cells of the smallest board that it has been given. `most_cells` never falls below
    /// this, or one hard board would end the check of a problem whose size is fixed.
    least_cells: AtomicUsize,
}

impl Reference {
    /// Builds the reference, and measures its start-up time. `probe` is a small legal input.
    pub fn start(
        source: &Path,
        conventions: Conventions,
        probe: &str,
        options: &GridOptions,
        monitor: &dyn Monitor,
    ) -> Result<Self> {
        monitor.begin("trying the reference");
        let is_function = matches!(conventions.call, Call::Function { .. });
        let mut runner =
            Runner::build(source, Language::of(source)?, conventions, REFERENCE_LIMITS)?;
        // No right answer is known yet, so no output of the trial runs counts as right.
        runner.run_trials(probe, |_| false)?;
        let problem = GridProblem::of_seeds(vec![GridInput::Verbatim(probe.into())]);
        let mut reference = Self {
            runner: Arc::new(runner),
            protocol: protocol(Arc::new(problem), Arc::new(GridFormat::default())),
            start_up: Duration::ZERO,
            trusts_sanitizers: false,
            is_function,
            are_inputs_legal: options.format.as_deref().is_some_and(is_known),
            sample_outputs: OnceLock::new(),
            must_be_reproducible: options.must_be_reproducible,
            sample_cells: 0,
            most_cells: AtomicUsize::new(usize::MAX),
            least_cells: AtomicUsize::new(usize::MAX),
        };
        let first_run = reference.run_within(&verbatim(probe), SAMPLE_TIME, Purpose::Search)?;
        if first_run.fault != Some(FaultKind::Timeout) {
            reference.start_up = first_run.cost.time;
            reference.start_up = reference.start_up.min(reference.start_up_now()?);
        }
        if reference.start_up > SLOW_IN_A_TRIAL {
            let time = time_in_words(reference.start_up.as_secs_f64());
            monitor.note(&format!(
                "the reference takes {time} even on a tiny input, so this will take longer and \
                 try fewer inputs"
            ));
        }
        // A reference that has undefined behaviour even on a sample would reject everything.
        reference.trusts_sanitizers = reference.runner.has_sanitizers()
            && reference
                .sanitized(&verbatim(probe), Request::to(Purpose::Confirm))?
                .fault
                .is_none();
        Ok(reference)
    }

    /// The reference's output for each sample, or an error if it fails on one. The outputs are
    /// kept, since they show whether an answer may be empty.
    pub fn outputs_on(&self, samples: &[Stored]) -> Result<&[String]> {
        if let Some(outputs) = self.sample_outputs.get() {
            return Ok(outputs);
        }
        let name = self.runner.name();
        let mut outputs = Vec::new();
        for sample in samples {
            let reply = self.run_within(&verbatim(&sample.text), SAMPLE_TIME, Purpose::Confirm)?;
            if let Some(failure) = self.failure(&reply) {
                bail!(
                    "the reference {name} fails on the sample: {failure}\nCheck that {} holds the \
                     whole sample input, and that the reference is for this problem.",
                    sample.name
                );
            }
            let Some(mut answers) = reply.answers else { bail!("interrupted") };
            outputs.push(answers.swap_remove(0));
        }
        let empty_outputs = outputs.iter().filter(|output| output.trim().is_empty()).count();
        let mut answers = samples.iter().filter_map(|sample| sample.answer.as_ref());
        ensure!(
            empty_outputs == 0
                || empty_outputs < samples.len()
                || answers.any(|answer| answer.text.trim().is_empty()),
            "the reference {name} prints nothing on the sample. If that is the right answer, put an \
             empty NAME.out beside the sample"
        );
        Ok(self.sample_outputs.get_or_init(|| outputs))
    }

    /// Unless a sample shows that an answer may be empty, printing nothing counts as a failure.
    fn may_print_nothing(&self) -> bool {
        let has_empty_answer =
            |outputs: &Vec<String>| outputs.iter().any(|output| self.is_no_answer(output));
        self.are_inputs_legal || self.sample_outputs.get().is_none_or(has_empty_answer)
    }

    /// Whether an output holds no answer. For a function, that includes `null`, which comes from a
    /// missing `return`, and `NaN`, which JavaScript computes after reading outside a list.
    fn is_no_answer(&self, output: &str) -> bool {
        let has_nan = || output.contains("NaN") && output.parse::<serde_json::Value>().is_err();
        output.trim().is_empty() || (self.is_function && (output.trim() == "null" || has_nan()))
    }

    /// Checks the reference against the samples' answer files, and records the size of the largest
    /// sample. `cases` holds the boards of each sample.
    pub fn try_out(
        &mut self,
        samples: &[Stored],
        cases: &[Vec<GridInput>],
        oracle: &dyn Oracle<GridInput, String>,
        options: &GridOptions,
        monitor: &dyn Monitor,
    ) -> Result<()> {
        let outputs = self.outputs_on(samples)?;
        for ((sample, cases), output) in samples.iter().zip(cases).zip(outputs) {
            let Some(Answer { name: file, text }) = &sample.answer else { continue };
            let Some(wrong) = oracle.first_wrong(cases, from_ref(text), from_ref(output))? else {
                continue;
            };
            let mismatch = format!(
                "the reference {} is wrong on the sample {}: it prints `{}`, and {file} has `{}`. {}",
                self.name(),
                sample.name,
                printable(output.trim(), 60),
                printable(text.trim(), 60),
                wrong.reason.as_deref().unwrap_or("If both are right, give a --checker"),
            );
            ensure!(options.allows_other_sample_answers, mismatch);
            monitor.note(&mismatch);
        }
        let cells = cases.iter().flatten().map(|board| self.protocol.problem.cells(board));
        self.sample_cells = cells.max().unwrap_or(0);
        Ok(())
    }

    /// The output on a small input, or `None` if the reference fails on it. The guesser uses this
    /// to learn which inputs are legal.
    pub fn output_on(&self, input: &str) -> Result<Option<String>, CannotTest> {
        let time = LEARNING_TIME + 2 * self.start_up;
        let output = self.runner.output_on(input, self.trusts_sanitizers, time)?;
        Ok(output.filter(|output| self.may_print_nothing() || !self.is_no_answer(output)))
    }

    /// Whether the board takes so long that a check should stay below its size. If the size
    /// `is_needed` for a pass, only a timeout counts as too long.
    pub fn is_slow_on(&self, board: GridInput, is_needed: bool) -> Result<bool, CannotTest> {
        let input = Input::of_one(board, "probe");
        if is_needed {
            let reply = self.program(Role::Plain).run(&input, Request::to(Purpose::Search))?;
            return Ok(reply.fault == Some(FaultKind::Timeout));
        }
        self.takes_longer(&input, SLOW_IN_A_TRIAL)
    }

    /// Whether a run takes longer than `time`, not counting start-up. A busy machine can delay any
    /// run, so a second run must agree, with the start-up time measured afresh.
    fn takes_longer(&self, input: &Input<GridInput>, time: Duration) -> Result<bool, CannotTest> {
        let is_late = |start_up: Duration| {
            let reply = self.run_within(input, time + start_up, Purpose::Search)?;
            Ok::<_, CannotTest>(reply.fault == Some(FaultKind::Timeout))
        };
        Ok(is_late(self.start_up)? && is_late(self.start_up_now()?)?)
    }

    /// Measures the start-up time again, on the first board of a search, which is among the smallest.
    fn start_up_now(&self) -> Result<Duration, CannotTest> {
        let Ok((shape, board)) = Mix::new(&*self.protocol.problem, 0, None).board(0) else {
            return Ok(self.start_up);
        };
        let time = LEARNING_TIME + 2 * self.start_up;
        let reply = self.run_within(&Input::of_one(board, shape), time, Purpose::Search)?;
        Ok(if reply.fault == Some(FaultKind::Timeout) { self.start_up } else { reply.cost.time })
    }

    fn program(&self, role: Role) -> Program<GridInput, String> {
        let mut program = Program::new(&self.runner, &self.protocol, role);
        program.time_limit = TimeLimit::UsualPlus(2 * self.start_up);
        program
    }

    fn run_within(
        &self,
        input: &Input<GridInput>,
        time: Duration,
        purpose: Purpose,
    ) -> Result<Reply<String>, CannotTest> {
        let mut program = self.program(Role::Plain);
        program.time_limit = TimeLimit::Exactly(time);
        program.run(input, Request::to(purpose))
    }

    fn sanitized(
        &self,
        input: &Input<GridInput>,
        request: Request,
    ) -> Result<Reply<String>, CannotTest> {
        self.program(Role::Sanitized).run(input, request)
    }

    /// Says why the reply holds no usable answer, or gives `None` if it holds one.
    fn failure(&self, reply: &Reply<String>) -> Option<String> {
        let Some(kind) = reply.fault else {
            let has_no_answer = self.is_no_answer(&reply.answers.as_ref()?[0]);
            let reason = if self.is_function {
                "it returned nothing"
            } else {
                "it printed nothing. If an answer may be empty, give such an input as --sample \
                 NAME.in, with an empty NAME.out beside it"
            };
            return (has_no_answer && !self.may_print_nothing()).then(|| reason.into());
        };
        let last_error = reply.printed.as_ref().and_then(|printed| printed.errors.lines().last());
        let details =
            last_error.filter(|_| kind == FaultKind::Crash).or(reply.explanation.as_deref());
        // Cut off a hint that starts with `(see --`, since its flag is only for the programs under
        // test.
        let details = details.unwrap_or("").split(" (see --").next().unwrap_or("");
        // Users state a rule of the input by an `assert` in the reference, so that is not called a
        // crash.
        let is_deliberate = details.contains("Assertion");
        let what = if is_deliberate { "its assertion failed".into() } else { kind.in_words() };
        Some(format!("{what}: {}", printable(details, 200)))
    }
}

impl Subject<GridInput, String> for Reference {
    fn name(&self) -> &str {
        self.runner.name()
    }

    fn run(&self, input: &Input<GridInput>, request: Request) -> Result<Reply<String>, CannotTest> {
        let problem = &self.protocol.problem;
        let sizes = || input.boards.iter().map(|board| (problem.cells(board), board));
        let Some((cells, largest)) = sizes().max_by_key(|&(cells, _)| cells) else {
            return Ok(Reply::declined(None));
        };
        let is_confirming = request.purpose == Purpose::Confirm;
        // Two kinds of run are never declined for their size: one that confirms a finding, and one
        // that tries the largest size that the user stated.
        let ignores_size_limit = is_confirming || input.origins[0].shape == LARGEST_STATED;
        if cells > self.most_cells.load(Relaxed) && !ignores_size_limit {
            let size = problem.summary(largest);
            return Ok(Reply::declined(Some(format!("it is too slow at this size ({size})"))));
        }
        // `Purpose::Shrink` may shorten the time limit, which is meant only for the failing program.
        let purpose = if is_confirming { Purpose::Confirm } else { Purpose::Search };
        let request = Request { purpose, ..request };
        let mut reply = self.program(Role::Plain).run(input, request)?;
        let allowed = SLOW * input.boards.len() as u32;
        let least = self.least_cells.fetch_min(cells, Relaxed).min(cells);
        // The new limit on cells if this run proves too slow: about an eighth below this board.
        let smaller = least.max(cells.saturating_sub(1 + cells / 8));
        // If very many small cases take too long together, their size is not to blame.
        let is_size_to_blame =
            sizes().map(|(cells, _)| cells).sum::<usize>() <= cells * MOST_MIXED_CASES as usize;
        if reply.fault == Some(FaultKind::Timeout)
            && (is_size_to_blame || self.must_be_reproducible)
        {
            if self.must_be_reproducible && cells > self.sample_cells {
                let size = problem.summary(largest);
                return Err(CannotTest(format!(
                    "the reference {} is too slow on a case of {size}. `gen` does not reduce sizes \
                     by itself, since a seed must always give the same inputs. Give a smaller \
                     --max-side, or a faster reference",
                    self.name()
                )));
            }
            self.most_cells.fetch_min(smaller, Relaxed);
        } else if !ignores_size_limit
            && cells > self.sample_cells
            && reply.cost.time > allowed + self.start_up
            && self.takes_longer(input, allowed)?
        {
            self.most_cells.fetch_min(smaller.max(self.sample_cells), Relaxed);
        }
        // Before a program is blamed, make sure that the answer does not rest on undefined behaviour.
        if self.trusts_sanitizers && is_confirming && reply.fault.is_none() {
            let strict = self.sanitized(input, request)?;
            if strict.fault.is_some() {
                reply = strict;
            }
        }
        Ok(self.failure(&reply).map_or(reply, |failure| Reply::declined(Some(failure))))
    }

    fn takes_shortcuts(&self) -> bool {
        self.trusts_sanitizers || self.runner.is_warm()
    }

    fn drop_shortcuts(&self) {
        self.runner.go_cold();
    }
}

/// Stands in where `gen` is given no reference. It accepts every input, and has no answers.
pub(super) struct NoReference;

impl Subject<GridInput, String> for NoReference {
    fn name(&self) -> &str {
        "the reference"
    }

    fn run(&self, _: &Input<GridInput>, _: Request) -> Result<Reply<String>, CannotTest> {
        Ok(Reply::answered(Vec::new()))
    }
}
