//! A finding: a fault, the smallest input that shows it, and each subject's reply to that input.
//! `reduce.rs` makes findings, and `src/report/` puts them into words.

use super::input::Origin;
use super::picture::Point;
use super::subject::{FaultKind, Printed};

/// Which subject failed, and how. Each fault is reported once, and shrinking keeps it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    /// The index among the judge's subjects, where 0 is the reference.
    pub subject: usize,
    pub kind: FaultKind,
    /// Tells one crash from another. See [`Reply::site`](super::subject::Reply::site).
    pub site: Option<u64>,
    /// Set if the answer was rejected, but a more lenient online judge might accept it.
    pub excuse: Option<Excuse>,
}

/// Why an online judge with laxer rules might accept an answer that the oracle does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excuse {
    /// Only the spaces and line ends differ.
    Spacing,
    /// Some numbers are a little off.
    Rounding,
    /// The answer resembles the reference's, and the problem may have several right answers.
    OtherAnswer,
}

impl Fault {
    /// Whether this is a plainly wrong answer, while `other` is a fault of the same subject that
    /// has an excuse. The worse fault is the one to report.
    pub fn is_worse_than(self, other: Self) -> bool {
        self.subject == other.subject
            && self.kind == FaultKind::WrongAnswer
            && self.excuse.is_none()
            && other.excuse.is_some()
    }

    pub fn is_of_same_kind(self, other: Self) -> bool {
        self.subject == other.subject && self.kind == other.kind
    }
}

pub(crate) struct Finding<B> {
    pub fault: Fault,
    /// The board on which the fault first showed.
    pub origin: Origin,
    /// The cases before shrinking, or `None` if shrinking was turned off.
    pub original: Option<Vec<B>>,
    /// The cases of the smallest failing input.
    pub boards: Vec<B>,
    /// The index in `boards` of the case that is answered wrongly. It is 0 if no case is singled
    /// out.
    pub focus: usize,
    /// The reference's reply comes first.
    pub replies: Vec<ShownReply>,
    /// Whether shrinking ran out of its budget.
    pub cut_short: bool,
    /// Anything else that the user should know, in whole sentences.
    pub remarks: Vec<String>,
}

impl<B> Finding<B> {
    /// The reply of the subject that failed.
    pub fn failing_reply(&self) -> &ShownReply {
        let is_at_fault = |reply: &&ShownReply| reply.subject == self.fault.subject;
        self.replies.iter().find(is_at_fault).unwrap_or(&self.replies[0])
    }
}

/// One subject's reply as text, so that a report need not know the type of the answers.
#[derive(Clone)]
pub(crate) struct ShownReply {
    pub subject: usize,
    pub name: String,
    pub is_wrong: bool,
    pub answer: Option<ShownAnswer>,
    /// Why the oracle did not accept the answer, if it said. It may have several lines.
    pub reason: Option<String>,
    /// How the run failed, or why the subject declined.
    pub explanation: Option<String>,
    pub printed: Option<Printed>,
}

#[derive(Clone, Default)]
pub(crate) struct ShownAnswer {
    /// The answer to the case that the report is about.
    pub in_words: String,
    /// The answers to all cases as an online judge wants them printed, if there is such a form.
    pub output: Option<String>,
    /// The cell that the answer names, if it names one.
    pub claimed_point: Option<Point>,
}

impl ShownReply {
    /// The answer, or else why there is none.
    pub fn in_words(&self) -> String {
        let answer = self.answer.as_ref().map(|answer| answer.in_words.clone());
        answer.or_else(|| self.explanation.clone()).unwrap_or_else(|| "not asked".into())
    }
}
