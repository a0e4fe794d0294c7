//! Runs the subjects on one input, and lists their faults. A fault is either a failed run, such as
//! a crash, or an answer that the oracle rejects. The search loop calls this for every input, and
//! `reduce.rs` for every smaller input that it tries.
//!
//! This is not an online judge, which is a site such as BOJ.

use std::ops::Range;

use super::finding::{Excuse, Fault, ShownReply};
use super::input::Input;
use super::oracle::{Oracle, WrongCase};
use super::subject::{CannotTest, FaultKind, Purpose, Reply, Request, Subject};

/// The subjects, and the oracle that checks their answers. A subject is known by its index in
/// `subjects`, here and in every fault and record. Index 0 is the reference.
pub(crate) struct Judge<'a, B, A> {
    /// The reference comes first. An input that it declines is invalid.
    pub subjects: Vec<&'a dyn Subject<B, A>>,
    pub oracle: &'a dyn Oracle<B, A>,
}

/// The result of judging one input.
pub(crate) struct Judgement<A> {
    /// The index of each subject that was run, with its reply. The reference comes first.
    pub replies: Vec<(usize, Reply<A>)>,
    /// Each fault, with the index of the case that shows it.
    pub faults: Vec<(Fault, usize)>,
    /// The index of each subject whose answer the oracle rejected with a reason, and that reason.
    pub reasons: Vec<(usize, String)>,
    /// The subjects that could not be run. The others are judged all the same.
    pub errors: Vec<(usize, CannotTest)>,
}

impl<A> Judgement<A> {
    pub fn reference(&self) -> &Reply<A> {
        &self.replies[0].1
    }

    pub fn is_invalid(&self) -> bool {
        self.reference().has_declined()
    }

    pub fn blames(&self, subject: usize) -> bool {
        self.faults.iter().any(|(fault, _)| fault.subject == subject)
    }

    /// Finds the `wanted` fault, or the same one without its excuse. Returns it with the index of the
    /// case that shows it.
    pub fn find(&self, wanted: Fault) -> Option<(Fault, usize)> {
        self.faults
            .iter()
            .copied()
            .find(|(fault, _)| *fault == wanted || fault.is_worse_than(wanted))
    }
}

impl<B: Clone, A> Judge<'_, B, A> {
    /// Runs the reference, and then the subjects that `is_asked` picks.
    pub fn judge(
        &self,
        input: &Input<B>,
        request: Request,
        is_asked: impl Fn(usize) -> bool,
    ) -> Result<Judgement<A>, CannotTest> {
        let mut replies = Vec::with_capacity(self.subjects.len());
        replies.push((0, self.subjects[0].run(input, request)?));
        let mut errors = Vec::new();
        if !replies[0].1.has_declined() {
            for subject in (1..self.subjects.len()).filter(|&subject| is_asked(subject)) {
                match self.subjects[subject].run(input, request) {
                    Ok(reply) => replies.push((subject, reply)),
                    Err(error) => errors.push((subject, error)),
                }
            }
        }
        let mut faults = Vec::<(Fault, usize)>::new();
        let mut reasons = Vec::new();
        let reference = &replies[0].1;
        let checks_properties = are_properties_wanted(request.purpose, &replies);
        for &(subject, ref reply) in &replies {
            // If the reference's own answer is at fault, the others are not compared with it.
            let is_reference_wrong = faults.first().is_some_and(|(fault, _)| fault.subject == 0);
            let mut wrong = match is_reference_wrong {
                true => None,
                false => self.first_wrong(input, reference, subject, reply)?,
            };
            let compared = reference.comparable_answers().zip(reply.comparable_answers());
            // An excuse is a reason why a judge might accept the answer, such as other spacing.
            let excuse = match (&wrong, compared) {
                (Some(_), Some((right, given))) => self.oracle.excuse(right, given),
                _ => None,
            };
            let mut kind = match excuse {
                Some(Excuse::Spacing) => FaultKind::Format,
                _ => FaultKind::WrongAnswer,
            };
            if wrong.is_none() && checks_properties {
                wrong = self.first_broken_property(input, request, subject, reply)?;
                kind = FaultKind::BrokenProperty;
            }
            let focus = wrong.as_ref().map_or(0, |wrong| wrong.index);
            if wrong.is_some() {
                faults.push((Fault { subject, kind, site: None, excuse }, focus));
            }
            if let Some(kind) = reply.fault {
                faults.push((Fault { subject, kind, site: reply.site, excuse: None }, focus));
            }
            reasons.extend(wrong.and_then(|wrong| Some((subject, wrong.reason?))));
        }
        // Before any subject is blamed, the reference may still declare the input invalid.
        if !faults.is_empty()
            && let Some(answers) = reference.comparable_answers()
            && let Some(reason) = self.subjects[0].second_opinion(input, answers, request)?
        {
            let replies = vec![(0, Reply::declined(Some(reason)))];
            return Ok(Judgement { replies, faults: Vec::new(), reasons: Vec::new(), errors });
        }
        Ok(Judgement { replies, faults, reasons, errors })
    }

    fn first_wrong(
        &self,
        input: &Input<B>,
        reference: &Reply<A>,
        subject: usize,
        reply: &Reply<A>,
    ) -> Result<Option<WrongCase>, CannotTest> {
        match (reference.comparable_answers(), reply.comparable_answers()) {
            (Some(right), Some(given)) if subject > 0 || self.oracle.judges_the_reference() => {
                self.oracle.first_wrong(&input.boards, right, given)
            }
            _ => Ok(None),
        }
    }

    fn first_broken_property(
        &self,
        input: &Input<B>,
        request: Request,
        subject: usize,
        reply: &Reply<A>,
    ) -> Result<Option<WrongCase>, CannotTest> {
        let Some(given) = reply.comparable_answers() else { return Ok(None) };
        // A property may compare the answer with the subject's answer on a changed board.
        let ask = |board: &B| {
            self.subjects[subject].run(&Input::of_one(board.clone(), "changed"), request)
        };
        self.oracle.first_broken_property(&input.boards, given, &ask)
    }

    /// The replies as a report gives them. `focus` is the case that the report is about.
    pub fn show(&self, judgement: Judgement<A>, focus: usize) -> Vec<ShownReply> {
        let Judgement { replies, faults, reasons, .. } = judgement;
        let show = |(subject, reply): (usize, Reply<A>)| {
            let answer = reply.comparable_answers().map(|answers| self.oracle.show(answers, focus));
            ShownReply {
                subject,
                name: self.subjects[subject].name().into(),
                is_wrong: faults.iter().any(|(fault, _)| fault.subject == subject),
                answer,
                reason: reasons.iter().find(|(at, _)| *at == subject).map(|(_, why)| why.clone()),
                explanation: reply.explanation,
                printed: reply.printed,
            }
        };
        replies.into_iter().map(show).collect()
    }

    /// The indices of this subject and of any other build of the same program. A second build, such
    /// as one with sanitizers, directly follows the first in the list.
    pub fn builds_of(&self, subject: usize) -> Range<usize> {
        let is_second = |index: usize| {
            self.subjects.get(index).is_some_and(|subject| subject.is_second_build())
        };
        let first = subject - usize::from(is_second(subject));
        first..first + 1 + usize::from(is_second(first + 1))
    }
}

/// Whether to check the answers' properties, which may cost several more runs. The check is skipped
/// while another kind of fault is being shrunk, which it would only slow down. It is also skipped
/// once a subject has broken a limit on this input, since more runs would probably do so too.
fn are_properties_wanted<A>(purpose: Purpose, replies: &[(usize, Reply<A>)]) -> bool {
    match purpose {
        Purpose::Shrink(kind) => kind == FaultKind::BrokenProperty,
        Purpose::Search | Purpose::Confirm => {
            !replies.iter().any(|(_, reply)| reply.fault.is_some_and(FaultKind::is_costly))
        }
    }
}
