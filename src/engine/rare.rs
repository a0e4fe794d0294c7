//! A source of inputs for problems where most boards have the same answer, such as `false`.
//! Mistakes hide on the few other boards, so this source remembers each board that turns out to
//! have a rare answer, and makes small random changes to it. `jobs/check/further.rs` runs it after
//! the main search.

use std::sync::Mutex;

use super::entropy::{Entropy, Seeded};
use super::input::{Input, Origin};
use super::lock::lock;
use super::problem::{Board, MutationGoal, Problem};
use super::source::{Mix, Source};
use super::subject::CannotTest;
use super::variety::start_of;

/// One input in this many is a new board, which may have a rare answer for another reason.
const INPUTS_PER_NEW_BOARD: u64 = 4;

pub(crate) struct RareAnswers<'a, B> {
    problem: &'a dyn Problem<B>,
    mix: Mix<'a, B>,
    seed: u64,
    /// The statement's samples. They are the first inputs, since they show the rare answer too.
    samples: Vec<B>,
    /// The most common answer, shortened by [`start_of`].
    usual_answer: String,
    rare_boards: Mutex<Vec<B>>,
}

impl<'a, B: Board> RareAnswers<'a, B> {
    pub fn new(problem: &'a dyn Problem<B>, seed: u64, samples: Vec<B>, usual: &str) -> Self {
        Self {
            problem,
            mix: Mix::new(problem, !seed, None),
            seed,
            samples,
            usual_answer: usual.into(),
            rare_boards: Mutex::default(),
        }
    }

    /// Changes one of the boards with a rare answer. Returns `None` if there is no such board yet,
    /// or if the change fails. A mutant that breaks a likely promise of the statement is dropped
    /// too, since it would lead the search to illegal boards.
    fn mutant(&self, number: u64) -> Option<B> {
        let entropy: &mut dyn Entropy = &mut Seeded::stream(self.seed, number);
        let parent = {
            let boards = lock(&self.rare_boards);
            boards.get(entropy.below(boards.len().max(1)))?.clone()
        };
        // Make one or two changes. More would nearly always lead back to the usual answer.
        let mutant = (0..entropy.between(1, 2)).try_fold(parent.clone(), |board, _| {
            self.problem.mutate(&board, &parent, MutationGoal::NewBranch, entropy)
        })?;
        let irregularities = self.problem.irregularities(&mutant);
        (mutant != parent && irregularities.iter().all(|one| !one.is_likely_promise))
            .then_some(mutant)
    }
}

impl<B: Board> Source<B> for RareAnswers<'_, B> {
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest> {
        let (shape, board) = if let Some(sample) = self.samples.get(number as usize) {
            ("sample", sample.clone())
        } else if !number.is_multiple_of(INPUTS_PER_NEW_BOARD)
            && let Some(mutant) = self.mutant(number)
        {
            ("near a board with a rare answer", mutant)
        } else {
            self.mix.board(number)?
        };
        let origins = vec![Origin { case: number + 1, shape }];
        Ok(Some(Input { number, boards: vec![board], origins }))
    }

    fn learn_answer(&self, input: &Input<B>, answer: &str) {
        if start_of(answer) != self.usual_answer {
            lock(&self.rare_boards).push(input.boards[0].clone());
        }
    }
}
