//! The clock of a campaign (one run of the search loop), shared by all its threads. It is paused
//! while a failing input is shrunk.
//!
//! A campaign can end in two ways. When its time *budget* is spent, no new run starts, but those
//! under way finish. An *early end*, which is set after a finding for example, also cancels them.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::lock::lock;

pub(super) struct Clock {
    budget: Option<Duration>,
    state: Mutex<State>,
}

struct State {
    /// When the campaign started. Each pause moves this forward by the length of the pause.
    started: Instant,
    paused_at: Option<Instant>,
    /// An early end comes when this many boards are tested, or when `elapsed` reaches `last_moment`.
    last_board: u64,
    last_moment: Duration,
}

impl Clock {
    pub fn start(budget: Option<Duration>) -> Self {
        let state = State {
            started: Instant::now(),
            paused_at: None,
            last_board: u64::MAX,
            last_moment: Duration::MAX,
        };
        Self { budget, state: Mutex::new(state) }
    }

    /// Whether another run may start. A run that has started may outlast the budget, since it could
    /// be the very hang that the campaign is looking for.
    pub fn has_time(&self) -> bool {
        !self.has_ended() && self.budget.is_none_or(|budget| self.elapsed() < budget)
    }

    /// Cancels an early end, for a campaign that starts again. The time already spent still counts.
    pub fn reopen(&self) {
        let mut state = self.state();
        (state.last_board, state.last_moment) = (u64::MAX, Duration::MAX);
    }

    /// Runs `work` with the clock stopped.
    pub fn paused<T>(&self, work: impl FnOnce() -> T) -> T {
        let paused_at = Instant::now();
        self.state().paused_at = Some(paused_at);
        let result = work();
        let mut state = self.state();
        state.started += paused_at.elapsed();
        state.paused_at = None;
        result
    }

    /// Sets an early end, at this board or after this much more time, unless one is due sooner.
    pub fn end_within(&self, last_board: u64, time: Duration) {
        let last_moment = self.elapsed() + time;
        let mut state = self.state();
        state.last_board = state.last_board.min(last_board);
        state.last_moment = state.last_moment.min(last_moment);
    }

    pub fn end_now(&self) {
        self.end_within(0, Duration::ZERO);
    }

    /// Whether an early end has come, now that this many boards have been tested.
    pub fn is_past(&self, boards: u64) -> bool {
        self.has_ended() || boards >= self.state().last_board
    }

    /// Whether the time of an early end has come. Runs that are under way are then cancelled.
    pub fn has_ended(&self) -> bool {
        let elapsed = self.elapsed();
        elapsed >= self.state().last_moment
    }

    pub fn elapsed(&self) -> Duration {
        let state = self.state();
        state.paused_at.unwrap_or_else(Instant::now) - state.started
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}
