//! The result of a campaign, which is one run of the search loop: its findings, and statistics on
//! what it tested. `campaign/record.rs` fills it in, and the jobs make their reports from it.

use std::time::Duration;

use super::coverage::Coverage;
use super::finding::{Fault, Finding};
use super::input::Input;
use super::subject::CannotTest;
use crate::wording::with_commas;

pub(crate) struct Outcome<B> {
    /// Counts of the boards in the valid inputs.
    pub coverage: Coverage,
    /// The number of valid inputs.
    pub inputs: u64,
    pub invalid: Invalid,
    pub findings: Vec<Finding<B>>,
    /// Every fault that is known: first the plan's `known_faults`, and then those of `findings`.
    pub faults: Vec<Fault>,
    /// There is one record for each subject, and the reference's comes first.
    pub records: Vec<Record<B>>,
    /// How much of its budget the campaign has used. It may be more than the budget.
    pub time: Duration,
}

/// The inputs that the reference declined. No other subject was run on them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Invalid {
    pub count: u64,
    pub first_reason: Option<String>,
}

/// What one subject did during a campaign.
#[derive(Clone)]
pub(crate) struct Record<B> {
    /// The number of inputs that it ran on.
    pub runs: u64,
    /// The slowest input that it passed, with the time that it took.
    pub slowest: Option<(Duration, Input<B>)>,
    pub peak_bytes: u64,
    /// The number of transient timeouts: those that did not happen again when the input was rerun.
    pub transient_timeouts: u64,
    /// Whether a shortcut, such as a reused process, gave a false result, so that the subject's
    /// shortcuts were turned off.
    pub has_dropped_shortcuts: bool,
    /// Why it could not be run to the end.
    pub error: Option<CannotTest>,
}

impl<B> Outcome<B> {
    pub fn new(coverage: Coverage, subjects: usize) -> Self {
        let record = |_| Record {
            runs: 0,
            slowest: None,
            peak_bytes: 0,
            transient_timeouts: 0,
            has_dropped_shortcuts: false,
            error: None,
        };
        let records = (0..subjects).map(record).collect();
        Self {
            coverage,
            inputs: 0,
            invalid: Invalid::default(),
            findings: Vec::new(),
            faults: Vec::new(),
            records,
            time: Duration::ZERO,
        }
    }

    /// Records an error that stopped the whole campaign, for each subject that has no error yet.
    pub fn ended_by(mut self, error: &CannotTest) -> Self {
        for record in &mut self.records {
            record.error.get_or_insert_with(|| error.clone());
        }
        self
    }

    /// The error that stopped the whole campaign, if there was one. It is in the reference's
    /// record.
    pub fn failure(&self) -> Option<&CannotTest> {
        self.records[0].error.as_ref()
    }

    /// Whether the reference declined over nine inputs in ten, so that a pass would mean little.
    pub fn is_mostly_invalid(&self) -> bool {
        self.invalid.are_too_many_for(self.inputs)
    }

    /// Fails if nothing was found only because most inputs were invalid.
    pub fn require_valid_inputs(&self, reference: &str) -> Result<(), CannotTest> {
        if !self.faults.is_empty() || !self.is_mostly_invalid() {
            return Ok(());
        }
        let rejected = with_commas(self.invalid.count);
        let all = with_commas(self.invalid.count + self.inputs);
        let reason = self.invalid.first_reason.as_deref().unwrap_or_default();
        Err(CannotTest(format!(
            "the reference {reference} rejects {rejected} of {all} inputs, so either the format \
             lacks a rule of the statement, or the reference reads another format. Add a --rule, \
             more samples or a smaller --max-side. If the reference asserts all the statement's \
             rules, give it as --validator too. Why it rejected the first: {reason}"
        )))
    }

    /// Fails if a subject could not be run to the end.
    pub fn complete(self) -> Result<Self, CannotTest> {
        match self.records.iter().find_map(|record| record.error.clone()) {
            Some(error) => Err(error),
            None => Ok(self),
        }
    }
}

impl Invalid {
    /// Whether over nine inputs in ten were invalid, given the number of valid ones.
    pub fn are_too_many_for(&self, valid: u64) -> bool {
        self.count > 9 * valid
    }

    /// Adds the invalid inputs of a later campaign.
    pub fn add(&mut self, later: &Self) {
        self.count += later.count;
        self.first_reason = self.first_reason.take().or_else(|| later.first_reason.clone());
    }
}

impl<B> Record<B> {
    /// Adds what the same subject did in a later campaign.
    pub fn add(&mut self, later: Self) {
        self.runs += later.runs;
        self.slowest =
            self.slowest.take().into_iter().chain(later.slowest).max_by_key(|(time, _)| *time);
        self.peak_bytes = self.peak_bytes.max(later.peak_bytes);
        self.transient_timeouts += later.transient_timeouts;
        self.has_dropped_shortcuts |= later.has_dropped_shortcuts;
        self.error = self.error.take().or(later.error);
    }
}
