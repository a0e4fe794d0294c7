//! Names the catalogued mistakes that a program cannot be told from.

use super::judge::Trial;
use crate::harness::finding::{Finding, Kind};
use crate::harness::guard::guarded;
use crate::problem::{Mistake, Problem};

/// On fewer boards, a match says little.
const LEAST_BOARDS: u64 = 20;

/// What became of one input.
pub(super) enum Observation<P: Problem> {
    /// The values, if they could be read.
    Printed(Option<Vec<P::Verdict>>),
    Crashed,
    /// It hit a limit, which says nothing of its logic.
    Stopped,
}

impl<P: Problem> Observation<P> {
    pub fn of(trial: &Trial<P>) -> Self {
        match trial.kinds[..] {
            [Kind::Crash] => Self::Crashed,
            [] | [Kind::WrongAnswer | Kind::Format, ..] => Self::Printed(trial.values.clone()),
            _ => Self::Stopped,
        }
    }

    fn of_mistake(mistake: &Mistake<P>, boards: &[P::Board]) -> Self {
        match guarded(|| boards.iter().map(mistake.solve).collect::<Vec<_>>()) {
            Ok(verdicts) => {
                Self::Printed(P::read_output(&P::write_output(&verdicts), boards.len()))
            }
            Err(_) => Self::Crashed,
        }
    }

    fn fits(&self, mistake: &Mistake<P>, boards: &[P::Board]) -> bool {
        match (self, Self::of_mistake(mistake, boards)) {
            (Self::Printed(values), Self::Printed(mistakes)) => *values == mistakes,
            (Self::Crashed, Self::Crashed) | (Self::Stopped, _) => true,
            _ => false,
        }
    }
}

/// `boards` makes the numbered input again, which is cheaper than keeping them all.
pub(super) fn likely<P: Problem>(
    findings: &[Finding<P>],
    observations: &[Observation<P>],
    boards_run: u64,
    boards: impl Fn(u64) -> Vec<P::Board>,
) -> Vec<&'static Mistake<P>> {
    let explains = |mistake: &Mistake<P>, finding: &Finding<P>| {
        let seen = match finding.kind {
            Kind::Crash => Observation::Crashed,
            Kind::WrongAnswer | Kind::Format => {
                Observation::Printed(P::read_output(&finding.actual, finding.boards.len()))
            }
            _ => return false,
        };
        let right = Observation::<P>::Printed(finding.answers.clone());
        seen.fits(mistake, &finding.boards) && !right.fits(mistake, &finding.boards)
    };
    let is_suspect =
        |mistake: &&Mistake<P>| findings.iter().any(|finding| explains(mistake, finding));
    let mut suspects: Vec<_> =
        P::mistakes().filter(|_| boards_run >= LEAST_BOARDS).filter(is_suspect).collect();
    for (number, observation) in (0..).zip(observations) {
        if suspects.is_empty() {
            break;
        }
        let boards = boards(number);
        suspects.retain(|mistake| observation.fits(mistake, &boards));
    }
    suspects
}
