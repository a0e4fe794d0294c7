//! Runs the job `bench` on programs. Each is checked briefly first, since the speed of a wrong
//! program means nothing.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::confirm::confirm;
use super::options::ProgramOptions;
use super::task::ProgramTask;
use crate::engine::problem::Board;
use crate::engine::subject::FaultKind;
use crate::jobs::bench::{Bench, Benchmark};
use crate::jobs::diff::Diff;
use crate::jobs::inputs::{Generated, Inputs};
use crate::subjects::program::runner::Runner;
use crate::subjects::program::subject::Role;
use crate::task::SharedSubject;
use crate::wording::printable_path;

/// The default limit is long, because a slow program is here to be measured and not to be stopped.
const TIME_LIMIT: Duration = Duration::from_secs(20);
/// The brief check runs at most this many boards.
const CHECKED_BOARDS: u64 = 150;
/// The checks get `1 / CHECKING_SHARE` of the time, and at least `LEAST_CHECKING_TIME` each.
const CHECKING_SHARE: u32 = 10;
const LEAST_CHECKING_TIME: Duration = Duration::from_millis(500);

/// The result of building one source file and checking it briefly.
pub(crate) enum Precheck {
    /// The program passed the brief check, and has this index among the benchmark's subjects.
    Timed(usize),
    Wrong(FaultKind),
    CannotRun(anyhow::Error),
}

/// Returns the result of the brief check for each source, and the benchmark of those that passed.
pub(crate) fn run<B: Board, A: 'static>(
    task: &ProgramTask<B, A>,
    sources: &[PathBuf],
    options: ProgramOptions,
    bench: Bench,
) -> Result<(Vec<Precheck>, Benchmark<B>)> {
    let checking_time = bench.time / CHECKING_SHARE;
    let spent = Cell::new(Duration::ZERO);
    let build_and_check = |source: &Path| -> Result<(Arc<Runner>, Option<FaultKind>)> {
        bench.monitor.begin(&format!("building and checking {}", printable_path(source)));
        let time_limit = options.time_limit.or(Some(TIME_LIMIT));
        let runner = Arc::new(task.build(source, ProgramOptions { time_limit, ..options })?);
        let time = (checking_time / sources.len() as u32).max(LEAST_CHECKING_TIME);
        let diff = Diff { time: Some(time), monitor: bench.monitor, ..Diff::WITHOUT_SHRINKING };
        let inputs = Inputs::Generated(Generated::count(bench.seed, CHECKED_BOARDS));
        let started = Instant::now();
        let mut finding = diff.run(&task.task_for(&runner, Role::Plain), &inputs)?.finding;
        spent.update(|spent| spent + started.elapsed());
        finding.iter_mut().try_for_each(|finding| confirm(task, finding, bench.monitor))?;
        // A timeout does not bar a program from being timed, unless the user set the limit.
        let is_wrong = |kind: &_| *kind != FaultKind::Timeout || options.time_limit.is_some();
        Ok((runner, finding.map(|finding| finding.fault.kind).filter(is_wrong)))
    };
    let mut subjects = Vec::<SharedSubject<B, A>>::new();
    let precheck = |source: &PathBuf| match build_and_check(source) {
        Ok((runner, None)) => {
            subjects.push(task.program(&runner, Role::Plain));
            Precheck::Timed(subjects.len() - 1)
        }
        Ok((_, Some(kind))) => Precheck::Wrong(kind),
        Err(error) => Precheck::CannotRun(error),
    };
    let prechecks = sources.iter().map(precheck).collect();
    // However long the checks took, measuring keeps at least half of the time.
    let bench = Bench { time: bench.time - spent.get().min(bench.time / 2), ..bench };
    Ok((prechecks, bench.run(&task.task.with_subjects(subjects))?))
}
