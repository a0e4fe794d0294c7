//! A source of inputs that looks for the board on which one subject is slowest, by hill climbing.
//! `jobs/slowest.rs` runs it.
//!
//! It starts with a *survey*: freshly generated boards of all the problem's shapes. The search loop
//! reports each board's time, and the slowest boards so far are kept as the *leaders*. After the
//! survey, every other input is a mutant of a leader.
//!
//! The *costly shape* is the generator that the problem expects to be slowest. Its *variants* are
//! the different patterns that it draws.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::entropy::{Entropy, Seeded};
use super::input::{Input, Origin};
use super::problem::{Board, MutationGoal, Problem};
use super::source::{Mix, Source};
use super::subject::{CannotTest, Cost};

/// How many of the slowest boards are kept.
const LEADERS: usize = 6;
/// This many inputs go to the survey before the first mutant.
const SURVEY: u64 = 30;
/// Once each variant of the costly shape has been tried, it gets one in this many survey inputs.
const COSTLY_SHARE: u64 = 3;
/// A mutation is tried this many times, since it may break a rule or give a board that is a leader
/// already.
const MUTATION_ATTEMPTS: usize = 8;

/// The ways to make a mutant, which take turns.
///
/// A board may be quick on its own, and so never become a leader, and yet make a leader slower when
/// the two are combined. That is why each variant of the costly shape is also joined to a leader.
const MOVES: [Move; 4] = [Move::JoinBelow, Move::Mutate, Move::JoinAbove, Move::Mutate];

#[derive(Clone, Copy)]
enum Move {
    Mutate,
    /// The top of a leader, with the bottom of a board of the costly shape below it.
    JoinBelow,
    /// The bottom of a leader, with the top of a board of the costly shape above it.
    JoinAbove,
}

pub(crate) struct Climb<'a, B> {
    problem: &'a dyn Problem<B>,
    all_shapes: Mix<'a, B>,
    costly: Mix<'a, B>,
    costly_variants: u64,
    seed: u64,
    /// Each leader with its time. The slowest comes first.
    leaders: Mutex<Vec<(Duration, B)>>,
}

impl<'a, B: Board> Climb<'a, B> {
    /// `problem` should give only boards of the largest size.
    pub fn new(problem: &'a dyn Problem<B>, seed: u64) -> Self {
        let costly = problem.costly_shape();
        Self {
            problem,
            all_shapes: Mix::new(problem, seed, None),
            costly: Mix::new(problem, seed, Some(costly.index)),
            costly_variants: costly.variants,
            seed,
            leaders: Mutex::default(),
        }
    }

    /// Uses all shapes instead of the costly one, which only makes boards of the largest size.
    pub fn without_costly_shape(self) -> Self {
        Self { costly: Mix::new(self.problem, !self.seed, None), ..self }
    }

    /// Ends the climb if, at this time, it is still failing to make a board that keeps the rules.
    pub fn giving_up_at(self, deadline: Option<Instant>) -> Self {
        let [all_shapes, costly] =
            [self.all_shapes, self.costly].map(|mix| mix.giving_up_at(deadline));
        Self { all_shapes, costly, ..self }
    }

    /// The slowest boards so far, each with its time.
    pub fn slowest(&self) -> Vec<(Duration, B)> {
        self.leaders().clone()
    }

    fn leaders(&self) -> MutexGuard<'_, Vec<(Duration, B)>> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a mutant that is not a leader already, if it can. `turn` selects the move.
    fn mutant(&self, turn: u64) -> Option<B> {
        let entropy: &mut dyn Entropy = &mut Seeded::stream(!self.seed, turn);
        let leaders: Vec<_> = self.slowest().into_iter().map(|(_, board)| board).collect();
        if leaders.is_empty() {
            return None;
        }
        // The lesser of two random places favours the slowest boards.
        let leader = &leaders[entropy.below(leaders.len()).min(entropy.below(leaders.len()))];
        let moves = MOVES.len() as u64;
        let costly = || Some(self.costly.board(turn / moves % self.costly_variants).ok()?.1);
        let (board, other, goal) = match MOVES[(turn % moves) as usize] {
            Move::JoinBelow => (leader, &costly()?, MutationGoal::BothCosts),
            Move::JoinAbove => (&costly()?, leader, MutationGoal::BothCosts),
            Move::Mutate => {
                (leader, &leaders[entropy.below(leaders.len())], MutationGoal::MoreTime)
            }
        };
        (0..MUTATION_ATTEMPTS)
            .filter_map(|_| self.problem.mutate(board, other, goal, entropy))
            .find(|mutant| !leaders.contains(mutant))
    }

    /// A board of the survey, and the name of its shape.
    fn surveyed(&self, index: u64) -> Result<(&'static str, B), CannotTest> {
        match index.checked_sub(self.costly_variants) {
            None => self.costly.board(index),
            Some(later) if later.is_multiple_of(COSTLY_SHARE) => {
                self.costly.board(self.costly_variants + later / COSTLY_SHARE)
            }
            Some(_) => self.all_shapes.board(index),
        }
    }
}

impl<B: Board> Source<B> for Climb<'_, B> {
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest> {
        // A mutation seldom leads from one kind of slow board to another, so the even inputs carry
        // on with the survey.
        let is_mutant = number >= SURVEY && number % 2 == 1;
        let survey_index = number.min(SURVEY) + number.saturating_sub(SURVEY) / 2;
        let (shape, board) = match is_mutant.then(|| self.mutant(number / 2)).flatten() {
            Some(board) => ("climbed", board),
            None => match self.surveyed(survey_index) {
                Err(_) if self.costly.is_past_deadline() => return Ok(None),
                surveyed => surveyed?,
            },
        };
        let origins = vec![Origin { case: number + 1, shape }];
        Ok(Some(Input { number, boards: vec![board], origins }))
    }

    fn learn_cost(&self, input: &Input<B>, cost: Cost) {
        let mut leaders = self.leaders();
        let board = &input.boards[0];
        // Noise only ever adds time, so the lesser of two measurements is the truer one.
        match leaders.iter_mut().find(|(_, leader)| leader == board) {
            Some((time, _)) => *time = cost.time.min(*time),
            None => leaders.push((cost.time, board.clone())),
        }
        leaders.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        leaders.truncate(LEADERS);
    }
}
