//! Builds the `Replay:` command of a report, which runs a program again on one saved input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::cli::arguments::Check;
use crate::cli::findings::as_argument;
use crate::engine::monitor::Silent;
use crate::report::store::{fingerprint, make_folder, write_new};
use crate::subjects::program::limits::megabytes;

/// Repeats the flags of `check` that decide the verdict, and drops those that only choose boards.
/// `saved` is the input's path, and `description` the input format of the problem `grid`.
pub(super) fn arguments(
    check: &Check,
    source: Option<&Path>,
    description: Option<&str>,
    saved: OsString,
) -> Vec<OsString> {
    let Check { selection, settings, .. } = check;
    // Usually the guessed format is saved to a file, which the command passes as `--format`. But
    // with a validator, a generator or stored tests, an input may not fit the guess. The command
    // then repeats `--sample`, `--generator` and `--tests` instead.
    let has_tools_or_tests =
        selection.grid_options(&Silent).is_ok_and(|options| options.has_tools_or_tests());
    let format = match (&selection.format, description) {
        (None, Some(guess)) if !has_tools_or_tests => Some(save_guess(guess, &check.run.out)),
        (given, _) => given.clone(),
    };
    let path = |path: &Option<PathBuf>| path.as_deref().map(as_argument);
    let size = |bytes: Option<u64>| bytes.map(|bytes| megabytes(bytes).to_string().into());
    let style = selection.checker_style.and_then(|style| style.to_possible_value());
    let flags = [
        ("--judge", selection.judge.as_deref().map(OsString::from)),
        ("--function", selection.function.as_deref().map(OsString::from)),
        ("--checker", path(&selection.checker)),
        ("--checker-style", style.map(|style| style.get_name().into())),
        ("--tolerance", selection.tolerance.map(|tolerance| tolerance.to_string().into())),
        ("--validator", path(&selection.validator)),
        ("--problem", path(&selection.package)),
        ("--format", path(&format)),
        ("--input", Some(saved)),
        ("--language", settings.language.as_deref().map(OsString::from)),
        ("--compiler-flags", settings.compiler_flags.as_deref().map(OsString::from)),
        ("--time-limit", settings.time_limit.map(|time| time.as_secs_f64().to_string().into())),
        ("--memory-limit", size(settings.memory_limit)),
        ("--stack-limit", size(settings.stack_limit)),
        ("--output-limit", size(settings.output_limit)),
    ];
    let mut words: Vec<OsString> = vec!["check".into(), check.problem.name().into()];
    words.extend(source.map(as_argument));
    words.extend(
        selection.reference.iter().flat_map(|path| ["--reference".into(), as_argument(path)]),
    );
    for (flag, value) in flags {
        words.extend(value.into_iter().flat_map(|value| [flag.into(), value]));
    }
    let lists = [
        ("--sample", &selection.sample),
        ("--generator", &selection.generator),
        ("--tests", &selection.tests),
    ];
    if has_tools_or_tests {
        for (flag, paths) in lists {
            words.extend(paths.iter().flat_map(|path| [flag.into(), as_argument(path)]));
        }
    }
    // `--rule` is not repeated with a saved guess, which already includes the rules.
    if has_tools_or_tests || selection.format.is_some() {
        words.extend(selection.rule.iter().flat_map(|rule| ["--rule".into(), rule.into()]));
    }
    words.extend(selection.ignore_case.then(|| "--ignore-case".into()));
    words.extend(selection.ignore_spacing.then(|| "--ignore-spacing".into()));
    words.extend(selection.any_order.then(|| "--any-order".into()));
    if !check.command.is_empty() {
        words.push("--".into());
        words.extend_from_slice(&check.command);
    }
    words
}

fn save_guess(description: &str, folder: &Path) -> PathBuf {
    let file = folder.join(format!("grid-{}.format", fingerprint(description)));
    // If this fails, then so did saving the finding, which has said why.
    let _ = make_folder(folder).and_then(|()| write_new(&file, description));
    file
}
