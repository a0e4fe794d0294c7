//! Runs numbered pieces of work on several threads, and delivers the results in order, so that they
//! do not depend on the number of threads. The search loop judges its batches of inputs this way.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

/// Runs `work` for 0, 1, 2 and so on, on this many threads, and hands the results to `take` in that
/// order. It ends at the first `None`, or when `take` breaks.
///
/// While `take` runs, each other thread finishes its piece and then waits. So `take` may do long
/// work of its own, such as shrinking an input.
pub(crate) fn in_order<T: Send>(
    threads: usize,
    work: impl Fn(u64) -> Option<T> + Sync,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) {
    let claimed = AtomicU64::new(0);
    let is_over = AtomicBool::new(false);
    let queue = Mutex::new(Queue { due: Some(0), waiting: BTreeMap::new(), take });
    let worker = || {
        while !is_over.load(Relaxed) {
            let number = claimed.fetch_add(1, Relaxed);
            let goes_on = work(number).is_some_and(|result| {
                queue.lock().is_ok_and(|mut queue| queue.add(number, result))
            });
            is_over.fetch_or(!goes_on, Relaxed);
        }
    };
    thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, worker)));
        worker();
    });
}

/// Puts results back in order.
struct Queue<T, F> {
    /// The number of the result that `take` gets next, or `None` once `take` has broken off.
    due: Option<u64>,
    /// The results that are ready before their turn, by number.
    waiting: BTreeMap<u64, T>,
    take: F,
}

impl<T, F: FnMut(T) -> ControlFlow<()>> Queue<T, F> {
    /// Stores a result, and passes on all whose turn has come. Returns whether more are wanted.
    fn add(&mut self, number: u64, result: T) -> bool {
        self.waiting.insert(number, result);
        while let Some((due, result)) = self.due.and_then(|due| self.waiting.remove_entry(&due)) {
            self.due = (self.take)(result).is_continue().then_some(due + 1);
        }
        self.due.is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_come_in_order_up_to_either_end() {
        for (threads, last_wanted, expected) in [(1, 99, 40), (5, 99, 40), (5, 9, 10)] {
            let work = |number| {
                thread::sleep(Duration::from_micros(number % 3 * 300));
                (number < 40).then_some(number)
            };
            let mut taken = Vec::new();
            in_order(threads, work, |number| {
                taken.push(number);
                if number == last_wanted {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert_eq!(taken, (0..expected).collect::<Vec<_>>());
        }
    }
}
