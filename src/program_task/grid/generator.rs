//! Runs a *generator*: the user's program that prints one input for the random seed in its first
//! argument. `given.rs` tries it during set-up, and `problem.rs` takes inputs from it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::tool_error::FirstToolError;
use super::tool_source::ToolSource;
use crate::engine::monitor::Monitor;
use crate::engine::subject::CannotTest;
use crate::files::with_plain_line_ends;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::tool::{Argument, ToolEnding, ToolRun};

const TIME_LIMIT: Duration = Duration::from_secs(20);
/// A generator of tiny inputs may repeat itself by chance, but not for this many seeds.
const COMPARED_SEEDS: u32 = 10;

#[derive(Clone)]
pub(super) struct Generator {
    runner: Arc<Runner>,
    tool_error: FirstToolError,
}

impl Generator {
    pub fn build(source: &ToolSource, tool_error: &FirstToolError) -> Result<Self> {
        let runner = source.build("generator")?;
        Ok(Self { runner, tool_error: tool_error.clone() })
    }

    pub fn name(&self) -> &str {
        self.runner.name()
    }

    /// Warns the user if the generator prints the same input for every seed, or different inputs
    /// for the same seed.
    pub fn note_ignored_seed(&self, monitor: &dyn Monitor) -> Result<(), CannotTest> {
        let first = self.input(1)?;
        let mut is_constant = true;
        for seed in 2..=COMPARED_SEEDS {
            is_constant = is_constant && self.input(seed)? == first;
        }
        let how = if is_constant {
            "it prints the same input every time"
        } else if self.input(1)? != first {
            "one seed gives different inputs, so --seed cannot repeat this run"
        } else {
            return Ok(());
        };
        let name = self.name();
        monitor
            .note(&format!("the generator {name} ignores the seed in its first argument: {how}"));
        Ok(())
    }

    /// The input for this seed. A generator that fails or prints nothing ends the job.
    pub fn input(&self, seed: u32) -> Result<String, CannotTest> {
        self.tool_error.guard(|| {
            let seed = seed.to_string();
            let is_success =
                |run: &ToolRun| run.ending == ToolEnding::Exited(0) && !run.stdout.is_empty();
            let arguments = [Argument::Word(&seed)];
            let run = self.runner.run_tool_confirmed(&arguments, "", TIME_LIMIT, is_success)?;
            let what = match run.ending {
                ToolEnding::Exited(0) if run.stdout.trim().is_empty() => "printed nothing".into(),
                ToolEnding::Exited(0) => return Ok(with_plain_line_ends(&run.stdout)),
                ending => ending.to_string(),
            };
            let cause = format!("the generator {} {what} for the seed {seed}", self.name());
            Err(CannotTest(format!("{cause}\n{}", run.message()).trim_end().into()))
        })
    }
}
