//! What decides whether an answer is right.

use super::finding::{Excuse, ShownAnswer};
use super::subject::{CannotTest, Reply};

/// Runs the subject that is being judged on one more board.
pub(crate) type Ask<'a, B, A> = &'a dyn Fn(&B) -> Result<Reply<A>, CannotTest>;

/// Gives the reference's answers to some inputs, which are the same on every run.
pub(crate) type RightAnswers<A> = Box<dyn Fn() -> Vec<A> + Send + Sync>;

pub(crate) trait Oracle<B, A>: Send + Sync {
    /// Compares a subject's answers with the reference's, and gives the first case that is wrong.
    fn first_wrong(
        &self,
        boards: &[B],
        right: &[A],
        given: &[A],
    ) -> Result<Option<WrongCase>, CannotTest>;

    /// Why answers that [`Self::first_wrong`] has rejected might be accepted elsewhere.
    fn excuse(&self, _right: &[A], _given: &[A]) -> Option<Excuse> {
        None
    }

    /// Lets it see how the reference answers, if it ever needs to. The first call counts.
    fn learn_from(&self, _examples: RightAnswers<A>) {}

    /// Which differences it has learned to forgive, and has forgiven. The words follow "compared".
    fn leniency(&self) -> Option<&'static str> {
        None
    }

    /// Whether [`Self::first_wrong`] can reject the reference's own answers, as a checker can.
    fn judges_the_reference(&self) -> bool {
        false
    }

    /// Says why no other answer to this input can be called wrong, as when a checker rejects the
    /// reference's own. That is too costly to ask about every input.
    fn doubt(&self, _boards: &[B], _right: &[A]) -> Result<Option<String>, CannotTest> {
        Ok(None)
    }

    /// Judges a subject's answers by the properties that every right answer has, and gives the
    /// first case that lacks one. This needs no reference, so the reference is judged by it too.
    fn first_broken_property(
        &self,
        _boards: &[B],
        _given: &[A],
        _ask: Ask<B, A>,
    ) -> Result<Option<WrongCase>, CannotTest> {
        Ok(None)
    }

    /// Puts answers into the form that a report needs. `focus` is the case that the report is about.
    fn show(&self, answers: &[A], focus: usize) -> ShownAnswer;
}

/// A case whose answer the oracle does not accept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WrongCase {
    pub index: usize,
    /// Says why the answer is wrong, where two answers side by side would not show it. A checker's
    /// message is one such reason.
    pub reason: Option<String>,
}

impl WrongCase {
    pub fn at(index: usize) -> Self {
        Self { index, reason: None }
    }
}
