//! Where a search gets its inputs. A `Source` returns the input with a given number.
//!
//! The main source is the `Mix`, which generates boards from a seed. It takes turns among the
//! problem's *shapes*, which are its generators, and packs the boards into inputs. A plain list of
//! inputs is a source too. The other sources are in `climb.rs`, `rare.rs` and `enumeration.rs`.
//!
//! An *example* is a valid board that the user gave, and a *mutant* is a board with random changes.
//! In this file, `number` counts inputs and `index` counts boards, both from 0.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

use super::entropy::{Entropy, Seeded};
use super::input::{Input, Origin};
use super::lock::lock;
use super::problem::{Board, MutationGoal, Problem, Shape, Stage};
use super::subject::{CannotTest, Cost};
use crate::wording::with_commas;

/// After this many failed attempts at one board, the problem's rules count as impossible to meet.
const MOST_ATTEMPTS: u64 = 1000;
/// After this many failed attempts with one shape, other shapes are tried in its place.
const ATTEMPTS_WITH_ONE_SHAPE: u64 = 8;
/// The most distinct rules whose rejections are counted. A rule's text may quote the board, so
/// without a limit an endless mix would fill the memory.
const MOST_COUNTED_RULES: usize = 1000;
/// How many cases inputs 0, 1, 2 and so on hold, if the format allows that many. The list repeats.
const CASES_IN_INPUTS: [u64; 12] = [1, 2, 3, 5, 8, 1000, 1, 13, 4, 20, 10, 20];
/// An input with more cases than this gets only tiny boards, if `Mix::tiniest` is set. So many
/// boards of any size would use up a short search, or break a limit on their total size. Tiny
/// boards cost next to nothing, and a large number of them finds the mistakes that few boards show.
pub(crate) const MOST_MIXED_CASES: u64 = 20;
/// The cases of one input share this budget, as they do on an online judge. The input ends before
/// the case that would take its cells past this number.
pub(crate) const MOST_INPUT_CELLS: usize = 10_000_000;
/// The number of the one input that is filled with costly boards. It is slow, so it comes late.
const HEAVY_INPUT: u64 = 21;
/// The number of the one input that has as many tiny cases as the format allows, even beyond
/// [`CASES_IN_INPUTS`]. It exposes a slow program that clears a large array for each case.
const FULLEST_INPUT: u64 = 17;
/// A search starts with at most this many inputs in the careful [`Stage`]. If the format was
/// guessed, they keep the samples' regularities, so that they are as surely legal as they can be.
const CAREFUL_INPUTS: u64 = 100;
/// If there are examples, one board in this many is a mutant of an example.
const BOARDS_PER_MUTANT: u64 = 4;
/// A mutant is up to this many mutations away from its example.
const MOST_STEPS: usize = 32;
/// The work allowed for one mutant. Each attempt at a mutation costs the board's number of cells.
const CELLS_PER_MUTANT: usize = 8000;
/// An attempt at a mutation costs at least this much, however small the board is.
const LEAST_CELLS_PER_STEP: usize = 50;

pub(crate) trait Source<B>: Sync {
    /// Gives the input with this number, or `None` if the source has ended before it.
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest>;

    /// Tells the source what an input cost the first subject after the reference.
    fn learn_cost(&self, _input: &Input<B>, _cost: Cost) {}

    /// Tells the source the reference's answer. Only a campaign's first `COUNTED_INPUTS` are told.
    fn learn_answer(&self, _input: &Input<B>, _answer: &str) {}

    /// How many attempts at a board were thrown away so far, by the rule that they broke.
    fn rejected(&self) -> BTreeMap<String, u64> {
        BTreeMap::new()
    }
}

/// The mix: boards of all a problem's shapes, each as often as its weight says.
///
/// One cycle of the mix goes through the shapes in rounds, and a shape of weight 3 takes part in
/// the first three. So shapes A, B and C with weights 3, 1 and 2 give the cycle `A B C A C A`. A
/// board depends only on the seed and its index, so any thread can make it.
pub(crate) struct Mix<'a, B> {
    problem: &'a dyn Problem<B>,
    shapes: Vec<Shape>,
    seed: u64,
    cycle: Vec<CycleEntry>,
    examples: Vec<B>,
    rejected: Mutex<BTreeMap<String, u64>>,
    /// The mix ends after this many boards.
    pub boards: u64,
    /// The most cases that the problem's format allows in one input.
    pub cases_per_input: u64,
    /// The shape that fills input number [`HEAVY_INPUT`], if there is to be such an input.
    pub heaviest: Option<usize>,
    /// The shape that fills any other input of more than [`MOST_MIXED_CASES`], if there is one.
    pub tiniest: Option<usize>,
    /// How many inputs are made in the careful stage.
    careful_inputs: u64,
    /// After this time, a board that breaks a rule is not attempted again. One attempt at a large
    /// board may take a second.
    deadline: Option<Instant>,
}

/// One place in the cycle of a mix.
#[derive(Clone, Copy)]
struct CycleEntry {
    shape: usize,
    round: u64,
    /// How many rounds the shape takes part in.
    rounds: u64,
}

impl<'a, B: Board> Mix<'a, B> {
    /// An endless mix with one board in each input, of all shapes or `only` one.
    pub fn new(problem: &'a dyn Problem<B>, seed: u64, only: Option<usize>) -> Self {
        let shapes = problem.shapes();
        let rounds = shapes.iter().map(|shape| shape.weight).max().unwrap_or(0);
        let round = |round| {
            let due = shapes.iter().enumerate().filter(move |(_, shape)| shape.weight > round);
            due.map(move |(index, shape)| CycleEntry {
                shape: index,
                round: round as u64,
                rounds: shape.weight as u64,
            })
        };
        let cycle = match only {
            Some(shape) => vec![CycleEntry { shape, round: 0, rounds: 1 }],
            None => (0..rounds).flat_map(round).collect(),
        };
        let rejected = Mutex::default();
        Self {
            problem,
            shapes,
            seed,
            cycle,
            examples: Vec::new(),
            rejected,
            boards: u64::MAX,
            cases_per_input: 1,
            heaviest: None,
            tiniest: None,
            careful_inputs: CAREFUL_INPUTS,
            deadline: None,
        }
    }

    pub fn giving_up_at(self, deadline: Option<Instant>) -> Self {
        Self { deadline, ..self }
    }

    pub fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Adds mutants of these valid boards to the mix. A mutant also stands in for a shape whose
    /// boards keep breaking the rules.
    pub fn with_examples(self, examples: Vec<B>) -> Self {
        Self { examples, ..self }
    }

    pub fn has_examples(&self) -> bool {
        !self.examples.is_empty()
    }

    /// Ends the careful [`Stage`] by the middle of the mix, so that even a short search also gets
    /// inputs that are unlike the samples.
    pub fn leaving_room_for_later(self) -> Self {
        let is_in_first_half = |&number: &u64| self.span(number).start < self.boards.div_ceil(2);
        let careful_inputs = (0..CAREFUL_INPUTS).take_while(is_in_first_half).count() as u64;
        Self { careful_inputs, ..self }
    }

    /// The name of a shape and a board of it, for an input that holds only this board.
    pub fn board(&self, index: u64) -> Result<(&'static str, B), CannotTest> {
        self.board_of_input(index, index)
    }

    /// Makes the input with this number from the boards with these indices. The last boards are
    /// left out if they would make the input too large.
    pub fn input_of(&self, number: u64, indices: Range<u64>) -> Result<Input<B>, CannotTest> {
        let mut input = Input { number, boards: Vec::new(), origins: Vec::new() };
        let mut cells = 0;
        let only_shape = match number {
            HEAVY_INPUT => self.heaviest,
            _ if indices.end.saturating_sub(indices.start) > MOST_MIXED_CASES => self.tiniest,
            _ => None,
        };
        for index in indices {
            let (shape, board) = match only_shape {
                Some(shape) => self.draw(number, index, shape, index)?,
                None => self.board_of_input(number, index)?,
            };
            cells += self.problem.cells(&board);
            if cells > MOST_INPUT_CELLS && !input.boards.is_empty() {
                break;
            }
            input.boards.push(board);
            input.origins.push(Origin { case: index + 1, shape });
        }
        let count = allowed_together(self.problem, &input.boards);
        input.boards.truncate(count);
        input.origins.truncate(count);
        Ok(input)
    }

    /// Gives a board and the name of its shape. `index` counts boards across the whole mix.
    /// `number` is that of the input which holds the board, and decides the stage.
    fn board_of_input(&self, number: u64, index: u64) -> Result<(&'static str, B), CannotTest> {
        let mut index = index;
        if self.has_examples() {
            if index.is_multiple_of(BOARDS_PER_MUTANT) {
                return Ok(self.mutant(&mut Seeded::stream(!self.seed, index)));
            }
            // Renumber the other boards without gaps, so that they visit every place in the cycle.
            index -= index / BOARDS_PER_MUTANT + 1;
        }
        let cycle_length = self.cycle.len() as u64;
        let CycleEntry { shape, round, rounds } = self.cycle[(index % cycle_length) as usize];
        self.draw(number, index, shape, index / cycle_length * rounds + round)
    }

    /// Generates a board of this shape, and tries again while the result breaks a rule. `turn`
    /// counts the boards of this shape, so that its variants come one after another.
    fn draw(
        &self,
        number: u64,
        index: u64,
        shape: usize,
        turn: u64,
    ) -> Result<(&'static str, B), CannotTest> {
        let stage = number.checked_sub(self.careful_inputs).map_or(Stage::Careful, Stage::Later);
        // The seed decides which variant comes first.
        let first_turn = Seeded::new(self.seed).word() >> 32;
        let mut entropy = Seeded::stream(self.seed, index).on_turn(first_turn + turn);
        let mut shape = shape;
        let mut broken_rules = Vec::new();
        for attempt in 1..=MOST_ATTEMPTS {
            match self.problem.generate_at(stage, shape, &mut entropy) {
                Ok(board) => {
                    self.count_rejected(broken_rules);
                    return Ok((self.shapes[shape].name, board));
                }
                Err(rule) => broken_rules.push(rule),
            }
            if self.is_past_deadline() {
                break;
            }
            if attempt >= ATTEMPTS_WITH_ONE_SHAPE {
                if self.has_examples() {
                    self.count_rejected(broken_rules);
                    return Ok(self.mutant(&mut entropy));
                }
                // The lesser of two random shapes favours the cheap shapes, which come first.
                let shapes = [0; 2].map(|_| self.cycle[entropy.below(self.cycle.len())].shape);
                shape = shapes[0].min(shapes[1]);
            }
        }
        broken_rules.sort_unstable();
        let commonest = broken_rules.chunk_by(String::eq).max_by_key(|same| same.len());
        let (rule, times) = commonest.map_or(("", 0), |same| (&*same[0], same.len() as u64));
        Err(CannotTest(format!(
            "a rule rejects nearly every grid: {} of {} in a row broke {rule}",
            with_commas(times),
            with_commas(broken_rules.len() as u64)
        )))
    }

    fn mutant(&self, entropy: &mut dyn Entropy) -> (&'static str, B) {
        ("from an example", mutant_of(self.problem, &self.examples, entropy))
    }

    fn count_rejected(&self, broken_rules: Vec<String>) {
        for rule in broken_rules {
            let mut rejected = lock(&self.rejected);
            if rejected.len() < MOST_COUNTED_RULES || rejected.contains_key(&rule) {
                *rejected.entry(rule).or_default() += 1;
            }
        }
    }

    /// The indices of the boards in the input with this number.
    fn span(&self, number: u64) -> Range<u64> {
        let cases = |&cases: &u64| cases.min(self.cases_per_input);
        let boards_in = |inputs: usize| CASES_IN_INPUTS[..inputs].iter().map(cases).sum::<u64>();
        let cycle = CASES_IN_INPUTS.len() as u64;
        // The fullest input has `extra` boards beyond its usual count, which shifts all later
        // inputs.
        let usual = cases(&CASES_IN_INPUTS[(FULLEST_INPUT % cycle) as usize]);
        let extra = if self.tiniest.is_some() { self.cases_per_input - usual } else { 0 };
        let start = |number: u64| {
            number / cycle * boards_in(CASES_IN_INPUTS.len())
                + boards_in((number % cycle) as usize)
                + if number > FULLEST_INPUT { extra } else { 0 }
        };
        start(number)..start(number + 1).min(self.boards)
    }
}

impl<B: Board> Source<B> for Mix<'_, B> {
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest> {
        let input = self.input_of(number, self.span(number))?;
        Ok((!input.boards.is_empty()).then_some(input))
    }

    fn rejected(&self) -> BTreeMap<String, u64> {
        lock(&self.rejected).clone()
    }
}

/// How many of these boards, from the first, the problem allows in one input. The count is halved
/// until they fit, but never below one.
pub(crate) fn allowed_together<B>(problem: &dyn Problem<B>, boards: &[B]) -> usize {
    let mut count = boards.len();
    while count > 1 && !problem.allows_together(&boards[..count]) {
        count /= 2;
    }
    count
}

/// Inputs that are run as they are.
impl<B: Clone + Sync> Source<B> for Vec<Input<B>> {
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest> {
        Ok(self.get(number as usize).map(|input| Input { number, ..input.clone() }))
    }
}

/// Reports give this as the shape of a board that the user supplied.
pub(crate) const GIVEN: &str = "given";

/// Makes an input of each list of cases, and numbers all the cases from 1.
pub(crate) fn given<B>(
    inputs: impl IntoIterator<Item = Vec<B>>,
    shape: &'static str,
) -> Vec<Input<B>> {
    let mut cases = 1..;
    let input = |(number, boards): (u64, Vec<B>)| {
        let origins =
            cases.by_ref().take(boards.len()).map(|case| Origin { case, shape }).collect();
        Input { number, boards, origins }
    };
    (0..).zip(inputs).map(input).collect()
}

/// A board of any shape, for a fuzzer or a property tester that makes all the choices itself.
pub(crate) fn any_board<B>(
    problem: &dyn Problem<B>,
    entropy: &mut dyn Entropy,
) -> Result<B, String> {
    let shapes = problem.shapes();
    let indexed = shapes.iter().enumerate();
    let by_weight: Vec<_> =
        indexed.flat_map(|(at, shape)| std::iter::repeat_n(at, shape.weight)).collect();
    problem.generate(entropy.pick(&by_weight), entropy)
}

/// Takes a random walk from one of the examples, through valid boards only.
pub(crate) fn mutant_of<B: Board>(
    problem: &dyn Problem<B>,
    examples: &[B],
    entropy: &mut dyn Entropy,
) -> B {
    let mut board = examples[entropy.below(examples.len())].clone();
    // Choose a power of two first, so that short walks are as common as long ones.
    let most_steps = 1 << entropy.between(0, MOST_STEPS.ilog2() as usize);
    let mut steps = entropy.between(most_steps / 2, most_steps);
    let mut cells = 0;
    while steps > 0 && cells < CELLS_PER_MUTANT {
        cells += problem.cells(&board).max(LEAST_CELLS_PER_STEP);
        let other = &examples[entropy.below(examples.len())];
        if let Some(mutant) = problem.mutate(&board, other, MutationGoal::NewBranch, entropy)
            && mutant != board
        {
            board = mutant;
            steps -= 1;
        }
    }
    board
}
