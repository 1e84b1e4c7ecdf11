//! How a command ends when it does not succeed.

use std::process::ExitCode;

/// Each message names the cause and the next step.
#[derive(Debug)]
pub enum Failure {
    /// A check ran and found faults: exit 1.
    Check(String),
    /// Bad usage or unusable input: exit 2. Any error becomes this through `?`.
    Unusable(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Unusable(error.to_string())
    }
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Self::Check(message) => (1, message),
            Self::Unusable(message) => (2, message),
        };
        eprintln!("error: {message}");
        ExitCode::from(code)
    }
}

/// Shows a fault of ours as a sentence, unless a backtrace was asked for.
pub fn report_panics() {
    if std::env::var_os("RUST_BACKTRACE").is_some() {
        return;
    }
    std::panic::set_hook(Box::new(|fault| {
        let cause = fault.payload_as_str().unwrap_or("no message");
        let place = fault
            .location()
            .map(ToString::to_string)
            .unwrap_or_default();
        eprintln!(
            "error: Oddforge met a fault of its own ({cause}, at {place}). \
             Please report it, with the command that you ran."
        );
    }));
}
