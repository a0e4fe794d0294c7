//! What a process and its descendants use, from Linux's `/proc`. Elsewhere it is always 0.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

pub(super) fn resident_bytes(pid: u32) -> u64 {
    let kilobytes = |process: PathBuf| {
        let status = fs::read_to_string(process.join("status")).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
    };
    family(pid).into_iter().filter_map(kilobytes).sum::<u64>() << 10
}

/// How long their threads have been ready to run, but had no core.
pub(super) fn time_waiting(pid: u32) -> Duration {
    let nanoseconds = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("schedstat"))
            .ok()?
            .split(' ')
            .nth(1)?
            .parse::<u64>()
            .ok()
    };
    let threads = family(pid).into_iter().flat_map(|process| fs::read_dir(process.join("task")));
    Duration::from_nanos(threads.flatten().flatten().filter_map(nanoseconds).sum())
}

/// Their folders in `/proc`.
fn family(pid: u32) -> Vec<PathBuf> {
    let children =
        fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap_or_default();
    let descendants = children.split_whitespace().flat_map(str::parse).flat_map(family);
    descendants.chain([format!("/proc/{pid}").into()]).collect()
}
