//! The examples at the end of each `--help`, and `oddforge completions`.

use clap::Command;
use clap::error::{ContextKind, ContextValue};
use clap_complete::Shell;

use crate::failure::Failure;
use crate::output::say;

/// Paragraphs, each headed by the command that it is for.
const EXAMPLES: &str = include_str!("examples.txt");

/// `path` is the command as it is typed.
pub fn with_examples(command: Command, path: &str) -> Command {
    let heading = format!("[{path}]\n");
    let mut paragraphs = EXAMPLES.trim_end().split("\n\n");
    let command = match paragraphs.find_map(|it| it.strip_prefix(&heading)) {
        Some(lines) => command.after_help(format!("Examples:\n  {}", lines.replace('\n', "\n  "))),
        None => command,
    };
    command.mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        with_examples(inner, &path)
    })
}

pub fn completions(shell: Shell, mut command: Command) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "oddforge", &mut script);
    say(String::from_utf8_lossy(&script).trim_end())
}

/// A world's file in a command's place is no misspelling of one.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let given = error.get(ContextKind::InvalidSubcommand);
    let is_file = given.is_some_and(|it| it.to_string().to_lowercase().ends_with(".json"));
    if is_file && std::env::args_os().nth(1).is_some_and(|it| it == "world") {
        let tip = "to continue a world, use '--entrada FILE --saida FILE'";
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}
