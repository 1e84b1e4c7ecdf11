//! The questions put to a model while one version is made, and the retries when a reply is unusable.

use std::collections::BTreeMap;

use lineage::Refusal;
use lineage::progress::{Event, Reporter};
use llm::{Ending, Reply, Request};
use rng::Dice;
use serde_json::Value;

use crate::agent::Agent;
use crate::connection::{Connection, Turn};

/// How often an agent is asked one question before it is given up.
const TRIES: u32 = 3;

pub struct Question {
    pub agent: Agent,
    pub system: String,
    pub user: String,
    pub schema: Option<Value>,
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
        self.reporter.report(Event::Setback(&setback))?;
        self.setbacks.push(setback);
        Ok(())
    }

    /// Asks until `read` accepts the answer, each time saying what was wrong with the last.
    /// `None` if it never does.
    pub fn ask_until_usable<T>(
        &mut self,
        question: &Question,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Refusal> {
        let mut user = question.user.clone();
        for _ in 0..TRIES {
            let reply = self.ask(question, user)?;
            let answer = llm::text::answer(&reply.text);
            let fault = match reply.ending {
                Ending::CutOff => "it was cut off at the token limit".into(),
                Ending::Refused => "it was a refusal".into(),
                Ending::Complete if answer.is_empty() => "it was empty".into(),
                Ending::Complete => match read(&answer) {
                    Ok(value) => return Ok(Some(value)),
                    Err(fault) => fault,
                },
            };
            let advice = match reply.ending {
                Ending::CutOff => "Answer again, much more briefly.",
                _ => "Answer again, in full.",
            };
            user = format!(
                "{}\n\nYour last answer was discarded: {fault}. {advice}",
                question.user
            );
            let agent = question.agent.name();
            self.note_setback(format!("The {agent} agent's reply was discarded: {fault}."))?;
        }
        Ok(None)
    }

    fn ask(&mut self, question: &Question, user: String) -> Result<Reply, Refusal> {
        let (agent, version) = (question.agent, self.version);
        let number = *self
            .turns
            .entry(agent)
            .and_modify(|it| *it += 1)
            .or_insert(1);
        let mut dice = (Dice::new(self.seed)
            .stream(agent.name())
            .nth(version.into()))
        .nth(number.into());
        let settings = agent.settings();
        let mut request = Request {
            system: question.system.clone(),
            user,
            max_tokens: settings.tokens,
            temperature: Some(settings.temperature),
            seed: Some(dice.below(1 << 31)),
            schema: None,
        };
        if let Some(schema) = &question.schema {
            request = request.expecting(schema.clone());
        }
        self.connection.ask(
            Turn {
                version,
                agent,
                number,
            },
            request,
            self.reporter,
        )
    }
}
