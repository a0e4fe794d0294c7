//! Warns when a failing input differs from the samples, since the input may then be illegal.
//!
//! An *irregularity* is a way in which this input differs from every sample, such as a gap in the
//! wall round the grid. The report names the `--rule` that would forbid it.

use std::fmt::{self, Display, Formatter};

use crate::engine::finding::Finding;
use crate::engine::problem::{Irregularity, Problem};
use crate::wording::{pluralized, printable};

/// A report explains at most this many irregularities, and only counts the rest.
const MOST_NAMED: usize = 4;

pub(crate) struct Irregularities {
    /// Those that the failure seems to need, since the first failing input was irregular too.
    pub needed: Vec<Irregularity>,
    /// The smallest input's other irregularities, which the failure does not seem to need.
    pub others: Vec<Irregularity>,
}

impl Irregularities {
    pub fn of<B>(problem: &dyn Problem<B>, finding: &Finding<B>) -> Self {
        let mut all = Vec::new();
        for one in finding.boards.iter().flat_map(|board| problem.irregularities(board)) {
            if !all.contains(&one) {
                all.push(one);
            }
        }
        // If the input was like the samples before shrinking, the failure needs no irregularity.
        // Otherwise blame those that a statement is likely to rule out, or all if there are none.
        let has_likely_promise = all.iter().any(|one| one.is_likely_promise);
        let first_failure = finding.original.as_ref().unwrap_or(&finding.boards);
        let began_regular = problem.are_regular(first_failure);
        let is_needed =
            |one: &Irregularity| !began_regular && (one.is_likely_promise || !has_likely_promise);
        let (needed, others) = all.into_iter().partition(is_needed);
        Self { needed, others }
    }
}

/// Warns that the input may be illegal, if the failure needs an irregularity.
impl Display for Irregularities {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.needed.is_empty() {
            return Ok(());
        }
        let doubt = if self.needed.iter().any(|needed| needed.is_likely_promise) {
            "It fails only on inputs unlike every sample, which the judge may never send."
        } else {
            "This input is unlike the samples. If it keeps the statement's limits, the mistake is real."
        };
        writeln!(f, "\n{doubt}")?;
        for Irregularity { rule, meaning, .. } in self.needed.iter().take(MOST_NAMED) {
            let [rule, meaning] = [rule, meaning].map(|text| printable(text, 200));
            writeln!(
                f,
                "Every sample has {meaning}, and this input does not. The rule for that is `{rule}`."
            )?;
        }
        match self.needed.len().saturating_sub(MOST_NAMED) + self.others.len() {
            0 => Ok(()),
            more => writeln!(
                f,
                "It differs from the samples in {} (see --json).",
                pluralized(more, "more way")
            ),
        }
    }
}
