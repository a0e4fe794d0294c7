//! Says how a failing input differs from the samples, since that may make it invalid.

use std::fmt::{self, Display, Formatter};

use crate::engine::finding::Finding;
use crate::engine::problem::{Irregularity, Problem};
use crate::wording::printable;

/// A report explains at most this many irregularities and lists as many more. It only counts the
/// rest.
const MOST_NAMED: usize = 4;

pub(crate) struct Irregularities {
    /// The program failed only on inputs that have these.
    pub needed: Vec<Irregularity>,
    /// The smallest input has these too, but the failure does not seem to depend on them.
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
        let has_likely_promise = all.iter().any(|one| one.is_likely_promise);
        let first_failure = finding.original.as_ref().unwrap_or(&finding.boards);
        let began_regular = problem.are_regular(first_failure);
        let is_needed =
            |one: &Irregularity| !began_regular && (one.is_likely_promise || !has_likely_promise);
        let (needed, others) = all.into_iter().partition(is_needed);
        Self { needed, others }
    }
}

impl Display for Irregularities {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for Irregularity { rule, meaning, .. } in self.needed.iter().take(MOST_NAMED) {
            let [rule, meaning] = [rule, meaning].map(|text| printable(text, 200));
            writeln!(f, "Every sample has {meaning}, and this input does not (`{rule}`).")?;
        }
        let rest = self.needed.iter().skip(MOST_NAMED).chain(&self.others);
        let rest = Vec::from_iter(rest.map(|one| format!("`{}`", printable(&one.rule, 200))));
        if rest.is_empty() {
            return Ok(());
        }
        let mut list = rest[..rest.len().min(MOST_NAMED)].join("; ");
        if rest.len() > MOST_NAMED {
            list += &format!("; and {} more", rest.len() - MOST_NAMED);
        }
        match self.needed.is_empty() {
            true => {
                writeln!(f, "An input like the sample fails too. Only shrinking broke {list}.")
            }
            false => writeln!(f, "It also breaks {list}."),
        }
    }
}
