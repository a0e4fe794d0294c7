//! Reads a `--problem` folder in the layout of testcase.ac, a site that looks for counterexamples
//! to solutions. A file's name gives its role, as in `correct.cpp`, `generator_1.py` or
//! `sample_1.in`. The layout is specified by `testcase/FORMAT.en.md` in the site's repository.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::settings::Settings;
use super::{MOST_STACK_BYTES, entries, in_bytes, name_of};
use crate::engine::monitor::Monitor;
use crate::program_task::grid::checker_style::CheckerStyle;
use crate::program_task::grid::comparison::Spacing;
use crate::program_task::grid::decimals::Tolerance;
use crate::program_task::grid::options::{DEFAULT_LIMITS, GridOptions, TestInput, TestSource};
use crate::program_task::grid::tool_source::ToolSource;
use crate::program_task::options::JudgeLimits;
use crate::subjects::program::languages::Language;
use crate::subjects::program::limits::Limits;
use crate::wording::printable_path;

pub(super) fn read(folder: &Path, monitor: &dyn Monitor) -> Result<GridOptions> {
    let metadata = Settings::read(&folder.join("metadata.yaml"), monitor)?;
    let is_set = |key| metadata.get(&[key]).as_bool() == Some(true);
    ensure!(!is_set("outputOnly"), "{}: the problem has no input to test with", metadata.name);

    let tool = |file: &PathBuf| ToolSource::new(file.clone());
    let files: Vec<_> = entries(folder)?.into_iter().filter(|file| file.is_file()).collect();
    let beside = |name: String| Some(folder.join(name)).filter(|file| file.is_file());
    let mut options = GridOptions::default();
    for file in &files {
        let name = name_of(file);
        let is_source = Language::of(file).is_ok();
        let is_answer = name.contains(".out");
        let stem = name.split('.').next().unwrap_or_default();
        if name.starts_with("correct") && is_source {
            options.unprepared.solutions.push(file.clone());
        } else if stem == "validator" && is_source {
            options.validators.push(tool(file));
        } else if stem == "checker" && is_source {
            options.checker = Some(tool(file));
        } else if name.starts_with("generator") && is_source {
            options.generators.push(tool(file));
        } else if name.starts_with("singlegen") && is_source {
            let answer = beside(format!("{name}.out"));
            options.tests.push(TestSource { input: TestInput::PrintedBy(tool(file)), answer });
        } else if name.starts_with("sample") && name.ends_with(".in") {
            options.samples.push(file.clone());
        } else if (name.starts_with("testcase") || name.contains(".in")) && !is_answer {
            let answer = name.contains(".in").then(|| name.replacen(".in", ".out", 1));
            let input = TestInput::File(file.clone());
            options.tests.push(TestSource { input, answer: answer.and_then(beside) });
        } else if name.ends_with(".cs") && !name.starts_with("rejected") {
            monitor.note(&format!("{} is left out: C# cannot be built", printable_path(file)));
        }
    }
    options.checker_style = Some(CheckerStyle::Testlib);
    // "Special judge" is the term for a problem whose outputs need a checker.
    options.lacks_checker = is_set("isSpecialJudge") && options.checker.is_none();
    if options.lacks_checker {
        options.comparison.spacing = Spacing::Ignored;
    } else {
        options.comparison.spacing = Spacing::LineEndsAreSpaces;
        // Only the metadata can say that the problem needs no checker.
        options.comparison.has_one_answer = folder.join("metadata.yaml").is_file();
        options.comparison.tolerance = Some(Tolerance::NONE);
    }
    let link = metadata.get(&["externalLink"]).as_str().unwrap_or_default();
    let is_of_baekjoon = link.contains("acmicpc.net")
        || std::path::absolute(folder)?.parent().is_some_and(|above| name_of(above) == "boj");
    let stated = limits(&metadata)?;
    options.limits = Some(if is_of_baekjoon {
        JudgeLimits { stated, for_others: at_baekjoon }
    } else {
        JudgeLimits::for_all(stated)
    });
    Ok(options)
}

fn limits(metadata: &Settings) -> Result<Limits> {
    let time = metadata.limit(&["timeLimitMs"])?.map(|ms| Duration::from_secs_f64(ms / 1000.0));
    let memory_bytes =
        metadata.limit(&["memoryLimitMb"])?.map_or(DEFAULT_LIMITS.memory_bytes, in_bytes);
    let stack_bytes = Some(memory_bytes.min(MOST_STACK_BYTES));
    Ok(Limits { time, memory_bytes, stack_bytes, ..DEFAULT_LIMITS })
}

/// Baekjoon multiplies the stated time and memory for some languages, and adds to them.
fn at_baekjoon(stated: Limits, language: Option<&Language>) -> Limits {
    // A program that is given as a command has no known language, so it gets PyPy's generous limits.
    let language = language.map_or("pypy", |language| language.name);
    let ((time_factor, seconds), (memory_factor, megabytes)) = match language {
        "python" => ((3, 2), (2, 32)),
        "pypy" => ((3, 2), (2, 128)),
        "java" | "kotlin" => ((2, 1), (2, 16)),
        "javascript" => ((3, 2), (2, 0)),
        "go" => ((1, 2), (1, 512)),
        "rust" => ((1, 0), (1, 16)),
        _ => return stated,
    };
    Limits {
        time: stated.time.map(|time| time_factor * time + Duration::from_secs(seconds)),
        memory_bytes: memory_factor * stated.memory_bytes + (megabytes << 20),
        ..stated
    }
}
