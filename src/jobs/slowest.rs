//! The job `slowest`: finds the valid board on which a task's first subject takes longest. It
//! serves `bench --worst` and a `Suite`, and `check` shares its search.
//!
//! The search is hill climbing (`engine/climb.rs`): it keeps the few slowest boards so far, called
//! the *leaders*, and tries changes to them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::engine::campaign::Plan;
use crate::engine::climb::Climb;
use crate::engine::input::Input;
use crate::engine::monitor::Monitor;
use crate::engine::outcome::Outcome;
use crate::engine::problem::Board;
use crate::engine::source::Mix;
use crate::engine::subject::{CannotTest, FaultKind, Purpose, Reply, Request, Subject};
use crate::task::{SharedSubject, Task};

/// The slowest of many runs is often just the unluckiest. So at the end each leader is timed again,
/// up to this many times.
const FINAL_RUNS: usize = 3;
/// `1 / FINAL_SHARE` of the job's time is kept for those final runs.
const FINAL_SHARE: u32 = 6;
/// Noise can swamp one call of a fast function. So a call that took less than `REPEATING_TIME` is
/// repeated this often, and the least time counts.
const REPEATED_CALLS: usize = 5;
const REPEATING_TIME: Duration = Duration::from_millis(50);

pub(crate) struct SlowestBoard<B> {
    pub board: B,
    /// The right output for it, if answers have such a form.
    pub output: Option<String>,
    pub time: Duration,
    /// The subject's time on a typical board of the same size.
    pub typical_time: Option<Duration>,
    /// How the subject failed, if it did. The search then ended, and `board` is the one it failed
    /// on.
    pub failure: Option<FaultKind>,
}

pub(super) struct Climbed<B> {
    pub outcome: Outcome<B>,
    /// The slowest boards, each with its time.
    pub leaders: Vec<(Duration, B)>,
}

/// Searches for about `time`. Returns `None` if no valid board was run.
pub(crate) fn run<B: Board, A>(
    task: &Task<B, A>,
    seed: u64,
    time: Duration,
    monitor: &dyn Monitor,
) -> Result<Option<SlowestBoard<B>>, CannotTest> {
    let subject = Arc::new(BestOfSeveral(task.subjects[0].clone()));
    let deadline = Instant::now() + time;
    let final_time = time / FINAL_SHARE;
    let typical = task.problem.workloads().first().and_then(|workload| (workload.board)(seed));
    let typical_time = typical.and_then(|board| least_time(&*subject, &board, final_time));
    let climbing_time = (deadline - final_time).saturating_duration_since(Instant::now());
    let plan = Plan { time: Some(climbing_time), monitor, ..Plan::simple(None) };
    let Climbed { outcome, mut leaders } =
        climb(&task.with_subjects(vec![subject.clone()]), seed, plan)?;
    let finding = outcome.complete()?.findings.pop();
    if let Some(finding) = &finding {
        leaders = vec![(Duration::ZERO, finding.boards[0].clone())];
    }

    let time_for_each = final_time / leaders.len().max(1) as u32;
    // A leader that there is no time for keeps the time that the climb measured.
    let time_again = |(time, board): (Duration, B)| {
        if time > time_for_each && Instant::now() + time > deadline {
            return (time, board);
        }
        (least_time(&*subject, &board, time_for_each).unwrap_or(time), board)
    };
    let slowest = leaders.into_iter().map(time_again).max_by_key(|(time, _)| *time);
    let Some((time, board)) = slowest else { return Ok(None) };
    let output = task.output_for(&Input::of_one(board.clone(), "climbed"))?;
    let failure = finding.map(|finding| finding.fault.kind);
    Ok(Some(SlowestBoard { board, output, time, typical_time, failure }))
}

/// The search itself, which `check` shares. Answers are still compared on every board.
pub(super) fn climb<B: Board, A>(
    task: &Task<B, A>,
    seed: u64,
    plan: Plan,
) -> Result<Climbed<B>, CannotTest> {
    plan.monitor.begin(&format!("looking for the slowest input of {}", task.subjects[0].name()));
    let largest = task.problem.at_size(1);
    let started = Instant::now();
    // `after(2)` is the moment when half of the time is gone, and `after(1)` when all of it is.
    let after = |share: u32| started.checked_add(plan.time? / share);
    // Climb among boards of the largest size, if one can be made in half of the time. A rule that
    // boards cannot be repaired to keep may reject them all, and then any size is used.
    let climb = match Mix::new(&*largest, seed, None).giving_up_at(after(2)).board(0) {
        Ok(_) => Climb::new(&*largest, seed),
        Err(_) => Climb::new(&*task.problem, seed).without_costly_shape(),
    };
    let climb = climb.giving_up_at(after(1));
    let time = plan.time.map(|time| time.saturating_sub(started.elapsed()));
    let outcome = task.campaign(&climb, Plan { time, ..plan })?;
    Ok(Climbed { outcome, leaders: climb.slowest() })
}

/// The least time of `FINAL_RUNS` runs, or of fewer once `time` is up. A program gets a new process
/// for each run.
fn least_time<B: Board, A>(
    subject: &dyn Subject<B, A>,
    board: &B,
    time: Duration,
) -> Option<Duration> {
    let input = Input::of_one(board.clone(), "climbed");
    let started = Instant::now();
    (0..FINAL_RUNS)
        .take_while(|&run| run == 0 || started.elapsed() < time)
        .filter_map(|_| subject.run(&input, Request::to(Purpose::Confirm)).ok())
        .filter(|reply| !reply.has_declined())
        .map(|reply| reply.cost.time)
        .min()
}

/// Wraps a subject, so that a function's time is the least of several calls. A program has no
/// timer, and so is run just once.
struct BestOfSeveral<'a, B, A>(SharedSubject<'a, B, A>);

impl<B, A> Subject<B, A> for BestOfSeveral<'_, B, A> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn run(&self, input: &Input<B>, request: Request) -> Result<Reply<A>, CannotTest> {
        let mut reply = self.0.run(input, request)?;
        if reply.fault.is_none()
            && reply.cost.time < REPEATING_TIME
            && let Some(mut timer) = self.0.timer(&input.boards)
        {
            let times = (0..REPEATED_CALLS).filter_map(|_| timer(1));
            reply.cost.time = times.fold(reply.cost.time, Duration::min);
        }
        Ok(reply)
    }

    fn takes_shortcuts(&self) -> bool {
        self.0.takes_shortcuts()
    }

    fn drop_shortcuts(&self) {
        self.0.drop_shortcuts();
    }
}
