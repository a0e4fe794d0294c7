//! Locks a mutex even if it is poisoned, which it is after a thread has panicked while holding it.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The user's code may panic while a lock is held, and the search must still report that.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
