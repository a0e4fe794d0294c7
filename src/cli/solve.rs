//! `gridfuzz solve`

use anyhow::Result;

use super::arguments::Solve;
use super::{Status, console, lookup, reading};
use crate::problem::Problem;

pub(super) fn run<P: Problem>(arguments: &Solve) -> Result<Status> {
    let solver = lookup::solver::<P>(arguments.solver.as_deref())?;
    let mistake = lookup::mistake::<P>(arguments.with_mistake.as_deref())?;
    // Nothing is printed until the whole input has proved valid.
    let mut verdicts = Vec::new();
    reading::read_boards::<P>(&arguments.file, &mut |board| {
        let answer = solver.map_or_else(|| P::solve(&board), |solver| solver.solve(&board));
        let right =
            P::verdict(&answer).ok_or_else(|| format!("expected {}, found {answer}", P::LEGAL))?;
        verdicts.push(mistake.map_or(right, |mistake| (mistake.solve)(&board)));
        Ok(())
    })?;
    console::print(&P::write_output(&verdicts))?;
    Ok(Status::NothingFound)
}
