//! Generates boards, compares solvers on them, and shrinks and reports what fails. It is generic
//! over [`Problem`](crate::problem::Problem), and names none.

pub(crate) mod campaign;
pub(crate) mod coverage;
pub(crate) mod finding;
pub(crate) mod guard;
pub(crate) mod mix;
pub(crate) mod panel;
pub(crate) mod store;
pub(crate) mod workers;
