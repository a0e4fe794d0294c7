//! The `Subject` trait, for anything that answers an input: a Rust function, a user's program, or
//! the reference that the others are compared with. `judge.rs` sends each subject a `Request`, and
//! gets a `Reply`. The main implementations are in `src/subjects/`.

use std::fmt;
use std::time::Duration;

use super::input::Input;
use super::timing::Timer;

/// `B` is the type of a board, and `A` that of an answer.
pub(crate) trait Subject<B, A>: Send + Sync {
    fn name(&self) -> &str;

    /// Runs on one input. A crash or a timeout is part of the reply. An error means that the
    /// subject could not be run at all.
    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest>;

    /// Asks the reference for a second opinion, after another subject has failed on an input. If it
    /// returns a reason, the input counts as invalid and no subject is blamed. For example, other
    /// known right solutions may disagree with the reference's `answers`.
    fn second_opinion(
        &self,
        _input: &Input<B>,
        _answers: &[A],
        _request: Request,
    ) -> Result<Option<String>, CannotTest> {
        Ok(None)
    }

    /// Whether it saves time in a way that could change its reply, for example by keeping a JVM
    /// running between inputs. It never does so for [`Purpose::Confirm`].
    fn takes_shortcuts(&self) -> bool {
        false
    }

    /// Stops taking shortcuts, because one gave a false result.
    fn drop_shortcuts(&self) {}

    /// Whether this is the same program as the previous subject in the list, but built another way,
    /// for example with sanitizers.
    fn is_second_build(&self) -> bool {
        false
    }

    /// How long it may take on an input of this many cells, if it has a limit of its own.
    fn time_limit(&self, _cells: usize) -> Option<Duration> {
        None
    }

    /// Times many calls on these boards in a tight loop. Only a function can do that, and any other
    /// subject is timed one [`Self::run`] at a time.
    fn timer<'b>(&self, _boards: &'b [B]) -> Option<Timer<'b>> {
        None
    }
}

/// Tells a subject why it is being run.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub purpose: Purpose,
    /// Once this is true the reply is no longer wanted, and the subject may decline.
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Request<'_> {
    /// A request that is never cancelled.
    pub const fn to(purpose: Purpose) -> Self {
        Self { purpose, is_cancelled: &|| false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To look for a fault, as quickly as possible.
    Search,
    /// To see quickly whether the input still has this kind of fault.
    Shrink(FaultKind),
    /// To run exactly as an online judge would, with no shortcuts.
    Confirm,
}

/// Why the job could not be done. No subject is to blame for it.
#[derive(Clone, Debug)]
pub(crate) struct CannotTest(pub String);

impl fmt::Display for CannotTest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CannotTest {}

/// The result of one run. A subject that gives neither answers nor a fault has *declined* the
/// input.
pub(crate) struct Reply<A> {
    /// One answer for each case, or one for the whole input. It is `None` if the subject failed,
    /// declined, or printed what cannot be read. It is empty for a subject that only looks for
    /// faults, such as a sanitized build.
    pub answers: Option<Vec<A>>,
    /// A fault that shows without a look at the answers, such as a crash.
    pub fault: Option<FaultKind>,
    /// A hash of a crash's error and its place in the source, if they are known. It tells different
    /// crashes apart, so it must not depend on the input.
    pub site: Option<u64>,
    /// How it failed, or why it declined.
    pub explanation: Option<String>,
    pub printed: Option<Printed>,
    pub cost: Cost,
}

impl<A> Reply<A> {
    /// The subject did not run on this input, or could not judge it.
    pub fn declined(reason: Option<String>) -> Self {
        Self {
            answers: None,
            fault: None,
            site: None,
            explanation: reason,
            printed: None,
            cost: Cost::default(),
        }
    }

    pub fn answered(answers: Vec<A>) -> Self {
        Self { answers: Some(answers), ..Self::declined(None) }
    }

    pub fn failed(kind: FaultKind, explanation: String) -> Self {
        Self { fault: Some(kind), ..Self::declined(Some(explanation)) }
    }

    /// The answers, unless there are none to compare.
    pub fn comparable_answers(&self) -> Option<&[A]> {
        self.answers.as_deref().filter(|answers| !answers.is_empty())
    }

    pub fn has_declined(&self) -> bool {
        self.answers.is_none() && self.fault.is_none()
    }
}

/// What a process wrote.
#[derive(Clone, Debug, Default)]
pub(crate) struct Printed {
    pub output: String,
    pub errors: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cost {
    pub time: Duration,
    /// It is 0 if the memory was not measured.
    pub peak_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultKind {
    WrongAnswer,
    /// The answer lacks a property that every right answer has.
    BrokenProperty,
    Crash,
    StackOverflow,
    Timeout,
    /// The output is not laid out as the online judge demands.
    Format,
    MemoryLimit,
    OutputLimit,
    UndefinedBehaviour,
}

impl FaultKind {
    /// Whether each such failure uses up a whole limit of time, memory or output.
    pub fn is_costly(self) -> bool {
        matches!(self, Self::Timeout | Self::MemoryLimit | Self::OutputLimit)
    }

    /// The name in JSON and in file names.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::BrokenProperty => "broken-property",
            Self::Format => "format",
            Self::Crash => "crash",
            Self::StackOverflow => "stack-overflow",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::UndefinedBehaviour => "undefined-behaviour",
        }
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Format => "wrong output format".into(),
            _ => self.name().replace('-', " "),
        }
    }
}
