//! What `check` reports about one program. `text.rs` and `json.rs` both print from this. It holds
//! no boards, only text and numbers, so they need not be generic over the problem.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::cli::arguments::Check;
use crate::cli::findings::SavedFinding;
use crate::cli::status::{INTERRUPTED, Status};
use crate::engine::coverage::Coverage;
use crate::engine::problem::Board;
use crate::engine::subject::Subject;
use crate::jobs::basis::Basis;
use crate::program_task::check::CheckedProgram;
use crate::program_task::task::{LikelyCause, ProgramTask};
use crate::report::finding::{Report, summary};
use crate::subjects::program::error::Error;
use crate::subjects::program::limits::megabytes;
use crate::subjects::program::process::interrupt;
use crate::subjects::program::subject::Role;
use crate::wording::printable_path;

#[derive(Default)]
pub(super) struct ProgramResult {
    pub name: String,
    /// The source file. It is `None` for a command given after `--`.
    pub source: Option<PathBuf>,
    pub coverage: Coverage,
    pub failures: Vec<SavedFinding>,
    pub likely_cause: LikelyCause,
    /// Whether the program ran in a reused process.
    pub is_warm: bool,
    /// Whether the problem's own validator saw every input.
    pub is_validated: bool,
    pub notes: Vec<String>,
    /// Why the program could not be tested to the end, or why what was tested is too little.
    pub error: Option<String>,
    pub does_not_compile: bool,
    pub is_tested_too_little: bool,
    /// Whether a failure ended the program's check before its later boards were run.
    pub was_cut_short: bool,
    /// After a failure, the shapes that the check did not reach.
    pub not_tried: Vec<&'static str>,
    /// The number of timeouts that did not happen again on a rerun.
    pub transient_timeouts: u64,
    pub counts: InputCounts,
    pub basis: Basis,
    /// The range that the inputs covered of each size and number whose limits a validator sets.
    pub tried: Vec<String>,
    /// How outputs were compared. It is missing if the program was never run.
    pub comparison: Option<String>,
    /// The allowance for decimal numbers that the program needed, if it needed one.
    pub leniency: Option<&'static str>,
    /// The time and memory that the program used. It is `None` unless the program passed.
    pub usage: Option<Usage>,
}

#[derive(Default)]
pub(super) struct InputCounts {
    /// The stored inputs by their origin, such as `("sample", 2)`.
    pub stored: Vec<(&'static str, u64)>,
    /// The generated inputs. `sanitized` of them also ran on a build with sanitizers.
    pub run: u64,
    pub sanitized: u64,
    /// The inputs of the later searches, for rare answers and for the slowest input.
    pub further: u64,
}

/// The most time and memory that the program used, beside its limits.
pub(super) struct Usage {
    pub slowest_input: String,
    pub seconds: f64,
    pub time_limit: f64,
    /// Whether that limit is the user's or the statement's, and not our default.
    pub is_time_limit_stated: bool,
    /// It is missing if every run was too short to be sampled.
    pub peak_megabytes: Option<f64>,
    pub memory_limit: f64,
}

impl ProgramResult {
    /// Also saves the findings to files. `replay` takes such a file's path, and gives the arguments
    /// that run it again.
    pub fn new<B: Board, A: 'static>(
        program_task: &ProgramTask<B, A>,
        arguments: &Check,
        source: Option<&Path>,
        CheckedProgram { runner, checked, shortfall, likely_cause, notes }: CheckedProgram<B>,
        replay: impl Fn(OsString) -> Vec<OsString>,
    ) -> Self {
        let ProgramTask { task, comparison, is_validated, .. } = program_task;
        let save = |finding| {
            SavedFinding::new(&task.name, Report::new(task, finding), &arguments.run.out, &replay)
        };
        // A shape of weight 0 runs only if it is asked for, so it does not count as untried.
        let mut not_tried = Vec::new();
        if !checked.has_passed() && arguments.input.is_empty() {
            let shapes = task.problem.shapes().into_iter().filter(|shape| shape.weight > 0);
            not_tried.extend(shapes.map(|shape| shape.name));
            not_tried.retain(|name| checked.coverage.shapes.iter().all(|(tried, _)| tried != name));
        }
        let record = &checked.record;
        let slowest = if checked.has_passed() { record.slowest.as_ref() } else { None };
        let usage = slowest.map(|(time, input)| {
            let cells = input.boards.iter().map(|board| task.problem.cells(board)).sum();
            let time_limit = program_task.program(&runner, Role::Plain).time_limit(cells);
            Usage {
                slowest_input: summary(&*task.problem, &input.boards),
                seconds: time.as_secs_f64(),
                time_limit: time_limit.unwrap_or_default().as_secs_f64(),
                is_time_limit_stated: runner.limits.time.is_some(),
                peak_megabytes: (record.peak_bytes > 0).then(|| megabytes(record.peak_bytes)),
                memory_limit: megabytes(runner.limits.memory_bytes),
            }
        });
        // A check that Ctrl-C has ended is no pass.
        let interruption = interrupt::is_requested().then(|| INTERRUPTED.to_owned());
        let error = interruption.or(record.error.as_ref().map(ToString::to_string));
        let shortfall =
            shortfall.map(|why| format!("{} has not passed, since {why}", runner.name()));
        Self {
            name: runner.name().into(),
            source: source.map(PathBuf::from),
            failures: checked.findings.iter().map(save).collect(),
            likely_cause,
            is_warm: runner.is_warm(),
            is_validated: *is_validated,
            notes,
            is_tested_too_little: error.is_none() && shortfall.is_some(),
            error: error.or(shortfall),
            was_cut_short: checked.was_cut_short,
            does_not_compile: false,
            not_tried,
            transient_timeouts: record.transient_timeouts,
            counts: InputCounts {
                stored: checked.stored_inputs,
                run: checked.inputs,
                sanitized: checked.second_build_inputs,
                further: checked.further_inputs,
            },
            basis: checked.basis,
            tried: program_task.advisor.tried(),
            comparison: Some(match task.oracle.leniency() {
                Some(leniency) => format!("{comparison}, and {leniency}"),
                None => comparison.clone(),
            }),
            leniency: task.oracle.leniency(),
            usage,
            coverage: checked.coverage,
        }
    }

    pub fn of_error(source: Option<&Path>, error: &anyhow::Error) -> Self {
        Self {
            name: source.map(printable_path).unwrap_or_default(),
            source: source.map(PathBuf::from),
            error: Some(format!("{error:#}")),
            does_not_compile: matches!(error.downcast_ref(), Some(Error::Compile { .. })),
            ..Self::default()
        }
    }

    pub fn status(&self) -> Status {
        match self.error {
            Some(_) if self.failures.is_empty() => Status::Incomplete,
            _ => Status::of_findings(self.failures.len()),
        }
    }
}
