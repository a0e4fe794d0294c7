//! The list of built-in problems. The commands know of a problem only through it.

use super::built_in::BuiltIn;

/// Takes a function that is generic over [`BuiltIn`], and gives an array with its instance for each
/// problem: `each_built_in!(f)` is `[f::<Minesweeper>, f::<Omok>]`. A command indexes that array to
/// get from a problem chosen at run time to its type. To add a problem, add a line here.
macro_rules! each_built_in {
    ($($function:ident)::+) => {
        [
            $($function)::+::<$crate::problems::minesweeper::problem::Minesweeper>,
            $($function)::+::<$crate::problems::omok::problem::Omok>,
        ]
    };
}
pub(crate) use each_built_in;

/// A built-in problem's name and description, without its type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Registered {
    /// Its place in every array that [`each_built_in`] makes.
    pub index: usize,
    pub name: &'static str,
    pub about: &'static str,
}

pub(crate) fn all() -> impl Iterator<Item = Registered> {
    fn registered<P: BuiltIn>(index: usize) -> Registered {
        Registered { index, name: P::NAME, about: P::ABOUT }
    }
    each_built_in!(registered).into_iter().enumerate().map(|(index, registered)| registered(index))
}
