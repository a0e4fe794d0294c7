//! Calls the user's own code: turns its panic into a value, and tells a watchdog what is running.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Gets the name of a piece of the user's code and its argument, and must make the call.
pub(crate) type Watchdog = Box<dyn Fn(&str, &dyn Any, &mut dyn FnMut())>;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
    static WATCHDOG: RefCell<Option<Watchdog>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives the message and place of its panic if it has one.
///
/// Shrinking provokes the same panic hundreds of times, and libFuzzer's hook would abort on the
/// first. So the hook that was there before gets only the panics outside this function.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                return earlier(info);
            }
            let place = info.location().map(|place| format!(" at {place}")).unwrap_or_default();
            let message = info.payload_as_str().unwrap_or("no message");
            MESSAGE.set(Some(format!("panicked{place}: {message}")));
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(was_guarded);
    result.map_err(|_| MESSAGE.take().unwrap_or_else(|| "panicked".into()))
}

/// A hash of the place in a message that [`guarded`] gave. The rest of it may depend on the input.
pub(crate) fn site_of(message: &str) -> u64 {
    let place = message.split_once(": ").map_or(message, |(place, _)| place);
    BuildHasherDefault::<DefaultHasher>::default().hash_one(place)
}

/// From now on, this thread's [`watched`] calls go through the watchdog.
pub(crate) fn set_watchdog(watchdog: Watchdog) {
    WATCHDOG.set(Some(watchdog));
}

/// Calls code of the user's that is no solver, so that a hang or a crash in it can be reported with
/// its name and its board.
pub(crate) fn watched<T>(name: &str, board: &dyn Any, call: impl FnOnce() -> T) -> T {
    WATCHDOG.with_borrow(|watchdog| {
        let Some(watchdog) = watchdog else { return call() };
        let (mut call, mut result) = (Some(call), None);
        watchdog(name, board, &mut || result = call.take().map(|call| call()));
        result.expect("a watchdog makes the call")
    })
}

/// Calls a rule or a repair that the user wrote. If it panics, so does this, with its name and grid.
pub(crate) fn call_rule<G: Any + Debug, T>(name: &str, grid: &G, rule: impl FnOnce(&G) -> T) -> T {
    guarded(|| watched(name, grid, || rule(grid)))
        .unwrap_or_else(|panic| panic!("{name} {panic}\nIt got this grid:{grid:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_gives_its_place_and_message() {
        let message = guarded(|| panic!("off the board")).unwrap_err();
        assert!(message.contains("guard.rs") && message.ends_with(": off the board"), "{message}");
        assert_eq!(guarded(|| 7), Ok(7));
    }
}
