//! `--model paste:NAME` on a terminal: the prompt goes out as a file, and the reply comes in as one.

use std::path::Path;

use agents::{MAX_REPLY_MB, ModelName, WaitingPrompt};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lineage::Lineage;
use runner::Runner;
use serde_json::json;
use store::Store;

use super::report;
use crate::evolve::{store_flag, table};
use crate::failure::Failure;
use crate::output;

/// Stores the reply in `file`, and gives the runner that goes on from it. `model` need not be given.
pub fn take_reply(
    runner: &Runner,
    (store, lineage): (&Store, &Lineage),
    model: Option<&ModelName>,
    file: &Path,
) -> Result<Runner, Failure> {
    if let Some((model, waiting)) = model.zip(WaitingPrompt::of(lineage))
        && model.to_string() != waiting.model
    {
        return Err(Failure::Unusable(table::printable(&format!(
            "the prompt waits for a reply from {}. Leave --model out.",
            waiting.model
        ))));
    }
    let reply = files::read_text(file, MAX_REPLY_MB)?;
    Ok(runner.take_reply(store, lineage, None, &reply)?)
}

/// Writes the prompt to its file, and says what to do with it. `folder` is the store's, as the user
/// named it.
pub fn hand_over(
    store: &Store,
    folder: &Path,
    lineage: &Lineage,
    prompt: &WaitingPrompt,
    as_json: bool,
) -> Result<(), Failure> {
    let (state, agent) = (&lineage.state, prompt.agent.name());
    let file = store.write_prompt(&state.id, "txt", prompt.text.as_bytes())?;
    let png = (prompt.picture.as_ref()).and_then(|it| BASE64_STANDARD.decode(it).ok());
    let picture = png.map(|it| store.write_prompt(&state.id, "png", &it));
    let picture = picture.transpose()?.map(|it| it.display().to_string());
    let command = format!(
        "oddforge evolve --resume {} --reply reply.txt{}",
        state.id,
        store_flag(folder)
    );
    if as_json {
        let mut document = report::document(store, &state.id, state.seed, &state.versions)?;
        document["waiting"] = json!(prompt);
        document["waiting"]["file"] = json!(file.to_string_lossy());
        document["waiting"]["picture"] = json!(picture);
        document["waiting"]["command"] = json!(format!("{command} --json"));
        return output::json(&document);
    }
    let picture = picture
        .map(|it| format!("\n     Attach this screenshot, if the chat takes pictures: {it}"));
    output::say(format_args!(
        "Version {} of {} waits for the {agent} agent's reply.\n  \
         1. Paste the whole of this file into a new chat: {}{}\n  \
         2. Save the whole answer as reply.txt.\n  \
         3. Run: {command}",
        prompt.version,
        lineage.pending.wanted,
        file.display(),
        picture.unwrap_or_default()
    ))
}

/// Fails if the reply that was just given could not be used.
pub fn require_used(next: &WaitingPrompt) -> Result<(), Failure> {
    match &next.discarded {
        None => Ok(()),
        Some(fault) => Err(Failure::Check(table::printable(&format!(
            "the reply could not be used: {fault}. Nothing is lost. Correct it, or paste the new \
             prompt, which says what was wrong."
        )))),
    }
}
