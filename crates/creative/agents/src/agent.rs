//! The ten agents, each with its prompt and the most tokens that it may write in one reply.

use std::str::FromStr;

use llm::REASONING_REPLY_TOKENS;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! prompt {
    ($name:literal) => {
        include_str!(concat!("../../../../content/prompts/", $name, ".md"))
    };
}

pub(crate) const SURVEY: &str = prompt!("survey");
pub(crate) const EDITS: &str = prompt!("edits");
pub(crate) const HTML: &str = prompt!("html");
pub(crate) const HTML_FOR_PLANNER: &str = prompt!("html-for-planner");
pub(crate) const RULES: &str = prompt!("rules");

/// The first reply limit of an agent that answers in a few lines, after any reasoning.
const BRIEF: u32 = REASONING_REPLY_TOKENS;
/// The first reply limit of an agent that may also write a whole game.
const WHOLE_GAME: u32 = 32_000;

/// The ten agents fill the paper's seven roles. The four builders, `Skeleton` to `Refinement`,
/// share the role of generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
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

pub(crate) struct AgentSettings {
    name: &'static str,
    pub prompt: &'static str,
    /// The first reply limit. It grows if a reply is cut off.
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

    pub(crate) fn settings(self) -> AgentSettings {
        macro_rules! settings {
            ($name:literal, $tokens:ident, $temperature:literal) => {
                AgentSettings {
                    name: $name,
                    prompt: prompt!($name),
                    tokens: $tokens,
                    temperature: $temperature,
                }
            };
        }
        match self {
            Self::Planner => settings!("planner", BRIEF, 0.9),
            Self::Skeleton => settings!("skeleton", WHOLE_GAME, 0.4),
            Self::Features => settings!("features", WHOLE_GAME, 0.4),
            Self::Visuals => settings!("visuals", WHOLE_GAME, 0.7),
            Self::Refinement => settings!("refinement", WHOLE_GAME, 0.3),
            Self::Checker => settings!("checker", BRIEF, 0.2),
            Self::Tester => settings!("tester", BRIEF, 0.2),
            Self::Repair => settings!("repair", WHOLE_GAME, 0.2),
            Self::Evaluator => settings!("evaluator", BRIEF, 0.2),
            Self::Reflector => settings!("reflector", BRIEF, 0.3),
        }
    }

    pub fn name(self) -> &'static str {
        self.settings().name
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
