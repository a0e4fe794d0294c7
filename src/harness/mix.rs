//! Where boards come from: the seeded mix of shapes, a driver's choices, or the enumeration.

use crate::entropy::{Entropy, Seeded};
use crate::problem::{Family, Problem, Scope, Shape};

/// Numbered boards. Each depends on its number alone, so any thread can make any of them.
pub(crate) trait Source<P: Problem>: Sync {
    /// The boards worth handing to a thread at once.
    const BATCH: u64;

    /// A board and the name of its shape, unless there are fewer boards than that.
    fn board(&self, index: u64) -> Option<(&'static str, P::Board)>;
}

/// The shapes in rounds: each once, cheapest first, then again those whose weight is not used up.
pub(crate) struct Mix<P: Problem> {
    seed: u64,
    scope: Scope,
    /// One cycle: each slot's shape, its round, and the shape's number of rounds.
    slots: Vec<(&'static Shape<P::Board>, u64, u64)>,
}

impl<P: Problem> Mix<P> {
    pub fn new(seed: u64, scope: Scope, only: Option<&'static Shape<P::Board>>) -> Self {
        let rounds = P::SHAPES.iter().map(|shape| shape.weight).max().unwrap_or(0);
        let round = |round| {
            let shapes = P::SHAPES.iter().filter(move |shape| shape.weight > round);
            shapes.map(move |shape| (shape, round as u64, shape.weight as u64))
        };
        let slots =
            only.map_or_else(|| (0..rounds).flat_map(round).collect(), |only| vec![(only, 0, 1)]);
        Self { seed, scope, slots }
    }

    pub fn nth(&self, index: u64) -> (&'static str, P::Board) {
        let cycle_length = self.slots.len() as u64;
        let (shape, round, rounds) = self.slots[(index % cycle_length) as usize];
        let first_turn = Seeded::new(self.seed).word() >> 32;
        let turn = first_turn + index / cycle_length * rounds + round;
        (
            shape.name,
            (shape.generate)(&mut Seeded::stream(self.seed, index).on_turn(turn), self.scope),
        )
    }
}

impl<P: Problem> Source<P> for Mix<P> {
    const BATCH: u64 = 16;

    fn board(&self, index: u64) -> Option<(&'static str, P::Board)> {
        Some(self.nth(index))
    }
}

/// A board of any shape in the mix, and perhaps a few edits, all by the driver's choice.
pub(crate) fn any_board<P: Problem>(entropy: &mut dyn Entropy) -> P::Board {
    let weighted = || P::SHAPES.iter().flat_map(|shape| std::iter::repeat_n(shape, shape.weight));
    let shape = weighted().nth(entropy.below(weighted().count())).unwrap_or(&P::SHAPES[0]);
    let mut board = (shape.generate)(entropy, Scope::Any);
    if entropy.one_in(4) {
        (0..entropy.between(1, 32)).for_each(|_| P::edit(&mut board, entropy));
    }
    board
}

/// The boards of the exhaustive check.
pub(crate) struct Enumeration<P: Problem> {
    /// Each family, after the index of its first board.
    families: Vec<(u64, Family<P::Board>)>,
    pub count: u64,
}

impl<P: Problem> Enumeration<P> {
    pub fn new() -> Self {
        let (mut families, mut count) = (Vec::new(), 0);
        for family in P::enumeration() {
            let first = count;
            count += family.count;
            families.push((first, family));
        }
        Self { families, count }
    }
}

impl<P: Problem> Source<P> for Enumeration<P> {
    const BATCH: u64 = 4096;

    fn board(&self, index: u64) -> Option<(&'static str, P::Board)> {
        let (first, family) =
            &self.families[self.families.partition_point(|(first, _)| *first <= index) - 1];
        (index < self.count).then(|| ("enumerated", (family.board)(index - first)))
    }
}
