//! The line to the model. Every exchange is stored as it ends, and is never paid for twice.

use std::collections::BTreeMap;

use llm::{Budget, Client, Ending, Progress, Reply, Request};
use rng::Dice;
use serde_json::Value;

use super::{Agent, Exchange};
use crate::{Store, StoreError};

/// How often an agent is asked before its answer is given up.
const TRIES: u32 = 3;

/// Where replies come from.
pub enum Voice {
    Live {
        client: Box<Client>,
        /// The most tokens for the whole lineage, earlier runs included.
        budget: u64,
        /// In place of the agents' own reply limits.
        reply_tokens: BTreeMap<Agent, u32>,
    },
    /// The stored replies alone. Nothing is sent, and nothing is written.
    Replay,
}

/// What a run is doing, for a progress display.
#[derive(Clone, Copy, Debug)]
pub enum Activity<'a> {
    Asking(Agent, Progress<'a>),
    /// A reply could not be used, or a game failed validation.
    Setback(&'a str),
    Validating,
    Measuring,
}

/// Why a run cannot go on. What it has made is kept.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    Service(#[from] llm::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(
        "the replay of version {0} needs a reply from the {name} agent that the run never got. \
         Replay it as it was run, with or without a browser.", name = .1.name()
    )]
    Diverged(u32, Agent),
    #[error("version {0} could not be made, and there is no good version to fall back on: {1}")]
    Failed(u32, String),
}

pub struct Question {
    pub agent: Agent,
    pub system: String,
    pub user: String,
    pub schema: Option<Value>,
}

pub struct Line<'a> {
    store: &'a Store,
    lineage: String,
    voice: Voice,
    dice: Dice,
    kept: Vec<Exchange>,
    version: u32,
    turns: BTreeMap<Agent, u32>,
    /// Who gave the latest reply.
    pub model: String,
    /// Since they were last taken.
    pub setbacks: Vec<String>,
    report: &'a dyn Fn(u32, Activity),
}

impl<'a> Line<'a> {
    pub fn open(
        store: &'a Store,
        lineage: &str,
        voice: Voice,
        dice: Dice,
        report: &'a dyn Fn(u32, Activity),
    ) -> Result<Self, StoreError> {
        let kept = store.exchanges(lineage)?;
        let model = match &voice {
            Voice::Live { client, .. } => client.endpoint().model().to_string(),
            Voice::Replay => kept.first().map(|it| it.model.clone()).unwrap_or_default(),
        };
        Ok(Self {
            store,
            lineage: lineage.into(),
            voice,
            dice,
            kept,
            version: 0,
            turns: BTreeMap::new(),
            model,
            setbacks: Vec::new(),
            report,
        })
    }

    pub fn is_live(&self) -> bool {
        matches!(self.voice, Voice::Live { .. })
    }

    pub fn begin_version(&mut self, number: u32) {
        self.version = number;
        self.turns.clear();
        self.setbacks.clear();
    }

    pub fn report(&self, activity: Activity) {
        (self.report)(self.version, activity);
    }

    pub fn note_setback(&mut self, setback: String) {
        let setback = setback.replace(|it: char| it.is_control() && it != '\n', " ");
        self.report(Activity::Setback(&setback));
        self.setbacks.push(setback);
    }

    /// Asks until `read` accepts the answer, each time saying what was wrong with the last.
    /// `None` if it never does.
    pub fn consult<T>(
        &mut self,
        question: &Question,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Halt> {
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
            self.note_setback(format!("The {agent} agent's reply was discarded: {fault}."));
        }
        Ok(None)
    }

    fn ask(&mut self, question: &Question, user: String) -> Result<Reply, Halt> {
        let (agent, version, report) = (question.agent, self.version, self.report);
        let turn = *self
            .turns
            .entry(agent)
            .and_modify(|it| *it += 1)
            .or_insert(1);
        let kept = self.kept.iter().rev().find_map(|it| {
            let is_this = (it.version, it.agent, it.turn) == (version, agent, turn);
            Some((it, it.reply.as_ref().filter(|_| is_this)?))
        });
        let Voice::Live {
            client,
            budget,
            reply_tokens,
        } = &mut self.voice
        else {
            let (exchange, reply) = kept.ok_or(Halt::Diverged(version, agent))?;
            self.model.clone_from(&exchange.model);
            return Ok(reply.clone());
        };

        let charter = agent.charter();
        let mut dice = (self.dice.stream(agent.name()).nth(version.into())).nth(turn.into());
        let mut request = Request {
            system: question.system.clone(),
            user,
            max_tokens: reply_tokens.get(&agent).copied().unwrap_or(charter.tokens),
            temperature: Some(charter.temperature),
            seed: Some(dice.below(1 << 31)),
            schema: None,
        };
        if let Some(schema) = &question.schema {
            request = request.expecting(schema.clone());
        }
        if let Some((earlier, reply)) = kept
            && earlier.model == self.model
            && (&earlier.request.system, &earlier.request.user) == (&request.system, &request.user)
            && (reply.ending != Ending::CutOff || earlier.request.max_tokens >= request.max_tokens)
        {
            return Ok(reply.clone());
        }

        let spent: u64 = self
            .kept
            .iter()
            .map(|it| it.usage.total())
            .fold(0, u64::saturating_add);
        let mut purse = Budget::of(budget.saturating_sub(spent));
        let mut show = |progress: Progress| report(version, Activity::Asking(agent, progress));
        show(Progress::Received(0));
        let result = client.ask(&request, &mut purse, &mut show);
        if result.is_ok() || purse.spent.total() > 0 {
            let exchange = Exchange {
                version,
                agent,
                turn,
                model: self.model.clone(),
                request,
                reply: result.as_ref().ok().cloned(),
                usage: purse.spent,
            };
            self.store.keep(&self.lineage, &exchange)?;
            self.kept.push(exchange);
        }
        Ok(result?)
    }
}
