//! Sends a request until it is answered, or until trying again would be of no use.

use std::io::Read;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::protocol::{PartialReply, RejectedFields, anthropic, ollama, openai, responses};
use crate::retry::{self, ErrorResponse, Fault, MAX_RETRY_WAIT};
use crate::{
    Budget, Ending, Endpoint, Error, Provider, Reply, Request, Usage, http, larger_reply_limit,
};

/// A reply limit that a model finds too large is lowered, down to this.
const MIN_REPLY_TOKENS: u32 = 1024;
/// A reply limit is lowered to what the budget has left, down to this.
const MIN_BUDGETED_REPLY_TOKENS: u32 = 4096;
/// A model that hides its reasoning sends only pings for many minutes. One that does so for longer
/// than this is taken to be stuck.
const MAX_WAIT_FOR_A_TOKEN: Duration = Duration::from_secs(2 * 60 * 60);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a service may go without sending anything, even a ping.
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
    /// The service has sent something. This many bytes of text and reasoning have arrived in all.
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
    /// Whether this model was found to answer only on OpenAI's Responses API.
    uses_responses: bool,
    /// Whether the service has said that this model takes no pictures.
    is_blind: bool,
    /// The largest reply limit that the service accepts, as far as it has said.
    max_reply_tokens: u32,
    /// The reply limit of the latest attempt, after it was fitted.
    sent_reply_tokens: u32,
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
            uses_responses: false,
            is_blind: false,
            max_reply_tokens: u32::MAX,
            sent_reply_tokens: 0,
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

    /// Like [`ask`](Self::ask), but asks again with a larger limit while the reply is cut off and
    /// the model and the budget have room for more.
    pub fn ask_with_growing_limit(
        &mut self,
        request: &Request,
        budget: &mut Budget,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Reply, Error> {
        let mut request = request.clone();
        let mut reply = self.ask(&request, budget, report)?;
        while reply.ending == Ending::CutOff && self.sent_reply_tokens == request.max_tokens {
            let reached = request.max_tokens;
            request.max_tokens = larger_reply_limit(reached).min(self.max_reply_tokens);
            if fit_to_budget(&mut request, budget).is_err() || request.max_tokens <= reached {
                break;
            }
            reply = self.ask(&request, budget, report)?;
        }
        Ok(reply)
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
        request.picture.take_if(|_| self.is_blind);
        loop {
            request.max_tokens = request.max_tokens.min(self.max_reply_tokens);
            fit_to_budget(&mut request, budget)?;
            let (mut partial, mut sent) = (PartialReply::default(), Value::Null);
            let result = match self.look_up_context() {
                Err(fault) => Err(fault),
                Ok(()) => {
                    self.fit_to_context(&mut request)?;
                    self.sent_reply_tokens = request.max_tokens;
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
                Err(Fault::ErrorResponse(response)) if response.is_cut_off() => {
                    if !partial.is_recognised {
                        budget.spent += Usage {
                            output: request.max_tokens.into(),
                            ..Usage::estimate(&request, "")
                        };
                    }
                    return self.accept(&request, partial, Ending::CutOff).map(Some);
                }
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
            Provider::OpenAi if self.uses_responses => responses::body(endpoint, request),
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
            Provider::OpenAi if self.uses_responses => responses::ROUTE,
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
            Provider::OpenAi if self.uses_responses => responses::read,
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
            } else if last_token_at.elapsed() > MAX_WAIT_FOR_A_TOKEN.max(self.limits.silence) {
                return Err(Fault::Broken("it sent only pings for hours".into()));
            }
            if report(Progress::Received(partial.bytes)).is_break() {
                partial.is_cancelled = true;
                return Ok(ControlFlow::Break(()));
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
        let is_chat = self.endpoint.model.provider == Provider::OpenAi && !self.uses_responses;
        if is_chat && response.asks_for_responses_api() {
            self.uses_responses = true;
            return true;
        }
        (response.is_about_the_request() && self.rejected_fields.learn(response, sent))
            || self.lower_reply_limit(response, request)
            || self.drop_picture(response, request)
    }

    /// Leaves the picture out if it may be what the service refused, and says whether it did. Servers
    /// refuse one in many words: OpenAI with status 400, OpenRouter with 404, and llama.cpp with 500.
    fn drop_picture(&mut self, response: &ErrorResponse, request: &mut Request) -> bool {
        let may_be_blamed = matches!(response.status, 400 | 404 | 413 | 415 | 422 | 500);
        let is_dropped = request.picture.take_if(|_| may_be_blamed).is_some();
        self.is_blind |= is_dropped && response.mentions(&["image", "modal", "vision"]);
        is_dropped
    }

    /// Lowers the reply limit if the error blames it, and says whether it did.
    fn lower_reply_limit(&mut self, response: &ErrorResponse, request: &mut Request) -> bool {
        let names = [
            "max_tokens",
            "max_completion_tokens",
            "max_output_tokens",
            "in the completion",
            "in the output",
        ];
        // OpenRouter's 402 says how long a reply the account can still pay for.
        let is_unaffordable = response.status == 402;
        if !(response.mentions(&names) && (response.is_about_the_request() || is_unaffordable)) {
            return false;
        }
        // An error about the context counts the prompt too, so its numbers are not limits.
        let stated = response.largest_number_under(request.max_tokens);
        let stated = stated.filter(|_| !response.mentions(&["context"]));
        let lower = match stated {
            Some(stated) if stated >= MIN_REPLY_TOKENS => {
                self.max_reply_tokens = stated;
                stated
            }
            _ if is_unaffordable || request.max_tokens / 2 < MIN_REPLY_TOKENS => return false,
            _ => request.max_tokens / 2,
        };
        request.max_tokens = lower;
        true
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

/// Lowers the reply limit until the most that the request could cost is within the budget. Fails if
/// that leaves too little for a reply.
fn fit_to_budget(request: &mut Request, budget: &Budget) -> Result<(), Error> {
    let prompt = request.max_prompt_tokens();
    let needed = prompt + u64::from(request.max_tokens.min(MIN_BUDGETED_REPLY_TOKENS));
    let left = budget.limit.saturating_sub(budget.spent.total());
    if needed > left {
        return Err(Error::OverBudget { needed, left });
    }
    request.max_tokens = (left - prompt).min(request.max_tokens.into()) as u32;
    Ok(())
}
