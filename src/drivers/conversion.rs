//! Turns a board into the type that a suite's solvers take. That is the board itself, unless the
//! user has given a function to `Suite::converted`.

use std::slice;
use std::sync::{Arc, Mutex};

use crate::engine::lock::lock;
use crate::engine::problem::Board;
use crate::subjects::function::subject::Function;

type Convert<B, I> = Arc<dyn Fn(&B) -> Arc<I> + Send + Sync>;

/// Says how a board `B` becomes a solver's input `I`.
pub(super) enum Conversion<B, I> {
    /// `B` and `I` are the same type. Generic code cannot know that, so this holds the identity
    /// function, which turns one into the other without a copy.
    None(fn(&[B]) -> &[I]),
    /// The user's own function.
    Own(Convert<B, I>),
}

impl<B> Conversion<B, B> {
    pub fn none() -> Self {
        Self::None(|boards| boards)
    }
}

impl<B: Board, I: 'static> Conversion<B, I> {
    /// Wraps the user's function, and caches its latest result. The solvers get the same board one
    /// after another, so it is converted only once for them all.
    pub fn own(convert: impl Fn(&B) -> I + Send + Sync + 'static) -> Self
    where
        I: Send + Sync,
    {
        let latest = Mutex::new(None::<(B, Arc<I>)>);
        Self::Own(Arc::new(move |board| {
            if let Some((_, input)) = lock(&latest).as_ref().filter(|(known, _)| known == board) {
                return input.clone();
            }
            let input = Arc::new(convert(board));
            *lock(&latest) = Some((board.clone(), input.clone()));
            input
        }))
    }

    pub fn with_input<T>(&self, board: &B, work: impl FnOnce(&I) -> T) -> T {
        match self {
            Self::None(same) => work(&same(slice::from_ref(board))[0]),
            Self::Own(convert) => work(&convert(board)),
        }
    }

    /// Wraps a solver of inputs as one that takes boards. A benchmark does not time the conversion.
    pub fn solver<A: 'static>(
        &self,
        name: &str,
        solve: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Function<'static, B, A> {
        match self.clone() {
            Self::None(same) => Function::viewing(name, same, solve),
            Self::Own(convert) => {
                Function::prepared(name, move |board| convert(board), move |input| solve(input))
            }
        }
    }
}

impl<B, I> Clone for Conversion<B, I> {
    fn clone(&self) -> Self {
        match self {
            Self::None(same) => Self::None(*same),
            Self::Own(convert) => Self::Own(convert.clone()),
        }
    }
}
