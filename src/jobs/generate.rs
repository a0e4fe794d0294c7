//! The job `generate`: makes valid inputs with their right outputs, as text.

use super::inputs::Generated;
use crate::engine::monitor::Monitor;
use crate::engine::problem::Board;
use crate::engine::source::{MOST_INPUT_CELLS, allowed_together, given};
use crate::engine::subject::{CannotTest, Purpose, Request};
use crate::task::Task;

/// The job gives up when the reference has declined this many inputs in a row.
const MOST_INVALID: u32 = 200;

pub(crate) struct GeneratedInput {
    /// The shape of its boards, or `mixed`.
    pub shape: &'static str,
    pub input: String,
    /// It is missing if the task has no reference.
    pub output: Option<String>,
}

/// Hands over each input as it is made, and gives the number of boards in them all.
pub(crate) fn run<B: Board, A, E: From<CannotTest>>(
    task: &Task<B, A>,
    generated: Generated,
    cases_per_input: u64,
    monitor: &dyn Monitor,
    mut each: impl FnMut(GeneratedInput) -> Result<(), E>,
) -> Result<u64, E> {
    let mix = generated.mix(task);
    let mut indices = 0..;
    let mut made = 0;
    let mut invalid = 0;
    while made < mix.boards && !monitor.is_interrupted() {
        let mut shapes = Vec::new();
        let mut boards = Vec::new();
        let mut cells = 0;
        for index in indices.by_ref().take(cases_per_input.min(mix.boards - made) as usize) {
            let (shape, board) = mix.board_of_input(made / cases_per_input, index)?;
            cells += task.problem.cells(&board);
            if cells > MOST_INPUT_CELLS && !boards.is_empty() {
                break;
            }
            shapes.push(shape);
            boards.push(board);
        }
        boards.truncate(allowed_together(&*task.problem, &boards));
        shapes.truncate(boards.len());
        let shape =
            if shapes.iter().all(|&shape| shape == shapes[0]) { shapes[0] } else { "mixed" };
        let input = given([boards], shape).remove(0);
        let reply = task.reference.run(&input, Request::to(Purpose::Confirm))?;
        let Some(answers) = reply.answers else {
            invalid += 1;
            if invalid == MOST_INVALID {
                let reason = reply.explanation.unwrap_or_default();
                let cause = format!("the reference rejects {invalid} inputs in a row: {reason}");
                return Err(CannotTest(cause).into());
            }
            continue;
        };
        invalid = 0;
        let output = (!answers.is_empty()).then(|| task.oracle.show(&answers, 0).output).flatten();
        each(GeneratedInput { shape, input: task.format.write(&input.boards), output })?;
        made += shapes.len() as u64;
        monitor.tested(made);
    }
    Ok(made)
}
