//! `Solver`, a built-in solver with its name and description. Each problem lists its solvers in
//! `SOLVERS`, in its `solvers/mod.rs`.

use crate::simd::cpu::Cpu;

/// A named way to turn a board `B` into an answer `A`.
#[derive(Debug)]
pub struct Solver<B, A> {
    name: &'static str,
    about: &'static str,
    pace: Pace,
    method: Method<B, A>,
}

/// How fast a solver is compared with the others of its problem, from the fastest to the slowest.
/// The fuzz targets run the slower solvers on only some of the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pace {
    /// It works on many cells at once, and so is fast on a board of any size.
    Bitwise,
    /// It is the fastest of the solvers that work cell by cell.
    FastScalar,
    Slow,
}

#[derive(Debug)]
enum Method<B, A> {
    Plain(fn(&B) -> A),
    /// A solver for one instruction set. `cpu` returns `None` if this machine lacks that set.
    Vector {
        cpu: fn() -> Option<Cpu>,
        solve: fn(Cpu, &B) -> A,
    },
}

impl<B, A> Solver<B, A> {
    pub(crate) const fn new(name: &'static str, about: &'static str, solve: fn(&B) -> A) -> Self {
        Self { name, about, pace: Pace::Slow, method: Method::Plain(solve) }
    }

    /// Marks a solver that is not [`Pace::Slow`].
    pub(crate) const fn at_pace(self, pace: Pace) -> Self {
        Self { pace, ..self }
    }

    /// A solver tied to the instruction set that `cpu` looks for.
    pub(crate) const fn on_cpu(
        name: &'static str,
        about: &'static str,
        cpu: fn() -> Option<Cpu>,
        solve: fn(Cpu, &B) -> A,
    ) -> Self {
        Self { name, about, pace: Pace::Bitwise, method: Method::Vector { cpu, solve } }
    }

    /// The name that the command line and the benchmarks use.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The method, in one line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Solves the board.
    #[inline]
    pub fn solve(&self, board: &B) -> A {
        match self.method {
            Method::Plain(solve) => solve(board),
            Method::Vector { cpu, solve } => {
                solve(cpu().expect("registries hand out only solvers that run here"), board)
            }
        }
    }

    pub(crate) fn pace(&self) -> Pace {
        self.pace
    }

    /// Whether it is another solver's code, built for one instruction set.
    pub(crate) fn is_variant(&self) -> bool {
        matches!(self.method, Method::Vector { .. })
    }

    /// Whether this CPU has the instructions that the solver needs.
    pub(crate) fn runs_here(&self) -> bool {
        match self.method {
            Method::Plain(_) => true,
            Method::Vector { cpu, .. } => cpu().is_some(),
        }
    }
}
