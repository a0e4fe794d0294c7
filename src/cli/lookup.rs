//! Finds judges, solvers, shapes and mistakes by the names that the user typed. A name is `None` if
//! its flag was not given. An unknown name is an error that lists the known ones.

use anyhow::{Result, anyhow, bail};

use super::arguments::Boards;
use crate::engine::problem::Problem;
use crate::jobs::inputs::Generated;
use crate::problems::built_in::{BuiltIn, Mistake};
use crate::problems::solver::Solver;
use crate::program_task::built_in::JudgeOf;
use crate::task::Task;
use crate::wording::printable;

pub(super) const GRID_HAS_NO_JUDGE: &str = "--judge is for the built-in problems";

type SolverOf<P> = &'static Solver<<P as BuiltIn>::Board, <P as BuiltIn>::Answer>;
type MistakeOf<P> = &'static Mistake<<P as BuiltIn>::Board, <P as BuiltIn>::Response>;

pub(super) fn solver<P: BuiltIn>(name: Option<&str>) -> Result<Option<SolverOf<P>>> {
    if let Some(name) = P::untested().find(|&untested| Some(untested) == name) {
        bail!("this CPU cannot run the solver `{name}`");
    }
    find(P::NAME, "solver", name, P::solvers().map(|solver| (solver.name(), solver)))
}

/// Gives the shape's index in `problem.shapes()`.
pub(super) fn shape<B>(
    problem_name: &str,
    problem: &dyn Problem<B>,
    name: Option<&str>,
) -> Result<Option<usize>> {
    find(problem_name, "shape", name, problem.shapes().iter().map(|shape| shape.name).zip(0..))
}

pub(super) fn mistake<P: BuiltIn>(name: Option<&str>) -> Result<Option<MistakeOf<P>>> {
    find(P::NAME, "mistake", name, P::mistakes().map(|mistake| (mistake.name, mistake)))
}

/// Finds the online judge of this name, or the problem's first one if no name is given.
pub(super) fn judge<P: BuiltIn>(name: Option<&str>) -> Result<JudgeOf<P>> {
    let name = name.map(str::to_lowercase);
    let judges = P::online_judges().into_iter().map(|judge| (judge.name, judge));
    let found = find(P::NAME, "judge", name.as_deref(), judges)?;
    Ok(found.unwrap_or_else(|| P::online_judges().remove(0)))
}

/// The boards that `--seed`, `--shape` and `--cases` ask for.
pub(super) fn generated<B, A>(
    task: &Task<B, A>,
    boards: &Boards,
    cases: Option<u64>,
) -> Result<Generated> {
    let shape = shape(&task.name, &*task.problem, boards.shape.as_deref())?;
    Ok(Generated { seed: boards.seed, shape, boards: cases })
}

/// Looks `name` up in `known`. `what` is the noun for the error, such as "solver".
fn find<T>(
    problem: &str,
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
    Err(anyhow!("{problem} has no {what} `{}`; it has {}", printable(name, 60), others.join(", ")))
}
