//! The flags of `check`, `bench` and `gen` that describe the problem, and their conversion to
//! `GridOptions`. The doc comments on the fields are the `--help` text.

use std::path::PathBuf;

use clap::Args;

use super::values::{side, tolerance};
use crate::engine::monitor::Monitor;
use crate::files;
use crate::program_task::grid::checker_style::CheckerStyle;
use crate::program_task::grid::comparison::Spacing;
use crate::program_task::grid::decimals::Tolerance;
use crate::program_task::grid::known;
use crate::program_task::grid::options::{GridOptions, TestSource};
use crate::program_task::grid::package;
use crate::program_task::grid::tool_source::ToolSource;
use crate::program_task::options::SideOptions;

/// Which form of the problem, and which of its boards.
#[derive(Args, Default)]
#[command(next_help_heading = "The problem")]
pub(in crate::cli) struct Selection {
    /// Another judge's format and limits: swea or kickstart; boj, poj or jungol
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// The fewest rows or columns
    #[arg(long, value_name = "N", value_parser = side)]
    pub min_side: Option<usize>,
    /// The most rows or columns
    #[arg(long, value_name = "N", value_parser = side)]
    pub max_side: Option<usize>,
    /// For `grid`: an input from the statement, to guess the format from. It may be repeated
    #[arg(long, value_name = "FILE")]
    pub sample: Vec<PathBuf>,
    /// For `grid`: a program that is known to be right. An input that it fails on is invalid. If
    /// you give several, an input on which they disagree is invalid too
    #[arg(long, value_name = "SOURCE")]
    pub reference: Vec<PathBuf>,
    /// For `grid`: the function to call, where a file has several
    #[arg(long, value_name = "NAME")]
    pub function: Option<String>,
    /// For `grid`: a description of the input, instead of a guess: a file, or a name such as boj:2178
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// For `grid`: a line to add to the description, such as "cells spaced 0..1000" or "border #".
    /// "drop count S" removes the lines that start with "count S". It may be repeated
    #[arg(long, value_name = "LINE")]
    pub rule: Vec<String>,
    /// For `grid`: write the guess to a new file, to be edited
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    pub save_format: Option<PathBuf>,
    /// For `grid`: a program that is given the files INPUT ACTUAL EXPECTED, and exits with 0 to accept
    #[arg(long, value_name = "SOURCE")]
    pub checker: Option<PathBuf>,
    /// For `grid`: how the checker is called, and how it gives its verdict
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub checker_style: Option<CheckerStyle>,
    /// For `grid`: numbers are equal within this, absolute or relative. With 0, their text is compared
    /// [default: 1e-6 if the reference prints many decimals, and otherwise 0]
    #[arg(long, value_name = "X", value_parser = tolerance, allow_negative_numbers = true)]
    pub tolerance: Option<f64>,
    /// For `grid`: ignore upper and lower case in outputs, so that YES equals yes
    #[arg(long)]
    pub ignore_case: bool,
    /// For `grid`: compare word by word, whatever spaces and line ends lie between the words
    #[arg(long)]
    pub ignore_spacing: bool,
    /// For `grid`: a function may return the items of its list in any order
    #[arg(long)]
    pub any_order: bool,
    /// For `grid`: a program that reads an input, and exits with 0 or 42 if it is legal
    #[arg(long, value_name = "SOURCE")]
    pub validator: Option<PathBuf>,
    /// For `grid`: a program that prints an input for the seed in its first argument. It may be repeated
    #[arg(long, value_name = "SOURCE")]
    pub generator: Vec<PathBuf>,
    /// For `grid`: inputs to run first, such as 1.in with 1.out or input.txt with output.txt: a file, a folder,
    /// or the JSON of Competitive Companion or cph. It may be repeated
    #[arg(long, value_name = "PATH")]
    pub tests: Vec<PathBuf>,
    /// For `grid`: take the samples, reference, tools, tests and limits from a testcase.ac folder
    /// or a Kattis package
    #[arg(long = "problem", value_name = "FOLDER")]
    pub package: Option<PathBuf>,
}

impl Selection {
    /// The first flag that is only for the problem `grid`, if any is given.
    pub fn flag_for_grid(&self) -> Option<&'static str> {
        let flags = [
            ("--sample", !self.sample.is_empty()),
            ("--reference", !self.reference.is_empty()),
            ("--function", self.function.is_some()),
            ("--any-order", self.any_order),
            ("--format", self.format.is_some()),
            ("--rule", !self.rule.is_empty()),
            ("--save-format", self.save_format.is_some()),
            ("--checker", self.checker.is_some()),
            ("--checker-style", self.checker_style.is_some()),
            ("--tolerance", self.tolerance.is_some()),
            ("--ignore-case", self.ignore_case),
            ("--ignore-spacing", self.ignore_spacing),
            ("--validator", self.validator.is_some()),
            ("--generator", !self.generator.is_empty()),
            ("--tests", !self.tests.is_empty()),
            ("--problem", self.package.is_some()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub fn sides(&self) -> SideOptions {
        SideOptions { least: self.min_side, most: self.max_side }
    }

    /// Starts from what the folder of `--problem` holds, if one is given, and lets each flag
    /// override its part. A flag also clears the folder's settings that belong to that part.
    pub fn grid_options(&self, monitor: &dyn Monitor) -> anyhow::Result<GridOptions> {
        let read = |folder| package::read(folder, monitor);
        let mut options = self.package.as_deref().map(read).transpose()?.unwrap_or_default();
        let tool = |file: &PathBuf| ToolSource::new(file.clone());
        options.sides = self.sides();
        options.format.clone_from(&self.format);
        // A well-known format, such as `boj:2178`, brings its judge's limits.
        options.limits = options.limits.or_else(|| known::limits(self.format.as_ref()?));
        options.rules.clone_from(&self.rule);
        options.function.clone_from(&self.function);
        options.allows_any_order = self.any_order;
        if let Some((reference, more)) = self.reference.split_first() {
            options.reference = Some(reference.clone());
            options.more_references = more.into();
            options.unprepared.solutions.clear();
        }
        if !self.sample.is_empty() {
            let samples = self.sample.iter().map(|path| files::inputs_in(path));
            options.samples = samples.collect::<anyhow::Result<Vec<_>>>()?.concat();
        }
        if let Some(validator) = &self.validator {
            options.validators = vec![tool(validator)];
            options.validators_need_42 = false;
            options.unprepared.groups.clear();
            options.why_only_stored = None;
        }
        if !self.generator.is_empty() {
            options.generators = self.generator.iter().map(tool).collect();
        }
        if !self.tests.is_empty() {
            let tests = self.tests.iter().map(|folder| TestSource::all_in(folder));
            options.tests = tests.collect::<anyhow::Result<Vec<_>>>()?.concat();
        }
        if let Some(checker) = &self.checker {
            options.checker = Some(tool(checker));
            options.checker_style = None;
            options.lacks_checker = false;
        }
        anyhow::ensure!(
            self.checker_style.is_none() || options.checker.is_some(),
            "--checker-style needs --checker SOURCE"
        );
        options.checker_style = self.checker_style.or(options.checker_style);
        let comparison = &mut options.comparison;
        comparison.tolerance = self.tolerance.map(Tolerance::of).or(comparison.tolerance);
        comparison.ignores_case |= self.ignore_case;
        if self.ignore_spacing {
            comparison.spacing = Spacing::Ignored;
        }
        // A tolerance can stand in for the checker that a problem's folder lacks.
        options.lacks_checker &= self.tolerance.is_none();
        let sets_comparison = self.tolerance.is_some() || self.ignore_case || self.ignore_spacing;
        if sets_comparison && options.checker.is_some() {
            monitor.note(
                "the checker alone judges outputs, so the flags for comparing them do nothing",
            );
        } else if sets_comparison || self.checker.is_some() {
            // A package's test may carry its own arguments for comparing outputs. The flags win.
            options.unprepared.tests.iter_mut().for_each(|(_, arguments)| *arguments = None);
        }
        Ok(options)
    }
}
