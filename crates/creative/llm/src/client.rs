//! Sends a request until it is answered, or until trying again would be of no use.

use std::io::Read;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::protocol::{PartialReply, RejectedFields, anthropic, ollama, openai};
use crate::retry::{self, Fault, MAX_RETRY_WAIT};
use crate::{Budget, Ending, Endpoint, Error, Provider, Reply, Request, http};

/// A reply limit that a model finds too large is halved, down to this.
const MIN_REPLY_TOKENS: u32 = 1024;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a service may go without sending a token.
    pub silence: Duration,
    /// How many times a request is sent again after a temporary failure.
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
    /// This many bytes of text and reasoning have arrived.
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
    rejected_fields: RejectedFields,
    /// Whether the service has ever answered. After that, a refused connection may be a restart, so
    /// it is retried.
    reached: bool,
    /// The context size that Ollama was last asked for. Zero until the model has been looked up.
    window: u64,
}

impl Client {
    /// Makes no connection: that waits for the first request.
    pub fn new(endpoint: Endpoint, limits: Limits) -> Result<Self, Error> {
        Ok(Self {
            agent: http::agent(&endpoint, limits.silence)?,
            endpoint,
            limits,
            rejected_fields: RejectedFields::default(),
            reached: false,
            window: 0,
        })
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// Sends a request, and streams its reply. A reply that was cut off or refused is still `Ok`:
    /// see its [`Ending`]. Every attempt that the service began to answer is charged to `budget`,
    /// even one that failed.
    pub fn ask(
        &mut self,
        request: &Request,
        budget: &mut Budget,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Reply, Error> {
        let reply = self.ask_cancellable(request, budget, &mut |progress| {
            report(progress);
            ControlFlow::Continue(())
        })?;
        Ok(reply.expect("only `report` can cancel a request"))
    }

    /// Like [`ask`](Self::ask), but if `report` returns `Break`, it hangs up and returns `None`.
    /// What had arrived by then is still charged to `budget`.
    pub fn ask_cancellable(
        &mut self,
        request: &Request,
        budget: &mut Budget,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Reply>, Error> {
        let (mut request, mut failures) = (request.clone(), 0);
        loop {
            check_budget(&request, budget)?;
            let (mut partial, mut sent) = (PartialReply::default(), Value::Null);
            let result = match self.look_up_context() {
                Err(fault) => Err(fault),
                Ok(()) => {
                    self.fit_to_context(&mut request)?;
                    sent = self.body(&request);
                    self.stream(&request, &sent, &mut partial, report)
                }
            };
            self.reached |= partial.is_recognised;
            if partial.is_recognised {
                budget.spent += partial.usage(&request);
            }
            if partial.is_cancelled {
                return Ok(None);
            }
            let fault = match result {
                Ok(ending) => return self.accept(&request, partial, ending).map(Some),
                Err(fault) => fault,
            };
            if self.adapt(&fault, &sent, &mut request) {
                continue;
            }
            failures += 1;
            let (cause, wait) = self.plan_retry(fault, failures, &request)?;
            if report(Progress::Retrying {
                cause: &cause,
                wait,
            })
            .is_break()
            {
                return Ok(None);
            }
            std::thread::sleep(wait);
        }
    }

    /// Asks Ollama, once, for the model's largest context. Ollama accepts a larger `num_ctx`
    /// without honouring it.
    fn look_up_context(&mut self) -> Result<(), Fault> {
        if self.endpoint.model.provider != Provider::Ollama || self.window > 0 {
            return Ok(());
        }
        let question = json!({"model": self.endpoint.model.name});
        let body = http::post(&self.agent, &self.endpoint, ollama::SHOW_ROUTE, &question)?;
        http::events(body.into_reader(), |shown| {
            let known = [self.limits.context, ollama::context_of(shown)];
            self.limits.context = known.into_iter().flatten().min();
            Ok(ControlFlow::Continue(()))
        })?;
        self.window = 1;
        Ok(())
    }

    /// Shortens the reply, never the prompt, to fit a context whose size is known.
    fn fit_to_context(&mut self, request: &mut Request) -> Result<(), Error> {
        let context = self.limits.context.unwrap_or(u64::MAX);
        let (tokens, wanted) = (request.estimated_tokens(), u64::from(request.max_tokens));
        let room = context.saturating_sub(tokens);
        if room < wanted.min(MIN_REPLY_TOKENS.into()) {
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
            Provider::OpenAi => openai::body(endpoint, request, &self.rejected_fields),
            Provider::Anthropic => anthropic::body(endpoint, request),
            Provider::Ollama => ollama::body(endpoint, request, self.window),
        };
        self.rejected_fields.strip(&mut body);
        body
    }

    fn stream(
        &self,
        request: &Request,
        body: &Value,
        partial: &mut PartialReply,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Ending, Fault> {
        let route = match self.endpoint.model.provider {
            Provider::OpenAi => openai::ROUTE,
            Provider::Anthropic => anthropic::ROUTE,
            Provider::Ollama => ollama::ROUTE,
        };
        let body = http::post(&self.agent, &self.endpoint, route, body)?;
        self.receive(request, body.into_reader(), partial, report)
    }

    /// For the fuzzer: reads `body` as if the service had sent it, with no connection.
    #[doc(hidden)]
    pub fn read_response(&self, body: &[u8]) -> Result<Reply, Error> {
        let (mut request, mut partial) = (Request::default(), PartialReply::default());
        request.max_tokens = MIN_REPLY_TOKENS;
        let result = self.receive(&request, body, &mut partial, &mut |_| {
            ControlFlow::Continue(())
        });
        partial.usage(&request);
        match result {
            Ok(ending) => self.accept(&request, partial, ending),
            Err(fault) => {
                let said = self.plan_retry(fault, self.limits.retries + 1, &request)?.0;
                Err(Error::Unavailable { said })
            }
        }
    }

    fn receive(
        &self,
        request: &Request,
        body: impl Read,
        partial: &mut PartialReply,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Ending, Fault> {
        let read = match self.endpoint.model.provider {
            Provider::OpenAi => openai::read,
            Provider::Anthropic => anthropic::read,
            Provider::Ollama => ollama::read,
        };
        let (mut last_token_at, mut stray) = (Instant::now(), None);
        let result = http::events(body, |event| {
            let before = partial.bytes;
            read(event, partial);
            if !partial.is_recognised && !event.is_null() {
                stray = Some(event.to_string());
            }
            if partial.bytes > before {
                last_token_at = Instant::now();
                if report(Progress::Received(partial.bytes)).is_break() {
                    partial.is_cancelled = true;
                    return Ok(ControlFlow::Break(()));
                }
            } else if last_token_at.elapsed() > self.limits.silence {
                return Err(http::silent());
            }
            // The server has ignored the limit, so hanging up is the only way to keep to it.
            if partial.pieces > request.max_tokens.into() && partial.ending.is_none() {
                partial.ending = Some(Ending::CutOff);
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        });
        match (partial.ending, result, stray) {
            // Only the token counts follow the ending, so a failure after it does not matter.
            (Some(ending), ..) => Ok(ending),
            (_, Err(Fault::WrongProtocol(line)), _) if partial.is_recognised => {
                Err(Fault::Broken(line))
            }
            (_, Err(fault), _) => Err(fault),
            (_, _, Some(stray)) if !partial.is_recognised => Err(Fault::WrongProtocol(stray)),
            _ => Err(Fault::Broken("the reply broke off before its end".into())),
        }
    }

    fn accept(
        &self,
        request: &Request,
        partial: PartialReply,
        ending: Ending,
    ) -> Result<Reply, Error> {
        // Older Ollamas cut a prompt to the context whatever they are told.
        let fills_window = |read: u64| self.window > 0 && read + 1 >= self.window;
        if let Some(read) = partial.input
            && (read < request.min_prompt_tokens() || fills_window(read))
        {
            return Err(Error::TooLong {
                tokens: request.estimated_tokens(),
                said: format!("the service read only {read} of them, so its reply was not used"),
            });
        }
        Ok(Reply {
            text: self.endpoint.redact(&partial.text),
            ending: match partial.refused {
                true => Ending::Refused,
                false => ending,
            },
        })
    }

    /// Changes the request if the service rejected one of its fields. Returns whether it is worth
    /// sending again.
    fn adapt(&mut self, fault: &Fault, sent: &Value, request: &mut Request) -> bool {
        let Fault::ErrorResponse(response) = fault else {
            return false;
        };
        if !response.is_about_the_request() {
            return false;
        }
        if self.rejected_fields.learn(response, sent) {
            return true;
        }
        let limit = [
            "max_tokens",
            "max_completion_tokens",
            "in the completion",
            "in the output",
        ];
        let shorten = response.mentions(&limit) && request.max_tokens / 2 >= MIN_REPLY_TOKENS;
        if shorten {
            request.max_tokens /= 2;
        }
        shorten
    }

    /// Decides what follows a failure: the cause and the wait for a retry, or the error that ends
    /// the request.
    fn plan_retry(
        &self,
        fault: Fault,
        failures: u32,
        request: &Request,
    ) -> Result<(String, Duration), Error> {
        let (endpoint, may_retry) = (&self.endpoint, failures <= self.limits.retries);
        let (url, backoff) = (endpoint.url.clone(), retry::backoff(failures));
        let quote = |text: String| retry::quote(&text, endpoint);
        match fault {
            Fault::ErrorResponse(response) if response.is_temporary() && may_retry => {
                let said = response.said(endpoint);
                match response.wait.unwrap_or(backoff) {
                    wait if wait <= MAX_RETRY_WAIT => Ok((said, wait)),
                    wait => Err(Error::Unavailable {
                        said: format!("{said}; it asks for a wait of {} s", wait.as_secs()),
                    }),
                }
            }
            Fault::ErrorResponse(response) => Err(response.into_error(endpoint, request)),
            Fault::Broken(cause) if may_retry => Ok((quote(cause), backoff)),
            Fault::Broken(cause) => Err(Error::Unavailable { said: quote(cause) }),
            Fault::NoConnection(cause) if may_retry && self.reached => Ok((quote(cause), backoff)),
            Fault::NoConnection(cause) => Err(Error::Unreachable {
                url,
                cause: quote(cause),
            }),
            Fault::WrongProtocol(text) => Err(Error::NotAService {
                url,
                said: quote(text),
            }),
        }
    }
}

/// Fails if the most that the request could cost is more than the budget has left.
fn check_budget(request: &Request, budget: &Budget) -> Result<(), Error> {
    let needed = request.max_prompt_tokens() + u64::from(request.max_tokens);
    let left = budget.limit.saturating_sub(budget.spent.total());
    match needed <= left {
        true => Ok(()),
        false => Err(Error::OverBudget { needed, left }),
    }
}
