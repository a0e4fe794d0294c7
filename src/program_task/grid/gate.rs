//! Wraps the reference of the problem `grid`, so that each input passes the validator first.
//!
//! The engine runs the reference before any other program, and drops an input that it declines. So
//! by declining what the validator rejects, this one place keeps illegal inputs from every program,
//! report and file. A legal input gets its stored answer if it has one, or else the reference's.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::input::{GridFormat, GridInput};
use super::reach::Reach;
use super::tool_error::FirstToolError;
use super::validator::Validator;
use crate::engine::input::Input;
use crate::engine::subject::{CannotTest, Purpose, Reply, Request, Subject};
use crate::format::input::InputFormat;
use crate::task::SharedSubject;

/// The answers that came with the samples and tests, by the text of their input.
pub(super) type StoredAnswers = HashMap<String, StoredAnswer>;

pub(super) struct StoredAnswer {
    /// What a report calls the input, such as the name of its file.
    pub input_name: String,
    pub text: String,
}

pub(super) struct Gate {
    pub format: Arc<GridFormat>,
    pub validator: Option<Arc<Validator>>,
    /// Holds the error of a tool that has failed.
    pub tool_error: FirstToolError,
    /// Where an input has a stored answer, the reference is not run.
    pub answers: Arc<StoredAnswers>,
    /// Records how far the sizes and numbers of the inputs went, for the report of a pass.
    pub reach: Option<Arc<Reach>>,
    pub reference: SharedSubject<'static, GridInput, String>,
}

impl Subject<GridInput, String> for Gate {
    fn name(&self) -> &str {
        self.reference.name()
    }

    fn run(&self, input: &Input<GridInput>, request: Request) -> Result<Reply<String>, CannotTest> {
        // A failed tool stops the search, but earlier findings may still be confirmed.
        if request.purpose != Purpose::Confirm {
            self.tool_error.check()?;
        }
        let text = LazyCell::new(|| self.format.write(&input.boards));
        let objection = match &self.validator {
            None => None,
            Some(validator) if request.purpose == Purpose::Confirm => {
                validator.objection_in_new_process(&text)?
            }
            Some(validator) => validator.objection(&text)?,
        };
        if objection.is_some() {
            return Ok(Reply::declined(objection));
        }
        let stored = if self.answers.is_empty() { None } else { self.answers.get(&*text) };
        let reply = match stored {
            Some(answer) => Reply::answered(vec![answer.text.clone()]),
            None => self.reference.run(input, request)?,
        };
        if let (Some(reach), Some(_)) = (&self.reach, &reply.answers) {
            reach.add(&input.boards);
        }
        Ok(reply)
    }

    fn takes_shortcuts(&self) -> bool {
        let is_warm = self.validator.as_ref().is_some_and(|validator| validator.is_warm());
        is_warm || self.reference.takes_shortcuts()
    }

    /// The validator is left alone: it stops reusing its process by itself, once a new process
    /// disagrees.
    fn drop_shortcuts(&self) {
        self.reference.drop_shortcuts();
    }
}

/// Replaces the reference if there is none. It declines every input, so only stored answers count.
pub(super) struct NoAnswer;

impl Subject<GridInput, String> for NoAnswer {
    fn name(&self) -> &str {
        // Messages put "the reference" before it.
        "of stored answers"
    }

    fn run(&self, _: &Input<GridInput>, _: Request) -> Result<Reply<String>, CannotTest> {
        Ok(Reply::declined(Some("it has no stored answer, and there is no --reference".into())))
    }
}

#[cfg(all(test, unix))]
pub(super) mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    use super::super::validator::tests::{in_python, validator};
    use super::*;
    use crate::engine::source::given;

    /// A reference with one answer to everything. It takes shortcuts until it is told not to.
    pub struct Answering(&'static str, AtomicBool);

    impl Answering {
        pub fn new(answer: &'static str) -> Self {
            Self(answer, true.into())
        }
    }

    impl Subject<GridInput, String> for Answering {
        fn name(&self) -> &str {
            "answering"
        }

        fn run(&self, _: &Input<GridInput>, _: Request) -> Result<Reply<String>, CannotTest> {
            Ok(Reply::answered(vec![self.0.into()]))
        }

        fn takes_shortcuts(&self) -> bool {
            self.1.load(Relaxed)
        }

        fn drop_shortcuts(&self) {
            self.1.store(false, Relaxed);
        }
    }

    fn gate(validator: Option<Validator>) -> Gate {
        let stored = || StoredAnswer { input_name: String::new(), text: "stored".into() };
        Gate {
            validator: validator.map(Arc::new),
            tool_error: FirstToolError::default(),
            format: Arc::default(),
            answers: Arc::new(["0 a\n", "1 a\n"].map(|input| (input.into(), stored())).into()),
            reach: None,
            reference: Arc::new(Answering::new("computed")),
        }
    }

    fn answer(gate: &Gate, text: &str, purpose: Purpose) -> Result<Option<String>, CannotTest> {
        let reply = gate.run(
            &given([vec![GridInput::Verbatim(text.into())]], "given")[0],
            Request::to(purpose),
        )?;
        Ok(reply.answers.map(|answers| answers.concat()))
    }

    #[test]
    fn the_validator_comes_first_then_the_stored_answer_then_the_reference() {
        let gate = gate(Some(validator("read status rest; exit $status")));
        for (input, expected) in [
            ("0 a\n", Some("stored")),
            ("0 b\n", Some("computed")),
            ("1 a\n", None),
            ("1 b\n", None),
        ] {
            for purpose in [Purpose::Search, Purpose::Confirm] {
                assert_eq!(answer(&gate, input, purpose).unwrap().as_deref(), expected, "{input}");
            }
        }
    }

    #[test]
    fn a_tool_that_has_failed_ends_the_job_at_the_next_input() {
        let gate = gate(None);
        gate.tool_error.guard::<()>(|| Err(CannotTest("it broke".into()))).unwrap_err();
        assert_eq!(answer(&gate, "0 a\n", Purpose::Search).unwrap_err().0, "it broke");
    }

    #[test]
    fn the_gate_takes_and_drops_the_shortcuts_of_its_reference() {
        let gate = gate(None);
        assert!(gate.takes_shortcuts());
        gate.drop_shortcuts();
        assert!(!gate.takes_shortcuts());
    }

    #[test]
    fn an_input_that_only_a_warm_validator_accepts_is_not_confirmed() {
        let Some(validator) = in_python("not is_warm", &[]) else { return };
        let gate = gate(Some(validator));
        gate.reference.drop_shortcuts();
        assert!(gate.takes_shortcuts());
        assert!(answer(&gate, "0 b\n", Purpose::Search).unwrap().is_some());
        assert_eq!(answer(&gate, "0 b\n", Purpose::Confirm).unwrap(), None);
    }
}
