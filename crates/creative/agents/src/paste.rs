//! A prompt that waits for a person to bring its reply, under `--model paste:NAME`.
//!
//! The prompt is stored as the lineage's last exchange, with no reply. So it is exported with the
//! lineage, and any program that opens the store can show it and answer it.

use lineage::{Cause, Lineage, Refusal, Status};
use llm::{Ending, Reply, Usage};
use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::agent::Agent;
use crate::conversation::correction;
use crate::record::Exchange;

pub const MAX_REPLY_MB: u64 = 4;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct WaitingPrompt {
    /// Tells this prompt from the lineage's others, so that a late reply cannot answer the next.
    pub id: u32,
    pub model: String,
    pub version: u32,
    pub agent: Agent,
    /// The whole prompt, as one message.
    pub text: String,
    /// A screenshot that goes with it, as a PNG file in base64.
    pub picture: Option<String>,
    /// The agents whose replies this version has had so far, in order.
    pub answered: Vec<Agent>,
    /// Why the last reply could not be used, if this prompt asks for it again.
    pub discarded: Option<String>,
    /// That reply, to be mended by hand.
    pub discarded_reply: Option<String>,
    /// What to tell the chat that gave it, in place of the whole prompt.
    pub correction: Option<String>,
    #[serde(skip)]
    exchange: Exchange,
    #[serde(skip)]
    last_reply: Option<Reply>,
}

impl WaitingPrompt {
    /// `lineage` must have been read since its run stopped.
    pub fn of(lineage: &Lineage) -> Option<Self> {
        let mut exchanges = lineage.exchanges.iter().rev().map(Exchange::deserialize);
        let exchange = exchanges.next()?.ok()?;
        let is_wanted = lineage.status() == Status::Unfinished
            && exchange.version == lineage.version_count() + 1;
        if !(is_wanted && exchange.is_waiting()) {
            return None;
        }
        let request = &exchange.request;
        let text = format!("{}\n\n{}\n", request.system.trim_end(), request.user);
        let earlier = exchanges.map_while(Result::ok);
        let mut earlier = earlier.peekable();
        let last_reply = earlier.peek().and_then(|it| it.reply.clone());
        // An exchange whose reply was discarded is followed by one that says so.
        let (mut answered, mut was_used) = (Vec::new(), exchange.discarded.is_none());
        for it in earlier.take_while(|it| it.version == exchange.version) {
            answered.extend(was_used.then_some(it.agent));
            was_used = it.discarded.is_none();
        }
        answered.reverse();
        let discarded_reply = exchange.discarded.as_ref().and(last_reply.clone());
        Some(Self {
            id: Dice::new(exchange.turn.into()).stream(&text).below(1 << 31),
            model: exchange.model.clone(),
            version: exchange.version,
            agent: exchange.agent,
            text,
            discarded: exchange.discarded.clone(),
            discarded_reply: discarded_reply.map(|it| it.text),
            correction: exchange.discarded.as_deref().map(correction),
            picture: request.picture.clone(),
            answered,
            last_reply,
            exchange,
        })
    }

    /// The exchange to store in this prompt's place. It refuses a text that is plainly the wrong
    /// file or clipboard. Whether any other text is usable shows when the run goes on.
    pub fn with_reply(mut self, reply: &str) -> Result<Exchange, Refusal> {
        let (reply, last) = (reply.trim(), self.last_reply.map(|it| it.text));
        let mistake = if reply.is_empty() {
            "is empty"
        } else if reply.len() as u64 > MAX_REPLY_MB << 20 {
            "is far too long"
        } else if reply.split_whitespace().eq(self.text.split_whitespace())
            || self.correction.as_deref() == Some(reply)
        {
            "is the prompt itself"
        } else if last.as_deref() == Some(reply) && !crate::attempt::says_no_changes(reply) {
            "is the same as the last one"
        } else {
            let usage = Usage::estimate(&self.exchange.request, reply);
            self.exchange.request.picture = None;
            return Ok(Exchange {
                usage,
                reply: Some(Reply {
                    text: reply.into(),
                    ending: Ending::Complete,
                }),
                ..self.exchange
            });
        };
        Err(Cause::BadOrder.because(format!(
            "the reply {mistake}. The {} agent's prompt still waits for its answer.",
            self.agent.name()
        )))
    }
}
