//! `gridfuzz gen`

use anyhow::{Context, Result, ensure};

use super::arguments::Gen;
use super::console::{self, shown};
use super::{Status, lookup};
use crate::harness::mix::Mix;
use crate::harness::store;
use crate::problem::{Problem, Scope};
use crate::text::counted;

pub(super) fn run<P: Problem>(arguments: &Gen) -> Result<Status> {
    let &Gen { cases, per_file, .. } = arguments;
    let most = P::CASES_PER_INPUT;
    ensure!(
        per_file <= most as u64,
        "--per-file: a {} input holds at most {}",
        P::SOURCE,
        counted(most, "case")
    );
    let (seed, folder) = (arguments.boards.seed, shown(&arguments.out));
    let mix =
        Mix::<P>::new(seed, Scope::Judge, lookup::shape::<P>(arguments.boards.shape.as_deref())?);

    let (progress, files) = (console::progress(P::NAME, Some(cases)), cases.div_ceil(per_file));
    for file in 0..files {
        let indices = (file * per_file..cases).take(per_file as usize);
        let (shapes, boards): (Vec<_>, Vec<_>) = indices.map(|index| mix.nth(index)).unzip();
        let answers: Vec<_> =
            boards.iter().filter_map(|board| P::verdict(&P::reference(board))).collect();
        let shape =
            if shapes.iter().all(|&shape| shape == shapes[0]) { shapes[0] } else { "mixed" };
        let name = format!("{}-{seed}-{:04}-{shape}", P::NAME, file + 1);
        store::save(
            &arguments.out,
            &name,
            &P::write_input(&boards),
            Some(&P::write_output(&answers)),
        )
        .with_context(|| format!("cannot write to {folder}"))?;
        progress.inc(boards.len() as u64);
    }
    drop(progress);
    let (boards, inputs) = (counted(cases as usize, "board"), counted(files as usize, "input"));
    console::print(&format!(
        "{}: {boards} in {inputs}, with answers, in {folder} (seed {seed})\n",
        P::NAME
    ))?;
    Ok(Status::NothingFound)
}
