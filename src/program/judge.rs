//! Says what kinds of failure a run shows.

use super::inputs::Input;
use super::language::Language;
use super::process::{Ending, Patience, Run};
use super::runner::Mode;
use super::{Error, Runner};
use crate::harness::finding::Kind;
use crate::problem::Problem;

/// What runtimes print as they die, and what it means.
const LAST_WORDS: [(&str, Kind); 11] = [
    ("StackOverflowError", Kind::StackOverflow),
    ("RecursionError", Kind::StackOverflow),
    ("has overflowed its stack", Kind::StackOverflow),
    ("Maximum call stack size", Kind::StackOverflow),
    ("stack overflow", Kind::StackOverflow),
    ("SystemStackError", Kind::StackOverflow),
    ("OutOfMemoryError", Kind::MemoryLimit),
    ("MemoryError", Kind::MemoryLimit),
    ("std::bad_alloc", Kind::MemoryLimit),
    ("memory allocation of", Kind::MemoryLimit),
    ("out of memory", Kind::MemoryLimit),
];

/// One run, judged.
pub(super) struct Trial<P: Problem> {
    pub run: Run,
    /// Empty if it passed. A wrong answer can be in the wrong format as well.
    pub kinds: Vec<Kind>,
    /// The answers that it gave, if it ended well and they can be made out.
    pub values: Option<Vec<P::Verdict>>,
}

impl<P: Problem> Trial<P> {
    pub fn hold(
        runner: &Runner,
        mode: Mode,
        input: &Input<P>,
        patience: Patience,
    ) -> Result<Self, Error> {
        let text = input.text();
        if let Mode::Sanitized { .. } = mode {
            let run = runner.run(mode, &text, Patience { time: 4 * patience.time, ..patience })?;
            let kinds = Vec::from_iter(sanitizer_objects(&run).then_some(Kind::UndefinedBehaviour));
            return Ok(Self { run, kinds, values: None });
        }
        let run = runner.run(mode, &text, patience)?;
        let kind = match run.ending {
            Ending::Exited(0) | Ending::Paused(0) => {
                return Ok(Self::of_output(run, &input.answers()));
            }
            Ending::OutOfTime(_) => Kind::Timeout,
            Ending::OverMemory => Kind::MemoryLimit,
            Ending::OverOutput => Kind::OutputLimit,
            _ => match last_words(&run) {
                Some(kind) => kind,
                None if is_cured_by_stack(runner, &run, &text, patience)? => Kind::StackOverflow,
                None => Kind::Crash,
            },
        };
        Ok(Self { run, kinds: vec![kind], values: None })
    }

    fn of_output(run: Run, answers: &[P::Verdict]) -> Self {
        let output = String::from_utf8_lossy(&run.stdout);
        let is_written_as =
            |verdicts| significant_lines(&output).eq(significant_lines(&P::write_output(verdicts)));
        if is_written_as(answers) {
            return Self { run, kinds: Vec::new(), values: Some(answers.to_vec()) };
        }
        let values = P::read_output(&output, answers.len());
        let is_wrong = values.as_ref().is_some_and(|values| values != answers);
        let is_malformed = !values.as_deref().is_some_and(is_written_as);
        let kinds = [is_wrong.then_some(Kind::WrongAnswer), is_malformed.then_some(Kind::Format)];
        // A thread that dies, as one made for deep recursion may, leaves the exit status at 0.
        let thread_died = values.is_none() && says(&run, "Exception in thread");
        let kinds = if thread_died {
            vec![last_words(&run).unwrap_or(Kind::Crash)]
        } else {
            kinds.into_iter().flatten().collect()
        };
        Self { run, kinds, values }
    }

    pub fn ended_well(&self) -> bool {
        matches!(self.run.ending, Ending::Exited(0) | Ending::Paused(0))
    }
}

/// Trailing whitespace, on a line or at the end, is no failure.
pub(super) fn significant_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}

fn says(run: &Run, words: &str) -> bool {
    memchr::memmem::find(&run.stderr, words.as_bytes()).is_some()
}

fn last_words(run: &Run) -> Option<Kind> {
    LAST_WORDS.iter().find(|(words, _)| says(run, words)).map(|&(_, kind)| kind)
}

/// A bare segmentation fault is a stack overflow if a larger stack avoids it. C and C++ that was
/// built here says so itself.
fn is_cured_by_stack(
    runner: &Runner,
    run: &Run,
    input: &str,
    patience: Patience,
) -> Result<bool, Error> {
    // A shell reports its child's signal as an exit status.
    let is_fault = |run: &Run| {
        [Ending::Signalled(libc::SIGSEGV), Ending::Exited(128 + libc::SIGSEGV)]
            .contains(&run.ending)
    };
    let says_so_itself = matches!(runner.program.language, Some(Language::C | Language::Cpp));
    Ok(is_fault(run)
        && !says_so_itself
        && !is_fault(&runner.run(Mode::DeepStack, input, patience)?))
}

/// Running out of stack or memory is the plain build's to report.
fn sanitizer_objects(run: &Run) -> bool {
    let resources = ["stack-overflow", "allocation-size", "out of memory", "failed to allocate"];
    let objections = ["runtime error: ", "ERROR: AddressSanitizer: ", "Assertion '"];
    objections.iter().any(|words| says(run, words))
        && !resources.iter().any(|words| says(run, words))
}
