//! Lets a built-in problem's solvers, its deliberate mistakes and users' programs be compared in
//! one task, although they do not all give the same type of answer.
//!
//! A minesweeper solver, for example, gives the *full answer* "1 opening and 3 isolated cells". A
//! program prints only the *response* that an online judge asks for, which is 4.

use std::fmt::{self, Debug, Display, Formatter};
use std::sync::Arc;

use super::built_in::{BuiltIn, Domain, Mistake};
use super::solver::Solver;
use crate::engine::finding::ShownAnswer;
use crate::engine::oracle::{Oracle, WrongCase};
use crate::engine::subject::CannotTest;
use crate::format::output::OutputFormat;
use crate::simd::cpu::Cpu;
use crate::subjects::function::subject::Function;
use crate::task::Task;

/// Either kind of answer. Two full answers are compared in full, and any other pair by response.
pub(crate) enum AnyAnswer<P: BuiltIn> {
    Full(P::Answer),
    Response(P::Response),
}

pub(crate) type BuiltInFunction<P> = Function<'static, <P as BuiltIn>::Board, AnyAnswer<P>>;

impl<P: BuiltIn> AnyAnswer<P> {
    pub fn response(&self) -> Option<P::Response> {
        match self {
            Self::Full(answer) => P::response(answer),
            Self::Response(response) => Some(*response),
        }
    }

    /// Wraps a solver as a subject.
    pub fn by_solver(solver: &'static Solver<P::Board, P::Answer>) -> BuiltInFunction<P> {
        Function::new(solver.name(), |board| Self::Full(solver.solve(board)))
    }

    /// Wraps a mistake as a subject, which runs only on boards that an online judge could send.
    pub fn by_mistake(mistake: &'static Mistake<P::Board, P::Response>) -> BuiltInFunction<P> {
        Function::new(mistake.name, |board| Self::Response((mistake.solve)(board)))
            .only_if(P::is_legal)
    }
}

impl<P: BuiltIn> PartialEq for AnyAnswer<P> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Full(left), Self::Full(right)) => left == right,
            _ => self.response() == other.response(),
        }
    }
}

impl<P: BuiltIn> Debug for AnyAnswer<P> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Full(answer) => Display::fmt(answer, f),
            Self::Response(response) => Display::fmt(response, f),
        }
    }
}

/// An oracle that accepts only an answer equal to the reference's. Its field is the output format
/// in which reports show the answers.
pub(crate) struct Exact<P: BuiltIn>(pub &'static dyn OutputFormat<P::Response>);

impl<P: BuiltIn> Oracle<P::Board, AnyAnswer<P>> for Exact<P> {
    fn first_wrong(
        &self,
        _: &[P::Board],
        right: &[AnyAnswer<P>],
        given: &[AnyAnswer<P>],
    ) -> Result<Option<WrongCase>, CannotTest> {
        Ok(right.iter().zip(given).position(|(right, given)| right != given).map(WrongCase::at))
    }

    fn show(&self, answers: &[AnyAnswer<P>], focus: usize) -> ShownAnswer {
        let responses: Option<Vec<_>> = answers.iter().map(AnyAnswer::response).collect();
        ShownAnswer {
            in_words: format!("{:?}", answers[focus]),
            output: responses.map(|responses| self.0.write(&responses)),
            claimed_point: answers[focus].response().and_then(P::claimed_point),
        }
    }
}

/// A task in which the first of these functions is the reference for the others.
pub(crate) fn task_of<P: BuiltIn>(
    domain: Domain,
    functions: impl IntoIterator<Item = BuiltInFunction<P>>,
) -> Task<'static, P::Board, AnyAnswer<P>> {
    let mut subjects: Vec<_> = functions.into_iter().map(Function::shared).collect();
    Task {
        name: P::NAME.into(),
        problem: Arc::new(P::new(domain)),
        format: Arc::new(P::text(Cpu::best())),
        most_cases: 1,
        oracle: Arc::new(Exact(P::OUTPUT)),
        reference: subjects.remove(0),
        subjects,
        stored: Vec::new(),
    }
}
