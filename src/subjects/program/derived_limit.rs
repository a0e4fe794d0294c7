//! Derives a time limit for a Kattis problem package, from the time its accepted solutions take.
//!
//! Timing every solution on every test is slow, and most programs end well within the lowest
//! possible limit. So the limit starts there. Only when a program under test runs out of time does
//! `subject.rs` have the solutions timed, one test at a time, until the limit rises.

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

/// How the package turns its solutions' slowest run into a time limit.
#[derive(Clone, Copy)]
pub(crate) struct TimeRule {
    /// The limit is the slowest run times this, rounded up to a multiple of `step`.
    pub multiplier: f64,
    pub step: Duration,
    /// The limit is never lower than this.
    pub least: Duration,
}

pub(crate) struct DerivedLimit {
    rule: TimeRule,
    /// The other limits, such as on memory, under which the accepted solutions run.
    limits: Limits,
    solutions: Vec<(PathBuf, &'static Language)>,
    /// The solutions, built when first needed. Any that fails to build is left out.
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

    /// The limit that follows from the tests timed so far. Timing more tests can only raise it.
    pub fn known_so_far(&self) -> Duration {
        let TimeRule { multiplier, step, least } = self.rule;
        let slowest_run = *self.slowest_run.lock().unwrap_or_else(PoisonError::into_inner);
        let steps = (slowest_run.div_duration_f64(step) * multiplier).ceil();
        step.mul_f64(steps).max(least)
    }

    /// Whether the full limit is more than `time`, which a program has just used up on `input`.
    /// Times the solutions on further tests until that is known.
    pub(super) fn try_raising_above(&self, time: Duration, input: &str) -> bool {
        let mut untimed = self.untimed_tests.lock().unwrap_or_else(PoisonError::into_inner);
        // If `input` is a test, it is likely to be a slow one. Sort it last, to be popped first.
        untimed.sort_by_cached_key(|test| files::test_file(test).is_ok_and(|text| text == input));
        while self.known_so_far() <= time {
            let Some(test) = untimed.pop() else { return false };
            let run = self.slowest_run_on(&files::test_file(&test).unwrap_or_default());
            let mut slowest = self.slowest_run.lock().unwrap_or_else(PoisonError::into_inner);
            *slowest = run.max(*slowest);
        }
        true
    }

    /// The longest time that a solution takes on this input. A run that fails does not count.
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
