//! What a run has tried: its boards by shape and by class.

use std::fmt::{self, Display, Formatter};

use crate::problem::Problem;
use crate::text::grouped;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Coverage {
    pub boards: u64,
    /// In order of first appearance.
    pub shapes: Vec<(&'static str, u64)>,
    pub classes: Vec<(&'static str, u64)>,
}

impl Coverage {
    pub fn new<P: Problem>() -> Self {
        let classes = P::CLASSES.iter().map(|&(name, _)| (name, 0)).collect();
        Self { boards: 0, shapes: Vec::new(), classes }
    }

    /// There is no answer if the reference itself panicked.
    pub fn count<P: Problem>(
        &mut self,
        shape: &'static str,
        board: &P::Board,
        answer: Option<&P::Answer>,
    ) {
        self.add_shape(shape, 1);
        for ((_, count), (_, is_such)) in self.classes.iter_mut().zip(P::CLASSES) {
            *count += u64::from(answer.is_some_and(|answer| is_such(board, answer)));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.shapes.iter().for_each(|&(shape, boards)| self.add_shape(shape, boards));
        self.classes.iter_mut().zip(&other.classes).for_each(|(own, other)| own.1 += other.1);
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
            let items = counts.iter().map(|(name, count)| format!("{name} ({})", grouped(*count)));
            f.write_str(&crate::text::wrapped_list(label, items))?;
        }
        Ok(())
    }
}
