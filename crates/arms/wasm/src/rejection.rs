//! Why a replay, a mod or a link was refused, for the page to say in the player's language.

use arena::ReplayError;
use arena::link::LinkError;
use rules::RuleError;
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::JsValue;

/// JavaScript catches a `Rejection` as JSON text.
#[derive(Serialize, TS)]
#[serde(tag = "reason", rename_all = "camelCase")]
#[ts(export, export_to = "arms/")]
pub enum Rejection {
    NotAReplay,
    Truncated,
    Damaged { detail: String },
    NewerFormat { version: String },
    OtherRules { theirs: String, ours: u32 },
    Untrue { detail: String },
    BrokenLink,
    LargeLink { limit: usize },
    NotAQuest { detail: String },
    FaultyMod { line: u32, detail: String },
}

impl From<ReplayError> for Rejection {
    fn from(error: ReplayError) -> Self {
        match error {
            ReplayError::NotAReplay => Self::NotAReplay,
            ReplayError::Truncated => Self::Truncated,
            ReplayError::Damaged(detail) => Self::Damaged { detail },
            ReplayError::NewerFormat(version) => Self::NewerFormat {
                version: version.to_string(),
            },
            ReplayError::OtherRules(theirs) => Self::OtherRules {
                theirs: theirs.to_string(),
                ours: arena::RULES_VERSION,
            },
            ReplayError::Untrue(detail) => Self::Untrue { detail },
        }
    }
}

impl From<LinkError> for Rejection {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Damaged => Self::BrokenLink,
            LinkError::TooLarge => Self::LargeLink {
                limit: arena::link::LIMIT_MB,
            },
        }
    }
}

impl From<RuleError> for Rejection {
    fn from(RuleError { at, message, help }: RuleError) -> Self {
        Self::FaultyMod {
            line: at.line.max(1),
            detail: format!("{message}. {help}"),
        }
    }
}

impl From<Rejection> for JsValue {
    fn from(rejection: Rejection) -> Self {
        crate::json(&rejection).into()
    }
}
