//! The time limit of a problem that states none: a multiple of what its accepted solutions take.
//!
//! Timing every solution on every test takes long, and most programs end far sooner than the least
//! limit there can be. So they are timed only when a program runs out of the time known so far, and
//! only until that time has grown.

use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};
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
    solutions: Vec<(PathBuf, &'static Language)>,
    /// Those of the solutions that can be built.
    runners: OnceLock<Vec<Runner>>,
    untimed_tests: Mutex<Vec<PathBuf>>,
    slowest_run: Mutex<Duration>,
}

impl DerivedLimit {
    pub fn new(
        rule: TimeRule,
        limits: Limits,
        solutions: Vec<(PathBuf, &'static Language)>,
        tests: Vec<PathBuf>,
    ) -> Self {
        Self {
            rule,
            limits,
            solutions,
            runners: OnceLock::new(),
            untimed_tests: tests.into(),
            slowest_run: Mutex::default(),
        }
    }

    /// The limit that follows from the solutions that have been timed.
    pub fn at_least(&self) -> Duration {
        let TimeRule { multiplier, step, least } = self.rule;
        let slowest_run = *self.slowest_run.lock().unwrap_or_else(PoisonError::into_inner);
        let steps = (slowest_run.div_duration_f64(step) * multiplier).ceil();
        step.mul_f64(steps).max(least)
    }

    /// Times the solutions until the limit proves to be more than `time`, or no test is left. `input`
    /// has taken a program that long, so if it is a test it comes first.
    pub(super) fn exceeds(&self, time: Duration, input: &str) -> bool {
        let mut untimed = self.untimed_tests.lock().unwrap_or_else(PoisonError::into_inner);
        untimed.sort_by_cached_key(|test| files::test_file(test).is_ok_and(|text| text == input));
        while self.at_least() <= time {
            let Some(test) = untimed.pop() else { return false };
            let run = self.slowest_run_on(&files::test_file(&test).unwrap_or_default());
            let mut slowest = self.slowest_run.lock().unwrap_or_else(PoisonError::into_inner);
            *slowest = run.max(*slowest);
        }
        true
    }

    /// A run that fails does not count.
    fn slowest_run_on(&self, input: &str) -> Duration {
        let build = |(solution, language): &(PathBuf, &'static Language)| {
            Runner::build(solution, language, Conventions::default(), self.limits).ok()
        };
        let time_of = |runner: &Runner| {
            let run = runner.run(Mode::Fresh, input, LONGEST_RUN, &|| false).ok()??.run;
            run.ended_well().then_some(run.cost.time)
        };
        let runners =
            self.runners.get_or_init(|| self.solutions.iter().filter_map(build).collect());
        runners.iter().filter_map(time_of).max().unwrap_or_default()
    }
}
