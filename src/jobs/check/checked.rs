//! The result of a check for one subject.
//!
//! The search loop runs all subjects together, and returns one `Outcome` for them all: one for each
//! group of stored inputs, and one for the generated ("new") inputs. This file picks out and merges
//! the parts that concern one subject.

use crate::engine::coverage::Coverage;
use crate::engine::finding::Finding;
use crate::engine::outcome::{Outcome, Record};
use crate::engine::problem::Board;
use crate::jobs::basis::Basis;
use crate::task::Task;

/// What a check has learned about one subject.
pub(crate) struct Checked<B> {
    /// The new boards that all subjects were given.
    pub coverage: Coverage,
    /// What decides whether enough was tested for a pass. It includes the further searches.
    pub basis: Basis,
    pub findings: Vec<Finding<B>>,
    pub record: Record<B>,
    /// How many stored inputs it ran on, by their origin, such as `("sample", 2)`.
    pub stored_inputs: Vec<(&'static str, u64)>,
    /// How many of the new inputs it ran on.
    pub inputs: u64,
    /// How many of those also ran on its second build, which is the one with sanitizers.
    pub second_build_inputs: u64,
    /// How many more inputs were run in search of rare answers and of the slowest.
    pub further_inputs: u64,
    /// Whether a finding kept it from some of the new inputs.
    pub was_cut_short: bool,
    /// The step that was skipped because `--time` had run out, in words for a note.
    pub no_time_for: Option<&'static str>,
}

/// An outcome for each group of stored inputs, paired with the name of their origin, such as
/// `sample`.
pub(super) type StoredOutcomes<B> = Vec<(&'static str, Outcome<B>)>;

impl<B> Checked<B> {
    pub fn has_passed(&self) -> bool {
        self.findings.is_empty() && self.record.error.is_none()
    }

    /// Merges findings, keeping only the latest for each fault. A fault has an *excuse* if a laxer
    /// judge might accept the answer, as when only its spacing differs. Such a finding is dropped
    /// if there is also a plainly wrong answer, and is otherwise listed last.
    fn add_findings(&mut self, later: impl Iterator<Item = Finding<B>>) {
        for finding in later {
            self.findings.retain(|earlier| earlier.fault != finding.fault);
            self.findings.push(finding);
        }
        let faults: Vec<_> = self.findings.iter().map(|finding| finding.fault).collect();
        self.findings
            .retain(|finding| !faults.iter().any(|other| other.is_worse_than(finding.fault)));
        self.findings.sort_by_key(|finding| finding.fault.excuse.is_some());
    }

    /// Adds the outcome of a further search. Its boards are numbered after those that were already tested.
    pub(super) fn add_search(&mut self, mut outcome: Outcome<B>) {
        self.basis.add(&outcome);
        for mut finding in outcome.findings {
            finding.origin.case += self.coverage.boards + self.further_inputs;
            self.findings.push(finding);
        }
        self.further_inputs += outcome.inputs;
        // A further search has only this subject, whose record follows the reference's.
        self.record.add(outcome.records.remove(1));
    }
}

/// Builds the result for `task.subjects[subject]`, moving its findings out of the outcomes.
pub(super) fn result_for_subject<B: Board, A>(
    task: &Task<B, A>,
    subject: usize,
    stored: &mut StoredOutcomes<B>,
    new: &mut Outcome<B>,
) -> Checked<B> {
    // The judge counts the reference as subject 0, so its indices are one higher than the task's.
    // The range covers the program and its build with sanitizers, if it has one.
    let builds = task.judge().builds_of(subject + 1);
    let is_own = |finding: &mut Finding<B>| builds.contains(&finding.fault.subject);
    let records = &new.records[builds.clone()];
    let mut checked = Checked {
        coverage: new.coverage.clone(),
        basis: Basis::default(),
        findings: Vec::new(),
        record: records[0].clone(),
        stored_inputs: Vec::new(),
        inputs: records[0].runs,
        second_build_inputs: records.get(1).map_or(0, |record| record.runs),
        further_inputs: 0,
        was_cut_short: false,
        no_time_for: None,
    };
    // An error in either build has kept both from the remaining inputs.
    checked.record.error = records.iter().find_map(|record| record.error.clone());
    checked.basis.add(new);
    for (origin, outcome) in stored {
        let record = &outcome.records[builds.start];
        match checked.stored_inputs.iter_mut().find(|(earlier, _)| earlier == origin) {
            Some((_, count)) => *count += record.runs,
            None => checked.stored_inputs.push((origin, record.runs)),
        }
        checked.record.add(record.clone());
        checked.basis.left_out.add(&outcome.invalid);
        checked.add_findings(outcome.findings.extract_if(.., is_own));
    }
    checked.add_findings(new.findings.extract_if(.., is_own));
    checked
}
