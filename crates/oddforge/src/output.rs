//! Results on stdout. `println!` would panic when a reader such as `head` stops early.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::failure::Failure;

/// Prints `text` and a line end.
pub fn say(text: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Unusable(format!(
            "cannot print the result: {error}. Check where the output is sent."
        ))),
        _ => Ok(()),
    }
}

/// Prints the one JSON document of a `--json` run.
pub fn json(value: &impl Serialize) -> Result<(), Failure> {
    say(serde_json::to_string_pretty(value)?)
}
