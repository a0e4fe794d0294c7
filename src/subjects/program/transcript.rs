//! Records what a program printed on the first inputs of a search, to help explain a failure.
//!
//! `program_task/causes.rs` compares the record with the answers of known mistakes, to print a
//! "Likely cause". `program_task/reruns.rs` uses it to spot a program that ignores its input.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::subject::FaultKind;

/// Nothing more is kept beyond these limits, so memory does not grow with the length of a check.
const MOST_RUNS: u64 = 5000;
const MOST_BYTES: usize = 4 << 20;

/// The result of one run.
#[derive(Clone)]
pub(crate) struct Observation {
    pub fault: Option<FaultKind>,
    pub output: String,
}

#[derive(Default)]
pub(crate) struct Transcript {
    hasher: RandomState,
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    /// The key is a hash of the input, because the input itself is far larger than its output.
    observations: HashMap<u64, Observation>,
    runs: u64,
    bytes: usize,
}

impl Transcript {
    pub fn add(&self, boards: &[impl Hash], fault: Option<FaultKind>, output: &str) {
        let mut kept = self.kept();
        if kept.runs < MOST_RUNS && kept.bytes + output.len() <= MOST_BYTES {
            kept.runs += 1;
            kept.bytes += output.len();
            let observation = Observation { fault, output: output.into() };
            kept.observations.insert(self.hasher.hash_one(boards), observation);
        }
    }

    pub fn get(&self, boards: &[impl Hash]) -> Option<Observation> {
        self.kept().observations.get(&self.hasher.hash_one(boards)).cloned()
    }

    /// How many runs were kept. Several of them may have had the same input.
    pub fn runs(&self) -> u64 {
        self.kept().runs
    }

    /// Whether the program printed `output` on every recorded input.
    pub fn is_always(&self, output: &str) -> bool {
        self.kept().observations.values().all(|observation| observation.output == output)
    }

    pub fn clear(&self) {
        *self.kept() = Kept::default();
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_counted_up_to_the_limit_even_if_their_inputs_repeat() {
        let transcript = Transcript::default();
        (0..MOST_RUNS + 1).for_each(|run| transcript.add(&[run % 2], None, "1"));
        assert_eq!(transcript.runs(), MOST_RUNS);
    }
}
