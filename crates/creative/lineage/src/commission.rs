//! What a language model has been asked to write.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::authorship::Format;
use crate::{Cause, Host, PlanOffer, Refusal, Taste};

/// How many versions a new lineage gets, whoever writes it, unless the designer says.
pub const DEFAULT_GENERATIONS: u32 = 4;
/// The most iterations that a model may spend on one version, which is also the default.
pub const MAX_ITERATIONS: u32 = 3;

/// How the name of a model begins if a person carries its prompts and replies.
pub const PASTE: &str = "paste:";

/// All that is needed to resume or replay a model's lineage. It names no model and no service.
///
/// Unlike [`PendingWork`](crate::PendingWork), it also remembers the branches and pins that past
/// versions were made under, because a replay must make those versions again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Commission {
    pub idea: String,
    pub seed: u64,
    pub format: Format,
    /// The source of the user's own game, if that is version 1.
    pub origin: Option<String>,
    /// How many versions there should be.
    pub generations: u32,
    /// The most iterations for one version.
    pub iterations: u32,
    /// For each version whose parent was chosen, that parent's number. Any other version is the
    /// child of the one before it.
    pub branches: BTreeMap<u32, u32>,
    /// The designer's pins and bans, by the number of the first version that they held for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tastes: BTreeMap<u32, Taste>,
    /// How many of the store's mechanics drew on each archive entry, when the first run began.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub store_uses: BTreeMap<String, u32>,
    /// The runs that a person had recorded, as JSON, by the number of the first version that was
    /// checked with them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub runs: BTreeMap<u32, Vec<String>>,
    /// Whether each version stops so that the designer can choose among plans.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub choosing: bool,
    /// The plans that have been offered, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<PlanOffer>,
    /// Whether the latest run had a browser.
    pub browser: bool,
    /// Whether the latest run ended on a version that failed with no parent to fall back on.
    pub failed: bool,
}

impl Commission {
    /// Asks for the default numbers of generations and iterations.
    pub fn new(
        idea: &str,
        seed: u64,
        format: Format,
        origin: Option<String>,
    ) -> Result<Self, Refusal> {
        let is_for_arena = match &origin {
            Some(source) => Host::of(source) == Host::Arena,
            None => crate::prompt::names_odd_arms(idea),
        };
        if is_for_arena {
            return Err(Cause::BadOrder.because(
                "a model cannot write mods for ODD ARMS. Leave the model out, and the built-in \
                 composer evolves them.",
            ));
        }
        Ok(Self {
            idea: idea.into(),
            seed,
            format,
            origin,
            generations: DEFAULT_GENERATIONS,
            iterations: MAX_ITERATIONS,
            branches: BTreeMap::new(),
            tastes: BTreeMap::new(),
            store_uses: BTreeMap::new(),
            runs: BTreeMap::new(),
            choosing: false,
            offers: Vec::new(),
            browser: false,
            failed: false,
        })
    }

    /// The recorded runs that a version is checked with.
    pub fn recorded_runs(&self, version: u32) -> &[String] {
        let latest = self.runs.range(..=version).next_back();
        latest.map_or(&[], |it| it.1)
    }

    /// The pins and bans that held when a version was planned.
    pub fn taste(&self, version: u32) -> Taste {
        let latest = self.tastes.range(..=version).next_back();
        latest.map(|it| it.1.clone()).unwrap_or_default()
    }
}

/// Whether the program that is given an order can reach a language model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModelAccess {
    Ready,
    /// A server that was started without `--model`.
    NotConfigured,
    /// The static site, which has no server.
    BrowserOnly,
}

impl ModelAccess {
    /// Refuses work that needs a model, unless there is one.
    pub fn require(self) -> Result<(), Refusal> {
        Err(Cause::NeedsModel.because(match self {
            Self::Ready => return Ok(()),
            Self::NotConfigured => {
                "this needs a model. Start Oddforge with: oddforge serve --model PROVIDER:NAME"
            }
            Self::BrowserOnly => "a model's runs need Oddforge on your own machine.",
        }))
    }
}
