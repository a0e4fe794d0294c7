//! How a command ended, and the exit status for that.

/// The error of a job that Ctrl-C has ended.
pub(super) const INTERRUPTED: &str = "interrupted";

/// The variants are ordered for `max`, which combines the results of several programs. So a finding
/// outranks an error, although its exit status is the lower number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    NothingFound,
    /// A part of the job could not be done, and the report says which.
    Incomplete,
    Found,
}

impl Status {
    pub fn of_findings(count: usize) -> Self {
        if count == 0 { Self::NothingFound } else { Self::Found }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::NothingFound => 0,
            Self::Found => 1,
            Self::Incomplete => 2,
        }
    }
}
