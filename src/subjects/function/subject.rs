//! [`Function`] makes a named Rust function from a board to an answer into a subject that the
//! engine can run and time. A suite's solvers and the built-in solvers are all wrapped in it.
//!
//! A panic becomes a failed reply here. Hangs and crashes are left to `supervise.rs`.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::guard::{guarded, site_of};
use crate::engine::input::Input;
use crate::engine::subject::{CannotTest, Cost, FaultKind, Reply, Request, Subject};
use crate::engine::timing::Timer;

/// The wrapped function. It returns `None` for a board that it is not to be run on.
type Solve<'a, B, A> = Arc<dyn Fn(&B) -> Option<A> + Send + Sync + 'a>;
type MakeTimer<'a, B> = Arc<dyn for<'b> Fn(&'b [B]) -> Timer<'b> + Send + Sync + 'a>;

pub(crate) struct Function<'a, B, A> {
    pub name: String,
    /// The Rust expression that calls the function on `board`, for printing in a test. It is `None`
    /// if the function cannot be named.
    pub call: Option<String>,
    solve: Solve<'a, B, A>,
    /// Makes the timing loop. The closure is built where the function's type is still known, so
    /// that the loop has no dynamic call.
    timer: Option<MakeTimer<'a, B>>,
}

impl<'a, B: 'a, A: 'a> Function<'a, B, A> {
    /// A function that may borrow from its caller. It cannot be timed.
    pub fn borrowing(name: &str, solve: impl Fn(&B) -> A + Send + Sync + 'a) -> Self {
        Self {
            name: name.into(),
            call: None,
            solve: Arc::new(move |board| Some(solve(board))),
            timer: None,
        }
    }

    pub fn shared(self) -> Arc<dyn Subject<B, A> + 'a> {
        Arc::new(self)
    }

    /// Converts each answer. A benchmark does not time the conversion.
    pub fn map<T: 'a>(self, convert: fn(A) -> T) -> Function<'a, B, T> {
        let Self { name, call, solve, timer } = self;
        Function { name, call, solve: Arc::new(move |board| solve(board).map(convert)), timer }
    }

    /// Makes the function decline, and so give no answer on, a board for which `is_asked` is false.
    pub fn only_if(self, is_asked: impl Fn(&B) -> bool + Send + Sync + 'a) -> Self {
        let solve = self.solve;
        Self {
            solve: Arc::new(move |board| if is_asked(board) { solve(board) } else { None }),
            ..self
        }
    }
}

impl<B: 'static, A: 'static> Function<'static, B, A> {
    pub fn new(name: &str, solve: impl Fn(&B) -> A + Send + Sync + 'static) -> Self {
        Self::viewing(name, |boards| boards, solve)
    }

    /// Wraps a function that takes a `T` and not a board. `view` lends the boards as that type.
    pub fn viewing<T: 'static>(
        name: &str,
        view: fn(&[B]) -> &[T],
        solve: impl Fn(&T) -> A + Send + Sync + 'static,
    ) -> Self {
        let solve = Arc::new(solve);
        let timed = solve.clone();
        Self {
            timer: Some(Arc::new(move |boards| in_turn(view(boards), timed.clone()))),
            ..Self::borrowing(name, move |board| solve(&view(std::slice::from_ref(board))[0]))
        }
    }

    /// Wraps a function whose input `prepare` makes from the board. Only `solve` is timed.
    pub fn prepared<T: 'static>(
        name: &str,
        prepare: impl Fn(&B) -> T + Send + Sync + 'static,
        solve: impl Fn(&T) -> A + Send + Sync + 'static,
    ) -> Self {
        let prepare = Arc::new(prepare);
        let solve = Arc::new(solve);
        let prepare_all = prepare.clone();
        let timed = solve.clone();
        let timer: MakeTimer<B> = Arc::new(move |boards| {
            in_turn(boards.iter().map(&*prepare_all).collect::<Vec<_>>(), timed.clone())
        });
        Self { timer: Some(timer), ..Self::borrowing(name, move |board| solve(&prepare(board))) }
    }
}

/// Makes a timer that cycles through the inputs. On one input alone, the branch predictor would
/// learn the answer.
fn in_turn<'b, T, A>(inputs: impl AsRef<[T]> + 'b, solve: Arc<impl Fn(&T) -> A + 'b>) -> Timer<'b> {
    let mut next = 0;
    Box::new(move |runs| {
        let inputs = inputs.as_ref();
        let started = Instant::now();
        for _ in 0..runs {
            std::hint::black_box(solve(std::hint::black_box(&inputs[next])));
            next = if next + 1 == inputs.len() { 0 } else { next + 1 };
        }
        Some(started.elapsed())
    })
}

impl<B, A> Clone for Function<'_, B, A> {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            call: self.call.clone(),
            solve: self.solve.clone(),
            timer: self.timer.clone(),
        }
    }
}

impl<B, A> Subject<B, A> for Function<'_, B, A> {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&self, input: &Input<B>, _: Request) -> Result<Reply<A>, CannotTest> {
        let started = Instant::now();
        Ok(match guarded(|| input.boards.iter().map(&*self.solve).collect()) {
            Ok(answers) => {
                let cost = Cost { time: started.elapsed(), peak_bytes: 0 };
                // `answers` is `None` if the function declined a board, and the reply then says so.
                Reply { answers, cost, ..Reply::declined(None) }
            }
            Err(message) => {
                Reply { site: Some(site_of(&message)), ..Reply::failed(FaultKind::Crash, message) }
            }
        })
    }

    fn timer<'b>(&self, boards: &'b [B]) -> Option<Timer<'b>> {
        self.timer.as_ref().map(|make_timer| make_timer(boards))
    }
}
