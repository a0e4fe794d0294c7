//! The shrinking loop, which makes a failing input as simple as it can. `reduce.rs` calls it.
//!
//! A problem implements `Shrink` to offer simpler *candidates*, grouped in numbered *passes*: one
//! pass might remove rows, and the next clear cells. The loop moves to each candidate that has a
//! lower `Rank` and still fails. After a pass that made progress it returns to pass 0, and it ends
//! when no pass makes any.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::ops::ControlFlow;
use std::time::Instant;

/// The most inputs kept in `Shrunk::trail`. Beyond that, every other one of the older half is
/// dropped.
const LONGEST_TRAIL: usize = 32;

pub(crate) trait Shrink<T>: Sync {
    /// The simpler inputs that one pass offers, or nothing after the last pass. Each pass makes one
    /// kind of change, and the cheaper or more rewarding kinds come first.
    fn simpler<'a>(&'a self, input: &T, pass: usize) -> Option<Candidates<'a, T>>;

    fn rank(&self, input: &T) -> Rank;

    /// The number of cells, which is about what it costs to test this input.
    fn cells(&self, input: &T) -> usize;
}

/// Inputs that are one step simpler, with the largest steps first. Each is made on demand, so a
/// pass can offer thousands.
pub(crate) struct Candidates<'a, T> {
    pub count: usize,
    /// Makes the candidate with this index, or returns `None` if it would break a rule.
    pub nth: Box<dyn Fn(usize) -> Option<T> + 'a>,
}

impl<'a, T> Candidates<'a, T> {
    pub fn from_steps<S: 'a>(steps: Vec<S>, apply: impl Fn(&S) -> Option<T> + 'a) -> Self {
        Self { count: steps.len(), nth: Box::new(move |index| apply(&steps[index])) }
    }

    pub fn filter_map<U>(self, convert: impl Fn(T) -> Option<U> + 'a) -> Candidates<'a, U>
    where
        T: 'a,
    {
        let nth = Box::new(move |index| convert((self.nth)(index)?));
        Candidates { count: self.count, nth }
    }
}

/// How complicated an input is. The fields are compared in order, and every step must lower the
/// rank. So shrinking always ends, and an input that an online judge could send stays legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// Whether an online judge could not send it.
    pub illegal: bool,
    /// In how many ways it is unlike the problem's samples. Each of them may make it illegal.
    pub irregularities: usize,
    /// The measure that a person would call its size.
    pub size: usize,
    /// How much there is to look at within that size, such as the number of mines.
    pub clutter: usize,
    /// How far its contents are from the top left corner.
    pub distance: usize,
}

/// When to settle for the best input so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// Shrinking stops once the candidates add up to this many cells. Unlike a limit on time, that
    /// gives the same result on every run.
    pub cells: usize,
    pub deadline: Option<Instant>,
}

pub(crate) struct Shrunk<T> {
    pub smallest: T,
    /// Some of the failing inputs on the way to `smallest`, with the original first. The caller
    /// falls back on them if `smallest` does not fail again.
    pub trail: Vec<T>,
    /// Whether the effort ran out, so that a smaller input may exist.
    pub cut_short: bool,
}

/// Shrinks a failing input. `fails` tests a candidate, and returns `Continue(true)` if it still
/// fails, `Continue(false)` if it passes, or `Break` to stop the shrinking.
pub(crate) fn shrink<T: Hash>(
    steps: &dyn Shrink<T>,
    input: T,
    effort: Effort,
    fails: impl FnMut(&T) -> ControlFlow<(), bool>,
) -> Shrunk<T> {
    let best = Shrunk { smallest: input, trail: Vec::new(), cut_short: false };
    let mut shrinker = Shrinker { steps, best, effort, fails, tried: HashSet::new() };
    let mut pass = 0;
    while !shrinker.best.cut_short
        && let Some(improved) = shrinker.improves_in(pass)
    {
        pass = if improved { 0 } else { pass + 1 };
    }
    shrinker.best
}

/// Every input that is one step simpler, for property testers that run their own shrinking loop.
pub(crate) fn one_step_simpler<T>(steps: &dyn Shrink<T>, input: T) -> impl Iterator<Item = T> {
    let rank = steps.rank(&input);
    (0..)
        .map_while(move |pass| steps.simpler(&input, pass))
        .flat_map(|candidates| (0..candidates.count).filter_map(candidates.nth))
        .filter(move |next| steps.rank(next) < rank)
}

struct Shrinker<'a, T, F> {
    steps: &'a dyn Shrink<T>,
    best: Shrunk<T>,
    effort: Effort,
    fails: F,
    /// Hashes of the candidates so far. A collision would only skip one candidate.
    tried: HashSet<u64>,
}

impl<T: Hash, F: FnMut(&T) -> ControlFlow<(), bool>> Shrinker<'_, T, F> {
    /// Runs one pass, and returns whether it found a simpler failing input. Returns `None` if there
    /// is no such pass.
    fn improves_in(&mut self, pass: usize) -> Option<bool> {
        let mut candidates = self.steps.simpler(&self.best.smallest, pass)?;
        let mut rank = self.steps.rank(&self.best.smallest);
        let mut next = 0;
        let mut improved = false;
        while next < candidates.count {
            match self.try_out((candidates.nth)(next), rank) {
                ControlFlow::Continue(None) => next += 1,
                // The list is made anew, but `next` keeps its place. Starting from 0 after each
                // success would make a pass quadratic.
                ControlFlow::Continue(Some(better)) => {
                    candidates = self.steps.simpler(&better, pass)?;
                    (rank, improved) = (self.steps.rank(&better), true);
                    self.move_to(better);
                }
                ControlFlow::Break(()) => {
                    self.best.cut_short = true;
                    break;
                }
            }
        }
        Some(improved)
    }

    /// Gives back the candidate if it is simpler than `rank` and still fails. Breaks once the
    /// effort is spent.
    fn try_out(&mut self, candidate: Option<T>, rank: Rank) -> ControlFlow<(), Option<T>> {
        let is_in_time = self.effort.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let cells = candidate.as_ref().map_or(0, |candidate| self.steps.cells(candidate));
        match self.effort.cells.checked_sub(cells) {
            Some(left) if is_in_time => self.effort.cells = left,
            _ => return ControlFlow::Break(()),
        }
        let Some(candidate) = candidate else { return ControlFlow::Continue(None) };
        // The rank to beat only falls, so a candidate that has come before needs no second look.
        let is_new =
            self.tried.insert(foldhash::quality::FixedState::default().hash_one(&candidate));
        let is_better = is_new && self.steps.rank(&candidate) < rank && (self.fails)(&candidate)?;
        ControlFlow::Continue(is_better.then_some(candidate))
    }

    fn move_to(&mut self, better: T) {
        let Shrunk { smallest, trail, .. } = &mut self.best;
        trail.push(std::mem::replace(smallest, better));
        if trail.len() > LONGEST_TRAIL {
            let mut places = 0..;
            trail.retain(|_| places.next().is_some_and(|at| at % 2 == 0 || at > LONGEST_TRAIL / 2));
        }
    }
}

/// `from`, its half, its quarter and so on down to 1, rounding up: 19 gives 19, 10, 5, 3, 2, 1.
pub(crate) fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors((from > 0).then_some(from), |&size| (size > 1).then(|| size.div_ceil(2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number shrinks by division and then by subtraction, and is also offered to grow.
    struct Numbers(u32);

    impl Shrink<u32> for Numbers {
        fn simpler(&self, &number: &u32, pass: usize) -> Option<Candidates<'_, u32>> {
            let passes =
                [vec![number + 1, number, number / self.0], vec![number.saturating_sub(3)]];
            Some(Candidates::from_steps(passes.get(pass)?.clone(), |&step| Some(step)))
        }
        fn rank(&self, &number: &u32) -> Rank {
            Rank { size: number as usize, ..Rank::default() }
        }
        fn cells(&self, _: &u32) -> usize {
            1
        }
    }

    const AMPLE: Effort = Effort { cells: 9999, deadline: None };

    fn always(_: &u32) -> ControlFlow<(), bool> {
        ControlFlow::Continue(true)
    }

    #[test]
    fn it_tests_only_simpler_inputs_and_each_once() {
        let mut tested = Vec::new();
        let shrunk = shrink(&Numbers(2), 100, AMPLE, |&number| {
            tested.push(number);
            ControlFlow::Continue(number >= 20)
        });
        assert_eq!(tested, [50, 25, 12, 22, 19, 11]);
        assert_eq!(
            (shrunk.smallest, shrunk.trail, shrunk.cut_short),
            (22, vec![100, 50, 25], false)
        );
    }

    #[test]
    fn it_says_when_the_effort_ran_out() {
        let with = |effort| shrink(&Numbers(2), 100, effort, always);
        let by_cells = with(Effort { cells: 4, ..AMPLE });
        assert_eq!((by_cells.smallest, by_cells.cut_short), (25, true));
        let by_time = with(Effort { deadline: Some(Instant::now()), ..AMPLE });
        assert_eq!((by_time.smallest, by_time.cut_short), (100, true));
        let tomorrow = Some(Instant::now() + std::time::Duration::from_secs(86_400));
        assert!(!with(Effort { deadline: tomorrow, ..AMPLE }).cut_short);
    }

    #[test]
    fn a_long_trail_keeps_both_its_ends() {
        let trail = shrink(&Numbers(1), 900, AMPLE, always).trail;
        assert!(trail.len() <= LONGEST_TRAIL && trail.is_sorted_by(|early, late| early > late));
        assert_eq!((trail[0], &trail[trail.len() - 3..]), (900, &[9, 6, 3][..]));
    }

    #[test]
    fn a_trail_is_thinned_once_it_is_too_long_and_in_its_older_half() {
        let steps = |count: u32| {
            shrink(&Numbers(1), 3 * count, AMPLE, always)
                .trail
                .into_iter()
                .map(|number| count - number / 3)
                .collect::<Vec<_>>()
        };
        assert_eq!(steps(32), (0..32).collect::<Vec<_>>());
        assert_eq!(steps(33), (0..=16).step_by(2).chain(17..33).collect::<Vec<_>>());
    }

    #[test]
    fn quickcheck_gets_the_same_steps() {
        assert_eq!(one_step_simpler(&Numbers(2), 10).collect::<Vec<_>>(), [5, 7]);
    }

    #[test]
    fn halvings_end_at_one() {
        assert_eq!(halvings(19).collect::<Vec<_>>(), [19, 10, 5, 3, 2, 1]);
        assert_eq!(halvings(0).count(), 0);
    }
}
