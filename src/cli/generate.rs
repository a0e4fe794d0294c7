//! `gridfuzz gen`: saves the inputs that `jobs/generate.rs` makes, with their answers. The files
//! are named by problem, seed, number and shape: `PROBLEM-SEED-0001-SHAPE.in` and `.out`.

use anyhow::{Context, Result, ensure};

use super::arguments::{Gen, ProblemName, Selection};
use super::console::{self, Console};
use super::status::Status;
use super::tasks::TaskCommand;
use crate::engine::problem::Board;
use crate::jobs::generate::{self, GeneratedInput};
use crate::program_task::task::ProgramTask;
use crate::report::store;
use crate::subjects::program::process::interrupt;
use crate::wording::{pluralized, printable_path};

/// The shape that always has the largest size. A few boards seldom include one.
const LARGEST: &str = "largest";

impl TaskCommand for Gen {
    const NEEDS_REFERENCE: bool = false;

    fn problem(&self) -> (ProblemName, &Selection) {
        (self.problem, &self.selection)
    }

    fn prints_json(&self) -> bool {
        false
    }

    fn run<B: Board, A: 'static>(
        &self,
        ProgramTask { task, .. }: &ProgramTask<B, A>,
        _: Option<&str>,
    ) -> Result<Status> {
        ensure!(
            self.per_file <= task.most_cases,
            "--per-file: an input in this format holds at most {}",
            pluralized(task.most_cases as usize, "case")
        );
        let generated = super::lookup::generated(task, &self.boards, Some(self.cases))?;
        // Catch Ctrl-C, so that it stops the job between inputs and leaves no half-written pair.
        interrupt::listen()?;

        let name = &task.name;
        let seed = generated.seed;
        let folder = printable_path(&self.out);
        let mut files = 0;
        let mut answers = "with answers";
        let mut has_largest = false;
        let save = |GeneratedInput { shape, input, output }| -> Result<()> {
            files += 1;
            has_largest |= shape == LARGEST;
            if output.is_none() {
                answers = "without answers (add --reference for those)";
            }
            let stem = format!("{name}-{seed}-{files:04}-{shape}");
            let saved = store::save(&self.out, &stem, &input, output.as_deref());
            saved.map(drop).with_context(|| format!("cannot write to {folder}"))
        };
        let monitor = Console::new(name, Some(self.cases), None);
        let boards = generate::run(task, generated, self.per_file, &monitor, save)?;
        drop(monitor);
        let boards = pluralized(boards as usize, "board");
        let inputs = pluralized(files, "input");
        let summary = format!("wrote {boards} in {inputs} to {folder}, {answers} (seed {seed})");
        console::print(&format!("{name}: {summary}\n"))?;
        let could_be_largest = self.boards.shape.is_none()
            && task.problem.shapes().iter().any(|shape| shape.name == LARGEST);
        // An input of several boards does not tell their shapes.
        if could_be_largest && !has_largest && self.per_file == 1 {
            console::note(format_args!(
                "to be sure of inputs of the largest size, run again with --shape {LARGEST}"
            ));
        }
        Ok(Status::NothingFound)
    }
}
