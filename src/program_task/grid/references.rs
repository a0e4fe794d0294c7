//! Combines the programs of a repeated `--reference` into one reference.
//!
//! If right programs disagree on an input, it most likely breaks a rule of the statement that the
//! description lacks. So the input is dropped, no program is blamed, and the report has a warning.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::input::GridInput;
use super::reference::Reference;
use crate::engine::input::Input;
use crate::engine::oracle::Oracle;
use crate::engine::subject::{CannotTest, Reply, Request, Subject};
use crate::report::store::fingerprint;
use crate::wording::{pluralized, printable};

/// The warning shows at most this many lines of the smallest disputed input.
const MOST_SHOWN_LINES: usize = 30;

pub(super) struct References {
    /// There is at least one, and the first gives the answers.
    pub all: Vec<Reference>,
    /// Compares the references' answers. The link is weak to avoid a cycle: the oracle holds the
    /// reference, in order to ask it for example outputs.
    pub oracle: Weak<dyn Oracle<GridInput, String>>,
    pub disputes: Arc<Disputes>,
}

/// The inputs on which the references have disagreed.
#[derive(Default)]
pub(super) struct Disputes(Mutex<Seen>);

#[derive(Default)]
struct Seen {
    /// A hash of each disputed input, so that none is counted twice.
    fingerprints: HashSet<String>,
    /// The shortest disputed input, and a phrase that says what two references answered on it.
    smallest: Option<(String, String)>,
}

impl Disputes {
    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, text: String, answers: String) {
        let mut seen = self.seen();
        seen.fingerprints.insert(fingerprint(&text));
        // The order of the texts settles a tie, so that it does not depend on the threads.
        if seen.smallest.as_ref().is_none_or(|(old, _)| (text.len(), &text) < (old.len(), old)) {
            seen.smallest = Some((text, answers));
        }
    }

    /// The warning for the report, if there was any disagreement.
    pub fn in_words(&self) -> Option<String> {
        let seen = self.seen();
        let (text, answers) = seen.smallest.as_ref()?;
        let mut lines: Vec<_> = text.lines().map(|line| printable(line, 200)).collect();
        if lines.len() > MOST_SHOWN_LINES {
            lines.splice(MOST_SHOWN_LINES.., ["...".into()]);
        }
        Some(format!(
            "the references disagree on {}, which gridfuzz left out. Either the statement forbids \
             such inputs, or a reference is wrong. On the smallest, {answers}:\n    {}",
            pluralized(seen.fingerprints.len(), "input"),
            lines.join("\n    ")
        ))
    }
}

impl Subject<GridInput, String> for References {
    fn name(&self) -> &str {
        self.all[0].name()
    }

    fn run(&self, input: &Input<GridInput>, request: Request) -> Result<Reply<String>, CannotTest> {
        let (first, others) = self.all.split_first().expect("there is a reference");
        let reply = first.run(input, request)?;
        let Some(right) = &reply.answers else { return Ok(reply) };
        let oracle = self.oracle.upgrade().expect("the task holds the oracle");
        for other in others {
            let second = other.run(input, request)?;
            let Some(given) = &second.answers else { return Ok(second) };
            if oracle.first_wrong(&input.boards, right, given)?.is_some() {
                let says = |reference: &Reference, answers: &[String]| {
                    format!("{} gives `{}`", reference.name(), printable(answers[0].trim(), 40))
                };
                let answers = format!("{} and {}", says(first, right), says(other, given));
                let reason = format!("the references disagree: {answers}");
                self.disputes.add(first.protocol.format.write(&input.boards), answers);
                return Ok(Reply::declined(Some(reason)));
            }
        }
        Ok(reply)
    }

    fn takes_shortcuts(&self) -> bool {
        self.all.iter().any(Reference::takes_shortcuts)
    }

    fn drop_shortcuts(&self) {
        self.all.iter().for_each(Reference::drop_shortcuts);
    }
}
