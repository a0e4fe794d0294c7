//! The conventions by which checkers are called.

/// How a checker is called, and how it gives its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum CheckerStyle {
    /// INPUT ACTUAL EXPECTED; exit status 0 accepts, and 1, 2, 4 or 8 rejects; points are compared
    Testlib,
    /// INPUT ACTUAL EXPECTED; exit status 0 accepts, and anything else rejects
    Oj,
    /// INPUT EXPECTED FEEDBACK_FOLDER < ACTUAL; exit status 42 accepts, and 43 rejects
    Kattis,
    /// INPUT EXPECTED ACTUAL; it prints a score, and 1 accepts
    Cms,
}
