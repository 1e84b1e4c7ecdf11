//! A language model's draft about a record: `world expand`, and the routes that the app asks through.
//! The key stays in this process.

use std::path::PathBuf;

use agents::ModelName;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Json, Router};
use exchange::DraftPrompt;
use llm::{Budget, Client, Ending, REASONING_REPLY_TOKENS, Request};
use serde::Serialize;
use serde_json::{Value, json};
use world::model::Collection;
use world::{Audience, Edit};

use super::lookup;
use super::store::{self, LoreFiles};
use crate::evolve::ModelArgs;
use crate::failure::Failure;
use crate::output::say;

/// The token budget for one draft, with its retries.
const BUDGET: u64 = 200_000;

#[derive(Serialize)]
struct Draft {
    text: String,
    cut_off: bool,
}

fn draft(options: &ModelArgs, prompt: DraftPrompt) -> Result<Draft, Failure> {
    let (mut client, limit) = (client(options)?, options.reply_limit()?);
    let request = Request {
        system: prompt.system,
        user: prompt.user,
        max_tokens: limit.unwrap_or(REASONING_REPLY_TOKENS),
        ..Request::default()
    };
    let budget = &mut Budget::of(BUDGET);
    let reply = match limit {
        Some(_) => client.ask(&request, budget, &mut |_| {})?,
        None => client.ask_with_growing_limit(&request, budget, &mut |_| {})?,
    };
    let text = llm::text::answer(&reply.text);
    if reply.ending == Ending::CutOff && text.is_empty() {
        let advice = "the model spent its whole reply on reasoning. Raise any --reply-tokens, or \
            use another --model.";
        return Err(Failure::Unusable(advice.into()));
    }
    if reply.ending == Ending::Refused || text.is_empty() {
        let advice = "the model wrote no draft. Ask again, or use another --model.";
        return Err(Failure::Unusable(advice.into()));
    }
    Ok(Draft {
        text,
        cut_off: reply.ending == Ending::CutOff,
    })
}

fn client(options: &ModelArgs) -> Result<Client, Failure> {
    let advice = match &options.model {
        Some(ModelName::Service(model)) => return options.client(model),
        Some(ModelName::Paste(_)) => {
            "paste: has no service to send to. Without --send, `world expand` prints the prompt to \
             paste, and --accept takes the answer."
        }
        None => "no model is set. Give one with --model PROVIDER:NAME.",
    };
    Err(Failure::Unusable(advice.into()))
}

/// GET says which model would be asked, and where. POST sends it a brief, and nothing else.
pub fn routes(options: ModelArgs) -> Router {
    let route = get(destination).post(answer);
    Router::new()
        .route("/api/world/draft", route)
        .with_state(options)
}

async fn destination(State(options): State<ModelArgs>) -> Json<Value> {
    Json(client(&options).map_or(json!({ "model": null }), |client| {
        let endpoint = client.endpoint();
        json!({ "model": endpoint.model().to_string(), "host": endpoint.host() })
    }))
}

async fn answer(
    State(options): State<ModelArgs>,
    Json(prompt): Json<DraftPrompt>,
) -> Result<Json<Draft>, (StatusCode, String)> {
    let asked = tokio::task::spawn_blocking(move || draft(&options, prompt)).await;
    match asked.unwrap_or_else(|fault| Err(fault.into())) {
        Ok(draft) => Ok(Json(draft)),
        Err(Failure::Check(cause) | Failure::Unusable(cause)) => {
            Err((StatusCode::BAD_GATEWAY, cause))
        }
    }
}

#[derive(clap::Args)]
#[command(mut_arg("budget", |it| it.hide(true)), mut_arg("reply_tokens", |it| it.value_name("TOKENS")
    .help("The most tokens in the reply, reasoning included [default: 25000, and more after a cut-off]")))]
pub struct Expand {
    file: PathBuf,
    /// A record's name or id
    record: String,
    /// What you want of the draft, in your own words
    #[arg(
        long,
        visible_alias = "pedido",
        value_name = "TEXT",
        default_value = ""
    )]
    wish: String,
    /// Also send what is for the game master only
    #[arg(long, visible_alias = "segredos")]
    secrets: bool,
    /// Send it, and print the draft. Without this, what would be sent is printed
    #[arg(long, visible_alias = "enviar", requires = "model")]
    send: bool,
    /// Add the draft in this file, edited or not, to the record's notes
    #[arg(
        long,
        visible_alias = "aceitar",
        value_name = "FILE",
        conflicts_with = "send"
    )]
    accept: Option<PathBuf>,
    #[command(flatten)]
    lore: LoreFiles,
    #[command(flatten)]
    model: ModelArgs,
}

impl Expand {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        // Read first: the draft may come down a pipe, and the world must not be locked meanwhile.
        let accepted = self.accept.as_ref().map(|path| files::read_text(path, 1));
        let accepted = accepted.transpose()?;
        let (world, locked) = store::open_locked_if(accepted.is_some(), &self.file, &lore)?;
        let (list, row) = lookup::record(&world, Collection::ALL, "record", &self.record)?;
        let record = world.record(list, row);
        if let Some((accepted, locked)) = accepted.zip(locked) {
            let notes = format!("{}\n\n{}", record.marks().notes, accepted.trim());
            let fields = [("mestre".into(), json!({ "anotacoes": notes.trim() }))];
            let edit = Edit::Update {
                list,
                id: record.id().into(),
                fields: fields.into_iter().collect(),
            };
            locked.change(world.clone(), &lore, edit)?;
            return say(format_args!(
                "Added the draft to the notes of {}.",
                record.label()
            ));
        }
        let audience = if self.secrets {
            Audience::GameMaster
        } else {
            Audience::Players
        };
        let prompt =
            exchange::draft_prompt(&world, &lore, (list, record.id()), audience, &self.wish)?;
        if !self.send {
            eprintln!("Nothing was sent. With --model and --send, this would be:");
            return say(format_args!("{}\n\n{}", prompt.system, prompt.user));
        }
        let draft = draft(&self.model, prompt)?;
        // A model's text must not steer the terminal.
        say(draft
            .text
            .replace(|it: char| it.is_control() && it != '\n', ""))?;
        if draft.cut_off {
            eprintln!("The model ran out of room, so the draft stops short.");
        }
        eprintln!("The world is unchanged. To keep the draft, save it and give it to --accept.");
        Ok(())
    }
}
