//! Implements the engine's `Subject` trait for a user's program.
//!
//! A [`Program`] writes the boards as text, has its [`Runner`] run on that text, and parses the
//! output into answers, or names a fault such as a crash. The engine compares the answers itself.

use std::sync::Arc;
use std::time::Duration;

use super::crash_site;
use super::derived_limit::DerivedLimit;
use super::error::Error;
use super::process::ending::{Cause, Ending, Run};
use super::process::system::is_shell_segfault_status;
use super::runner::{Mode, RunResult, Runner};
use super::transcript::Transcript;
use super::verdict::{explanation, fault, fault_on_stderr, found_undefined_behaviour};
use crate::engine::input::{Input, InputShrinker};
use crate::engine::problem::{Board, Problem};
use crate::engine::shrink::Shrink;
use crate::engine::subject::{CannotTest, FaultKind, Printed, Purpose, Reply, Request, Subject};
use crate::format::decode::decode;
use crate::format::input::InputFormat;

/// Shrinking an input that times out would be slow if each attempt waited for the whole limit. So
/// an attempt counts as timed out after an eighth of the limit, but not sooner than this.
const LEAST_SHRINK_TIME: Duration = Duration::from_millis(250);
/// A sanitized run costs about ten plain ones. So the sanitized build runs on this many first
/// inputs, and then on only one in `SANITIZED_ONE_IN`.
const FIRST_SANITIZED_INPUTS: u64 = 128;
const SANITIZED_ONE_IN: u64 = 8;
/// How many bytes are kept of an output that went over its limit. A report needs only the start.
const KEPT_OF_ENDLESS_OUTPUT: usize = 64 << 10;

/// How boards of type `B` are written as a program's input, and answers of type `A` are read back.
pub(crate) struct Protocol<B, A> {
    pub problem: Arc<dyn Problem<B>>,
    pub format: Arc<dyn InputFormat<B>>,
    pub parse: OutputParser<A>,
}

/// Takes a program's output, and the number of cases in its input.
pub(crate) type OutputParser<A> = Arc<dyn Fn(&str, usize) -> Parsed<A> + Send + Sync>;

pub(crate) struct Parsed<A> {
    /// The answers, if they can be read.
    pub answers: Option<Vec<A>>,
    /// What a judge would not accept about the format, in a sentence.
    pub format_error: Option<&'static str>,
}

/// How a [`Program`] runs. One built program can serve as several subjects, each in its own role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// In a reused process if possible, but in a new one, as at the judge, to confirm a failure.
    Plain,
    /// Always in a new process, with a stack of this many bytes.
    WithStack(u64),
    /// Under the sanitizers. This role gives no answers, and only reports undefined behaviour.
    Sanitized,
}

/// Where a run's time limit comes from.
#[derive(Clone)]
pub(crate) enum TimeLimit {
    /// The runner's limit for an input of that size, plus this much.
    UsualPlus(Duration),
    Exactly(Duration),
    /// A multiple of the time that the problem's accepted solutions take.
    Derived(Arc<DerivedLimit>),
}

pub(crate) struct Program<B, A> {
    pub runner: Arc<Runner>,
    protocol: Arc<Protocol<B, A>>,
    role: Role,
    pub time_limit: TimeLimit,
    pub transcript: Transcript,
}

impl<B: Board, A> Program<B, A> {
    pub fn new(runner: &Arc<Runner>, protocol: &Arc<Protocol<B, A>>, role: Role) -> Self {
        Self {
            runner: runner.clone(),
            protocol: protocol.clone(),
            role,
            time_limit: TimeLimit::UsualPlus(Duration::ZERO),
            transcript: Transcript::default(),
        }
    }

    fn time_for(&self, cells: usize) -> Duration {
        match &self.time_limit {
            TimeLimit::UsualPlus(extra) => self.runner.limits.time_for(cells) + *extra,
            TimeLimit::Exactly(time) => *time,
            TimeLimit::Derived(limit) => limit.known_so_far(),
        }
    }

    /// Runs the program on the input. Returns `None` if the run was cancelled, or if the sanitized
    /// build skips this input.
    fn reply(&self, input: &Input<B>, request: Request) -> Result<Option<Reply<A>>, Error> {
        let runner = &*self.runner;
        let text = self.protocol.format.write(&input.boards);
        let limit = self.time_for(InputShrinker(&*self.protocol.problem).cells(input));
        let time = match request.purpose {
            Purpose::Shrink(FaultKind::Timeout) => (limit / 8).max(LEAST_SHRINK_TIME).min(limit),
            _ => limit,
        };
        let is_confirming = request.purpose == Purpose::Confirm;
        let run = |mode, time| runner.run(mode, &text, time, request.is_cancelled);
        let mode = match self.role {
            Role::Sanitized => {
                return self.sanitized(input.number, request.purpose, &|mode| run(mode, time));
            }
            Role::WithStack(bytes) => Mode::WithStack(bytes),
            Role::Plain if !is_confirming => Mode::Quick,
            Role::Plain => Mode::Fresh,
        };
        let Some(RunResult { run: ran, death }) = run(mode, time)? else { return Ok(None) };
        // A derived limit comes from the tests that were timed so far. Time more of them, and run
        // again if the limit rises.
        if let (TimeLimit::Derived(derived), Ending::OutOfTime(_)) = (&self.time_limit, ran.ending)
            && time == limit
            && derived.try_raising_above(limit, &text)
        {
            return self.reply(input, request);
        }

        // It has no answers until its output is parsed below.
        let mut reply = Reply {
            cost: ran.cost,
            fault: fault(&ran, death, &runner.recipe, &runner.limits),
            ..Reply::declined(None)
        };
        let mut stdout = &ran.stdout[..];
        if ran.ending == Ending::OverOutput {
            // Keep only the start, and end it at a line break if there is one.
            stdout = &stdout[..stdout.len().min(KEPT_OF_ENDLESS_OUTPUT)];
            stdout = &stdout[..memchr::memrchr(b'\n', stdout).map_or(stdout.len(), |end| end + 1)];
        }
        let output = decode(stdout).0.into_owned();
        if reply.fault.is_none() {
            let Parsed { answers, format_error } =
                (self.protocol.parse)(&output, input.boards.len());
            // Programs often recurse on a second thread, and still exit with 0 if that thread dies.
            // So when the answers are missing, look for such a death.
            if answers.is_none() || output.is_empty() {
                reply.fault = death.or_else(|| fault_on_stderr(&ran, &runner.recipe));
            }
            if reply.fault.is_none() {
                reply.answers = answers;
                reply.fault = format_error.is_some().then_some(FaultKind::Format);
                reply.explanation = format_error.map(String::from);
            }
        } else if reply.fault == Some(FaultKind::Crash) && self.may_be_overflow(&ran) {
            // A bare segmentation fault is a stack overflow if a larger stack avoids it.
            let Some(deeper) = run(Mode::WithStack(runner.ample_stack_bytes()), time)? else {
                return Ok(None);
            };
            reply.fault = Some(if is_bad_address(&deeper.run) {
                FaultKind::Crash
            } else {
                FaultKind::StackOverflow
            });
        }
        reply.explanation =
            reply.explanation.or_else(|| explanation(reply.fault?, ran.ending, &runner.limits));
        let errors = self.errors(&ran);
        if reply.fault == Some(FaultKind::Crash) {
            reply.site = Some(crash_site::of(&errors, runner.name(), ran.ending));
        }
        reply.printed = Some(Printed { output, errors });
        Ok(Some(reply))
    }

    /// The reply in [`Role::Sanitized`] to the input with this `number`, on which `run` runs the
    /// program. Returns `None` if the input is skipped, or the run was cancelled.
    fn sanitized(
        &self,
        number: u64,
        purpose: Purpose,
        run: &dyn Fn(Mode) -> Result<Option<RunResult>, Error>,
    ) -> Result<Option<Reply<A>>, Error> {
        let is_due = number < FIRST_SANITIZED_INPUTS || number.is_multiple_of(SANITIZED_ONE_IN);
        if purpose == Purpose::Search && !is_due {
            return Ok(None);
        }
        let is_confirming = purpose == Purpose::Confirm;
        let Some(RunResult { run: ran, .. }) =
            run(Mode::Sanitized { with_line_numbers: is_confirming })?
        else {
            return Ok(None);
        };
        if !found_undefined_behaviour(&ran) {
            // An empty list of answers says that it ran, and gives nothing to compare.
            return Ok(Some(Reply::answered(Vec::new())));
        }
        // Show the output of the build without sanitizers, since that is what the judge would see.
        let plain = if is_confirming { run(Mode::Fresh)? } else { None };
        let output =
            plain.map(|plain| decode(&plain.run.stdout).0.into_owned()).unwrap_or_default();
        let kind = FaultKind::UndefinedBehaviour;
        let explanation = explanation(kind, ran.ending, &self.runner.limits).unwrap_or_default();
        Ok(Some(Reply {
            printed: Some(Printed { output, errors: self.errors(&ran) }),
            ..Reply::failed(kind, explanation)
        }))
    }

    /// Whether a crash may really be a stack overflow. C and C++ programs that we built are left
    /// out, because our support code in them reports an overflow itself.
    fn may_be_overflow(&self, run: &Run) -> bool {
        is_bad_address(run) && !self.runner.language.is_some_and(|language| language.is_c_family())
    }

    /// The run's standard error, rewritten to name the user's file instead of our copy.
    fn errors(&self, run: &Run) -> String {
        if run.stderr.is_empty() { String::new() } else { self.runner.in_users_terms(&run.stderr) }
    }
}

/// Whether the run ended in a segmentation fault or the like, directly or as a shell reports it.
fn is_bad_address(run: &Run) -> bool {
    match run.ending {
        Ending::Killed { cause, .. } => cause == Cause::BadAddress,
        Ending::Exited(status) => is_shell_segfault_status(status),
        _ => false,
    }
}

impl<B: Board, A> Subject<B, A> for Program<B, A> {
    fn name(&self) -> &str {
        self.runner.name()
    }

    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest> {
        let reply = self.reply(input, request)?.unwrap_or_else(|| Reply::declined(None));
        if let (Some(printed), Purpose::Search) = (&reply.printed, request.purpose) {
            self.transcript.add(&input.boards, reply.fault, &printed.output);
        }
        Ok(reply)
    }

    fn takes_shortcuts(&self) -> bool {
        matches!(self.role, Role::Plain | Role::Sanitized) && self.runner.is_warm()
    }

    fn drop_shortcuts(&self) {
        self.runner.go_cold();
        self.transcript.clear();
    }

    fn is_second_build(&self) -> bool {
        self.role == Role::Sanitized
    }

    fn time_limit(&self, cells: usize) -> Option<Duration> {
        Some(self.time_for(cells))
    }
}
