//! A generator: a program that prints one input for the seed in its first argument.

use std::time::Duration;

use anyhow::{Result, anyhow};

use super::breakdown::Breakdown;
use super::text::input::Text;
use super::tool_source::ToolSource;
use crate::engine::subject::CannotTest;
use crate::subjects::program::runner::Runner;
use crate::subjects::program::tool::{Argument, ToolEnding, ToolRun};

const TIME_LIMIT: Duration = Duration::from_secs(20);

pub(super) struct Generator {
    runner: Runner,
    breakdown: Breakdown,
}

impl Generator {
    pub fn build(source: &ToolSource, breakdown: &Breakdown) -> Result<Self> {
        let runner = source.build().map_err(|error| anyhow!("the generator: {error}"))?;
        Ok(Self { runner, breakdown: breakdown.clone() })
    }

    pub fn name(&self) -> &str {
        self.runner.name()
    }

    pub fn input(&self, seed: u32) -> Result<Text, CannotTest> {
        self.breakdown.guard(|| {
            let seed = seed.to_string();
            let is_success =
                |run: &ToolRun| run.ending == ToolEnding::Exited(0) && !run.stdout.is_empty();
            let arguments = [Argument::Word(&seed)];
            let run = self.runner.run_tool_confirmed(&arguments, "", TIME_LIMIT, is_success)?;
            let what = match run.ending {
                ToolEnding::Exited(0) if run.stdout.trim().is_empty() => "printed nothing".into(),
                ToolEnding::Exited(0) => return Ok(Text::of_file(&run.stdout)),
                ending => ending.to_string(),
            };
            let cause = format!("the generator {} {what} for the seed {seed}", self.name());
            Err(CannotTest(format!("{cause}\n{}", run.message()).trim_end().into()))
        })
    }
}
