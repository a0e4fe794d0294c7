//! Gathers the boards that a search or a fuzzing run starts from: saved failures, the crate's
//! corpus, and the examples that were given to the suite.

use std::path::Path;

use super::regressions::{self, SAVED};
use super::suite_core::SuiteCore;
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::source::given;
use crate::engine::subject::CannotTest;
use crate::jobs::inputs::Generated;

pub(super) struct Start<B> {
    /// The saved failures, the corpus and the examples, which run as they are before any new board.
    pub first: Vec<Input<B>>,
    /// The examples and the corpus. Some of the new boards are made by mutating these.
    pub examples: Vec<B>,
}

impl<B: Board> SuiteCore<B> {
    /// Gathers the suite's examples, and the boards that the crate at `root` keeps for it. It also
    /// fails if a relation would be skipped on all the generated `boards`, and so would test
    /// nothing.
    pub fn start(&self, root: Option<&Path>, boards: Generated) -> Result<Start<B>, CannotTest> {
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
