//! Where the agents' replies come from: a model's service, or the record of earlier exchanges.
//! Every exchange is saved as it ends, so no reply is paid for twice.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use lineage::progress::{Activity, Event, Reporter};
use lineage::{Cause, Refusal};
use llm::{Budget, Client, Ending, Endpoint, Limits, Progress, Reply, Request};

use crate::agent::Agent;
use crate::record::Exchange;

/// Which model to ask, and what it may spend.
#[derive(Clone)]
pub struct ModelSettings {
    pub endpoint: Endpoint,
    pub limits: Limits,
    /// The most tokens for the whole lineage, earlier runs included.
    pub budget: u64,
    /// Reply limits that replace the agents' own.
    pub reply_tokens: BTreeMap<Agent, u32>,
}

/// Stores an exchange that has just ended.
type SaveExchange<'a> = &'a dyn Fn(&Exchange) -> Result<(), Refusal>;

pub struct Connection<'a> {
    /// `None` in a replay, which sends nothing and saves nothing.
    service: Option<Service<'a>>,
    /// All the lineage's exchanges, oldest first.
    exchanges: Vec<Exchange>,
    /// The name of the model that gave the latest reply.
    pub(crate) model: String,
}

struct Service<'a> {
    client: Client,
    settings: &'a ModelSettings,
    save: SaveExchange<'a>,
}

/// Identifies one request within a lineage.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub version: u32,
    pub agent: Agent,
    /// Counts that agent's requests within the version, from 1.
    pub number: u32,
}

impl<'a> Connection<'a> {
    /// Asks the model for whatever the `earlier` exchanges do not already answer.
    pub fn live(
        settings: &'a ModelSettings,
        earlier: Vec<Exchange>,
        save: SaveExchange<'a>,
    ) -> Result<Self, Refusal> {
        let client = Client::new(settings.endpoint.clone(), settings.limits).map_err(failed)?;
        Ok(Self {
            model: settings.endpoint.model().to_string(),
            service: Some(Service {
                client,
                settings,
                save,
            }),
            exchanges: earlier,
        })
    }

    /// Answers from these exchanges alone.
    pub fn replay(exchanges: Vec<Exchange>) -> Self {
        Self {
            service: None,
            model: exchanges
                .first()
                .map(|it| it.model.clone())
                .unwrap_or_default(),
            exchanges,
        }
    }

    pub(crate) fn ask(
        &mut self,
        turn: Turn,
        mut request: Request,
        reporter: Reporter,
    ) -> Result<Reply, Refusal> {
        let Turn {
            version,
            agent,
            number,
        } = turn;
        let recorded = self.exchanges.iter().rev().find_map(|it| {
            let is_this_turn = (it.version, it.agent, it.turn) == (version, agent, number);
            Some((it, it.reply.as_ref().filter(|_| is_this_turn)?))
        });
        let Some(Service {
            client,
            settings,
            save,
        }) = &mut self.service
        else {
            let (exchange, reply) = recorded.ok_or_else(|| diverged(turn))?;
            self.model.clone_from(&exchange.model);
            return Ok(reply.clone());
        };
        if let Some(&limit) = settings.reply_tokens.get(&agent) {
            request.max_tokens = limit;
        }
        if let Some((earlier, reply)) = recorded
            && earlier.model == self.model
            && (&earlier.request.system, &earlier.request.user) == (&request.system, &request.user)
            && (reply.ending != Ending::CutOff || earlier.request.max_tokens >= request.max_tokens)
        {
            return Ok(reply.clone());
        }

        let spent = self
            .exchanges
            .iter()
            .map(|it| it.usage.total())
            .fold(0, u64::saturating_add);
        let mut budget = Budget::of(settings.budget.saturating_sub(spent));
        let asking = |bytes| Activity::Asking {
            agent: agent.name().into(),
            bytes,
        };
        reporter.begin(asking(0))?;
        let mut watch = |progress: Progress| {
            let event = match progress {
                Progress::Received(bytes) => Event::Began(asking(bytes)),
                Progress::Retrying { cause, wait } => Event::Retrying { cause, wait },
            };
            match reporter.report(event) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        };
        // A reply that was still arriving at a cancellation is lost, as it is when a run is killed.
        let result = client
            .ask_cancellable(&request, &mut budget, &mut watch)
            .transpose()
            .ok_or_else(Refusal::cancelled)?;
        if result.is_ok() || budget.spent.total() > 0 {
            let exchange = Exchange {
                version,
                agent,
                turn: number,
                model: self.model.clone(),
                request,
                reply: result.as_ref().ok().cloned(),
                usage: budget.spent,
            };
            save(&exchange)?;
            self.exchanges.push(exchange);
        }
        result.map_err(failed)
    }
}

fn failed(fault: llm::Error) -> Refusal {
    Cause::Failed.because(fault)
}

fn diverged(turn: Turn) -> Refusal {
    Cause::Failed.because(format!(
        "the replay of version {} needs a reply from the {} agent that the run never got. \
         Replay it as it was run, with or without a browser.",
        turn.version,
        turn.agent.name()
    ))
}
