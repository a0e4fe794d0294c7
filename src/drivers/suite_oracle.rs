//! The public builder methods that tell a [`Suite`] what a right answer is: a checker, a tolerance,
//! properties and relations. They only store the user's closures, which `oracle.rs` applies.

use std::sync::Arc;

use super::answer::Answer;
use super::oracle::Property;
use super::relation::{Change, Relation};
use super::suite::Suite;
use super::tolerance::Approximate;
use crate::engine::problem::Board;
use crate::grid::cells::Grid;
use crate::wording::printable;

impl<B: Board, A: PartialEq + 'static, I: 'static> Suite<B, A, I> {
    /// For a problem with several right answers, such as any shortest path. `accepts` gets the
    /// board, the reference's answer and a solver's, and says whether the last is right. The
    /// reference's own answer is checked too.
    pub fn checker(self, accepts: impl Fn(&I, &A, &A) -> bool + Send + Sync + 'static) -> Self {
        self.checker_with_reason(move |input, right, given| {
            accepts(input, right, given).then_some(()).ok_or_else(String::new)
        })
    }

    /// As [`Self::checker`], for one that says why an answer is wrong. The report quotes it.
    pub fn checker_with_reason(
        mut self,
        check: impl Fn(&I, &A, &A) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        let conversion = self.conversion.clone();
        self.core.oracle.checker = Some(Arc::new(move |board, right, given| {
            conversion.with_input(board, |input| check(input, right.get(), given.get()))
        }));
        self
    }

    /// Takes floating-point answers to be equal if their absolute or their relative difference is at
    /// most this. NaN equals NaN. An answer may be an `f64` or an `f32`, or anything else that is
    /// [`Approximate`], such as vectors of them.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids, Suite};
    ///
    /// let tenths = |grid: &Grid| grid.to_numbers().concat().into_iter().map(|cell| cell as f64 / 10.0);
    /// Suite::grid(Grids::numbers(0..=9))
    ///     .solver("forwards", move |grid| tenths(grid).sum::<f64>())
    ///     .solver("backwards", move |grid| tenths(grid).rev().sum())
    ///     .within(1e-9)
    ///     .test();
    /// ```
    ///
    /// # Panics
    ///
    /// If the tolerance is negative, or not finite.
    #[track_caller]
    pub fn within(mut self, tolerance: f64) -> Self
    where
        A: Approximate,
    {
        let is_valid = tolerance.is_finite() && tolerance >= 0.0;
        assert!(is_valid, "a tolerance is a finite number from 0 up, and not {tolerance}");
        self.core.oracle.is_close =
            Some(Arc::new(move |right, given| right.get::<A>().is_within(given.get(), tolerance)));
        self
    }

    /// Requires something of every solver's answer. `holds` may also fail by an assertion.
    ///
    /// ```
    /// use gridfuzz::{Grid, Grids, Suite};
    ///
    /// Suite::grid(Grids::of(".#"))
    ///     .solver("walls", |grid: &Grid| grid.to_rows().concat().matches('#').count())
    ///     .property("at most every cell", |grid, &walls| walls <= grid.height() * grid.width())
    ///     .symmetric()
    ///     .test();
    /// ```
    pub fn property(
        mut self,
        name: &str,
        holds: impl Fn(&I, &A) -> bool + Send + Sync + 'static,
    ) -> Self {
        let conversion = self.conversion.clone();
        let holds = move |board: &B, answer: &Answer| {
            conversion.with_input(board, |input| holds(input, answer.get()))
        };
        let title = format!("the property \"{}\"", printable(name, 200));
        let property = Property { title, holds: Box::new(holds) };
        self.core.oracle.properties.push(Arc::new(property));
        self
    }

    /// Requires something of every solver's answers before and after a change to the board.
    ///
    /// A changed board is skipped if it breaks a rule, or is the same as before. A test panics if
    /// that happens on all of its boards. A changed grid keeps each extra that the change does not set.
    pub fn relation(
        mut self,
        name: &str,
        change: impl Fn(&B) -> B + Send + Sync + 'static,
        holds: impl Fn(&A, &A) -> bool + Send + Sync + 'static,
    ) -> Self {
        let inherit = self.core.inherit;
        self.core.oracle.relations.push(Arc::new(Relation {
            title: format!("the relation \"{}\"", printable(name, 200)),
            changes: vec![Arc::new(move |board| inherit(change(board), board))],
            holds: Some(Arc::new(move |before, after| holds(before.get(), after.get()))),
        }));
        self
    }
}

impl<A: PartialEq + 'static, I: 'static> Suite<Grid, A, I> {
    /// Requires the same answer under the 8 turns and mirrors of a grid. Extras turn with the grid,
    /// and a turn that breaks a rule, such as one on the number of rows, is skipped. Two answers are
    /// also the same if they are [`within`](Self::within) the tolerance, or the
    /// [`checker`](Self::checker) takes one for the other.
    pub fn symmetric(mut self) -> Self {
        let turn = |which| Arc::new(move |grid: &Grid| grid.transformed(which)) as Change<Grid>;
        self.core.oracle.relations.push(Arc::new(Relation {
            title: "the property \"symmetric\"".into(),
            // Number 0 of the 8 would leave the grid as it is.
            changes: (1..8).map(turn).collect(),
            holds: None,
        }));
        self
    }
}
