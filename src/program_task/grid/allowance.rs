//! Decides whether a difference between two decimal numbers is forgiven, when the user gave no
//! `--tolerance`. `outputs.rs` asks this for each output.
//!
//! The evidence is what right outputs look like, as `decimals.rs` explains. For example, if the
//! sample's answer is `0.5` and the reference prints `0.50`, the judge must accept both spellings.

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use super::decimals::Gap;
use crate::engine::oracle::RightAnswers;

#[derive(Default)]
pub(super) struct Allowance {
    /// The gap that the reference's outputs on some example inputs justify. It is unset during
    /// set-up, when the only outputs judged are the reference's own, against the samples' answers.
    by_examples: OnceLock<LazyLock<Gap, Box<dyn FnOnce() -> Gap + Send>>>,
    /// The widest gap between the reference and a sample's answer. The judge accepts both of those.
    by_samples: Widest,
    /// The widest gap that a program under test has been allowed, for the report.
    forgiven: Widest,
}

impl Allowance {
    /// Ends set-up. Making the examples takes runs of the reference, so that waits until a number
    /// differs.
    pub fn learn_from(&self, examples: RightAnswers<String>) {
        let shown = move || Gap::allowed_by(examples().iter().map(String::as_str));
        self.by_examples.get_or_init(|| LazyLock::new(Box::new(shown)));
    }

    /// Whether the judge would accept `given`, whose numbers are up to `gap` away from those of
    /// `right`. `has_tolerance` says that the judge is known not to compare exactly.
    pub fn allows(&self, gap: Gap, [right, given]: [&str; 2], has_tolerance: bool) -> bool {
        if gap == Gap::None || gap > Gap::Tiny {
            return gap == Gap::None;
        }
        let (is_allowed, widest) = match self.by_examples.get() {
            None => {
                (gap == Gap::Spelling || gap <= Gap::allowed_by([right, given]), &self.by_samples)
            }
            Some(by_examples) => {
                let is_shown = || gap <= self.by_samples.get() || gap <= **by_examples;
                (has_tolerance || gap <= Gap::allowed_by([right]) || is_shown(), &self.forgiven)
            }
        };
        if is_allowed {
            widest.add(gap);
        }
        is_allowed
    }

    /// The widest gap that a program has been allowed.
    pub fn forgiven(&self) -> Gap {
        self.forgiven.get()
    }
}

/// The widest gap so far, shared between threads.
#[derive(Default)]
struct Widest(Mutex<Gap>);

impl Widest {
    fn add(&self, gap: Gap) {
        let mut widest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *widest = gap.max(*widest);
    }

    fn get(&self) -> Gap {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
