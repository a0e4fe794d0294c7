//! The output of `check --json`. Scripts rely on the names of the fields, so they must not change,
//! even where the code has other names. `docs/reference.md` describes them.

use anyhow::Result;
use serde_json::{Value, json};

use super::result::ProgramResult;
use crate::cli::arguments::{Check, ProblemName};
use crate::cli::console;
use crate::cli::findings::run_as_json;
use crate::engine::sizes::BoardSize;

/// Prints an array for several programs or a folder, and one object otherwise.
pub(super) fn print(
    arguments: &Check,
    results: &[ProgramResult],
    description: Option<&str>,
    is_array: bool,
) -> Result<()> {
    let one = |result: &ProgramResult| {
        let mut json = to_json(arguments, result);
        if is_array && let Some(source) = &result.source {
            json["program"] = source.to_string_lossy().into();
        }
        if let Some(description) = description {
            json["description"] = description.into();
        }
        json
    };
    let all: Value = results.iter().map(one).collect();
    console::print_json(if is_array { &all } else { &all[0] })
}

/// The object for a check that failed as a whole. It has the usual fields, and `error`.
pub(in crate::cli) fn of_error(arguments: &Check, error: &anyhow::Error) -> Value {
    to_json(arguments, &ProgramResult::of_error(None, error))
}

fn to_json(arguments: &Check, result: &ProgramResult) -> Value {
    let seed = arguments.run.boards.seed;
    let mut json = run_as_json(arguments.problem.name(), seed, &result.coverage, &result.failures);
    json["likely_causes"] = result.likely_cause.mistakes.iter().map(|&(name, _)| name).collect();
    json["warm"] = result.is_warm.into();
    if matches!(arguments.problem, ProblemName::Grid) {
        json["validated"] = result.is_validated.into();
    }
    json["notes"] = json!(result.notes);
    json["not_tried"] = json!(result.not_tried);
    json["passing_timeouts"] = result.transient_timeouts.into();
    if let Some(error) = &result.error {
        json["error"] = json!(error);
    }
    if let Some(comparison) = &result.comparison {
        json["basis"] = basis(result, comparison);
    }
    if let Some(usage) = &result.usage {
        json["usage"] = json!({
            "slowest_input": usage.slowest_input,
            "seconds": usage.seconds,
            "time_limit": usage.time_limit,
            "peak_megabytes": usage.peak_megabytes,
            "memory_limit": usage.memory_limit,
        });
    }
    json
}

/// The field `basis`: what was tested, so that a script can tell how much a pass is worth.
fn basis(ProgramResult { counts, basis, tried, .. }: &ProgramResult, comparison: &str) -> Value {
    let size = |size: &Option<BoardSize>| {
        size.as_ref().map(|size| json!({ "cells": size.cells, "size": size.in_words }))
    };
    let commonest = basis.answers.commonest().first().copied();
    json!({
        "stored_inputs": counts.stored.iter().copied().collect::<Value>(),
        "inputs": counts.run,
        "distinct_inputs": basis.answers.distinct_inputs(),
        "sanitized_inputs": counts.sanitized,
        "climbed_inputs": counts.further,
        "left_out": basis.left_out.count,
        "left_out_for": basis.left_out.first_reason,
        "smallest": size(&basis.sizes.smallest),
        "largest": size(&basis.sizes.largest),
        "tried": tried,
        "answers": {
            "counted": basis.answers.total(),
            "distinct": basis.answers.distinct(),
            "commonest": commonest.map(|(answer, _)| answer),
            "commonest_times": commonest.map(|(_, times)| times),
        },
        "comparison": comparison,
    })
}
