//! Runs a suite as a criterion benchmark, with one group for each *workload*: a set of boards of
//! one size and kind.
//!
//! Criterion times one solver after another, so if the machine's speed drifts, the ratios of its
//! figures are false. So after each workload the solvers are timed again in *paired rounds*, in
//! which they take short turns. The table of ratios comes from those rounds.

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

use super::answer::Answer;
use super::regressions;
use super::suite::Suite;
use super::suite_core::{SuiteTask, or_panic};
use crate::engine::entropy::Seeded;
use crate::engine::finding::Finding;
use crate::engine::monitor::Silent;
use crate::engine::problem::{Board, Workload};
use crate::engine::source::mutant_of;
use crate::jobs::diff::Diff;
use crate::jobs::inputs::Inputs;
use crate::jobs::stopwatch::{Stopwatch, Trial, WorkloadTimes};
use crate::report::speed::Timings;
use crate::subjects::function::subject::Function;
use crate::subjects::function::watch::STACK_BYTES;

/// The solvers' answers are compared on this many boards of each workload.
const CHECKED_BOARDS: usize = 4;
/// The paired rounds get the time that criterion took divided by this, within the two bounds below.
const PAIRED_SHARE: u32 = 4;
const LEAST_PAIRED_TIME: Duration = Duration::from_millis(300);
const MOST_PAIRED_TIME: Duration = Duration::from_secs(3);
/// A workload is left out if the suite's rules reject its board for this many seeds in a row.
const SEEDS_TO_GIVE_UP: u64 = 64;

impl<B: Board, A: PartialEq + 'static, I> Suite<B, A, I> {
    /// Adds a solver that wants the board in a form of its own. `prepare` is not timed.
    pub fn prepared_solver<T: 'static>(
        mut self,
        name: &str,
        prepare: impl Fn(&B) -> T + Send + Sync + 'static,
        solve: impl Fn(&T) -> A + Send + Sync + 'static,
    ) -> Self {
        self.core.solvers.push(Function::prepared(name, prepare, solve).map(Answer::new));
        self
    }

    /// Benchmarks every solver on boards of the largest size, as `NAME WORKLOAD/SOLVER`, with
    /// criterion's filters and baselines. Then it prints each solver's ratio to the fastest, with a
    /// 95% interval. A solver that disagrees with the reference is marked. The suite's examples and
    /// the boards in the crate's `corpus/NAME` are a workload too, and so are their mutants.
    ///
    /// # Panics
    ///
    /// If the suite has no solver, or a file in the corpus is no legal board.
    #[track_caller]
    pub fn bench(&self, criterion: &mut Criterion) {
        print!("{}", self.timings(criterion, None));
    }

    /// As [`Self::bench`], but it returns the table, whose ratios may be to a named solver.
    ///
    /// # Panics
    ///
    /// If the suite has no such solver.
    #[track_caller]
    pub fn timings(&self, criterion: &mut Criterion, baseline: Option<&str>) -> Timings {
        let suite = &self.core;
        assert!(!suite.solvers.is_empty(), "the suite `{}` has no solver to time", suite.name);
        let index = baseline.map(|name| suite.solver_named(name));
        // Only a task's subjects are timed, so the reference is made a subject too.
        let everyone = suite.solvers.iter().cloned().map(Function::shared).collect();
        let task = suite.task().with_subjects(everyone);
        let mut examples = suite.problem.examples();
        let root = regressions::crate_root();
        examples.extend(or_panic(regressions::corpus(suite, &root)));
        // Run on a large stack, since a right solver may recurse through every cell of a large
        // board.
        stacker::grow(STACK_BYTES, || {
            let mut workloads = task.problem.workloads();
            if !examples.is_empty() {
                let example = |seed| Some(examples[seed as usize % examples.len()].clone());
                let mutant =
                    |seed| Some(mutant_of(&*task.problem, &examples, &mut Seeded::new(seed)));
                workloads.push(Workload { name: "examples".into(), board: Box::new(example) });
                workloads
                    .push(Workload { name: "mutated examples".into(), board: Box::new(mutant) });
            }
            workloads.extend(suite.workloads.iter().map(|(name, board)| Workload {
                name: name.clone(),
                board: Box::new(|_| Some(board.clone())),
            }));
            let measure = |workload| measure(&task, criterion, workload, index);
            Timings { workloads: workloads.iter().filter_map(measure).collect() }
        })
    }
}

/// Times one workload with criterion and then in paired rounds, and marks the solvers that are
/// wrong on it. `baseline` is a solver's index. Gives `None` if criterion measured no solver.
fn measure<B: Board>(
    task: &SuiteTask<B>,
    criterion: &mut Criterion,
    workload: &Workload<B>,
    baseline: Option<usize>,
) -> Option<WorkloadTimes> {
    let started = Instant::now();
    let Workload { name, board } = workload;
    if (0..SEEDS_TO_GIVE_UP).all(|seed| board(seed).is_none()) {
        eprintln!("gridfuzz: the rules of `{}` reject the workload `{name}`", task.name);
        return None;
    }
    // Criterion's filter may leave the whole workload out, and then no board is needed.
    let boards = LazyCell::new(|| workload.boards(&*task.problem, 0));
    let mut group = criterion.benchmark_group(format!("{} {name}", task.name));
    let mut measured = Vec::new();
    for (index, solver) in task.subjects.iter().enumerate() {
        let mut timer = LazyCell::new(|| solver.timer(&boards).expect("a function has a timer"));
        let mut samples = 0;
        group.sampling_mode(SamplingMode::Flat).bench_function(solver.name(), |bencher| {
            samples += 1;
            bencher.iter_custom(|runs| timer(runs).unwrap_or_default());
        });
        // Under `cargo test`, criterion runs each solver only once.
        if samples > 1 {
            measured.push(index);
        }
    }
    group.finish();
    if measured.is_empty() {
        return None;
    }
    let time = (started.elapsed() / PAIRED_SHARE).clamp(LEAST_PAIRED_TIME, MOST_PAIRED_TIME);
    let trial = Trial { baseline, ..Trial::new(name, &boards, &measured, time) };
    let mut times = Stopwatch::new(task, &Silent).measure(trial);
    let checked = Inputs::each_of(boards.iter().take(CHECKED_BOARDS).cloned());
    for timed in &mut times.results {
        let alone = task.with_subjects(vec![task.subjects[timed.subject].clone()]);
        let diffed = Diff::WITHOUT_SHRINKING.run(&alone, &checked);
        // The reference, subject 0, runs in every comparison. A fault of its own must not be blamed
        // on the other solver.
        let is_its_own = |finding: Finding<B>| finding.fault.subject > 0 || timed.subject == 0;
        if diffed.is_ok_and(|diffed| diffed.finding.is_some_and(is_its_own)) {
            timed.name += " (wrong)";
        }
    }
    Some(times)
}
