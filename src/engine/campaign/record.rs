//! The sequential half of the search loop. It takes the inputs that `batch.rs` has judged, in
//! order, and updates the outcome's statistics. A failure that is not yet known is shrunk into a
//! finding.

use std::cell::Cell;

use super::batch::{Judged, Runs};
use super::{AfterFinding, Attempt, Campaign, Halt};
use crate::engine::finding::{Fault, Finding};
use crate::engine::input::Input;
use crate::engine::outcome::Outcome;
use crate::engine::problem::Board;
use crate::engine::reduce::{FailedRun, Reduced, Reducer};
use crate::engine::subject::{CannotTest, FaultKind};

/// The most crash sites (places in the source) that are reported for one subject and kind of fault.
/// One mistake may crash a program in many places, and each takes time to shrink and to read.
const MOST_SITES: usize = 3;

impl<B: Board, A> Campaign<'_, B, A> {
    /// Adds one input to the outcome, and shrinks it if it shows a new fault.
    pub(super) fn record(
        &self,
        judged: Judged<B>,
        outcome: &mut Outcome<B>,
        attempt: &Attempt,
    ) -> Result<(), Halt> {
        let Runs { input, answer, costs, failures, errors, misleading } = match judged {
            Judged::Valid(runs) => runs,
            Judged::MisledBy(subject) => return Err(Halt::MisledBy(subject)),
            Judged::Unfinished => return Ok(()),
            Judged::Invalid(reason) => {
                outcome.invalid.count += 1;
                outcome.invalid.first_reason = outcome.invalid.first_reason.take().or(reason);
                return Ok(());
            }
        };
        outcome.inputs += 1;
        if let Some(subject) = misleading {
            outcome.records[subject].has_dropped_shortcuts = true;
        }
        for (subject, error) in errors {
            self.retire(subject, attempt);
            outcome.records[subject].error.get_or_insert(error);
        }
        for &(subject, cost) in costs.iter().filter(|(subject, _)| !attempt.is_retired(*subject)) {
            let record = &mut outcome.records[subject];
            record.runs += 1;
            record.peak_bytes = record.peak_bytes.max(cost.peak_bytes);
            let is_slowest = record.slowest.as_ref().is_none_or(|(time, _)| cost.time > *time);
            if is_slowest && failures.iter().all(|failure| failure.fault.subject != subject) {
                record.slowest = Some((cost.time, input.clone()));
            }
        }
        if let Some(&(_, cost)) = costs.first() {
            self.source.learn_cost(&input, cost);
        }
        if let Some(answer) = answer {
            self.source.learn_answer(&input, &answer);
        }
        for failure in failures {
            let fault = failure.fault;
            let is_done =
                self.plan.after_finding == AfterFinding::Stop && !outcome.findings.is_empty();
            // An earlier finding on an input that is unlike the samples may be a false alarm. So it
            // is replaced if the same fault shows on an input that is like them.
            let is_superseded = |earlier: &Finding<B>| {
                earlier.fault == fault
                    && earlier
                        .original
                        .as_ref()
                        .is_some_and(|first| !self.problem.are_regular(first))
                    && self.problem.are_regular(&input.boards)
            };
            let is_known = is_already_known(fault, &outcome.faults)
                && !outcome.findings.iter().any(is_superseded);
            if is_done || is_known || attempt.is_retired(fault.subject) {
                continue;
            }
            // If a tool fails during shrinking, its error is left here, so the finding is still
            // kept.
            let error = Cell::new(None);
            match self.reduce(&input, failure, attempt, &error)? {
                Some(finding) => {
                    // Shrinking may have come upon a worse fault.
                    for fault in [fault, finding.fault] {
                        if !outcome.faults.contains(&fault) {
                            outcome.faults.push(fault);
                        }
                    }
                    outcome.findings.retain(|old| old.fault != fault && old.fault != finding.fault);
                    add_finding(finding, &mut outcome.findings);
                }
                None => outcome.records[fault.subject].transient_timeouts += 1,
            }
            if let Some(error) = error.take() {
                return Err(error.into());
            }
        }
        self.retire_at_limits(&outcome.faults, attempt);
        Ok(())
    }

    /// Shrinks and confirms a failure, with the campaign's clock paused. Returns `None` for a
    /// timeout that does not happen again, since a busy machine can cause one.
    fn reduce(
        &self,
        input: &Input<B>,
        failure: FailedRun,
        attempt: &Attempt,
        error: &Cell<Option<CannotTest>>,
    ) -> Result<Option<Finding<B>>, Halt> {
        let Fault { subject, kind, .. } = failure.fault;
        self.plan.monitor.shrinking(kind);
        let reducer = Reducer {
            problem: self.problem,
            judge: self.judge,
            shrinking: self.plan.shrinking,
            is_interrupted: &|| self.plan.monitor.is_interrupted(),
            error,
        };
        match attempt.clock.paused(|| reducer.reduce(input, failure))? {
            Reduced::Confirmed(finding) => Ok(Some(finding)),
            Reduced::NotRepeated(_) if self.judge.subjects[subject].takes_shortcuts() => {
                Err(Halt::MisledBy(subject))
            }
            Reduced::NotRepeated(_) if kind == FaultKind::Timeout => Ok(None),
            Reduced::NotRepeated(finding) => Ok(Some(finding)),
        }
    }
}

/// Whether a fault would add nothing to those that are known.
fn is_already_known(fault: Fault, known: &[Fault]) -> bool {
    let sites = known.iter().filter(|other| other.site.is_some() && other.is_of_same_kind(fault));
    sites.count() >= MOST_SITES
        || known.iter().any(|other| *other == fault || other.is_worse_than(fault))
}

/// Adds a finding to the list. If a subject has both wrong values and a wrong format on the same
/// input, the two findings are merged into one wrong answer.
fn add_finding<B: Eq>(finding: Finding<B>, findings: &mut Vec<Finding<B>>) {
    let is_same_failure = |earlier: &Finding<B>| {
        let kinds = [earlier.fault.kind, finding.fault.kind];
        earlier.fault.subject == finding.fault.subject
            && earlier.boards == finding.boards
            && kinds.contains(&FaultKind::WrongAnswer)
            && kinds.contains(&FaultKind::Format)
    };
    match findings.iter_mut().find(|earlier| is_same_failure(earlier)) {
        Some(earlier) => {
            earlier.fault.kind = FaultKind::WrongAnswer;
            earlier.remarks.push("Its output is also not in the judge's format.".into());
        }
        None => findings.push(finding),
    }
}
