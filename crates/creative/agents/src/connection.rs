//! Where the agents' replies come from: a model's service, a person who pastes them, or the record
//! of earlier exchanges. Every exchange is saved as it ends, so no reply is asked for twice.

use std::ops::ControlFlow;

use lineage::progress::{Activity, Event, Reporter};
use lineage::{Cause, PASTE, Refusal};
use llm::{Budget, Client, Ending, Progress, Reply, Request};

use crate::record::Exchange;
use crate::settings::{ModelSettings, ServiceSettings};

/// Stores an exchange, in place of any prompt that was waiting for a pasted reply.
type SaveExchange<'a> = &'a dyn Fn(&Exchange) -> Result<(), Refusal>;

pub struct Connection<'a> {
    source: Source<'a>,
    /// All the lineage's exchanges, oldest first.
    exchanges: Vec<Exchange>,
    /// The name of the model that gave the latest reply.
    pub(crate) model: String,
    /// Whether a resumed run is still going over replies that an earlier run had dealt with.
    pub(crate) is_catching_up: bool,
}

enum Source<'a> {
    /// A replay, which sends nothing and saves nothing.
    Record,
    Paste(SaveExchange<'a>),
    Service(Box<Client>, &'a ServiceSettings, SaveExchange<'a>),
}

impl<'a> Connection<'a> {
    /// Asks the model for whatever the `earlier` exchanges do not already answer. With pasted
    /// replies, it saves the prompt instead, and stops the run as a cancellation does.
    pub fn live(
        settings: &'a ModelSettings,
        earlier: Vec<Exchange>,
        save: SaveExchange<'a>,
    ) -> Result<Self, Refusal> {
        let source = match settings {
            ModelSettings::Paste(_) => Source::Paste(save),
            ModelSettings::Service(service) => {
                let client = Client::new(service.endpoint.clone(), service.limits);
                Source::Service(Box::new(client.map_err(failed)?), service, save)
            }
        };
        Ok(Self {
            source,
            exchanges: earlier,
            model: settings.name(),
            is_catching_up: false,
        })
    }

    /// Answers from these exchanges alone. If they were given to agents with other instructions
    /// than today's, the run fails with [`Cause::BadOrder`].
    pub fn replay(exchanges: Vec<Exchange>) -> Self {
        Self {
            source: Source::Record,
            model: exchanges
                .first()
                .map(|it| it.model.clone())
                .unwrap_or_default(),
            exchanges,
            is_catching_up: false,
        }
    }

    /// Whether the latest reply was pasted.
    pub(crate) fn is_pasted(&self) -> bool {
        self.model.starts_with(PASTE)
    }

    /// Gets the reply to an exchange that has none yet.
    pub(crate) fn ask(
        &mut self,
        mut asked: Exchange,
        reporter: Reporter,
    ) -> Result<Reply, Refusal> {
        if let Source::Service(_, settings, _) = &self.source
            && let Some(&limit) = settings.reply_tokens.get(&asked.agent)
        {
            asked.request.max_tokens = limit;
        }
        if !matches!(self.source, Source::Record)
            && let Some(reply) = self.reuse(&asked)
        {
            return Ok(reply);
        }
        self.is_catching_up = false;
        match &mut self.source {
            Source::Record => self.recorded(&asked),
            Source::Paste(save) => {
                save(&asked)?;
                Err(Cause::Cancelled.because("the run waits for a pasted reply."))
            }
            Source::Service(client, settings, save) => {
                let spent = self.exchanges.iter().map(|it| it.usage.total());
                let spent = spent.fold(0, u64::saturating_add);
                let mut budget = Budget::of(settings.budget.saturating_sub(spent));
                let result = send(client, &asked, &mut budget, reporter)?;
                if result.is_ok() || budget.spent.total() > 0 {
                    (asked.reply, asked.usage) = (result.as_ref().ok().cloned(), budget.spent);
                    asked.request.picture = None;
                    save(&asked)?;
                    self.exchanges.push(asked);
                }
                result.map_err(failed)
            }
        }
    }

    /// The reply that this model has already given to this prompt, unless it was cut off at a lower
    /// limit.
    fn reuse(&mut self, asked: &Exchange) -> Option<Reply> {
        let index = self.exchanges.iter().rposition(|it| {
            answers(it, asked)
                && it.model == asked.model
                && is_same_prompt(&it.request, &asked.request)
        })?;
        let (earlier, later) = self.exchanges[index..].split_first()?;
        let reply = earlier.reply.clone()?;
        self.is_catching_up = later.iter().any(|it| it.reply.is_some());
        let had_room = earlier.request.max_tokens >= asked.request.max_tokens;
        (reply.ending != Ending::CutOff || had_room).then_some(reply)
    }

    /// The last reply at this turn. One to the very same prompt comes first, since measurements in
    /// a prompt can vary.
    fn recorded(&mut self, asked: &Exchange) -> Result<Reply, Refusal> {
        let at_this_turn = self.exchanges.iter().filter(|it| answers(it, asked));
        let exchange = at_this_turn.max_by_key(|it| is_same_prompt(&it.request, &asked.request));
        let exchange = exchange.ok_or_else(|| diverged(asked))?;
        if exchange.request.system != asked.request.system {
            return Err(Cause::BadOrder.because(format!(
                "version {} predates today's pipeline: its agents had other instructions, so its \
                 replies cannot be replayed. Nothing is wrong with the lineage. It keeps its games \
                 and its scores, and --resume grows it further.",
                asked.version
            )));
        }
        self.model.clone_from(&exchange.model);
        exchange.reply.clone().ok_or_else(|| diverged(asked))
    }
}

/// Whether `earlier` has a reply for the same turn as `asked`.
fn answers(earlier: &Exchange, asked: &Exchange) -> bool {
    let turn = |it: &Exchange| (it.version, it.agent, it.turn);
    earlier.reply.is_some() && turn(earlier) == turn(asked)
}

fn is_same_prompt(a: &Request, b: &Request) -> bool {
    (&a.system, &a.user) == (&b.system, &b.user)
}

/// The outer error is a cancellation. A reply that was still arriving is then lost, as it is when a
/// run is killed.
fn send(
    client: &mut Client,
    asked: &Exchange,
    budget: &mut Budget,
    reporter: Reporter,
) -> Result<Result<Reply, llm::Error>, Refusal> {
    let asking = |bytes| Activity::Asking {
        agent: asked.agent.name().into(),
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
    let result = client.ask_cancellable(&asked.request, budget, &mut watch);
    result.transpose().ok_or_else(Refusal::cancelled)
}

fn failed(fault: llm::Error) -> Refusal {
    Cause::Failed.because(fault)
}

fn diverged(asked: &Exchange) -> Refusal {
    Cause::Failed.because(format!(
        "the replay of version {} needs a reply from the {} agent that the run never got. \
         Replay it as it was run, with or without a browser.",
        asked.version,
        asked.agent.name()
    ))
}
