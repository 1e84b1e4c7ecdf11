//! The questions put to a model while one version is made, and the retries when a reply is unusable.

use std::collections::BTreeMap;

use lineage::Refusal;
use lineage::progress::{Event, Reporter};
use llm::{Ending, Request, Usage};
use rng::Dice;
use serde_json::Value;

use crate::agent::Agent;
use crate::connection::Connection;
use crate::record::Exchange;

/// How often a service is asked one question before it is given up.
const TRIES: u32 = 3;
const CUT_OFF: &str = "it was cut off at the token limit";

pub struct Question {
    pub agent: Agent,
    pub system: String,
    pub user: String,
    pub schema: Option<Value>,
    /// A PNG file in base64.
    pub picture: Option<String>,
}

impl Question {
    pub fn new(agent: Agent, system: String, user: String) -> Self {
        Self {
            agent,
            system,
            user,
            schema: None,
            picture: None,
        }
    }

    /// Asks for JSON of this schema.
    pub fn expecting(self, schema: Value) -> Self {
        let schema = Some(schema);
        Self { schema, ..self }
    }
}

/// What is added to a question that is asked again.
pub fn correction(fault: &str) -> String {
    // A larger limit is not always to be had.
    let manner = match fault {
        CUT_OFF => "as briefly as the task allows",
        _ => "in full",
    };
    format!("Your last answer was discarded: {fault}. Answer again, {manner}.")
}

pub struct Conversation<'a, 'c> {
    connection: &'a mut Connection<'c>,
    pub reporter: Reporter<'a>,
    /// The lineage's seed, from which each request's seed is drawn.
    seed: u64,
    version: u32,
    /// How many requests each agent has been sent.
    turns: BTreeMap<Agent, u32>,
    /// What has gone wrong since this list was last taken.
    pub setbacks: Vec<String>,
}

impl<'a, 'c> Conversation<'a, 'c> {
    pub fn new(
        connection: &'a mut Connection<'c>,
        reporter: Reporter<'a>,
        seed: u64,
        version: u32,
    ) -> Self {
        Self {
            connection,
            reporter,
            seed,
            version,
            turns: BTreeMap::new(),
            setbacks: Vec::new(),
        }
    }

    /// The name of the model that gave the latest reply.
    pub fn model(&self) -> String {
        self.connection.model.clone()
    }

    pub fn note_setback(&mut self, setback: String) -> Result<(), Refusal> {
        let setback = setback.replace(|it: char| it.is_control() && it != '\n', " ");
        if !self.connection.is_catching_up {
            self.reporter.report(Event::Setback(&setback))?;
        }
        self.setbacks.push(setback);
        Ok(())
    }

    /// Asks until `read` accepts the answer, each time saying what was wrong with the last.
    /// `None` if it never does. A pasted reply that cannot be used is most often a slip in copying,
    /// so it uses up no try, and is not held against the version.
    pub fn ask_until_usable<T>(
        &mut self,
        question: &Question,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Refusal> {
        let (mut tries, mut limit, mut discarded) = (0, question.agent.settings().tokens, None);
        while tries < TRIES {
            let asked = self.next_exchange(question, limit, discarded);
            let reply = self.connection.ask(asked, self.reporter)?;
            let answer = llm::text::answer(&reply.text);
            let fault = match reply.ending {
                Ending::CutOff => {
                    limit = llm::larger_reply_limit(limit);
                    CUT_OFF.into()
                }
                Ending::Refused => "it was a refusal".into(),
                Ending::Complete if answer.is_empty() => "it was empty".into(),
                Ending::Complete => match read(&answer) {
                    Ok(value) => return Ok(Some(value)),
                    Err(fault) => fault,
                },
            };
            if !self.connection.is_pasted() {
                tries += 1;
                let agent = question.agent.name();
                self.note_setback(format!("The {agent} agent's reply was discarded: {fault}."))?;
            }
            discarded = Some(fault);
        }
        Ok(None)
    }

    /// The agent's next request, with no reply yet.
    fn next_exchange(
        &mut self,
        question: &Question,
        limit: u32,
        discarded: Option<String>,
    ) -> Exchange {
        let (agent, version) = (question.agent, self.version);
        let turn = *self
            .turns
            .entry(agent)
            .and_modify(|it| *it += 1)
            .or_insert(1);
        let mut dice = (Dice::new(self.seed)
            .stream(agent.name())
            .nth(version.into()))
        .nth(turn.into());
        let mut request = Request {
            system: question.system.clone(),
            user: question.user.clone(),
            picture: question.picture.clone(),
            max_tokens: limit,
            temperature: Some(agent.settings().temperature),
            seed: Some(dice.below(1 << 31)),
            schema: None,
        };
        if let Some(fault) = &discarded {
            request.user += &format!("\n\n{}", correction(fault));
        }
        if let Some(schema) = &question.schema {
            request = request.expecting(schema.clone());
        }
        Exchange {
            version,
            agent,
            turn,
            model: self.model(),
            request,
            discarded,
            reply: None,
            usage: Usage::default(),
        }
    }
}
