//! The job `bench`: times a task's subjects on each *workload*, which is one size and kind of
//! board, such as the largest mazes. The first workload is the typical board of the largest size.
//!
//! Functions are timed by `stopwatch.rs`, and programs by `schedule.rs`. For programs the job also
//! measures start-up time, memory, and *growth*: how the time rises with the size of a board.

use std::time::{Duration, Instant};

use super::schedule::{Schedule, Series};
use super::slowest::{self, SlowestBoard};
use super::stopwatch::{Stopwatch, Trial, WorkloadTimes};
use crate::engine::monitor::Monitor;
use crate::engine::problem::{Board, Workload};
use crate::engine::subject::CannotTest;
use crate::engine::timing::{Estimate, LEAST_ROUNDS};
use crate::task::Task;

/// With `--worst`, the workloads get `1 / WORKLOAD_SHARE` of the time, and the search the rest.
const WORKLOAD_SHARE: u32 = 8;
/// `1 / GROWTH_SHARE` of the time for programs is kept for measuring their growth.
const GROWTH_SHARE: u32 = 6;
/// Growth is measured between the largest boards and those whose sides are this many times shorter.
const GROWTH_DIVISOR: usize = 3;

pub(crate) struct Bench<'a> {
    pub seed: u64,
    pub time: Duration,
    /// `--worst`: time only the typical workload, and then search for each subject's slowest board.
    pub finds_slowest: bool,
    pub monitor: &'a dyn Monitor,
}

pub(crate) struct Benchmark<B> {
    pub workloads: Vec<WorkloadTimes>,
    /// There is one profile for each subject if they are programs, and none for functions.
    pub profiles: Vec<Profile>,
    /// Each slowest board is paired with the name of its subject.
    pub slowest: Vec<(String, SlowestBoard<B>)>,
    pub notes: Vec<String>,
}

/// What was measured of one program. A value is `None` if it could not be measured.
#[derive(Clone, Copy, Default)]
pub(crate) struct Profile {
    /// The time on the smallest board.
    pub start_up_seconds: Option<f64>,
    /// The time on a typical board of the largest size, less the start-up. It is not known if the
    /// two cannot be told apart.
    pub solving_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    /// On its slowest workload, the time grows as the number of cells to this power.
    pub growth: Option<f64>,
}

impl Bench<'_> {
    pub fn run<B: Board, A>(&self, task: &Task<B, A>) -> Result<Benchmark<B>, CannotTest> {
        let deadline = Instant::now() + self.time;
        let mut workloads = task.problem.workloads();
        let mut time = self.time;
        if self.finds_slowest {
            workloads.truncate(1);
            time /= WORKLOAD_SHARE;
        }
        // Only a function has a timer, which calls it in a tight loop.
        let mut benchmark = if task.subjects.iter().all(|subject| subject.timer(&[]).is_some()) {
            self.of_functions(task, &workloads, time)
        } else {
            self.of_programs(task, &workloads, time)
        };
        for (index, subject) in task.subjects.iter().enumerate() {
            if self.finds_slowest && !self.monitor.is_interrupted() {
                let alone = task.with_subjects(vec![subject.clone()]);
                let left = deadline.saturating_duration_since(Instant::now());
                let share = left / (task.subjects.len() - index) as u32;
                let found = slowest::run(&alone, self.seed, share, self.monitor)?;
                benchmark.slowest.extend(found.map(|found| (subject.name().to_owned(), found)));
            }
        }
        Ok(benchmark)
    }

    fn of_functions<B: Board, A>(
        &self,
        task: &Task<B, A>,
        workloads: &[Workload<B>],
        time: Duration,
    ) -> Benchmark<B> {
        let stopwatch = Stopwatch::new(task, self.monitor);
        let everyone: Vec<_> = (0..task.subjects.len()).collect();
        let slice = time / workloads.len().max(1) as u32;
        let mut times = Vec::new();
        for workload in workloads {
            if !everyone.is_empty() && !self.monitor.is_interrupted() {
                let boards = workload.boards(&*task.problem, self.seed);
                times.push(stopwatch.measure(Trial::new(
                    &workload.name,
                    &boards,
                    &everyone,
                    slice,
                )));
            }
        }
        Benchmark { workloads: times, profiles: Vec::new(), slowest: Vec::new(), notes: Vec::new() }
    }

    fn of_programs<B: Board, A>(
        &self,
        task: &Task<B, A>,
        workloads: &[Workload<B>],
        time: Duration,
    ) -> Benchmark<B> {
        let deadline = Instant::now() + time;
        let everyone = || (0..task.subjects.len()).collect();
        let mut schedule = Schedule::new(task, self.seed, self.monitor);
        // The time on the smallest board stands for the start-up time. Its series goes first.
        let smallest = task.problem.at_size(usize::MAX);
        let tiny = smallest.workloads();
        let mut all: Vec<_> =
            workloads.iter().map(|workload| schedule.series(workload, 1, everyone())).collect();
        all.insert(0, schedule.series(&tiny[0], 1, everyone()));
        // The first two series, start-up and the typical workload, run even if the time is up.
        // Without them there would be nothing to report.
        let counts = schedule.run_first_rounds(&mut all, 2, deadline);
        for (subject, count) in task.subjects.iter().zip(counts) {
            if count < all.len() && !self.monitor.is_interrupted() {
                let name = subject.name();
                schedule.notes.push(format!(
                    "the time ran out before {name} had run on every workload. Give it more time \
                     with --time"
                ));
            }
        }
        schedule.run_more_rounds(&mut all, deadline - time / GROWTH_SHARE);
        let start_up = all.remove(0).rounds;

        let mut profiles = Vec::new();
        for program in 0..task.subjects.len() {
            let Some(start_up) = start_up.estimate(program) else {
                profiles.push(Profile::default());
                continue;
            };
            let left = deadline.saturating_duration_since(Instant::now());
            let deadline = Instant::now() + left / (task.subjects.len() - program) as u32;
            profiles.push(Profile {
                start_up_seconds: Some(start_up.median),
                solving_seconds: all[0]
                    .rounds
                    .estimate(program)
                    .and_then(|whole| solving_seconds(whole, start_up)),
                growth: self.growth(task, &mut schedule, &all, program, start_up, deadline),
                peak_bytes: None,
            });
        }
        for (profile, &bytes) in profiles.iter_mut().zip(&schedule.peak_bytes) {
            profile.peak_bytes = (bytes > 0).then_some(bytes);
        }
        let times = all
            .iter()
            .map(|series| WorkloadTimes::new(task, &series.workload.name, &series.rounds, None))
            .filter(|times| !times.results.is_empty());
        Benchmark {
            workloads: times.collect(),
            profiles,
            slowest: Vec::new(),
            notes: schedule.notes,
        }
    }

    /// Times a program's slowest workload at two sizes, and gives the exponent `p` for which its
    /// time is proportional to `cells^p`. Gives `None` if time is short or the result is noise.
    fn growth<B: Board, A>(
        &self,
        task: &Task<B, A>,
        schedule: &mut Schedule<B, A>,
        timed: &[Series<B>],
        program: usize,
        start_up: Estimate,
        deadline: Instant,
    ) -> Option<f64> {
        let times =
            timed.iter().filter_map(|series| Some((series.rounds.seconds(program)?, series)));
        let (whole, slowest) = times.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let solving = (whole - start_up.median).max(1e-6);
        // A quick program gets several cases in one input, so that solving them takes about ten
        // times as long as its start-up.
        let cases = ((10.0 * start_up.median / solving) as u64).clamp(1, task.most_cases);
        // Estimate the time for one run at each size, taking the small one as start-up alone.
        let needed = 2.0 * start_up.median + solving * cases as f64;
        if Instant::now() + Duration::from_secs_f64(needed) > deadline {
            return None;
        }
        let problems = [GROWTH_DIVISOR, 1].map(|divisor| task.problem.at_size(divisor));
        let [small, large] = problems.each_ref().map(|problem| problem.workloads());
        let is_slowest = |workload: &Workload<B>| workload.name == slowest.workload.name;
        let kind = large.iter().position(is_slowest).unwrap_or(0);
        let mut pair = [small.get(kind)?, &large[kind]]
            .map(|workload| schedule.series(workload, cases, vec![program]));
        schedule.run_first_rounds(&mut pair, 0, deadline);
        schedule.run_more_rounds(&mut pair, deadline);

        let cells =
            |series: &Series<B>| Some(task.problem.cells(&series.input.as_ref()?.boards[0]));
        let factor = cells(&pair[1])? as f64 / cells(&pair[0])? as f64;
        let quicker = solving_seconds(pair[0].rounds.estimate(program)?, start_up)?;
        let slower = solving_seconds(pair[1].rounds.estimate(program)?, start_up)?;
        // The exponent is mostly noise if the sizes are close, or the start-up dwarfs the work.
        (factor >= 2.0 && quicker > start_up.median / 5.0).then(|| (slower / quicker).log(factor))
    }
}

/// A program's time less its start-up, unless the difference could be noise.
fn solving_seconds(whole: Estimate, start_up: Estimate) -> Option<f64> {
    // After only a few runs the intervals are unreliable, so demand twice the start-up time.
    let margin = if whole.rounds.min(start_up.rounds) < LEAST_ROUNDS { 2.0 } else { 1.0 };
    (whole.low > margin * start_up.high).then_some(whole.median - start_up.median)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solving_time_is_given_only_if_it_stands_out_from_the_start_up() {
        let solving = |whole: &[f64], start_up: &[f64]| {
            solving_seconds(Estimate::of(whole.into()), Estimate::of(start_up.into()))
        };
        assert_eq!(solving(&[5.0; 6], &[4.0; 6]), Some(1.0));
        assert_eq!(solving(&[3.0; 6], &[4.0; 6]), None);
        assert_eq!(solving(&[5.0; 6], &[4.0, 4.0, 4.0, 4.0, 4.0, 6.0]), None);
        assert_eq!(solving(&[5.0], &[4.0; 6]), None);
        assert_eq!(solving(&[9.0], &[4.0]), Some(5.0));
    }
}
