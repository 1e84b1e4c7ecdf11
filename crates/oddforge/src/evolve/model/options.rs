//! The flags that choose a model and bound what it may spend.

use std::time::Duration;

use agents::{Agent, ModelName, ModelSettings, ServiceSettings};
use llm::{Client, Endpoint, Limits, Model};

use crate::failure::Failure;

const DEFAULT_BUDGET: u64 = 1_000_000;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "With a model")]
pub struct Options {
    /// The language model to write with: openai:NAME, anthropic:NAME or ollama:NAME. Its key is read
    /// from OPENAI_API_KEY or ANTHROPIC_API_KEY. With no key, paste:NAME has you carry each prompt of a
    /// lineage to a chat window
    #[arg(long, value_name = "PROVIDER:NAME")]
    pub model: Option<ModelName>,
    /// Where it is served, such as http://127.0.0.1:8080/v1 for llama.cpp
    #[arg(long, value_name = "URL", requires = "model")]
    base_url: Option<String>,
    /// The most tokens for the whole lineage, read and written [default: 1000000]
    #[arg(long, value_name = "TOKENS", requires = "model", value_parser = tokens)]
    budget: Option<u32>,
    /// The most tokens in one reply, for every agent (2000) or for some (features=32000,repair=8000)
    #[arg(long, value_name = "[AGENT=]TOKENS", requires = "model", value_delimiter = ',',
        value_parser = reply_limit)]
    reply_tokens: Vec<(Option<Agent>, u32)>,
    /// How many tokens the model can hold, so that no longer prompt is sent
    #[arg(long, value_name = "TOKENS", requires = "model", value_parser = tokens)]
    context: Option<u32>,
    /// How long the service may be silent before it is asked again [default: 600]
    #[arg(long, value_name = "SECONDS", requires = "model",
        value_parser = clap::value_parser!(u64).range(1..=86_400))]
    timeout: Option<u64>,
}

fn tokens(text: &str) -> Result<u32, String> {
    let text = text.trim().to_lowercase().replace('_', "");
    let (digits, unit) = match (text.strip_suffix('k'), text.strip_suffix('m')) {
        (Some(digits), _) => (digits, 1000),
        (_, Some(digits)) => (digits, 1_000_000),
        _ => (text.as_str(), 1),
    };
    let count = digits
        .parse::<u32>()
        .ok()
        .and_then(|it| it.checked_mul(unit));
    let advice = "give a whole number of tokens above 0, such as 8000, 200k or 2m";
    count.filter(|it| *it > 0).ok_or(advice.into())
}

fn reply_limit(text: &str) -> Result<(Option<Agent>, u32), String> {
    match text.split_once('=') {
        Some((agent, count)) => Ok((Some(agent.trim().parse()?), tokens(count)?)),
        None => Ok((None, tokens(text)?)),
    }
}

impl Options {
    /// Connects to nothing yet.
    pub fn client(&self, model: &Model) -> Result<Client, Failure> {
        Ok(Client::new(self.endpoint(model)?, self.limits())?)
    }

    fn endpoint(&self, model: &Model) -> Result<Endpoint, Failure> {
        let variable = |name: &str| std::env::var(name).ok();
        Ok(Endpoint::new(
            model.clone(),
            self.base_url.as_deref(),
            variable,
        )?)
    }

    fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            silence: self.timeout.map_or(usual.silence, Duration::from_secs),
            context: self.context.map(u64::from),
            ..usual
        }
    }

    /// The limit that `--reply-tokens` sets on every reply.
    pub fn reply_limit(&self) -> Result<Option<u32>, Failure> {
        let mut for_all = self.reply_tokens.iter().filter(|it| it.0.is_none());
        let limit = for_all.next().map(|it| it.1);
        let advice = "--reply-tokens gives two limits for every agent. Write one, with no comma.";
        match for_all.next() {
            None => Ok(limit),
            Some(_) => Err(Failure::Unusable(advice.into())),
        }
    }

    /// `None` without `--model`. A missing key or a bad address is refused here, before any run.
    pub fn settings(&self) -> Result<Option<ModelSettings>, Failure> {
        Ok(match &self.model {
            None => None,
            Some(ModelName::Service(model)) => Some(ModelSettings::Service(self.service(model)?)),
            Some(ModelName::Paste(name)) => {
                self.refuse_service_flags()?;
                Some(ModelSettings::Paste(name.clone()))
            }
        })
    }

    fn service(&self, model: &Model) -> Result<ServiceSettings, Failure> {
        let for_all = self.reply_limit()?;
        let for_all = Agent::ALL.into_iter().filter_map(|it| Some((it, for_all?)));
        let for_one = self
            .reply_tokens
            .iter()
            .filter_map(|it| Some((it.0?, it.1)));
        Ok(ServiceSettings {
            endpoint: self.client(model)?.endpoint().clone(),
            limits: self.limits(),
            budget: self.budget.map_or(DEFAULT_BUDGET, u64::from),
            reply_tokens: for_all.chain(for_one).collect(),
        })
    }

    fn refuse_service_flags(&self) -> Result<(), Failure> {
        let flags = [
            ("--base-url", self.base_url.is_some()),
            ("--budget", self.budget.is_some()),
            ("--reply-tokens", !self.reply_tokens.is_empty()),
            ("--context", self.context.is_some()),
            ("--timeout", self.timeout.is_some()),
        ];
        match flags.iter().find(|it| it.1) {
            None => Ok(()),
            Some((flag, _)) => Err(Failure::Unusable(format!(
                "{flag} is for a service, and pasted replies use none. Leave it out."
            ))),
        }
    }
}
