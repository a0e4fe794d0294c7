//! The `Entropy` trait: the random choices that generators of boards (*shapes*) and mutators make.
//! The choices may come from a seeded generator, from a fuzzer's bytes or from quickcheck, so the
//! same code makes boards for all three.

use arbitrary::Unstructured;
use quickcheck::{Arbitrary, Gen};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// Shapes are written so that a choice of zero gives the simplest board, because zero is what a
/// fuzzer's input yields once its bytes run out.
pub(crate) trait Entropy {
    /// A number in `0..count`.
    fn below(&mut self, count: usize) -> usize;

    /// 64 random bits.
    fn word(&mut self) -> u64;

    /// Like [`Self::below`], but for a shape's main choice, such as which pattern to draw. A seeded
    /// search takes these *variants* in turn, so that none is missed by bad luck.
    fn variant(&mut self, count: usize) -> usize {
        self.below(count)
    }
}

impl dyn Entropy + '_ {
    /// A number in `least..=most`.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    /// True one time in `count`. The choice 0 gives false, unless `count` is 1.
    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }

    /// A number in `0..count` that is often at or beside either end.
    pub fn near_ends(&mut self, count: usize) -> usize {
        let inset = match self.below(8) {
            0..4 => 0,
            4 => 1.min(count - 1),
            _ => self.below(count),
        };
        if self.one_in(2) { count - 1 - inset } else { inset }
    }

    /// A generator for filling in many cells, so that a large board takes only eight of a fuzzer's bytes.
    pub fn fork(&mut self) -> Seeded {
        Seeded::new(self.word())
    }
}

/// A seeded generator. Xoshiro's output, unlike `StdRng`'s, is the same in every release.
pub(crate) struct Seeded {
    rng: Xoshiro256PlusPlus,
    turn: Option<u64>,
}

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), turn: None }
    }

    /// One of many unrelated generators under one seed.
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).word() ^ stream)
    }

    /// Makes the next [`Entropy::variant`] give `turn` modulo the number of variants, and not a
    /// random one, so that successive boards go through all variants.
    pub fn on_turn(self, turn: u64) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// A word whose bits are each set with probability `chance / 256`.
    pub fn bits(&mut self, chance: usize) -> u64 {
        match chance {
            0 => 0,
            256.. => u64::MAX,
            // Go through the chance's binary digits from the lowest. A 0 halves the probability
            // that a bit is set, and a 1 halves the probability that it is clear.
            _ => (chance.trailing_zeros()..8).fold(0, |bits, digit| {
                if chance >> digit & 1 == 1 { bits | self.word() } else { bits & self.word() }
            }),
        }
    }
}

impl Entropy for Seeded {
    fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    fn word(&mut self) -> u64 {
        self.rng.next_u64()
    }

    fn variant(&mut self, count: usize) -> usize {
        match self.turn.take() {
            Some(turn) => (turn % count as u64) as usize,
            None => self.below(count),
        }
    }
}

impl Entropy for Unstructured<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.int_in_range(0..=count - 1).unwrap_or(0)
    }

    fn word(&mut self) -> u64 {
        self.arbitrary().unwrap_or(0)
    }
}

impl Entropy for Gen {
    fn below(&mut self, count: usize) -> usize {
        (self.word() % count as u64) as usize
    }

    fn word(&mut self) -> u64 {
        u64::arbitrary(self)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn bits_have_the_asked_density() {
        let mut rng = Seeded::new(1);
        for chance in [0, 1, 13, 128, 200, 255, 256] {
            let set: u32 = (0..4096).map(|_| rng.bits(chance).count_ones()).sum();
            assert!((f64::from(set) / 1024.0 - chance as f64).abs() < 1.0, "{chance}: {set}");
        }
    }

    #[test]
    fn every_driver_makes_every_choice_and_no_other() {
        let mut rng = Seeded::new(1);
        let bytes = (0..99_999).map(|_| rng.word() as u8).collect::<Vec<_>>();
        let drivers: [&mut dyn Entropy; 3] =
            [&mut rng, &mut Unstructured::new(&bytes), &mut Gen::from_size_and_seed(9, 1)];
        for entropy in drivers {
            let mut sixteenths = |choose: fn(&mut dyn Entropy) -> usize| {
                let mut counts = [0; 6];
                (0..8000).for_each(|_| counts[choose(entropy)] += 1);
                counts.map(|count| (count + 250) / 500)
            };
            assert_eq!(sixteenths(|entropy| entropy.between(2, 5)), [0, 0, 4, 4, 4, 4]);
            assert_eq!(sixteenths(|entropy| entropy.variant(2)), [8, 8, 0, 0, 0, 0]);
            assert_eq!(sixteenths(|entropy| entropy.one_in(4).into()), [12, 4, 0, 0, 0, 0]);
            assert_eq!(sixteenths(|entropy| entropy.near_ends(6)), [5, 2, 1, 1, 2, 5]);
            assert_eq!(
                entropy.near_ends(1) + (0..99).map(|_| entropy.near_ends(1)).sum::<usize>(),
                0
            );
            assert_ne!(entropy.word(), entropy.word());
        }
    }

    #[test]
    fn the_streams_of_a_seed_differ() {
        let firsts =
            HashSet::<u64>::from_iter((0..256).map(|stream| Seeded::stream(1, stream).word()));
        assert_eq!(firsts.len(), 256);
    }

    #[test]
    fn spent_fuzzer_input_makes_the_simplest_choices() {
        let entropy: &mut dyn Entropy = &mut Unstructured::new(&[]);
        assert_eq!(
            (entropy.between(3, 9), entropy.one_in(100), entropy.near_ends(19)),
            (3, false, 0)
        );
    }
}
