//! Where inputs come from: the seeded mix of shapes, or boards that are given.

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
/// A rule's text may quote the board, so without a limit an endless mix would fill the memory.
const MOST_COUNTED_RULES: usize = 1000;
/// How many cases successive inputs hold, as far as the format allows.
const CASES: [u64; 12] = [1, 2, 3, 5, 8, 1000, 1, 13, 4, 20, 10, 20];
/// More cases than this, of any size, would use up a short search, or pass a limit on their total.
/// As many tiny ones cost next to nothing, and find the mistakes that few of them show.
pub(crate) const MOST_MIXED_CASES: u64 = 20;
/// The cases of one input share this budget, as they do on an online judge. The input ends before
/// the case that would take its cells past this number.
pub(crate) const MOST_INPUT_CELLS: usize = 10_000_000;
/// The number of the one input that is filled with costly boards. It is slow, so it comes late.
const HEAVY_INPUT: u64 = 21;
/// The number of the one input that has as many tiny cases as the format allows, even beyond
/// [`CASES`]. It shows a program that clears a large array for each case.
const FULLEST_INPUT: u64 = 17;
/// A search starts with at most this many inputs in the careful [`Stage`]. If the format was
/// guessed, they keep the samples' regularities, so that they are as surely legal as they can be.
const CAREFUL_INPUTS: u64 = 100;
/// If there are examples, one of this many boards is a mutant of one.
const BOARDS_PER_MUTANT: u64 = 4;
/// A mutant is up to this many steps away from its example.
const MOST_STEPS: usize = 32;
/// The attempts at those steps stop once they have cost this many cells. Each costs at least the
/// second number, however small its board is.
const CELLS_PER_MUTANT: usize = 8000;
const LEAST_CELLS_PER_STEP: usize = 50;

pub(crate) trait Source<B>: Sync {
    /// Gives the input with this number, or `None` if the source has ended before it.
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest>;

    /// Tells the source what an input cost the first subject after the reference.
    fn learn_cost(&self, _input: &Input<B>, _cost: Cost) {}

    /// Tells the source the reference's answer, for as long as answers are counted.
    fn learn_answer(&self, _input: &Input<B>, _answer: &str) {}

    /// How many attempts at a board were thrown away so far, by the rule that they broke.
    fn rejected(&self) -> BTreeMap<String, u64> {
        BTreeMap::new()
    }
}

/// The mix: boards of all a problem's shapes, each as often as its weight says.
///
/// One cycle of the mix goes through the shapes in rounds, and a shape of weight 3 takes part in
/// the first three. A board depends only on the seed and its number, so any thread can make it.
pub(crate) struct Mix<'a, B> {
    problem: &'a dyn Problem<B>,
    shapes: Vec<Shape>,
    seed: u64,
    cycle: Vec<Slot>,
    examples: Vec<B>,
    rejected: Mutex<BTreeMap<String, u64>>,
    /// The mix ends after this many boards.
    pub boards: u64,
    pub cases_per_input: u64,
    /// The shape that fills input number [`HEAVY_INPUT`], if there is to be such an input.
    pub heaviest: Option<usize>,
    /// The shape that fills any other input of more than [`MOST_MIXED_CASES`], if there is one.
    pub tiniest: Option<usize>,
    careful_inputs: u64,
    /// After this, a failed attempt at a board is the last. One at a large board may take a second.
    deadline: Option<Instant>,
}

/// One place in the cycle of a mix.
#[derive(Clone, Copy)]
struct Slot {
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
            due.map(move |(index, shape)| Slot {
                shape: index,
                round: round as u64,
                rounds: shape.weight as u64,
            })
        };
        let cycle = match only {
            Some(shape) => vec![Slot { shape, round: 0, rounds: 1 }],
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

    /// Makes mutants of these valid boards too, and turns to them where the rules reject a shape.
    pub fn with_examples(self, examples: Vec<B>) -> Self {
        Self { examples, ..self }
    }

    pub fn has_examples(&self) -> bool {
        !self.examples.is_empty()
    }

    /// Keeps half of the boards for the later [`Stage`], so that even a short search gets there.
    pub fn leaving_room_for_later(self) -> Self {
        let is_in_first_half = |&number: &u64| self.span(number).start < self.boards.div_ceil(2);
        let careful_inputs = (0..CAREFUL_INPUTS).take_while(is_in_first_half).count() as u64;
        Self { careful_inputs, ..self }
    }

    /// A board for an input of its own, and the name of its shape.
    pub fn board(&self, index: u64) -> Result<(&'static str, B), CannotTest> {
        self.board_of_input(index, index)
    }

    /// The input with this number, of as many of the boards with these indices as go into one.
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
            // The other boards still go through every place in the cycle.
            index -= index / BOARDS_PER_MUTANT + 1;
        }
        let cycle_length = self.cycle.len() as u64;
        let Slot { shape, round, rounds } = self.cycle[(index % cycle_length) as usize];
        self.draw(number, index, shape, index / cycle_length * rounds + round)
    }

    /// `turn` counts this shape's boards, so that its variants come one after another.
    fn draw(
        &self,
        number: u64,
        index: u64,
        shape: usize,
        turn: u64,
    ) -> Result<(&'static str, B), CannotTest> {
        let stage = number.checked_sub(self.careful_inputs).map_or(Stage::Careful, Stage::Later);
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
                let slots = [0; 2].map(|_| self.cycle[entropy.below(self.cycle.len())].shape);
                shape = slots[0].min(slots[1]);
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

    /// The indices of the boards in an input.
    fn span(&self, number: u64) -> Range<u64> {
        let cases = |&cases: &u64| cases.min(self.cases_per_input);
        let boards_in = |inputs: usize| CASES[..inputs].iter().map(cases).sum::<u64>();
        let cycle = CASES.len() as u64;
        let usual = cases(&CASES[(FULLEST_INPUT % cycle) as usize]);
        let extra = if self.tiniest.is_some() { self.cases_per_input - usual } else { 0 };
        let start = |number: u64| {
            number / cycle * boards_in(CASES.len())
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

/// How many of these boards, from the first, go into one input. It is at least one, if there are any.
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

/// What stands for the shape of a board that the user gave.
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
    let slots = shapes.iter().enumerate();
    let slots: Vec<_> =
        slots.flat_map(|(at, shape)| std::iter::repeat_n(at, shape.weight)).collect();
    problem.generate(entropy.pick(&slots), entropy)
}

/// Takes a random walk from one of the examples, through valid boards only.
pub(crate) fn mutant_of<B: Board>(
    problem: &dyn Problem<B>,
    examples: &[B],
    entropy: &mut dyn Entropy,
) -> B {
    let mut board = examples[entropy.below(examples.len())].clone();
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
