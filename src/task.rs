//! A task is what a job such as `check` or `bench` works on: the problem, the subjects to test
//! (Rust functions or users' programs), a reference, and the oracle that says whether answers
//! match.
//!
//! The library builds a task from a [`Suite`](crate::Suite), and a command builds one from its
//! flags. The code in `jobs/` then treats both alike.

use std::sync::Arc;

use crate::engine::campaign::{Campaign, Plan};
use crate::engine::input::Input;
use crate::engine::judge::Judge;
use crate::engine::oracle::Oracle;
use crate::engine::outcome::Outcome;
use crate::engine::problem::{Board, Problem};
use crate::engine::source::Source;
use crate::engine::subject::{CannotTest, Purpose, Request, Subject};
use crate::format::input::InputFormat;

pub(crate) type SharedSubject<'a, B, A> = Arc<dyn Subject<B, A> + 'a>;

/// `B` is the type of a board, and `A` that of an answer.
pub(crate) struct Task<'a, B, A> {
    /// Reports and saved files carry this name.
    pub name: String,
    /// Generates, mutates, shrinks and draws boards.
    pub problem: Arc<dyn Problem<B>>,
    /// Reads and writes an input as text.
    pub format: Arc<dyn InputFormat<B>>,
    /// The most cases in one input.
    pub most_cases: u64,
    pub oracle: Arc<dyn Oracle<B, A> + 'a>,
    /// The subject whose answers are taken to be right.
    pub reference: SharedSubject<'a, B, A>,
    /// The subjects that are tested or timed.
    pub subjects: Vec<SharedSubject<'a, B, A>>,
    /// Inputs that are run before any new one, such as those that failed in an earlier run.
    pub stored: Vec<Input<B>>,
}

impl<'a, B: Board, A> Task<'a, B, A> {
    /// The same task with other subjects.
    pub fn with_subjects(&self, subjects: Vec<SharedSubject<'a, B, A>>) -> Self {
        Self { subjects, ..self.clone() }
    }

    /// Makes the judge that runs the reference and the subjects on an input, and compares their
    /// answers. The reference comes first in its list.
    pub fn judge(&self) -> Judge<'_, B, A> {
        let subjects = std::iter::once(&self.reference).chain(&self.subjects);
        Judge { subjects: subjects.map(|subject| &**subject as _).collect(), oracle: &*self.oracle }
    }

    /// Runs the search loop on the inputs from `source`. Every job starts the loop through here.
    pub fn campaign(&self, source: &dyn Source<B>, plan: Plan) -> Result<Outcome<B>, CannotTest> {
        Campaign { problem: &*self.problem, judge: &self.judge(), source, plan }.run()
    }

    /// Runs the reference, and returns its answers as the text that a right program would print.
    /// Returns `None` if the reference gives no answers, or the oracle has no such text for them.
    pub fn output_for(&self, input: &Input<B>) -> Result<Option<String>, CannotTest> {
        let reply = self.reference.run(input, Request::to(Purpose::Confirm))?;
        Ok(reply.comparable_answers().and_then(|answers| self.oracle.show(answers, 0).output))
    }
}

// A derived `Clone` would require `A: Clone`, although a task holds no answer.
impl<B: Clone, A> Clone for Task<'_, B, A> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            problem: self.problem.clone(),
            format: self.format.clone(),
            most_cases: self.most_cases,
            oracle: self.oracle.clone(),
            reference: self.reference.clone(),
            subjects: self.subjects.clone(),
            stored: self.stored.clone(),
        }
    }
}
