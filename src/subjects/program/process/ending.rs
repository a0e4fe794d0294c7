//! The result of one run of a child process, in terms that suit every system: how it ended, what it
//! printed and what it used. `watch.rs` makes a [`Run`], and `verdict.rs` names the fault in it.

use std::time::Duration;

use crate::engine::subject::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(i32),
    /// A signal killed it, or on Windows an exception did.
    Killed {
        cause: Cause,
        code: i32,
    },
    /// We stopped it at this time limit.
    OutOfTime(Duration),
    OverMemory,
    OverOutput,
}

/// What a fatal signal or Windows exception means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    BadAddress,
    #[cfg_attr(
        all(unix, not(test)),
        expect(dead_code, reason = "Unix reports it as a bad address")
    )]
    StackOverflow,
    /// The program called `abort`.
    Abort,
    /// The program reached an instruction that is there to stop it, as a failed check in libc++ does.
    Trap,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub cost: Cost,
}

impl Ending {
    /// Whether the program called `abort`. Under MinGW, that may show only as exit status 3.
    pub fn is_abort(self) -> bool {
        matches!(self, Self::Killed { cause: Cause::Abort, .. })
            || (cfg!(windows) && self == Self::Exited(3))
    }
}

impl Run {
    pub fn ended_well(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
}

/// The memory of a process and its descendants. A figure that the system does not offer is 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub resident_bytes: u64,
    pub peak_bytes: u64,
}
