//! A solver's answer with its type erased.
//!
//! The engine is generic over answers, so a user's crate would compile it again for each answer
//! type. Boxing every answer as `Any` avoids that. Only the closures that are made while a
//! [`Suite`](crate::Suite) is built know the real type, and they get it back with `Answer::get`.

use std::any::Any;

pub(super) struct Answer(Box<dyn Any>);

impl Answer {
    pub fn new<A: 'static>(answer: A) -> Self {
        Self(Box::new(answer))
    }

    pub fn get<A: 'static>(&self) -> &A {
        self.0.downcast_ref().expect("all of a suite's answers have one type")
    }
}
