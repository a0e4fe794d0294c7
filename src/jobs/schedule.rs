//! Shares the time of `bench` among programs and workloads (kinds of board). A *series* is all the
//! runs on one workload's input, and a *round* runs each of its programs once.
//!
//! One run may take seconds, and there is no way to know that beforehand. So every workload gets
//! one round before any gets a second, and each further round goes to the workload that has had the
//! least time so far. A short budget thus makes the times less precise, but skips few workloads.

use std::time::{Duration, Instant};

use crate::engine::entropy::{Entropy, Seeded};
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::problem::{Board, Workload};
use crate::engine::source::given;
use crate::engine::subject::{Purpose, Request};
use crate::engine::timing::Rounds;
use crate::task::Task;
use crate::wording::time_in_words;

/// Programs are timed on one input: the first of this many that the reference accepts.
const CANDIDATE_INPUTS: usize = 4;
/// How many seeds are tried to get those candidates, since the rules may reject a seed's board.
const CANDIDATE_SEEDS: u64 = 64;

/// The runs of some programs on one input.
pub(super) struct Series<'a, B> {
    pub workload: &'a Workload<'a, B>,
    /// The input holds this many copies of a board.
    cases: u64,
    /// It is `None` before the first round, and stays so if no valid input could be made.
    pub input: Option<Input<B>>,
    /// The programs that take part in the next round, by their index in the task.
    programs: Vec<usize>,
    pub rounds: Rounds,
    spent: Duration,
}

impl<B> Series<'_, B> {
    /// How long the next round should take, going by the last.
    fn next_round_time(&self) -> Duration {
        let last_runs = self.programs.iter().filter_map(|&program| self.rounds.0[program].last());
        Duration::from_secs_f64(last_runs.fold(0.0, |sum, seconds| sum + seconds))
    }
}

pub(super) struct Schedule<'a, B, A> {
    task: &'a Task<'a, B, A>,
    monitor: &'a dyn Monitor,
    seed: u64,
    /// Shuffles the programs before each round, so that none always runs first.
    order: Seeded,
    /// The most memory that each program has used so far.
    pub peak_bytes: Vec<u64>,
    /// Why programs were left out of workloads.
    pub notes: Vec<String>,
}

impl<'a, B: Board, A> Schedule<'a, B, A> {
    pub fn new(task: &'a Task<'a, B, A>, seed: u64, monitor: &'a dyn Monitor) -> Self {
        let peak_bytes = vec![0; task.subjects.len()];
        Self { task, monitor, seed, order: Seeded::new(1), peak_bytes, notes: Vec::new() }
    }

    pub fn series<'w>(
        &self,
        workload: &'w Workload<'w, B>,
        cases: u64,
        programs: Vec<usize>,
    ) -> Series<'w, B> {
        let rounds = Rounds(vec![Vec::new(); self.task.subjects.len()]);
        Series { workload, cases, input: None, programs, rounds, spent: Duration::ZERO }
    }

    /// Gives each series one round, in order, until the deadline. The first `required` series run
    /// even after it. Returns, for each program, how many of the series there was time for.
    pub fn run_first_rounds(
        &mut self,
        all: &mut [Series<B>],
        required: usize,
        deadline: Instant,
    ) -> Vec<usize> {
        let budget = deadline.saturating_duration_since(Instant::now());
        let share = budget / all.len().max(1) as u32;
        let mut spent = vec![Duration::ZERO; self.task.subjects.len()];
        let mut timed = vec![0; self.task.subjects.len()];
        for (index, series) in all.iter_mut().enumerate() {
            // Skip a program that has used half the budget, so that the quicker ones get their
            // turn.
            let is_quick = |program: &usize| spent[*program] <= budget / 2;
            if index >= required && series.programs.iter().any(is_quick) {
                series.programs.retain(is_quick);
            }
            let may_run = || index < required || Instant::now() < deadline;
            if may_run() && !self.monitor.is_interrupted() {
                self.monitor.begin(&format!("timing {}", series.workload.name));
                series.input = self.valid_input(series);
            }
            for (program, time) in self.round(series, &may_run) {
                spent[program] += time;
                timed[program] += 1;
                // A run that took more than this series' part of the budget is not repeated.
                if time > share {
                    series.programs.retain(|&other| other != program);
                }
            }
            // Count a workload with no valid input as done, so that time is not blamed for the gap.
            if series.input.is_none() && may_run() {
                timed.iter_mut().for_each(|count| *count += 1);
            }
        }
        timed
    }

    /// Adds rounds until none fits before the deadline.
    pub fn run_more_rounds(&mut self, all: &mut [Series<B>], deadline: Instant) {
        self.monitor.begin("timing the workloads in turn");
        while !self.monitor.is_interrupted() {
            let now = Instant::now();
            let open = all.iter_mut().filter(|series| {
                !series.programs.is_empty() && now + series.next_round_time() < deadline
            });
            let Some(series) = open.min_by_key(|series| series.spent) else { return };
            self.round(series, &|| Instant::now() < deadline);
        }
    }

    fn valid_input(&mut self, series: &Series<B>) -> Option<Input<B>> {
        let Workload { name, board } = series.workload;
        let boards = (0..CANDIDATE_SEEDS).filter_map(|index| board(self.seed.wrapping_add(index)));
        let input = boards
            .take(CANDIDATE_INPUTS)
            .map(|board| given([vec![board; series.cases as usize]], "timed").remove(0))
            .find(|input| {
                let reply = self.task.reference.run(input, Request::to(Purpose::Confirm));
                reply.is_ok_and(|reply| reply.comparable_answers().is_some())
            });
        if input.is_none() && !self.monitor.is_interrupted() {
            self.notes.push(format!(
                "the workload `{name}` was left out, since the rules, the validator or the \
                 reference rejected its inputs"
            ));
        }
        input
    }

    /// Runs each program of the series once, in a new process as an online judge would. A program
    /// that fails or misses a round is dropped from the series, since times are compared round by
    /// round. Returns the index of each program that ran, with the time that it used up.
    fn round(
        &mut self,
        series: &mut Series<B>,
        may_run: &dyn Fn() -> bool,
    ) -> Vec<(usize, Duration)> {
        let mut runs = Vec::new();
        let started = Instant::now();
        let Series { workload, input, programs, rounds, .. } = series;
        <dyn Entropy>::shuffle(&mut self.order, programs);
        programs.retain(|&program| {
            let Some(input) = input.as_ref() else { return false };
            if !may_run() {
                return false;
            }
            let subject = &self.task.subjects[program];
            let run_started = Instant::now();
            let reply = subject.run(input, Request::to(Purpose::Confirm));
            // On a busy machine, a run takes more of the budget than its own time.
            let own_time = reply.as_ref().map_or(Duration::ZERO, |reply| reply.cost.time);
            runs.push((program, run_started.elapsed().max(own_time)));
            let reply = match reply {
                Ok(reply) if reply.has_declined() => return false,
                Ok(reply) => reply,
                Err(error) => {
                    self.notes.push(format!("{}: {error}", subject.name()));
                    return false;
                }
            };
            self.peak_bytes[program] = self.peak_bytes[program].max(reply.cost.peak_bytes);
            let seconds = reply.cost.time.as_secs_f64();
            rounds.0[program].push(seconds);
            if let Some(kind) = reply.fault {
                let (name, time) = (subject.name(), time_in_words(seconds));
                let kind = kind.in_words();
                self.notes.push(format!("{name} fails on {}: {kind}, after {time}", workload.name));
                rounds.0[program].clear();
            }
            reply.fault.is_none()
        });
        series.spent += started.elapsed();
        runs
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::engine::monitor::Silent;
    use crate::engine::subject::{CannotTest, Cost, Reply, Subject};
    use crate::engine::tests::TOY;
    use crate::format::error::ReadError;
    use crate::format::input::{InputFormat, Receiver};
    use crate::format::lines::Lines;

    const HOUR: Duration = Duration::from_secs(3600);

    /// It answers at once, but claims to have taken this long.
    struct Taking(Duration);

    impl Subject<usize, usize> for Taking {
        fn name(&self) -> &str {
            "taking"
        }

        fn run(&self, input: &Input<usize>, _: Request) -> Result<Reply<usize>, CannotTest> {
            let cost = Cost { time: self.0, peak_bytes: 0 };
            Ok(Reply { cost, ..Reply::answered(input.boards.clone()) })
        }
    }

    struct NoFormat;

    impl InputFormat<usize> for NoFormat {
        fn read(&self, _: &mut Lines, _: Receiver<usize>) -> Result<(), ReadError> {
            unreachable!("nothing is read")
        }

        fn write(&self, _: &[usize]) -> String {
            unreachable!("nothing is written")
        }
    }

    /// For each of four workloads, how often each program has run.
    fn runs(times: [Duration; 2], to_start: Duration, to_go_on: Duration) -> Vec<[usize; 2]> {
        let task = Task {
            name: String::new(),
            problem: Arc::new(TOY),
            format: Arc::new(NoFormat),
            most_cases: 1,
            oracle: Arc::new(TOY),
            reference: Arc::new(Taking(Duration::ZERO)),
            subjects: times.map(|time| Arc::new(Taking(time)) as _).into(),
            stored: Vec::new(),
        };
        let workload = Workload { name: String::new(), board: Box::new(|_| Some(1)) };
        let mut schedule = Schedule::new(&task, 0, &Silent);
        let mut all = [(); 4].map(|()| schedule.series(&workload, 1, vec![0, 1]));
        schedule.run_first_rounds(&mut all, 1, Instant::now() + to_start);
        schedule.run_more_rounds(&mut all, Instant::now() + to_go_on);
        all.iter().map(|series| [0, 1].map(|program| series.rounds.0[program].len())).collect()
    }

    #[test]
    fn every_workload_gets_a_round_before_any_gets_two_and_the_first_gets_it_in_any_case() {
        let quick = [Duration::from_nanos(1); 2];
        assert_eq!(runs(quick, HOUR, Duration::ZERO), [[1, 1]; 4]);
        assert_eq!(runs(quick, Duration::ZERO, Duration::from_millis(10))[1..], [[0, 0]; 3]);
        assert_eq!(runs(quick, Duration::ZERO, Duration::ZERO)[0], [1, 1]);
    }

    #[test]
    fn a_slow_program_leaves_the_time_to_a_quick_one() {
        let runs = runs([Duration::from_nanos(1), HOUR / 3], HOUR, Duration::from_secs(1));
        assert_eq!(runs.iter().map(|runs| runs[1]).collect::<Vec<_>>(), [1, 1, 0, 0]);
        assert!(runs.iter().all(|runs| runs[0] >= 1) && runs.iter().any(|runs| runs[0] > 1));
    }

    #[test]
    fn no_round_begins_that_would_end_after_the_deadline() {
        assert_eq!(runs([HOUR / 10; 2], 9 * HOUR, HOUR / 6), [[1, 1]; 4]);
    }
}
