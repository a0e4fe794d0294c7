//! The time limit of a problem that states none: a multiple of what its accepted solutions take.
//!
//! Timing every solution on every test takes long, and most programs end far sooner than the least
//! limit there can be. So solutions are timed only once a program runs out of the time known so far.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::build::Conventions;
use super::languages::Language;
use super::limits::Limits;
use super::runner::{Mode, Runner};
use crate::files;

/// An accepted solution that takes longer than this is taken to be broken.
const LONGEST_RUN: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub(crate) struct TimeRule {
    /// The limit is the slowest run times this, rounded up to a multiple of `step`.
    pub multiplier: f64,
    pub step: Duration,
    pub least: Duration,
}

pub(crate) struct DerivedLimit {
    rule: TimeRule,
    limits: Limits,
    tests: Vec<PathBuf>,
    /// Those that are likely to be slow come last, and are timed first.
    untimed: Mutex<Vec<(PathBuf, &'static Language)>>,
    slowest_run: Mutex<Duration>,
}

impl DerivedLimit {
    pub fn new(
        rule: TimeRule,
        limits: Limits,
        mut solutions: Vec<(PathBuf, &'static Language)>,
        tests: Vec<PathBuf>,
    ) -> Self {
        solutions.sort_by_key(|(_, language)| !language.is_c_family());
        Self { rule, limits, tests, untimed: solutions.into(), slowest_run: Mutex::default() }
    }

    /// The limit that follows from the solutions that have been timed.
    pub fn at_least(&self) -> Duration {
        let TimeRule { multiplier, step, least } = self.rule;
        let slowest_run = *self.slowest_run.lock().unwrap_or_else(PoisonError::into_inner);
        let steps = (slowest_run.div_duration_f64(step) * multiplier).ceil();
        step.mul_f64(steps).max(least)
    }

    /// Times solutions until the limit proves to be more than `time`, or none is left.
    pub(super) fn exceeds(&self, time: Duration) -> bool {
        let mut untimed = self.untimed.lock().unwrap_or_else(PoisonError::into_inner);
        while self.at_least() <= time {
            let Some((solution, language)) = untimed.pop() else { return false };
            let run = self.slowest_run_of(&solution, language).unwrap_or_default();
            let mut slowest = self.slowest_run.lock().unwrap_or_else(PoisonError::into_inner);
            *slowest = run.max(*slowest);
        }
        true
    }

    /// Only the runs before its first failure count.
    fn slowest_run_of(&self, solution: &Path, language: &'static Language) -> Option<Duration> {
        let runner = Runner::build(solution, language, Conventions::default(), self.limits).ok()?;
        let time_on = |test: &PathBuf| {
            let input = files::test_file(test).ok()?;
            let run = runner.run(Mode::Fresh, &input, LONGEST_RUN, &|| false).ok()??.run;
            run.ended_well().then_some(run.cost.time)
        };
        self.tests.iter().map_while(time_on).max()
    }
}
