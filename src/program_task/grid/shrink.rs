//! Offers the engine simpler versions of a failing input of the problem `grid`, in numbered passes.
//!
//! A case that keeps the rules of the tree (the parsed description) is shrunk by the tree. Any other
//! input, such as a stored test in an unexpected layout, is repaired to fit the tree or loses lines.

use super::input::GridInput;
use super::problem::GridProblem;
use crate::engine::entropy::Seeded;
use crate::engine::shrink::{Candidates, Rank, Shrink, halvings};
use crate::infer::careful::Careful;
use crate::input::tree::Tree;
use crate::input::value::Value;

/// At most this many ranges of lines are offered for deletion from one text.
const MOST_LINE_DELETIONS: usize = 4096;

impl GridProblem {
    /// The tree's shrinker and the board's case, unless the board is raw text or breaks the tree's
    /// rules, as one from a generator or a stored test may.
    fn careful_for<'a>(&self, board: &'a GridInput) -> Option<(&Careful, &'a [Value])> {
        let (careful, case) = (self.careful.as_deref()?, board.case()?);
        careful.tree().broken_by(case).is_none().then_some((careful, case))
    }

    /// Pass 0 offers each case of the input alone, repaired to fit the tree. Pass 1 deletes ever
    /// shorter runs of lines from raw text, if a validator can tell whether the rest is legal.
    fn simpler_outside_tree(
        &self,
        board: &GridInput,
        pass: usize,
    ) -> Option<Candidates<'_, GridInput>> {
        match (board, pass) {
            (_, 0) => {
                let cases = match board {
                    GridInput::Case(case) => vec![case.clone()],
                    GridInput::Verbatim(text) => self.format.parse(text).unwrap_or_default(),
                };
                Some(Candidates::from_steps(cases, |case| {
                    self.tree()?.fit(case.clone(), &mut Seeded::new(0)).ok().map(GridInput::Case)
                }))
            }
            (GridInput::Verbatim(text), 1) if self.validator.is_some() => {
                let lines: Vec<String> = text.split_inclusive('\n').map(String::from).collect();
                let count = lines.len();
                let runs = halvings(count / 2).flat_map(|length| {
                    (0..count).step_by(length).map(move |start| start..count.min(start + length))
                });
                Some(Candidates::from_steps(runs.take(MOST_LINE_DELETIONS).collect(), move |run| {
                    Some(GridInput::Verbatim(
                        [&lines[..run.start], &lines[run.end..]].concat().concat().into(),
                    ))
                }))
            }
            // Empty passes, since all cases of one input must have the same number of passes.
            (GridInput::Case(_), _) if pass <= Tree::passes() => {
                Some(Candidates::from_steps(Vec::new(), |()| None))
            }
            _ => None,
        }
    }
}

impl Shrink<GridInput> for GridProblem {
    fn simpler(&self, board: &GridInput, pass: usize) -> Option<Candidates<'_, GridInput>> {
        match self.careful_for(board) {
            Some((careful, case)) => Some(
                careful.simpler(case.into(), pass)?.filter_map(|case| Some(GridInput::Case(case))),
            ),
            None => self.simpler_outside_tree(board, pass),
        }
    }

    fn rank(&self, board: &GridInput) -> Rank {
        match self.careful_for(board) {
            Some((careful, case)) => careful.rank(case),
            None => Rank { illegal: true, size: self.cells(board), ..Rank::default() },
        }
    }

    /// For raw text this is an estimate: a line counts its words, or its bytes if it has no spaces.
    fn cells(&self, board: &GridInput) -> usize {
        let cells_in = |line: &str| match memchr::memchr_iter(b' ', line.as_bytes()).count() {
            0 => line.len().max(1),
            spaces => spaces + 1,
        };
        match (board, self.tree()) {
            (GridInput::Verbatim(text), _) => text.lines().map(cells_in).sum::<usize>().max(1),
            (GridInput::Case(case), tree) => tree.map_or(1, |tree| tree.cells(case)),
        }
    }
}
