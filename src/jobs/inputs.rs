//! The caller's choice of inputs for a job: generated, enumerated, or given. `Inputs::source` turns
//! that choice into the `Source` from which the search loop takes its inputs.

use crate::engine::enumeration::{BoardSet, Enumeration};
use crate::engine::input::Input;
use crate::engine::problem::Board;
use crate::engine::source::{GIVEN, Mix, Source, given};
use crate::engine::subject::CannotTest;
use crate::task::Task;

pub(crate) enum Inputs<B> {
    Generated(Generated),
    /// As [`Self::Generated`], with mutants of these examples among the boards.
    WithExamples(Generated, Vec<B>),
    /// Every board of some small sizes, as for `diff --exhaustive`.
    Enumerated(Enumeration<B>),
    /// Exactly these inputs, such as the files of `--input`.
    Given(Vec<Input<B>>),
}

/// Random boards from the problem's shapes, which are its generators, such as `maze`.
#[derive(Clone, Copy)]
pub(crate) struct Generated {
    pub seed: u64,
    /// If this is set, only the shape with this index is used.
    pub shape: Option<usize>,
    /// The number of boards to make. With `None`, the source never ends.
    pub boards: Option<u64>,
}

impl Generated {
    pub fn count(seed: u64, boards: u64) -> Self {
        Self { seed, shape: None, boards: Some(boards) }
    }

    /// Builds the source of these boards, which mixes the shapes. If the format allows several
    /// cases in an input, their number varies, and one input is filled with the costliest boards.
    pub fn mix<'a, B: Board, A>(&self, task: &'a Task<B, A>) -> Mix<'a, B> {
        let mut mix = Mix::new(&*task.problem, self.seed, self.shape);
        mix.boards = self.boards.unwrap_or(u64::MAX);
        mix.cases_per_input = task.most_cases;
        if task.most_cases > 1 {
            mix.heaviest = Some(self.shape.unwrap_or(task.problem.costly_shape().index));
        }
        // Inputs with very many cases get tiny boards. Not so with `--cases`, since one such input
        // could use up nearly all the boards that were asked for.
        if self.boards.is_none() && self.shape.is_none() {
            let shapes = task.problem.shapes();
            mix.tiniest = shapes.iter().position(|shape| shape.name == "tiny" && shape.weight > 0);
        }
        mix
    }
}

impl<B: Board> Inputs<B> {
    /// Every board of these sets, up to `most_boards` in all.
    pub fn enumerated(sets: Vec<BoardSet<B>>, most_boards: Option<u64>) -> Self {
        let mut enumeration = Enumeration::new(sets);
        enumeration.count = enumeration.count.min(most_boards.unwrap_or(u64::MAX));
        Self::Enumerated(enumeration)
    }

    /// One input for each list of cases.
    pub fn given(inputs: impl IntoIterator<Item = Vec<B>>) -> Self {
        Self::Given(given(inputs, GIVEN))
    }

    /// One input for each board.
    pub fn each_of(boards: impl IntoIterator<Item = B>) -> Self {
        Self::given(boards.into_iter().map(|board| vec![board]))
    }

    pub fn source<'a, A>(&'a self, task: &'a Task<B, A>) -> Box<dyn Source<B> + 'a> {
        match self {
            Self::Generated(generated) => Box::new(generated.mix(task).leaving_room_for_later()),
            Self::WithExamples(generated, examples) => {
                Box::new(generated.mix(task).with_examples(examples.clone()))
            }
            Self::Enumerated(enumeration) => Box::new(enumeration),
            Self::Given(inputs) => Box::new(inputs),
        }
    }
}

/// Lets `Inputs::source` box a borrowed source, so that the inputs need not be copied.
impl<B, S: Source<B>> Source<B> for &S {
    fn input(&self, number: u64) -> Result<Option<Input<B>>, CannotTest> {
        (**self).input(number)
    }
}
