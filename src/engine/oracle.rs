//! The `Oracle` trait, which decides whether an answer is right. `judge.rs` asks it about every
//! reply. An oracle may compare values exactly, allow a tolerance, or run a *checker*: the user's
//! code for judging a problem that has several right answers.
//!
//! In every method, `right` is the reference's answers and `given` is the tested subject's.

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

    /// Why a more lenient online judge might accept answers that [`Self::first_wrong`] has
    /// rejected.
    fn excuse(&self, _right: &[A], _given: &[A]) -> Option<Excuse> {
        None
    }

    /// Gives the oracle a way to get examples of the reference's answers. From those it may learn,
    /// for instance, that decimal numbers need a tolerance. Only the first call has an effect.
    fn learn_from(&self, _examples: RightAnswers<A>) {}

    /// Describes the differences that the oracle has forgiven so far, if any. The words follow
    /// "compared" in a report, as in "decimal numbers within 1e-6".
    fn leniency(&self) -> Option<&'static str> {
        None
    }

    /// Whether [`Self::first_wrong`] can reject the reference's own answers, as a suite's property can.
    fn judges_the_reference(&self) -> bool {
        false
    }

    /// Gives a reason, if there is one, why no answer to this input can safely be called wrong. For
    /// example, the checker may reject the reference's own answer. This is too costly to ask about
    /// every input.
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
