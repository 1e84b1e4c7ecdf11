//! The engine's errors, each with a code. The page has a sentence for each code in its own language.

use quest_battle::Rejection;
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::JsValue;
use world::limits::LimitError;
use world::model::Collection;
use world::{EditError, FaultKind, Invalid, LoreError, ReadError, Refusal};

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(export_to = "world/")]
pub enum Code {
    Empty,
    Truncated,
    Syntax,
    Library,
    NotAWorld,
    Azgaar,
    Newer,
    Faults,
    SelfRelation,
    DuplicatePair,
    OffLand,
    Occupied,
    NotDice,
    Blank,
    SecondCapital,
    InsideItself,
    NothingFits,
    Unchanged,
    Pictured,
    NoKingdom,
    NoCity,
    Gone,
    Seed,
    TooMany,
    TooFew,
    Other,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Problem {
    code: Code,
    /// What goes into the page's sentence, in order.
    values: Vec<String>,
}

impl Problem {
    pub fn new<const N: usize>(code: Code, values: [&dyn ToString; N]) -> Self {
        let values = values.map(|value| value.to_string()).into();
        Self { code, values }
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        crate::json(&problem).into()
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Empty => Self::new(Code::Empty, []),
            ReadError::Truncated(line) => Self::new(Code::Truncated, [&line]),
            ReadError::Syntax(error) if (error.line(), error.column()) == (1, 1) => {
                Self::new(Code::NotAWorld, [])
            }
            ReadError::Syntax(error) => Self::new(Code::Syntax, [&error.line(), &error.column()]),
            ReadError::Library => Self::new(Code::Library, []),
            ReadError::NotAWorld => Self::new(Code::NotAWorld, []),
            ReadError::Azgaar => Self::new(Code::Azgaar, []),
            ReadError::Newer(version) => Self::new(Code::Newer, [&version]),
            ReadError::Types(faults) => Invalid(faults).into(),
        }
    }
}

impl From<Invalid> for Problem {
    fn from(invalid: Invalid) -> Self {
        let whole = invalid.to_string();
        Self::new(
            Code::Faults,
            [&whole.split_once('\n').map_or("", |lines| lines.1)],
        )
    }
}

impl From<LimitError> for Problem {
    fn from(error: LimitError) -> Self {
        match error {
            LimitError::TooMany { what, asked, limit } => {
                Self::new(Code::TooMany, [&what, &asked, &limit])
            }
            LimitError::Empty => Self::new(Code::TooFew, []),
        }
    }
}

impl From<EditError> for Problem {
    fn from(error: EditError) -> Self {
        let code = match error {
            EditError::Invalid(invalid) => match invalid.0.iter().find_map(|fault| fault.kind) {
                Some(FaultKind::SelfRelation) => Code::SelfRelation,
                Some(FaultKind::DuplicatePair) => Code::DuplicatePair,
                Some(FaultKind::OffLand) => Code::OffLand,
                Some(FaultKind::Occupied) => Code::Occupied,
                Some(FaultKind::NotDice) => Code::NotDice,
                Some(FaultKind::Blank) => Code::Blank,
                Some(FaultKind::SecondCapital) => Code::SecondCapital,
                Some(FaultKind::InsideItself) => Code::InsideItself,
                None => return invalid.into(),
            },
            EditError::Limit(error) => return error.into(),
            EditError::Unknown { .. } => Code::Gone,
            EditError::NothingFits => Code::NothingFits,
            EditError::Unchanged => Code::Unchanged,
            EditError::Pictured => Code::Pictured,
            EditError::Nowhere(Collection::Kingdoms) => Code::NoKingdom,
            EditError::Nowhere(_) => Code::NoCity,
            other => return Self::new(Code::Other, [&other]),
        };
        Self::new(code, [])
    }
}

impl From<LoreError> for Problem {
    fn from(error: LoreError) -> Self {
        Self::new(Code::Other, [&error])
    }
}

impl From<serde_json::Error> for Problem {
    fn from(error: serde_json::Error) -> Self {
        Self::new(Code::Other, [&error])
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let mut letters = refusal.said(crate::message_language()).chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        Self::new(Code::Other, [&capital.chain(letters).collect::<String>()])
    }
}

impl From<Rejection> for Problem {
    fn from((Rejection::Untrue(refusal) | Rejection::Unfit(refusal)): Rejection) -> Self {
        refusal.into()
    }
}
