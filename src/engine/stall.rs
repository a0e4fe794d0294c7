//! Tells `reduce.rs` when to give up shrinking early. Each try runs a program, which is slow, and
//! an input that is too large to draw in a report gains little from small simplifications. So
//! shrinking has *stalled* once such an input has kept its size for many tries and for some time.

use std::time::{Duration, Instant};

use super::picture::MOST_DRAWN_CELLS;
use super::subject::FaultKind;

/// A stall must last for the whole time budget of shrinking divided by this number.
const STALL_SHARE: u32 = 20;
/// The tries that make a stall if the fault is a broken limit on time, memory, output or stack.
/// Sheer size usually breaks those, so a few tries show whether a smaller input does too.
const TRIES_AT_A_LIMIT: usize = 20;
/// The tries that make a stall for any other fault. It may hide in a small part of a board, which
/// takes many tries to find.
const TRIES: usize = 300;

pub(super) struct Stall {
    least_tries: usize,
    least_time: Duration,
    /// The size of the smallest failing input so far.
    cells: usize,
    /// When the failing input last became smaller.
    last_gain: Instant,
    tries_since_gain: usize,
}

impl Stall {
    /// `time` is the whole budget for shrinking, and `cells` is the input's size. Without a time,
    /// shrinking never counts as stalled.
    pub fn watch(kind: FaultKind, time: Option<Duration>, cells: usize, now: Instant) -> Self {
        let is_limit = kind == FaultKind::StackOverflow || kind.is_costly();
        Self {
            least_tries: if is_limit { TRIES_AT_A_LIMIT } else { TRIES },
            least_time: time.map_or(Duration::MAX, |time| time / STALL_SHARE),
            cells,
            last_gain: now,
            tries_since_gain: 0,
        }
    }

    /// `failing_cells` is the size of the input that was tried, if it still fails.
    pub fn count_try(&mut self, failing_cells: Option<usize>, now: Instant) {
        self.tries_since_gain += 1;
        if let Some(cells) = failing_cells.filter(|&cells| cells < self.cells) {
            self.cells = cells;
            self.last_gain = now;
            self.tries_since_gain = 0;
        }
    }

    pub fn is_stalled(&self, now: Instant) -> bool {
        self.cells > MOST_DRAWN_CELLS
            && self.tries_since_gain >= self.least_tries
            && now - self.last_gain > self.least_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use FaultKind::{Crash, StackOverflow, Timeout};

    const LARGE: usize = MOST_DRAWN_CELLS + 1;

    /// The first try gains a cell, and the others nothing. Each takes a second. Gives the number of
    /// tries in vain after which the stall comes.
    fn tries_to_stall(kind: FaultKind, seconds: Option<u64>, cells: usize) -> Option<u64> {
        let start = Instant::now();
        let mut stall = Stall::watch(kind, seconds.map(Duration::from_secs), cells + 1, start);
        (0..1000).find(|&tries| {
            let now = start + Duration::from_secs(1 + tries);
            stall.count_try((tries % 2 == 0).then_some(cells), now);
            stall.is_stalled(now)
        })
    }

    #[test]
    fn a_stall_takes_enough_tries_and_enough_time() {
        assert_eq!(tries_to_stall(Timeout, Some(20), LARGE), Some(20));
        assert_eq!(tries_to_stall(StackOverflow, Some(20), LARGE), Some(20));
        assert_eq!(tries_to_stall(Crash, Some(20), LARGE), Some(300));
        assert_eq!(tries_to_stall(Timeout, Some(2000), LARGE), Some(101));
    }

    #[test]
    fn an_input_that_can_be_drawn_or_has_no_time_limit_never_stalls() {
        assert_eq!(tries_to_stall(Timeout, Some(20), MOST_DRAWN_CELLS), None);
        assert_eq!(tries_to_stall(Timeout, None, LARGE), None);
    }
}
