//! The one shrinker: it takes any step that gives a simpler input which still fails, until no step
//! does. A problem supplies the steps and the order.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::ControlFlow;
use std::time::Instant;

pub(crate) trait Shrink: Clone + Hash {
    /// A change, described cheaply so that a pass can list thousands.
    type Step: Copy;
    const PASSES: usize;

    /// The steps of one pass, boldest first. Earlier passes are the cheaper or more rewarding ones.
    fn steps(&self, pass: usize) -> Vec<Self::Step>;

    fn apply(&self, step: Self::Step) -> Self;

    fn rank(&self) -> Rank;

    /// The number of cells, which is about what it costs to test this input.
    fn cells(&self) -> usize;
}

/// How complicated an input is. Fields compare in order, and every step taken lowers the rank, so
/// shrinking ends, and an input that the judge could send stays one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub illegal: bool,
    /// The measure that a person would call its size.
    pub size: usize,
    /// What distracts the eye at that size.
    pub clutter: usize,
    /// How far its contents are from the top left corner.
    pub distance: usize,
}

/// When to settle for the best input so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The total size of the candidates. Unlike time, it gives the same result on every run.
    pub cells: usize,
    pub deadline: Option<Instant>,
}

impl Default for Effort {
    fn default() -> Self {
        Self { cells: 150_000_000, deadline: None }
    }
}

pub(crate) struct Shrunk<T> {
    pub smallest: T,
    /// The inputs that led to it, the original first.
    pub trail: Vec<T>,
    /// Whether the effort ran out, so that a smaller input may exist.
    pub cut_short: bool,
}

/// Shrinks `input`, on which `fails` must hold.
pub(crate) fn shrink<T: Shrink>(
    input: T,
    effort: Effort,
    mut fails: impl FnMut(&T) -> bool,
) -> Shrunk<T> {
    shrink_until(input, effort, |input| ControlFlow::Continue(fails(input)))
}

/// As [`shrink`], with a test that can also call it off.
pub(crate) fn shrink_until<T: Shrink>(
    input: T,
    effort: Effort,
    fails: impl FnMut(&T) -> ControlFlow<(), bool>,
) -> Shrunk<T> {
    let best = Shrunk { smallest: input, trail: Vec::new(), cut_short: false };
    let mut shrinker = Shrinker { best, effort, fails, tried: HashSet::new() };
    let mut pass = 0;
    while pass < T::PASSES && !shrinker.best.cut_short {
        pass = if shrinker.improves_in(pass) { 0 } else { pass + 1 };
    }
    shrinker.best
}

/// Every simpler input that is one step away, for quickcheck to walk.
pub(crate) fn simpler<T: Shrink + 'static>(input: &T) -> Box<dyn Iterator<Item = T>> {
    let (lister, input, rank) = (input.clone(), input.clone(), input.rank());
    let steps = (0..T::PASSES).flat_map(move |pass| lister.steps(pass));
    Box::new(steps.map(move |step| input.apply(step)).filter(move |next| next.rank() < rank))
}

struct Shrinker<T, F> {
    best: Shrunk<T>,
    effort: Effort,
    fails: F,
    /// Hashes of the inputs tested so far. A collision would only skip one candidate.
    tried: HashSet<u64>,
}

impl<T: Shrink, F: FnMut(&T) -> ControlFlow<(), bool>> Shrinker<T, F> {
    fn improves_in(&mut self, pass: usize) -> bool {
        let mut improved = false;
        let (mut steps, mut rank) = (self.best.smallest.steps(pass), self.best.smallest.rank());
        let mut next = 0;
        while let Some(&step) = steps.get(next) {
            let candidate = self.best.smallest.apply(step);
            let ControlFlow::Continue(is_better) = self.try_out(&candidate, rank) else {
                self.best.cut_short = true;
                break;
            };
            if is_better {
                // Going on from the same place, not from the top, keeps a pass linear.
                (steps, rank, improved) = (candidate.steps(pass), candidate.rank(), true);
                self.best.trail.push(std::mem::replace(&mut self.best.smallest, candidate));
            } else {
                next += 1;
            }
        }
        improved
    }

    /// Whether the candidate is simpler than `rank` and still fails, unless the effort is spent.
    fn try_out(&mut self, candidate: &T, rank: Rank) -> ControlFlow<(), bool> {
        let is_in_time = self.effort.deadline.is_none_or(|deadline| Instant::now() < deadline);
        match self.effort.cells.checked_sub(candidate.cells()) {
            Some(left) if is_in_time => self.effort.cells = left,
            _ => return ControlFlow::Break(()),
        }
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(candidate);
        if candidate.rank() < rank && self.tried.insert(hash) {
            (self.fails)(candidate)
        } else {
            ControlFlow::Continue(false)
        }
    }
}

/// `from`, its half, its quarter and so on down to 1, rounding up.
pub(crate) fn halvings(from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors((from > 0).then_some(from), |&size| (size > 1).then(|| size.div_ceil(2)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A number that shrinks by division and then by subtraction, and also offers to grow.
    impl Shrink for u32 {
        type Step = u32;
        const PASSES: usize = 2;

        fn steps(&self, pass: usize) -> Vec<u32> {
            if pass == 0 { vec![self + 1, *self, self / 2] } else { vec![self.saturating_sub(3)] }
        }
        fn apply(&self, step: u32) -> u32 {
            step
        }
        fn rank(&self) -> Rank {
            Rank { size: *self as usize, ..Rank::default() }
        }
        fn cells(&self) -> usize {
            1
        }
    }

    #[test]
    fn it_tests_only_simpler_inputs_and_each_once() {
        let mut tested = Vec::new();
        let shrunk = shrink(100, Effort::default(), |&number| {
            tested.push(number);
            number >= 20
        });
        assert_eq!(tested, [50, 25, 12, 22, 19, 11]);
        assert_eq!(
            (shrunk.smallest, shrunk.trail, shrunk.cut_short),
            (22, vec![100, 50, 25], false)
        );
    }

    #[test]
    fn it_says_when_the_effort_ran_out() {
        let by_cells = shrink(100, Effort { cells: 4, deadline: None }, |_| true);
        assert_eq!((by_cells.smallest, by_cells.cut_short), (25, true));
        let by_time = shrink(100, Effort { cells: 99, deadline: Some(Instant::now()) }, |_| true);
        assert_eq!((by_time.smallest, by_time.cut_short), (100, true));
        let tomorrow = Some(Instant::now() + std::time::Duration::from_secs(86_400));
        assert!(!shrink(100, Effort { cells: 999, deadline: tomorrow }, |_| true).cut_short);
    }

    #[test]
    fn quickcheck_gets_the_same_steps() {
        assert_eq!(simpler(&10).collect::<Vec<u32>>(), [5, 7]);
    }

    #[test]
    fn halvings_end_at_one() {
        assert_eq!(halvings(19).collect::<Vec<_>>(), [19, 10, 5, 3, 2, 1]);
        assert_eq!(halvings(0).count(), 0);
    }
}
