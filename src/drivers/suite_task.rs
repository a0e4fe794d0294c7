//! Turns a suite into a task for the jobs, and refuses a suite that would test nothing.

use std::path::Path;
use std::sync::Arc;

use super::regressions::{self, SAVED};
use super::suite::Suite;
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::source::given;
use crate::engine::subject::CannotTest;
use crate::jobs::inputs::Generated;
use crate::subjects::function::subject::Function;
use crate::task::Task;

/// The boards that a search starts from.
pub(super) struct Start<B> {
    /// These run before any new board.
    pub first: Vec<Input<B>>,
    /// These are mutated.
    pub examples: Vec<B>,
}

impl<B: Board, A: PartialEq + 'static, I> Suite<B, A, I> {
    /// The suite must have a solver.
    pub(super) fn task(&self) -> Task<'static, B, A> {
        let mut subjects: Vec<_> = self.solvers.iter().cloned().map(Function::shared).collect();
        let reference = subjects.remove(0);
        Task {
            name: self.name.clone(),
            problem: self.problem.clone(),
            format: self.format.clone(),
            most_cases: 1,
            oracle: Arc::new(self.oracle.clone()),
            reference,
            subjects,
            stored: Vec::new(),
        }
    }

    /// As [`Self::task`], but it refuses a suite that could never fail.
    #[track_caller]
    pub(super) fn task_to_test(&self) -> Task<'static, B, A> {
        // A built-in reference alone has nothing to disagree with. With a property, a relation or a
        // checker, one solver is enough, since it can fail those.
        let needed = if self.oracle.judges_one_solver() { 1 } else { self.built_in_solvers + 1 };
        assert!(
            self.solvers.len() >= needed,
            "the suite `{}` compares nothing: add a solver of your own with `.solver(..)`",
            self.name
        );
        self.task()
    }
}

impl<B: Board, A: PartialEq + 'static> Suite<B, A> {
    /// Gathers the suite's examples, and the boards that the crate at `root` keeps for it. It refuses
    /// a relation that all of a search's boards would skip.
    pub(super) fn start(
        &self,
        root: Option<&Path>,
        boards: Generated,
    ) -> Result<Start<B>, CannotTest> {
        let (failures, corpus) = match root {
            Some(root) => (regressions::failures(self, root)?, regressions::corpus(self, root)?),
            None => Default::default(),
        };
        let mut examples = self.problem.examples();
        let alone = |board: &B| vec![board.clone()];
        let mut first = given(failures.iter().chain(&corpus).map(alone), SAVED);
        first.extend(given(examples.iter().map(alone), "example"));
        examples.extend(corpus);

        let task = self.task();
        let mix = boards.mix(&task).with_examples(examples.clone());
        for relation in &self.oracle.relations {
            relation.require_use(&*self.problem, &mix)?;
        }
        Ok(Start { first, examples })
    }
}

/// A job that cannot be done is a mistake in the suite, so it panics.
#[track_caller]
pub(super) fn or_panic<T>(result: Result<T, CannotTest>) -> T {
    match result {
        Ok(value) => value,
        Err(cause) => panic!("{cause}"),
    }
}
