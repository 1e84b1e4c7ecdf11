//! Which model writes a lineage, how it is reached, and what it may spend.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use lineage::PASTE;
use llm::{Endpoint, Limits, Model};

use crate::agent::Agent;
use crate::contract::plain;

/// What `--model` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelName {
    Service(Model),
    /// The whole name, `paste:NAME`.
    Paste(String),
}

#[derive(Clone)]
pub enum ModelSettings {
    Service(ServiceSettings),
    /// The run stops at each prompt, until it is given the reply. This is the whole name.
    Paste(String),
}

#[derive(Clone)]
pub struct ServiceSettings {
    pub endpoint: Endpoint,
    pub limits: Limits,
    /// The most tokens for the whole lineage, earlier runs included.
    pub budget: u64,
    /// Reply limits that replace the agents' own, and never grow.
    pub reply_tokens: BTreeMap<Agent, u32>,
}

impl ModelSettings {
    /// The model, as `--model` names it.
    pub fn name(&self) -> String {
        match self {
            Self::Service(settings) => settings.endpoint.model().to_string(),
            Self::Paste(name) => name.clone(),
        }
    }
}

impl FromStr for ModelName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match plain(text).split_at_checked(PASTE.len()) {
            Some((start, name)) if start.eq_ignore_ascii_case(PASTE) && !name.is_empty() => {
                Ok(Self::Paste(format!("{PASTE}{}", name.trim())))
            }
            _ => text
                .parse()
                .map(Self::Service)
                .map_err(|fault| format!("{fault} With a chat window and no key, use paste:NAME.")),
        }
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Service(model) => model.fmt(out),
            Self::Paste(name) => out.write_str(name),
        }
    }
}
