//! Counts the writes under way, so that a process which is asked to stop can finish them first.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

static WRITERS: Mutex<usize> = Mutex::new(0);
static WRITTEN: Condvar = Condvar::new();

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One write under way. [`between_writes`] waits until this is dropped.
pub(crate) struct Writing(());

impl Writing {
    pub fn begin() -> Self {
        *locked(&WRITERS) += 1;
        Self(())
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        *locked(&WRITERS) -= 1;
        WRITTEN.notify_all();
    }
}

/// Waits until no write is under way, and lets none begin while `run` runs.
pub(crate) fn between_writes(run: impl FnOnce()) {
    let _held = WRITTEN.wait_while(locked(&WRITERS), |count| *count > 0);
    run();
}
