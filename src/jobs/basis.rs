//! Decides whether a check that found no fault has tested enough to count as a pass.
//!
//! The *basis* of a pass is the set of inputs that were tested. It falls short if, for example,
//! there was time for only 3 boards, or every board had the answer `-1`. `program_task/check.rs`
//! then reports the reason in place of a pass.

use crate::engine::outcome::{Invalid, Outcome};
use crate::engine::sizes::{BoardSize, Sizes};
use crate::engine::variety::AnswerCounts;
use crate::wording::{pluralized, with_commas};

/// A check that runs out of time after fewer boards than this does not pass.
const LEAST_BOARDS: u64 = 10;
/// By default, a check runs at least this many boards. If `--time` cuts it shorter, it warns.
pub(super) const ENOUGH_BOARDS: u64 = 100;

/// Counts of the generated ("new") boards on which a subject was compared with the reference.
#[derive(Clone, Default)]
pub(crate) struct Basis {
    pub boards: u64,
    pub sizes: Sizes,
    pub answers: AnswerCounts,
    /// The inputs that were skipped as invalid because the reference gave no answer to them.
    pub left_out: Invalid,
}

/// The user's `--cases` and `--shape`. A check is not faulted for testing only what they ask for.
#[derive(Clone, Copy)]
pub(crate) struct Asked {
    pub boards: Option<u64>,
    pub is_one_shape: bool,
}

/// The size of the largest sample, as far as the user's limits on size allow it.
#[derive(Clone)]
pub(crate) struct SampleSize {
    pub size: BoardSize,
    /// Whether boards stop short of it, because the reference is too slow.
    pub is_out_of_reach: bool,
}

impl Basis {
    pub fn add<B>(&mut self, outcome: &Outcome<B>) {
        self.boards += outcome.coverage.boards;
        self.sizes.merge(&outcome.coverage.sizes);
        self.answers.merge(&outcome.coverage.answers);
        self.left_out.add(&outcome.invalid);
    }

    /// If too little was tested for a pass, gives the first reason and advice for the user.
    pub fn shortfall(&self, asked: Asked, sample: Option<&SampleSize>) -> Option<String> {
        self.too_few_boards(asked)
            .or_else(|| self.one_input())
            .or_else(|| self.too_small_boards(asked, sample?))
            .or_else(|| self.constant_answer(asked))
            .or_else(|| self.too_many_left_out())
    }

    /// Warns if the time ran out after enough boards for a pass, but before `ENOUGH_BOARDS`.
    pub fn warning(&self, asked: Asked) -> Option<String> {
        (self.boards < ENOUGH_BOARDS && !self.is_complete(asked)).then(|| {
            format!(
                "time ran out after only {} new boards, and many mistakes need more boards. \
                 Give it more time with --time",
                self.boards
            )
        })
    }

    /// Whether all the boards of `--cases` were tried, counting those that the reference rejected.
    fn is_complete(&self, asked: Asked) -> bool {
        asked.boards.is_some_and(|all| self.boards + self.left_out.count >= all)
    }

    fn too_few_boards(&self, asked: Asked) -> Option<String> {
        (self.boards < LEAST_BOARDS && !self.is_complete(asked)).then(|| {
            let boards = pluralized(self.boards as usize, "new board");
            format!("there was only time for {boards}. Give it more time with --time")
        })
    }

    /// The search loop stops if the reference rejects nearly every input. That is normally an
    /// error, but not if another program has already failed, so it must be caught here too.
    fn too_many_left_out(&self) -> Option<String> {
        (self.boards < ENOUGH_BOARDS && self.left_out.are_too_many_for(self.boards)).then(|| {
            format!(
                "the reference answered only {}, and rejected {} inputs. If the statement forbids \
                 such inputs, add a --rule for that, or give a smaller --max-side",
                pluralized(self.boards as usize, "new board"),
                with_commas(self.left_out.count)
            )
        })
    }

    fn one_input(&self) -> Option<String> {
        let inputs = self.answers.total();
        (inputs >= LEAST_BOARDS && self.answers.distinct_inputs() == 1).then(|| {
            format!(
                "its {} new inputs were all the same. Check whether the sizes, the rules, --shape \
                 or the generator allow only one input",
                with_commas(inputs)
            )
        })
    }

    /// Objects if no board was as large as the sample, unless `--shape` or `--cases` explains that.
    fn too_small_boards(&self, asked: Asked, sample: &SampleSize) -> Option<String> {
        let largest = self.sizes.largest.as_ref()?;
        let advice = if largest.cells >= sample.size.cells || asked.is_one_shape {
            return None;
        } else if sample.is_out_of_reach {
            "The reference is too slow there: use a faster one, or test smaller grids with --max-side"
                .into()
        } else if let Some(reason) = &self.left_out.first_reason {
            let count = with_commas(self.left_out.count);
            format!("The reference failed on {count} of the inputs. The first time: {reason}")
        } else if asked.boards.is_none() {
            "Give it more time with --time, or a number of boards with --cases".into()
        } else {
            return None;
        };
        let reached = &largest.in_words;
        let wanted = &sample.size.in_words;
        Some(format!(
            "no new board was as large as the sample (the largest was {reached}, and the sample is \
             {wanted}). {advice}"
        ))
    }

    /// Objects if the answer never varied, since a program that ignores its input could then pass.
    fn constant_answer(&self, asked: Asked) -> Option<String> {
        let (answer, _) = *self.answers.commonest().first()?;
        (self.answers.is_constant() && !asked.is_one_shape).then(|| {
            format!(
                "the reference's answer, `{answer}`, did not vary over {} new inputs. The format \
                 may lack a rule of the statement: add it with --rule. If random inputs seldom \
                 have another answer, give a --generator",
                with_commas(self.answers.total())
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_boards_among_many_that_were_left_out_are_no_pass() {
        for (boards, is_pass) in [(30, false), (100, true)] {
            let mut basis = Basis { boards, ..Basis::default() };
            basis.left_out.count = 1000;
            let shortfall = basis.shortfall(Asked { boards: None, is_one_shape: false }, None);
            assert_eq!(shortfall.is_none(), is_pass, "{shortfall:?}");
        }
    }

    #[test]
    fn few_boards_get_a_warning_unless_no_more_were_asked_for() {
        for (boards, asked, is_warned) in
            [(22, None, true), (22, Some(300), true), (22, Some(22), false), (100, None, false)]
        {
            let basis = Basis { boards, ..Basis::default() };
            let warning = basis.warning(Asked { boards: asked, is_one_shape: false });
            assert_eq!(warning.is_some(), is_warned, "{boards} of {asked:?}");
        }
    }
}
