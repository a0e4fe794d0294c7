//! Finds solvers, shapes and mistakes by the names that the user typed.

use anyhow::{Result, anyhow, bail};

use crate::Solver;
use crate::problem::{Mistake, Problem, Shape};
use crate::text::printable;

pub(super) fn solver<P: Problem>(
    name: Option<&str>,
) -> Result<Option<&'static Solver<P::Board, P::Answer>>> {
    if let Some(name) = P::untested().find(|&untested| Some(untested) == name) {
        bail!("this CPU cannot run the solver `{name}`");
    }
    find::<P, _>("solver", name, P::solvers().map(|solver| (solver.name(), solver)))
}

pub(super) fn shape<P: Problem>(name: Option<&str>) -> Result<Option<&'static Shape<P::Board>>> {
    find::<P, _>("shape", name, P::SHAPES.iter().map(|shape| (shape.name, shape)))
}

pub(super) fn mistake<P: Problem>(name: Option<&str>) -> Result<Option<&'static Mistake<P>>> {
    find::<P, _>("mistake", name, P::mistakes().map(|mistake| (mistake.name, mistake)))
}

fn find<P: Problem, T>(
    what: &str,
    name: Option<&str>,
    known: impl Iterator<Item = (&'static str, T)>,
) -> Result<Option<T>> {
    let Some(name) = name else { return Ok(None) };
    let mut others = Vec::new();
    for (candidate, item) in known {
        if candidate == name {
            return Ok(Some(item));
        }
        others.push(candidate);
    }
    Err(anyhow!(
        "{} has no {what} `{}`; it has {}",
        P::NAME,
        printable(name, 60),
        others.join(", ")
    ))
}
