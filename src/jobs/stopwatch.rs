//! Times a task's functions side by side on the same boards, for the job `bench` and for a
//! `Suite`'s benchmarks. The measuring itself is in `engine/timing.rs`. Programs are timed by
//! `schedule.rs` instead, but their results are `WorkloadTimes` too.

use std::time::Duration;

use crate::engine::monitor::Monitor;
use crate::engine::problem::Board;
use crate::engine::timing::{Estimate, Rounds, Timer};
use crate::task::Task;

/// The subjects' times on one workload, which is one size and kind of board.
#[derive(Debug)]
pub(crate) struct WorkloadTimes {
    pub name: String,
    pub results: Vec<Timed>,
}

/// One subject's time on one workload.
#[derive(Debug)]
pub(crate) struct Timed {
    /// Its index among the task's subjects.
    #[cfg_attr(not(feature = "bench"), allow(dead_code, reason = "criterion's driver reads it"))]
    pub subject: usize,
    pub name: String,
    pub seconds: f64,
    /// Its time divided by that of the baseline, the subject that all are compared with.
    pub ratio: Estimate,
    pub is_baseline: bool,
}

impl WorkloadTimes {
    /// `rounds` has one timer for each of the task's subjects. Ratios are to the subject `baseline`,
    /// or else to the fastest.
    pub fn new<B, A>(
        task: &Task<B, A>,
        name: &str,
        rounds: &Rounds,
        baseline: Option<usize>,
    ) -> Self {
        let baseline =
            baseline.filter(|&named| rounds.seconds(named).is_some()).or(rounds.fastest());
        let timed = |subject: usize| {
            Some(Timed {
                subject,
                name: task.subjects[subject].name().into(),
                seconds: rounds.seconds(subject)?,
                ratio: rounds.ratio(subject, baseline?)?,
                is_baseline: Some(subject) == baseline,
            })
        };
        Self { name: name.into(), results: (0..task.subjects.len()).filter_map(timed).collect() }
    }
}

/// What to measure: which subjects, on which boards, and for how long.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a, B> {
    pub name: &'a str,
    pub boards: &'a [B],
    /// The subjects that take part, by their index in the task.
    pub subjects: &'a [usize],
    /// Ratios are to this subject, or else to the fastest.
    pub baseline: Option<usize>,
    pub time: Duration,
}

impl<'a, B> Trial<'a, B> {
    pub fn new(name: &'a str, boards: &'a [B], subjects: &'a [usize], time: Duration) -> Self {
        Self { name, boards, subjects, baseline: None, time }
    }
}

pub(crate) struct Stopwatch<'a, B, A> {
    task: &'a Task<'a, B, A>,
    monitor: &'a dyn Monitor,
}

impl<'a, B: Board, A> Stopwatch<'a, B, A> {
    pub fn new(task: &'a Task<'a, B, A>, monitor: &'a dyn Monitor) -> Self {
        Self { task, monitor }
    }

    pub fn measure(&self, trial: Trial<B>) -> WorkloadTimes {
        self.monitor.begin(&format!("timing {}", trial.name));
        // Every subject gets a timer, to keep the indices. A subject whose timer gives `None` is
        // left out of the results.
        let timer = |subject: usize| -> Timer {
            let takes_part = trial.subjects.contains(&subject);
            let mut timer =
                takes_part.then(|| self.task.subjects[subject].timer(trial.boards)).flatten();
            Box::new(
                move |runs| {
                    if self.monitor.is_interrupted() { None } else { timer.as_mut()?(runs) }
                },
            )
        };
        let mut timers: Vec<_> = (0..self.task.subjects.len()).map(timer).collect();
        let rounds = Rounds::measure(&mut timers, trial.time);
        WorkloadTimes::new(self.task, trial.name, &rounds, trial.baseline)
    }
}
