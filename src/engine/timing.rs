//! Compares the speed of several solvers on a noisy machine. `jobs/stopwatch.rs` uses it for
//! benchmarks.
//!
//! Each solver is wrapped in a `Timer`. In one *round*, every timer runs for a short *slice* of
//! time. Ratios of times are taken within a round, so a machine whose speed drifts disturbs both
//! solvers alike. The result is the median over all rounds, with a confidence interval.

use std::time::{Duration, Instant};

use super::entropy::{Entropy, Seeded};

/// With fewer rounds, not even the lowest and highest values bound the median with 95% confidence.
pub(crate) const LEAST_ROUNDS: usize = 6;
/// Each timer runs for about this long in each round. That is far longer than the clock's
/// resolution, and short enough that the machine's speed hardly changes within a round.
const SLICE: Duration = Duration::from_micros(300);
/// Before each slice, its number of runs divided by this is run untimed, to warm the caches.
const WARMING_SHARE: u64 = 3;
/// Shorter times are rounded up to this, because Windows' clock would report them as zero.
const CLOCK_GRAIN: Duration = Duration::from_nanos(100);

/// Runs a solver the given number of times, and returns the total time. It returns `None` if the
/// solver cannot go on, and is then left out of the comparison.
pub(crate) type Timer<'a> = Box<dyn FnMut(u64) -> Option<Duration> + 'a>;

/// A median, and the interval that holds the true one with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
    /// With fewer than [`LEAST_ROUNDS`], the interval is only the range of the values.
    pub rounds: usize,
}

impl Estimate {
    /// Uses the sign test, which assumes nothing about the noise. `values` must not be empty.
    pub fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let count = values.len() as f64;
        let last = values.len() - 1;
        // How many values lie outside the interval at each end. This is the normal approximation of
        // the binomial, with its correction for continuity. 1.96 is the z-score for 95%.
        let outside = ((count - 1.0 - 1.96 * count.sqrt()) / 2.0).max(0.0) as usize;
        let median = f64::midpoint(values[last / 2], values[last.div_ceil(2)]);
        Self { median, low: values[outside], high: values[last - outside], rounds: values.len() }
    }

    /// For a ratio, whether the two sides cannot be told apart.
    pub fn is_tie(self) -> bool {
        self.low <= 1.0 && 1.0 <= self.high
    }
}

/// The measurements: `self.0[timer][round]` is the seconds that one run took. A timer that gave up
/// has an empty list, and one that stopped early has only the first rounds.
pub(crate) struct Rounds(pub Vec<Vec<f64>>);

impl Rounds {
    /// Runs rounds for about `time`, but at least `LEAST_ROUNDS` of them.
    pub fn measure(timers: &mut [Timer], time: Duration) -> Self {
        let started = Instant::now();
        let mut rng = Seeded::new(1);
        // For each timer, the seconds of its quickest run so far, or `None` once it has given up.
        let mut quickest = timers.iter_mut().map(warm_up).collect::<Vec<_>>();
        let mut seconds = vec![Vec::new(); timers.len()];
        let mut order = (0..timers.len()).collect::<Vec<_>>();
        for round in 0.. {
            if round >= LEAST_ROUNDS
                && (started.elapsed() >= time || quickest.iter().all(Option::is_none))
            {
                break;
            }
            // Shuffle, so that no timer always finds the caches as the same other one left them.
            <dyn Entropy>::shuffle(&mut rng, &mut order);
            for &timer in &order {
                match quickest[timer]
                    .and_then(|best| Some((best, slice(&mut timers[timer], best)?)))
                {
                    Some((best, each)) => {
                        quickest[timer] = Some(best.min(each));
                        seconds[timer].push(each);
                    }
                    None => (quickest[timer], seconds[timer]) = (None, Vec::new()),
                }
            }
        }
        Self(seconds)
    }

    pub fn seconds(&self, timer: usize) -> Option<f64> {
        self.estimate(timer).map(|seconds| seconds.median)
    }

    pub fn estimate(&self, timer: usize) -> Option<Estimate> {
        (!self.0[timer].is_empty()).then(|| Estimate::of(self.0[timer].clone()))
    }

    /// How many times longer `timer` takes than `baseline`.
    pub fn ratio(&self, timer: usize, baseline: usize) -> Option<Estimate> {
        let ratios: Vec<_> =
            self.0[timer].iter().zip(&self.0[baseline]).map(|(a, b)| a / b).collect();
        (!ratios.is_empty()).then(|| Estimate::of(ratios))
    }

    /// Finds the fastest timer by its ratios within rounds, since plain medians would include the
    /// machine's drift.
    pub fn fastest(&self) -> Option<usize> {
        let measured = (0..self.0.len()).filter(|&timer| !self.0[timer].is_empty());
        measured.reduce(|best, timer| match self.ratio(timer, best) {
            Some(ratio) if ratio.median < 1.0 => timer,
            _ => best,
        })
    }
}

/// Runs the timer once before the rounds, so that no round pays for what is set up lazily. Gives
/// that run's seconds.
fn warm_up(timer: &mut Timer) -> Option<f64> {
    Some(timer(1)?.max(CLOCK_GRAIN).as_secs_f64())
}

/// Repeats the run for about one `SLICE`, and gives the mean seconds of a run.
///
/// The number of runs goes by the quickest run so far, which noise cannot lower. If it went by a
/// noisy time, two equal timers could get slices of different lengths, and so seem to differ.
fn slice(timer: &mut Timer, quickest: f64) -> Option<f64> {
    let runs = (SLICE.as_secs_f64() / quickest).ceil() as u64;
    // Warm up first, since another timer has just filled the caches and the branch predictor.
    if runs >= WARMING_SHARE {
        timer(runs / WARMING_SHARE)?;
    }
    Some(timer(runs)?.max(CLOCK_GRAIN).as_secs_f64() / runs as f64)
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_interval_is_the_sign_tests() {
        // The ranks, from 1, that tables of the binomial distribution give.
        for (count, low) in [(6, 1), (10, 2), (20, 6), (100, 40)] {
            let estimate = Estimate::of((1..=count).rev().map(f64::from).collect());
            let median = f64::from(count + 1) / 2.0;
            let high = f64::from(count + 1 - low);
            assert_eq!(
                estimate,
                Estimate { median, low: low.into(), high, rounds: count as usize }
            );
        }
    }

    #[test]
    fn a_slice_is_warmed_and_fits_the_quickest_run() {
        let asked = RefCell::new(Vec::new());
        let timer: Timer = Box::new(|runs| {
            asked.borrow_mut().push(runs);
            let microseconds = [400, 110, 9].get(asked.borrow().len() - 1).unwrap_or(&11);
            Some(Duration::from_micros(runs * microseconds))
        });
        let rounds = Rounds::measure(&mut [timer], Duration::ZERO);
        assert_eq!(asked.into_inner(), [1, 1, 1, 3, 9, 28, 9, 28, 9, 28, 9, 28]);
        assert!((rounds.seconds(0).unwrap() - 11e-6).abs() < 1e-9);
    }

    #[test]
    fn rounds_are_shuffled_and_go_on_while_there_is_time_and_an_entry() {
        let order = RefCell::new(String::new());
        let timer = |name: char| -> Timer {
            let order = &order;
            Box::new(move |_| {
                order.borrow_mut().push(name);
                (order.borrow().len() <= 300).then_some(SLICE)
            })
        };
        Rounds::measure(&mut ['a', 'b', 'c'].map(timer), Duration::from_secs(86_400));
        let order = order.into_inner();
        assert_eq!(HashSet::<&[u8]>::from_iter(order.as_bytes().chunks(3)).len(), 6);
        assert_eq!(order.len(), 303);
    }

    #[test]
    fn the_fastest_is_the_first_of_equals() {
        assert_eq!(Rounds(vec![vec![3.0], vec![], vec![2.0], vec![2.0]]).fastest(), Some(2));
    }

    #[test]
    fn drift_cancels_and_an_entry_may_give_up() {
        let calls = Cell::new(0);
        let drifting = |microseconds: u64| -> Timer {
            let calls = &calls;
            Box::new(move |runs| {
                calls.set(calls.get() + 1);
                Some(Duration::from_micros(runs * microseconds * (200 + calls.get())) / 200)
            })
        };
        let mut timers = [drifting(30), drifting(10), Box::new(|_| None), drifting(11)];
        let rounds = Rounds::measure(&mut timers, Duration::ZERO);
        let ratio = rounds.ratio(0, 1).unwrap();
        assert!(2.9 < ratio.low && ratio.high < 3.1 && !ratio.is_tie(), "{ratio:?}");
        assert!(rounds.ratio(1, 1).unwrap().is_tie());
        assert_eq!((rounds.fastest(), rounds.seconds(2)), (Some(1), None));
    }
}
