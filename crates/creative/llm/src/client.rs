//! Sends a request until it is answered, or until trying again would be of no use.

use std::io::Read;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::protocol::{Arrival, Quirks, anthropic, ollama, openai};
use crate::retry::{self, Fault, LONGEST_WAIT};
use crate::{Budget, Ending, Endpoint, Error, Provider, Reply, Request, http};

/// A reply limit that a model finds too large is halved, down to this.
const SHORTEST_REPLY: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a service may go without sending a token.
    pub silence: Duration,
    /// Further attempts after a fault that may pass.
    pub retries: u32,
    /// The most tokens that the model can hold, where the user knows it.
    pub context: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            silence: Duration::from_secs(600),
            retries: 4,
            context: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// So many bytes of text and reasoning have come.
    Received(usize),
    Retrying {
        cause: &'a str,
        wait: Duration,
    },
}

pub struct Client {
    endpoint: Endpoint,
    limits: Limits,
    agent: ureq::Agent,
    quirks: Quirks,
    /// Once it has answered, a refused connection may be a restart, and is worth waiting for.
    reached: bool,
    /// The context that Ollama was last asked for. Zero until the model has been looked up.
    window: u64,
}

impl Client {
    /// Connects to nothing yet.
    pub fn new(endpoint: Endpoint, limits: Limits) -> Result<Self, Error> {
        Ok(Self {
            agent: http::agent(&endpoint, limits.silence)?,
            endpoint,
            limits,
            quirks: Quirks::default(),
            reached: false,
            window: 0,
        })
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// A reply that was cut off or refused is still a reply: see its [`Ending`].
    /// The budget is charged whether or not there is one.
    pub fn ask(
        &mut self,
        request: &Request,
        budget: &mut Budget,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Reply, Error> {
        let (mut request, mut failures) = (request.clone(), 0);
        loop {
            afford(&request, budget)?;
            let (mut arrival, mut sent) = (Arrival::default(), Value::Null);
            let result = match self.look_up() {
                Err(fault) => Err(fault),
                Ok(()) => {
                    self.fit(&mut request)?;
                    sent = self.body(&request);
                    self.stream(&request, &sent, &mut arrival, report)
                }
            };
            self.reached |= arrival.understood;
            if arrival.understood {
                budget.spent += arrival.usage(&request);
            }
            let fault = match result {
                Ok(ending) => return self.accept(&request, arrival, ending),
                Err(fault) => fault,
            };
            if self.adapt(&fault, &sent, &mut request) {
                continue;
            }
            failures += 1;
            let (cause, wait) = self.pause(fault, failures, &request)?;
            report(Progress::Retrying {
                cause: &cause,
                wait,
            });
            std::thread::sleep(wait);
        }
    }

    /// Asks Ollama, once, how much the model can hold: it would accept a larger `num_ctx` in vain.
    fn look_up(&mut self) -> Result<(), Fault> {
        if self.endpoint.model.provider != Provider::Ollama || self.window > 0 {
            return Ok(());
        }
        let question = json!({"model": self.endpoint.model.name});
        let body = http::post(&self.agent, &self.endpoint, ollama::SHOW, &question)?;
        http::events(body.into_reader(), |shown| {
            let known = [self.limits.context, ollama::context_of(shown)];
            self.limits.context = known.into_iter().flatten().min();
            Ok(ControlFlow::Continue(()))
        })?;
        self.window = 1;
        Ok(())
    }

    /// Shortens the reply, never the prompt, to fit a context whose size is known.
    fn fit(&mut self, request: &mut Request) -> Result<(), Error> {
        let context = self.limits.context.unwrap_or(u64::MAX);
        let (tokens, wanted) = (request.likely_tokens(), u64::from(request.max_tokens));
        let room = context.saturating_sub(tokens);
        if room < wanted.min(SHORTEST_REPLY.into()) {
            let said = format!("it holds {context}, and its reply needs room too");
            return Err(Error::TooLong { tokens, said });
        }
        request.max_tokens = wanted.min(room) as u32;
        if self.window > 0 {
            self.window = ollama::window_for(request).max(self.window).min(context);
        }
        Ok(())
    }

    fn body(&self, request: &Request) -> Value {
        let endpoint = &self.endpoint;
        let mut body = match endpoint.model.provider {
            Provider::OpenAi => openai::body(endpoint, request, &self.quirks),
            Provider::Anthropic => anthropic::body(endpoint, request),
            Provider::Ollama => ollama::body(endpoint, request, self.window),
        };
        self.quirks.strip(&mut body);
        body
    }

    fn stream(
        &self,
        request: &Request,
        body: &Value,
        arrival: &mut Arrival,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Ending, Fault> {
        let route = match self.endpoint.model.provider {
            Provider::OpenAi => openai::ROUTE,
            Provider::Anthropic => anthropic::ROUTE,
            Provider::Ollama => ollama::ROUTE,
        };
        let body = http::post(&self.agent, &self.endpoint, route, body)?;
        self.receive(request, body.into_reader(), arrival, report)
    }

    /// For the fuzzer: reads `body` as if the service had sent it, with no connection.
    #[doc(hidden)]
    pub fn overhear(&self, body: &[u8]) -> Result<Reply, Error> {
        let (mut request, mut arrival) = (Request::default(), Arrival::default());
        request.max_tokens = SHORTEST_REPLY;
        let result = self.receive(&request, body, &mut arrival, &mut |_| {});
        arrival.usage(&request);
        match result {
            Ok(ending) => self.accept(&request, arrival, ending),
            Err(fault) => {
                let said = self.pause(fault, self.limits.retries + 1, &request)?.0;
                Err(Error::Unavailable { said })
            }
        }
    }

    fn receive(
        &self,
        request: &Request,
        body: impl Read,
        arrival: &mut Arrival,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Ending, Fault> {
        let read = match self.endpoint.model.provider {
            Provider::OpenAi => openai::read,
            Provider::Anthropic => anthropic::read,
            Provider::Ollama => ollama::read,
        };
        let (mut last_word, mut stray) = (Instant::now(), None);
        let result = http::events(body, |event| {
            let before = arrival.bytes;
            read(event, arrival);
            if !arrival.understood && !event.is_null() {
                stray = Some(event.to_string());
            }
            if arrival.bytes > before {
                last_word = Instant::now();
                report(Progress::Received(arrival.bytes));
            } else if last_word.elapsed() > self.limits.silence {
                return Err(http::silent());
            }
            // The server has ignored the limit, so hanging up is the only way to keep to it.
            if arrival.pieces > request.max_tokens.into() && arrival.ending.is_none() {
                arrival.ending = Some(Ending::CutOff);
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        });
        match (arrival.ending, result, stray) {
            // Only the count can follow the ending, and it may never come.
            (Some(ending), ..) => Ok(ending),
            (_, Err(Fault::Foreign(line)), _) if arrival.understood => Err(Fault::Broken(line)),
            (_, Err(fault), _) => Err(fault),
            (_, _, Some(stray)) if !arrival.understood => Err(Fault::Foreign(stray)),
            _ => Err(Fault::Broken("the reply broke off before its end".into())),
        }
    }

    fn accept(&self, request: &Request, arrival: Arrival, ending: Ending) -> Result<Reply, Error> {
        // Older Ollamas cut a prompt to the context whatever they are told.
        let fills_window = |read: u64| self.window > 0 && read + 1 >= self.window;
        if let Some(read) = arrival.input
            && (read < request.fewest_tokens() || fills_window(read))
        {
            return Err(Error::TooLong {
                tokens: request.likely_tokens(),
                said: format!("the service read only {read} of them, so its reply was not used"),
            });
        }
        Ok(Reply {
            text: self.endpoint.redact(&arrival.text),
            ending: match arrival.refused {
                true => Ending::Refused,
                false => ending,
            },
        })
    }

    /// Whether the request was changed to suit a complaint about its form.
    fn adapt(&mut self, fault: &Fault, sent: &Value, request: &mut Request) -> bool {
        let Fault::Complaint(complaint) = fault else {
            return false;
        };
        if !complaint.is_about_the_request() {
            return false;
        }
        if self.quirks.learn(complaint, sent) {
            return true;
        }
        let limit = [
            "max_tokens",
            "max_completion_tokens",
            "in the completion",
            "in the output",
        ];
        let shorten = complaint.mentions(&limit) && request.max_tokens / 2 >= SHORTEST_REPLY;
        if shorten {
            request.max_tokens /= 2;
        }
        shorten
    }

    /// Why to try again and after how long, or the error that ends the request.
    fn pause(
        &self,
        fault: Fault,
        failures: u32,
        request: &Request,
    ) -> Result<(String, Duration), Error> {
        let (endpoint, may_retry) = (&self.endpoint, failures <= self.limits.retries);
        let (url, backoff) = (endpoint.url.clone(), retry::backoff(failures));
        let quote = |text: String| retry::quote(&text, endpoint);
        match fault {
            Fault::Complaint(complaint) if complaint.may_pass() && may_retry => {
                let said = complaint.said(endpoint);
                match complaint.wait.unwrap_or(backoff) {
                    wait if wait <= LONGEST_WAIT => Ok((said, wait)),
                    wait => Err(Error::Unavailable {
                        said: format!("{said}; it asks for a wait of {} s", wait.as_secs()),
                    }),
                }
            }
            Fault::Complaint(complaint) => Err(complaint.into_error(endpoint, request)),
            Fault::Broken(cause) if may_retry => Ok((quote(cause), backoff)),
            Fault::Broken(cause) => Err(Error::Unavailable { said: quote(cause) }),
            Fault::NoConnection(cause) if may_retry && self.reached => Ok((quote(cause), backoff)),
            Fault::NoConnection(cause) => Err(Error::Unreachable {
                url,
                cause: quote(cause),
            }),
            Fault::Foreign(text) => Err(Error::NotAService {
                url,
                said: quote(text),
            }),
        }
    }
}

fn afford(request: &Request, budget: &Budget) -> Result<(), Error> {
    let needed = request.most_tokens() + u64::from(request.max_tokens);
    let left = budget.limit.saturating_sub(budget.spent.total());
    match needed <= left {
        true => Ok(()),
        false => Err(Error::OverBudget { needed, left }),
    }
}
