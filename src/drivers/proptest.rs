//! [`Grids`] as a proptest strategy.
//!
//! Both sides want to drive the shrinking loop. proptest calls us for each simpler grid (a
//! *candidate*), while our shrinker calls a function to learn whether a candidate fails (its
//! *verdict*). So the shrinker runs on a thread of its own, and the two take turns over channels.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::engine::reduce::Shrinking;
use crate::engine::shrink::{Effort, shrink};
use crate::grid::cells::Grid;
use crate::grid::model::Grids;

/// With the feature `proptest`. Grids are generated and shrunk as in a `Search`.
///
/// ```
/// use gridfuzz::Grids;
/// use proptest::prelude::*;
///
/// proptest!(|(grid in Grids::of(".#").with_point("start", '.'))| {
///     let (row, column) = grid.extra("start");
///     prop_assert_eq!(grid.at(row, column), '.');
/// });
/// ```
impl Strategy for Grids {
    type Tree = GridTree;
    type Value = Grid;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let failing = self.grid_of_seed(runner.rng().next_u64())?;
        Ok(GridTree { grids: Arc::new(self.clone()), failing, candidate: None, shrinker: None })
    }
}

/// One grid while proptest shrinks it.
pub struct GridTree {
    grids: Arc<Grids>,
    /// The simplest grid that is known to fail.
    failing: Grid,
    /// The grid whose verdict is awaited.
    candidate: Option<Grid>,
    shrinker: Option<Shrinker>,
}

/// The channels to the shrinker's thread. Dropping them ends the thread.
struct Shrinker {
    candidates: Receiver<Grid>,
    /// Whether the last candidate failed.
    verdicts: Sender<bool>,
}

impl Shrinker {
    fn start(grids: Arc<Grids>, failing: Grid) -> Self {
        let (offers, candidates) = channel();
        let (verdicts, answers) = channel();
        thread::spawn(move || {
            let effort = Effort { cells: Shrinking::THOROUGH.cells, deadline: None };
            shrink(&*grids, failing, effort, |candidate| {
                let verdict =
                    offers.send(candidate.clone()).ok().and_then(|()| answers.recv().ok());
                verdict.map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
        });
        Self { candidates, verdicts }
    }
}

impl GridTree {
    /// Reports the verdict on the candidate, if there is one, and takes the next.
    fn advance(&mut self, has_failed: bool) {
        let start = || Shrinker::start(self.grids.clone(), self.failing.clone());
        let shrinker = self.shrinker.get_or_insert_with(start);
        if let Some(candidate) = self.candidate.take() {
            // If the thread has ended, no candidate follows either.
            shrinker.verdicts.send(has_failed).ok();
            if has_failed {
                self.failing = candidate;
            }
        }
        self.candidate = shrinker.candidates.recv().ok();
    }
}

impl ValueTree for GridTree {
    type Value = Grid;

    fn current(&self) -> Grid {
        self.candidate.as_ref().unwrap_or(&self.failing).clone()
    }

    /// proptest calls this when the current grid has failed the test.
    fn simplify(&mut self) -> bool {
        self.advance(true);
        self.candidate.is_some()
    }

    /// proptest calls this when the current grid has passed. After the last candidate, this returns
    /// to the failing grid, so that proptest goes on to shrink the test's other arguments.
    fn complicate(&mut self) -> bool {
        let was_trying = self.candidate.is_some();
        if was_trying {
            self.advance(false);
        }
        was_trying
    }
}
