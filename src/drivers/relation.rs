//! A metamorphic relation: a change to a board, and what must then hold between the two answers.
//! For example, adding a wall must never shorten the shortest path.
//!
//! `Suite::relation` and `Suite::symmetric` make relations. This file makes the changed boards, and
//! `oracle.rs` compares the answers.

use std::sync::Arc;

use super::answer::Answer;
use crate::engine::guard::{guarded, watched};
use crate::engine::problem::{Board, Problem};
use crate::engine::source::Mix;
use crate::engine::subject::CannotTest;
use crate::wording::{pluralized, printable};

pub(super) type Change<B> = Arc<dyn Fn(&B) -> B + Send + Sync>;
/// Tells whether the relation holds between the answers before and after the change.
pub(super) type Holds = Arc<dyn Fn(&Answer, &Answer) -> bool + Send + Sync>;

pub(super) struct Relation<B> {
    /// What a report calls it, such as `the relation "a wall never helps"`.
    pub title: String,
    /// Each change is tried on every board. Only `Suite::symmetric` has more than one.
    pub changes: Vec<Change<B>>,
    /// With `None`, the answer must stay the same, as far as the tolerance or the checker can tell.
    pub holds: Option<Holds>,
}

/// Why a change gave no board to compare with.
enum Skip {
    Unchanged,
    BreaksRule(String),
}

impl<B: Board> Relation<B> {
    /// The valid boards that the changes make of this one, each once.
    pub fn changed(&self, problem: &dyn Problem<B>, board: &B) -> Result<Vec<B>, CannotTest> {
        let mut boards = Vec::new();
        for change in &self.changes {
            let changed = self.apply(change, problem, board)?.ok();
            boards.extend(changed.filter(|changed| !boards.contains(changed)));
        }
        Ok(boards)
    }

    /// Fails if the relation would be skipped on every board that `mix` generates, and so test
    /// nothing.
    pub fn require_use(&self, problem: &dyn Problem<B>, mix: &Mix<B>) -> Result<(), CannotTest> {
        let mut broken_rule = None;
        for index in 0..mix.boards {
            let (_, board) = mix.board(index)?;
            for change in &self.changes {
                match self.apply(change, problem, &board)? {
                    Ok(_) => return Ok(()),
                    Err(Skip::BreaksRule(rule)) => broken_rule = broken_rule.or(Some(rule)),
                    Err(Skip::Unchanged) => {}
                }
            }
        }
        let cause = match broken_rule {
            Some(rule) => format!("the changed board breaks a rule of this suite: {rule}"),
            None => "the change leaves each board as it is".into(),
        };
        let boards = pluralized(mix.boards as usize, "board");
        Err(CannotTest(format!("{} is always skipped, on {boards}: {cause}", self.title)))
    }

    /// On how many of the boards that `mix` generates the relation is not skipped.
    pub fn uses(&self, problem: &dyn Problem<B>, mix: &Mix<B>) -> u64 {
        let changed = |index| self.changed(problem, &mix.board(index)?.1);
        (0..mix.boards)
            .filter(|&index| changed(index).is_ok_and(|boards| !boards.is_empty()))
            .count() as u64
    }

    /// Applies one change. The outer error means that the change panicked, which is a mistake in
    /// the suite and not in a solver. The inner error says why the changed board is of no use.
    fn apply(
        &self,
        change: &Change<B>,
        problem: &dyn Problem<B>,
        board: &B,
    ) -> Result<Result<B, Skip>, CannotTest> {
        let changed =
            guarded(|| watched(&self.title, board, || change(board))).map_err(|panic| {
                let size = printable(&problem.summary(board), 200);
                CannotTest(format!(
                    "the change of {} {panic}\nIt got a board of {size}. Where there is nothing to \
                 change, return the board as it is.",
                    self.title
                ))
            })?;
        Ok(match problem.broken_rule(&changed) {
            Some(rule) => Err(Skip::BreaksRule(rule)),
            None if changed == *board => Err(Skip::Unchanged),
            None => Ok(problem.normalized(changed)),
        })
    }
}
