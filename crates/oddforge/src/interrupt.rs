//! Ctrl-C: lets a write finish, says how to carry on, and ends. A second one ends at once.

use std::sync::OnceLock;

static ADVICE: OnceLock<String> = OnceLock::new();

/// What to say if this command is stopped.
pub fn advise(advice: String) {
    ADVICE.get_or_init(|| advice);
}

/// Chromium needs nothing from us: it ends when its pipe to this process closes.
#[cfg(unix)]
pub fn listen() {
    use std::io::{IsTerminal, stderr};
    use std::thread;

    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    // Ending by the signal, and not by an exit code, also stops the loop of a script that ran us.
    use signal_hook::low_level::emulate_default_handler as end_by;

    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else {
        return;
    };
    let stop = |signal| {
        files::stop_between_writes(|| {
            // The lock keeps a progress bar from drawing itself again.
            let held = stderr().lock();
            let wipe = if held.is_terminal() { "\r\x1b[2K" } else { "" };
            let advice = ADVICE.get().map(|it| format!(" {it}"));
            eprintln!("{wipe}Stopped.{}", advice.unwrap_or_default());
            let _ = end_by(signal);
        })
    };
    thread::spawn(move || {
        let mut signals = signals.forever();
        if let Some(first) = signals.next() {
            thread::spawn(move || stop(first));
        }
        signals.for_each(|signal| drop(end_by(signal)));
    });
}

#[cfg(not(unix))]
pub fn listen() {}
