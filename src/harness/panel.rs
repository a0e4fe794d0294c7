//! The solvers under comparison, and what each says of a board.

use super::finding::{Finding, Kind, Origin};
use super::guard::guarded;
use crate::Solver;
use crate::problem::{Mistake, Problem};
use crate::shrink::{Effort, shrink};
use crate::text::printable;

type GuestFn<'a, P> = dyn Fn(&<P as Problem>::Board) -> <P as Problem>::Verdict + Sync + 'a;

pub(crate) enum Member<'a, P: Problem> {
    Solver(&'static Solver<P::Board, P::Answer>),
    /// A catalogued mistake or a user's function. It gives only what the judge asks for, and is
    /// only asked what the judge could ask.
    Guest(&'a str, &'a GuestFn<'a, P>),
}

/// What a member said of a board.
enum Reply<P: Problem> {
    Answer(P::Answer),
    Verdict(P::Verdict),
    Panic(String),
    NotAsked,
}

/// Which member failed, and how. Shrinking keeps both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    member: usize,
    pub kind: Kind,
}

/// The reference, and after it everyone who must agree with it.
pub(crate) struct Panel<'a, P: Problem> {
    members: Vec<Member<'a, P>>,
}

impl<'a, P: Problem> Member<'a, P> {
    pub fn mistake(mistake: &'static Mistake<P>) -> Self {
        Self::Guest(mistake.name, &mistake.solve)
    }

    fn name(&self) -> &str {
        match self {
            Self::Solver(solver) => solver.name(),
            Self::Guest(name, _) => name,
        }
    }

    fn ask(&self, board: &P::Board) -> Reply<P> {
        let reply = guarded(|| match self {
            Self::Solver(solver) => Reply::Answer(solver.solve(board)),
            Self::Guest(_, solve) if P::is_legal(board) => Reply::Verdict(solve(board)),
            Self::Guest(..) => Reply::NotAsked,
        });
        reply.unwrap_or_else(Reply::Panic)
    }
}

impl<P: Problem> Reply<P> {
    fn fault_against(&self, reference: &Self) -> Option<Kind> {
        let is_wrong = match (self, reference) {
            (Self::Panic(_), _) => return Some(Kind::Crash),
            (Self::Answer(answer), Self::Answer(right)) => answer != right,
            (Self::Verdict(verdict), Self::Answer(right)) => P::verdict(right) != Some(*verdict),
            _ => false,
        };
        is_wrong.then_some(Kind::WrongAnswer)
    }

    fn verdict(&self) -> Option<P::Verdict> {
        match self {
            Self::Answer(answer) => P::verdict(answer),
            Self::Verdict(verdict) => Some(*verdict),
            Self::Panic(_) | Self::NotAsked => None,
        }
    }

    fn in_words(&self) -> String {
        match self {
            Self::Answer(answer) => answer.to_string(),
            Self::Verdict(verdict) => verdict.to_string(),
            Self::Panic(message) => printable(message, 300),
            Self::NotAsked => "not asked: the judge could not send this board".into(),
        }
    }
}

impl<'a, P: Problem> Panel<'a, P> {
    /// Every solver that runs here, and perhaps a guest.
    pub fn of_all(guest: Option<Member<'a, P>>) -> Self {
        Self { members: P::solvers().map(Member::Solver).chain(guest).collect() }
    }

    /// The reference and one other.
    pub fn against(member: Member<'a, P>) -> Self {
        Self { members: vec![Member::Solver(&P::SOLVERS[0]), member] }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(Member::name)
    }

    /// The reference's answer, and the first fault.
    pub fn examine(&self, board: &P::Board) -> (Option<P::Answer>, Option<Fault>) {
        let reference = self.members[0].ask(board);
        let fault = (0..self.members.len()).find_map(|member| {
            let kind = match member {
                0 => reference.fault_against(&reference),
                _ => self.members[member].ask(board).fault_against(&reference),
            };
            Some(Fault { member, kind: kind? })
        });
        (if let Reply::Answer(answer) = reference { Some(answer) } else { None }, fault)
    }

    /// Shrinks a board on which [`Self::examine`] found the fault, and hears everyone on the result.
    pub fn investigate(
        &self,
        board: P::Board,
        fault: Fault,
        origin: Origin,
        effort: Effort,
    ) -> Finding<P> {
        let original = Some(P::summary(&board));
        let shrunk = shrink(board, effort, |board| {
            let reference = self.members[0].ask(board);
            self.members[fault.member].ask(board).fault_against(&reference) == Some(fault.kind)
        });
        let board = shrunk.smallest;
        let replies: Vec<_> = self.members.iter().map(|member| member.ask(&board)).collect();
        let (right, wrong) = (&replies[0], &replies[fault.member]);
        // The judge's output says it best, unless the difference does not reach that far.
        let (expected, actual) = match (right.verdict(), wrong.verdict()) {
            (Some(right), Some(wrong)) if right != wrong => {
                (P::write_output(&[right]), P::write_output(&[wrong]))
            }
            (Some(right), None) => (P::write_output(&[right]), wrong.in_words()),
            _ => (right.in_words(), wrong.in_words()),
        };
        Finding {
            kind: fault.kind,
            origin,
            original,
            claim: wrong.verdict().filter(|&claim| Some(claim) != right.verdict()),
            answers: right.verdict().map(|verdict| vec![verdict]),
            boards: vec![board],
            focus: 0,
            expected,
            actual,
            evidence: self.who_said_what(&replies),
            cut_short: shrunk.cut_short,
        }
    }

    fn who_said_what(&self, replies: &[Reply<P>]) -> String {
        let width = self.names().map(str::len).max().unwrap_or(0);
        let line = |(name, reply): (&str, &Reply<P>)| {
            let flag = if reply.fault_against(&replies[0]).is_some() { "!" } else { " " };
            format!("{flag} {name:width$}  {}\n", reply.in_words())
        };
        self.names().zip(replies).map(line).collect()
    }
}
