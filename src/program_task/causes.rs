//! Finds the `Likely cause:` of a report, for a built-in problem.
//!
//! Each built-in problem has a catalogue of *mistakes*: solvers with one typical bug, such as
//! `four-way-flood`. A mistake is named if it fails as the program did on a finding, and also
//! matches the program's *transcript*, the record of what it printed on its first inputs.

use super::task::LikelyCause;
use crate::engine::finding::Finding;
use crate::engine::guard::guarded;
use crate::engine::source::Source;
use crate::engine::subject::FaultKind;
use crate::format::output::OutputFormat;
use crate::problems::built_in::{BuiltIn, Mistake};
use crate::subjects::program::transcript::Transcript;

/// No cause is named after fewer boards than this, because a match could then be chance.
const LEAST_BOARDS: usize = 20;

/// What a program or a mistake did on one input.
#[derive(PartialEq)]
enum Behaviour<R> {
    /// It ended normally and printed these responses, or `None` if its output cannot be read.
    Printed(Option<Vec<R>>),
    Crashed,
}

/// Returns the mistakes that match the program. The transcript keeps only a hash of each input, so
/// the inputs are generated again from `source`.
pub(super) fn likely<P: BuiltIn>(
    format: &dyn OutputFormat<P::Response>,
    findings: &[Finding<P::Board>],
    transcript: &Transcript,
    source: &dyn Source<P::Board>,
) -> LikelyCause {
    let of_program = |fault: Option<FaultKind>, output: &str, cases: usize| match fault {
        None | Some(FaultKind::WrongAnswer | FaultKind::Format) => {
            Some(Behaviour::Printed(format.read(output, cases)))
        }
        Some(FaultKind::Crash) => Some(Behaviour::Crashed),
        // Hitting a limit says nothing about a program's logic.
        Some(_) => None,
    };
    let of_mistake = |mistake: &Mistake<_, _>, boards: &[P::Board]| match guarded(|| {
        boards.iter().map(mistake.solve).collect::<Vec<_>>()
    }) {
        Ok(responses) => Behaviour::Printed(format.read(&format.write(&responses), boards.len())),
        Err(_) => Behaviour::Crashed,
    };
    // A mistake explains a finding if it goes wrong on that input just as the program did.
    let explains = |mistake, finding: &Finding<P::Board>| {
        let output = finding.failing_reply().printed.as_ref().map_or("", |printed| &printed.output);
        let right = finding.boards.iter().map(|board| P::response(&P::solve(board)));
        let right = Behaviour::Printed(right.collect());
        of_program(Some(finding.fault.kind), output, finding.boards.len())
            .is_some_and(|seen| seen != right && seen == of_mistake(mistake, &finding.boards))
    };

    let explains_one = |mistake: &_| findings.iter().any(|finding| explains(*mistake, finding));
    let mut suspects: Vec<_> = P::mistakes().filter(explains_one).collect();
    let mut boards = 0;
    // Stop after as many inputs as were recorded. A shape with only a few boards repeats them for
    // ever, so the loop might never meet an input that the transcript lacks.
    for input in (0..transcript.runs()).map_while(|number| source.input(number).ok().flatten()) {
        let Some(observed) = transcript.get(&input.boards) else { break };
        if let Some(seen) = of_program(observed.fault, &observed.output, input.boards.len()) {
            suspects.retain(|mistake| seen == of_mistake(mistake, &input.boards));
        }
        boards += input.boards.len();
        if suspects.is_empty() {
            break;
        }
    }
    if boards < LEAST_BOARDS {
        return LikelyCause::default();
    }
    let mistakes = suspects.iter().map(|mistake| (mistake.name, mistake.about)).collect();
    LikelyCause { mistakes, boards }
}
