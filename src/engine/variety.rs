//! Counts how often each of the reference's answers occurs in a search. A pass means little if
//! nearly all answers are the same, since a solver that always gave that answer would then nearly
//! pass too. Reports warn of that, and `check` goes on to look for rarer answers (`rare.rs`).

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::wording::printable;

/// Only the answers to a campaign's first inputs are counted, since each has to be put into words.
pub(super) const COUNTED_INPUTS: u64 = 1000;
/// Only the start of a long answer is kept.
const MOST_QUOTED_CHARACTERS: usize = 30;
/// Fewer answers than this may all be the same by chance.
const LEAST_ANSWERS_TO_JUDGE: u64 = 20;
/// The share of the inputs from which `AnswerCounts::nearly_always` names an answer.
const NEARLY_ALL_PERCENT: u64 = 95;
/// The share of the inputs from which `AnswerCounts::usual` names an answer.
const USUAL_PERCENT: u64 = 80;

/// The part of an answer that is kept, which is safe to print.
pub(super) fn start_of(answer: &str) -> String {
    printable(answer.trim(), MOST_QUOTED_CHARACTERS)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AnswerCounts {
    /// The key is an answer's start, which is safe to print, and the hash of all of it.
    counts: BTreeMap<(String, u64), u64>,
    /// Each distinct pair of an input's number of cases and the hash of its answer.
    by_cases: BTreeSet<(usize, u64)>,
    /// The hash of each input.
    inputs: BTreeSet<u64>,
}

impl AnswerCounts {
    pub fn count(&mut self, answer: &str, cases: &[impl Hash]) {
        self.inputs.insert(foldhash::quality::FixedState::default().hash_one(cases));
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(answer);
        *self.counts.entry((start_of(answer), hash)).or_default() += 1;
        self.by_cases.insert((cases.len(), hash));
    }

    pub fn merge(&mut self, other: &Self) {
        for (answer, times) in &other.counts {
            *self.counts.entry(answer.clone()).or_default() += times;
        }
        self.by_cases.extend(&other.by_cases);
        self.inputs.extend(&other.inputs);
    }

    /// The number of answers that were counted.
    pub fn total(&self) -> u64 {
        self.counts.values().sum()
    }

    pub fn distinct(&self) -> usize {
        self.counts.len()
    }

    /// How many of the inputs whose answers were counted differ from one another.
    pub fn distinct_inputs(&self) -> usize {
        self.inputs.len()
    }

    /// The start of each answer and how often it occurred, with the commonest first.
    pub fn commonest(&self) -> Vec<(&str, u64)> {
        let counts = self.counts.iter().map(|((start, _), &times)| (start.as_str(), times));
        let mut counts: Vec<_> = counts.collect();
        counts.sort_by_key(|&(_, times)| std::cmp::Reverse(times));
        counts
    }

    /// Whether the boards never changed the answer. One answer may cover all of an input's cases, so
    /// only inputs with the same number of cases are compared.
    pub fn is_constant(&self) -> bool {
        let case_counts: BTreeSet<_> = self.by_cases.iter().map(|&(cases, _)| cases).collect();
        self.total() >= LEAST_ANSWERS_TO_JUDGE && case_counts.len() == self.by_cases.len()
    }

    /// The answer that nearly all inputs have, and how often it occurred, if there is such an answer.
    pub fn nearly_always(&self) -> Option<(&str, u64)> {
        self.with_share(NEARLY_ALL_PERCENT)
    }

    /// The answer that is so common that the others get too few inputs, if there is one.
    pub fn usual(&self) -> Option<&str> {
        Some(self.with_share(USUAL_PERCENT)?.0)
    }

    /// The commonest answer and its count, if it makes up at least `percent` of enough answers.
    fn with_share(&self, percent: u64) -> Option<(&str, u64)> {
        let total = self.total();
        self.commonest()
            .first()
            .copied()
            .filter(|&(_, times)| total >= LEAST_ANSWERS_TO_JUDGE && 100 * times >= percent * total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn variety(answers: &[(&str, usize)]) -> AnswerCounts {
        let mut variety = AnswerCounts::default();
        for &(answer, times) in answers {
            (0..times).for_each(|_| variety.count(answer, &answer.lines().collect::<Vec<_>>()));
        }
        variety
    }

    #[test]
    fn one_answer_in_nineteen_of_twenty_is_nearly_always() {
        assert_eq!(variety(&[("-1", 19), ("7", 1)]).nearly_always(), Some(("-1", 19)));
        assert_eq!(variety(&[("-1", 18), ("7", 2)]).nearly_always(), None);
        assert_eq!(variety(&[("-1", 19)]).nearly_always(), None);
    }

    #[test]
    fn answers_that_only_grow_with_the_cases_are_constant() {
        assert!(variety(&[("0", 10), ("0\n0", 10)]).is_constant());
        assert!(!variety(&[("0", 10), ("0\n0", 10), ("0\n1", 1)]).is_constant());
        assert!(!variety(&[("0", 19)]).is_constant());
    }

    #[test]
    fn long_answers_that_differ_late_are_distinct() {
        let [first, second] = ["1", "2"].map(|end| "0".repeat(100) + end);
        assert_eq!(variety(&[(&first, 3), (&second, 1)]).distinct(), 2);
    }
}
