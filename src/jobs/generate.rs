//! The job behind `gridfuzz gen`: makes valid inputs with their right outputs, as text.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::inputs::Generated;
use crate::engine::monitor::Monitor;
use crate::engine::outcome::Invalid;
use crate::engine::problem::Board;
use crate::engine::subject::{CannotTest, Purpose, Request};
use crate::task::Task;
use crate::wording::pluralized;

/// The job gives up when the reference has declined this many inputs in a row.
const MOST_INVALID: u32 = 200;
/// The job ends early when it has drawn this many duplicates without a new input.
const MOST_REPEATS: u32 = 500;

pub(crate) struct GeneratedInput {
    /// The shape of its boards, or `mixed`.
    pub shape: &'static str,
    pub input: String,
    /// The right output, or `None` if the user gave no reference.
    pub output: Option<String>,
}

/// Calls `each` with every input as it is made, no two alike. Returns the total number of boards.
pub(crate) fn run<B: Board, A, E: From<CannotTest>>(
    task: &Task<B, A>,
    generated: Generated,
    cases_per_input: u64,
    monitor: &dyn Monitor,
    mut each: impl FnMut(GeneratedInput) -> Result<(), E>,
) -> Result<u64, E> {
    let mut mix = generated.mix(task);
    // A check fills one input with the heaviest boards. Here, no input is special in that way.
    mix.heaviest = None;
    let (hasher, mut seen) = (RandomState::new(), HashSet::new());
    // `drawn` counts all boards, and `made` those that were kept. `invalid` counts the rejected inputs
    // since the last legal one, and `repeats` the duplicates since the last new one.
    let (mut drawn, mut made, mut invalid, mut repeats) = (0, 0, 0, 0);
    let mut left_out = Invalid::default();
    while made < mix.boards && !monitor.is_interrupted() {
        let cases = cases_per_input.min(mix.boards - made);
        let input = mix.input_of(made / cases_per_input, drawn..drawn + cases)?;
        drawn += cases;
        let text = task.format.write(&input.boards);
        let hash = hasher.hash_one(&text);
        if seen.contains(&hash) {
            // A repeat is a legal input, so it ends a run of rejected ones.
            (invalid, repeats) = (0, repeats + 1);
            if repeats == MOST_REPEATS {
                let inputs = pluralized(seen.len(), "different input");
                monitor.note(&format!("only {inputs} could be made with these sizes and rules"));
                break;
            }
            continue;
        }
        let reply = task.reference.run(&input, Request::to(Purpose::Confirm))?;
        let Some(answers) = reply.answers else {
            invalid += 1;
            if invalid == MOST_INVALID {
                let reason = reply.explanation.unwrap_or_default();
                let cause = format!(
                    "{invalid} inputs in a row were rejected. If the format lacks a rule of the \
                     statement, add it with --rule. The last time: {reason}"
                );
                return Err(CannotTest(cause).into());
            }
            left_out.add(&Invalid { count: 1, first_reason: reply.explanation });
            continue;
        };
        seen.insert(hash);
        (invalid, repeats) = (0, 0);
        let output = (!answers.is_empty()).then(|| task.oracle.show(&answers, 0).output).flatten();
        let shapes: Vec<_> = input.origins.iter().map(|origin| origin.shape).collect();
        let shape =
            if shapes.iter().all(|&shape| shape == shapes[0]) { shapes[0] } else { "mixed" };
        each(GeneratedInput { shape, input: text, output })?;
        made += shapes.len() as u64;
        monitor.tested(made);
    }
    // Without this, the user would take the files for a fair draw from the format.
    if let Some(reason) = left_out.first_reason {
        let inputs = pluralized(left_out.count as usize, "input");
        monitor.note(&format!(
            "left out {inputs} that the reference or a validator rejected. The first time, {reason}"
        ));
    }
    Ok(made)
}
