//! Counts the boards that a search has tested, so that a report can say how much a pass is worth.
//! This is coverage of inputs, not of code.
//!
//! Boards are counted by size, by answer, by *shape* (the generator that made them) and by *class*
//! (a feature that the problem looks for, such as "no mines").

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use super::guard::guarded;
use super::problem::Problem;
use super::sizes::Sizes;
use super::variety::AnswerCounts;
use crate::bits;
use crate::wording::{with_commas, wrapped_list};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Coverage {
    pub boards: u64,
    /// Each shape's name and number of boards, in the order in which the shapes first came.
    pub shapes: Vec<(&'static str, u64)>,
    /// Each class's name and number of boards. A board may be in several classes.
    pub classes: Vec<(&'static str, u64)>,
    pub sizes: Sizes,
    /// The reference's answers.
    pub answers: AnswerCounts,
    /// The attempts at a board that were thrown away, by the rule that they broke.
    pub rejected: BTreeMap<String, u64>,
}

impl Coverage {
    pub fn new<B>(problem: &dyn Problem<B>) -> Self {
        let classes = problem.classes().into_iter().map(|name| (name, 0)).collect();
        Self { classes, ..Self::default() }
    }

    pub fn count<B>(&mut self, problem: &dyn Problem<B>, shape: &'static str, board: &B) {
        self.add_shape(shape, 1);
        self.sizes.count(problem, board);
        // Classifying may call a solver, which may panic. The board then counts in no class.
        let classes = guarded(|| problem.classify(board)).unwrap_or(0);
        bits::ones(classes).for_each(|class| self.classes[class].1 += 1);
    }

    pub fn merge(&mut self, other: &Self) {
        other.shapes.iter().for_each(|&(shape, boards)| self.add_shape(shape, boards));
        self.classes.iter_mut().zip(&other.classes).for_each(|(class, other)| class.1 += other.1);
        self.sizes.merge(&other.sizes);
        self.answers.merge(&other.answers);
        for (rule, attempts) in &other.rejected {
            *self.rejected.entry(rule.clone()).or_default() += attempts;
        }
    }

    fn add_shape(&mut self, shape: &'static str, boards: u64) {
        self.boards += boards;
        match self.shapes.iter_mut().find(|(name, _)| *name == shape) {
            Some((_, count)) => *count += boards,
            None => self.shapes.push((shape, boards)),
        }
    }
}

impl Display for Coverage {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for (label, counts) in [("shapes", &self.shapes), ("classes", &self.classes)] {
            let items =
                counts.iter().map(|(name, count)| format!("{name} ({})", with_commas(*count)));
            f.write_str(&wrapped_list(label, items))?;
        }
        Ok(())
    }
}
