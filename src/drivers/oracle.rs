//! How a suite decides that an answer is right, and how it shows an answer in a report.
//!
//! The engine's judge calls this through the `Oracle` trait. An answer must match the reference's,
//! by `==`, a tolerance or the user's checker, and must keep every property and relation. The
//! builder methods in `suite_oracle.rs` supply those.

use std::sync::Arc;

use super::answer::Answer;
use super::relation::{Holds, Relation};
use crate::engine::finding::ShownAnswer;
use crate::engine::guard::{guarded, watched};
use crate::engine::oracle::{Ask, Oracle, WrongCase};
use crate::engine::problem::{Board, Problem};
use crate::engine::subject::CannotTest;
use crate::report::finding::small_picture;

/// Gets the board, the reference's answer and a solver's. If the last is wrong, it gives the
/// reason, which may be empty.
pub(super) type Checker<B> = Arc<dyn Fn(&B, &Answer, &Answer) -> Result<(), String> + Send + Sync>;
type Condition<B> = Box<dyn Fn(&B, &Answer) -> bool + Send + Sync>;

/// Something that is true of every right answer.
pub(super) struct Property<B> {
    /// What a report calls it, such as `the property "even"`.
    pub title: String,
    pub holds: Condition<B>,
}

#[derive(Clone)]
pub(super) struct SuiteOracle<B> {
    pub problem: Arc<dyn Problem<B>>,
    pub is_equal: fn(&Answer, &Answer) -> bool,
    /// Without a checker, an answer must equal the reference's.
    pub checker: Option<Checker<B>>,
    /// Takes the place of `==`, if answers have a tolerance.
    pub is_close: Option<Holds>,
    pub properties: Vec<Arc<Property<B>>>,
    /// Each relation changes the board, and compares a solver's answers before and after.
    pub relations: Vec<Arc<Relation<B>>>,
    pub show: Arc<dyn Fn(&Answer) -> ShownAnswer + Send + Sync>,
    /// False if the answer type is zero-sized, as when the solvers only assert and return `()`. A
    /// pass then does not warn that all answers were the same.
    pub can_answers_differ: bool,
}

impl<B: Board> SuiteOracle<B> {
    /// An oracle that only compares answers of this type with the reference's.
    pub fn new<T: PartialEq + 'static>(
        problem: Arc<dyn Problem<B>>,
        show: fn(&T) -> ShownAnswer,
    ) -> Self {
        Self {
            problem,
            is_equal: |right, given| right.get::<T>() == given.get(),
            checker: None,
            is_close: None,
            properties: Vec::new(),
            relations: Vec::new(),
            show: Arc::new(move |answer| show(answer.get())),
            can_answers_differ: size_of::<T>() > 0,
        }
    }

    /// Whether it can find an answer wrong without a second solver.
    pub fn judges_one_solver(&self) -> bool {
        self.checker.is_some() || !self.properties.is_empty() || !self.relations.is_empty()
    }

    fn are_equal(&self, right: &Answer, given: &Answer) -> bool {
        self.is_close
            .as_ref()
            .map_or_else(|| (self.is_equal)(right, given), |is_close| is_close(right, given))
    }

    /// Whether the relation holds between the answers before and after the change to this board.
    fn holds(&self, relation: &Relation<B>, changed: &B, before: &Answer, after: &Answer) -> bool {
        let Some(holds) = &relation.holds else {
            return self.are_equal(before, after)
                || self
                    .checker
                    .as_ref()
                    .is_some_and(|check| check(changed, before, after).is_ok());
        };
        holds(before, after)
    }

    /// Says which property or relation the answer breaks, if it breaks one. `ask` runs the same
    /// solver on a changed board.
    fn broken(
        &self,
        board: &B,
        answer: &Answer,
        ask: Ask<B, Answer>,
    ) -> Result<Option<String>, CannotTest> {
        for property in &self.properties {
            if let Some(suffix) =
                failure_suffix(&property.title, board, || (property.holds)(board, answer))
            {
                return Ok(Some(format!("it breaks {}{suffix}", property.title)));
            }
        }
        for relation in &self.relations {
            for changed in relation.changed(&*self.problem, board)? {
                let reply = ask(&changed)?;
                // `result` says what the solver did on the changed board: it gave an answer that
                // breaks the relation, or it failed outright.
                let (suffix, result) = match (reply.comparable_answers(), &reply.explanation) {
                    (Some([after]), _) => match failure_suffix(&relation.title, board, || {
                        self.holds(relation, &changed, answer, after)
                    }) {
                        Some(suffix) => {
                            (suffix, format!("answers {}", (self.show)(after).in_words))
                        }
                        None => continue,
                    },
                    (_, Some(failure)) => (String::new(), failure.clone()),
                    _ => continue,
                };
                let drawing = match small_picture(&*self.problem, &changed, None) {
                    Some(picture) => picture.to_string(),
                    None => "It is too large to draw here.\n".into(),
                };
                return Ok(Some(format!(
                    "it breaks {}{suffix}\n\nThe changed board: {}.\n\n{drawing}\nOn that board it {result}",
                    relation.title,
                    self.problem.summary(&changed),
                )));
            }
        }
        Ok(None)
    }
}

/// Gives `None` if the condition holds. Otherwise it gives the end of the sentence that reports the
/// failure: a full stop if the condition was false, or a clause that quotes its panic.
fn failure_suffix<B: Board>(
    title: &str,
    board: &B,
    condition: impl FnOnce() -> bool,
) -> Option<String> {
    match guarded(|| watched(title, board, condition)) {
        Ok(true) => None,
        Ok(false) => Some(".".into()),
        Err(panic) => Some(format!(", which {panic}")),
    }
}

impl<B: Board> Oracle<B, Answer> for SuiteOracle<B> {
    fn first_wrong(
        &self,
        boards: &[B],
        right: &[Answer],
        given: &[Answer],
    ) -> Result<Option<WrongCase>, CannotTest> {
        let Some(checker) = &self.checker else {
            return Ok((0..boards.len())
                .find(|&case| !self.are_equal(&right[case], &given[case]))
                .map(WrongCase::at));
        };
        Ok((0..boards.len()).find_map(|index| {
            let check = || checker(&boards[index], &right[index], &given[index]);
            let reason = match guarded(|| watched("the checker", &boards[index], check)) {
                Ok(Ok(())) => return None,
                Ok(Err(reason)) if reason.is_empty() => "the checker rejects its answer.".into(),
                Ok(Err(reason)) => format!("the checker rejects its answer: {reason}"),
                Err(panic) => format!("on its answer, the checker {panic}"),
            };
            Some(WrongCase { index, reason: Some(reason) })
        }))
    }

    fn judges_the_reference(&self) -> bool {
        self.checker.is_some()
    }

    fn first_broken_property(
        &self,
        boards: &[B],
        given: &[Answer],
        ask: Ask<B, Answer>,
    ) -> Result<Option<WrongCase>, CannotTest> {
        for (index, (board, answer)) in boards.iter().zip(given).enumerate() {
            if let reason @ Some(_) = self.broken(board, answer, ask)? {
                return Ok(Some(WrongCase { index, reason }));
            }
        }
        Ok(None)
    }

    fn show(&self, answers: &[Answer], focus: usize) -> ShownAnswer {
        (self.show)(&answers[focus])
    }
}
