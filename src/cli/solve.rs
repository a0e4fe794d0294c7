//! `gridfuzz solve`: reads an input of a built-in problem, and prints the output that its judge
//! expects. With `--with-mistake`, it prints what that known wrong solver answers instead.

use anyhow::Result;

use super::arguments::Solve;
use super::console::{self, Console};
use super::lookup;
use super::status::Status;
use crate::files;
use crate::problems::built_in::{BuiltIn, Domain};

pub(super) fn run<P: BuiltIn>(arguments: &Solve) -> Result<Status> {
    let solver = lookup::solver::<P>(arguments.solver.as_deref())?;
    let mistake = lookup::mistake::<P>(arguments.with_mistake.as_deref())?;
    let judge = lookup::judge::<P>(arguments.judge.as_deref())?;
    // Nothing is printed until the whole input has proved valid.
    let mut responses = Vec::new();
    files::read_boards(
        &arguments.file,
        &*judge.input,
        &Console::without_progress(),
        &mut |board| {
            let answer = solver.map_or_else(|| P::solve(&board), |solver| solver.solve(&board));
            // If the judge's rules give no answer on this board, refuse it and say why.
            let Some(right) = P::response(&answer) else {
                return P::new(Domain::JUDGE).refusal(&board).map_or(Ok(()), Err);
            };
            responses.push(mistake.map_or(right, |mistake| (mistake.solve)(&board)));
            Ok(())
        },
    )?;
    console::print(&judge.output.write(&responses))?;
    Ok(Status::NothingFound)
}
