//! The ten agents, each with its prompt and the most tokens that it may write in one reply.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

macro_rules! prompt {
    ($name:literal) => {
        include_str!(concat!("../../../../../content/prompts/", $name, ".md"))
    };
}

pub(super) const SURVEY: &str = prompt!("survey");
pub(super) const EDITS: &str = prompt!("edits");
pub(super) const HTML: &str = prompt!("html");
pub(super) const RULES: &str = prompt!("rules");

/// Seven roles: the four builders share that of generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Agent {
    Planner,
    Skeleton,
    Features,
    Visuals,
    Refinement,
    Checker,
    Tester,
    Repair,
    Evaluator,
    Reflector,
}

pub(super) struct Charter {
    name: &'static str,
    pub prompt: &'static str,
    /// Roomy, since a reasoning model's thoughts count too.
    pub tokens: u32,
    pub temperature: f64,
}

impl Agent {
    pub const ALL: [Self; 10] = [
        Self::Planner,
        Self::Skeleton,
        Self::Features,
        Self::Visuals,
        Self::Refinement,
        Self::Checker,
        Self::Tester,
        Self::Repair,
        Self::Evaluator,
        Self::Reflector,
    ];

    pub(super) fn charter(self) -> Charter {
        macro_rules! charter {
            ($name:literal, $tokens:literal, $temperature:literal) => {
                Charter {
                    name: $name,
                    prompt: prompt!($name),
                    tokens: $tokens,
                    temperature: $temperature,
                }
            };
        }
        match self {
            Self::Planner => charter!("planner", 8192, 0.9),
            Self::Skeleton => charter!("skeleton", 16_384, 0.4),
            Self::Features => charter!("features", 16_384, 0.4),
            Self::Visuals => charter!("visuals", 16_384, 0.7),
            Self::Refinement => charter!("refinement", 12_288, 0.3),
            Self::Checker => charter!("checker", 4096, 0.2),
            Self::Tester => charter!("tester", 4096, 0.2),
            Self::Repair => charter!("repair", 16_384, 0.2),
            Self::Evaluator => charter!("evaluator", 4096, 0.2),
            Self::Reflector => charter!("reflector", 4096, 0.3),
        }
    }

    pub fn name(self) -> &'static str {
        self.charter().name
    }
}

impl FromStr for Agent {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let mut agents = Self::ALL.into_iter();
        let found = agents.find(|it| it.name().eq_ignore_ascii_case(name));
        let names = || Self::ALL.map(Self::name).join(", ");
        found.ok_or_else(|| format!("there is no agent {name:?}. Use one of: {}", names()))
    }
}
