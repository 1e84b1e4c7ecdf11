//! A replay as a JSON file.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::input_log::InputLog;
use super::{Replay, ReplayError};
use crate::Summary;

const FORMAT: &str = "odd-arms-replay";
const VERSION: u64 = 1;
/// The version of files with endless play. All others stay at `VERSION`, so that a release without
/// endless play still opens them.
const ENDLESS_VERSION: u64 = 2;
/// The version of files with a mission or a monster's look, or whose endless play was ended by the player.
const LATEST_VERSION: u64 = 3;
/// The fields that hold numbers, booleans or keywords, and so are normalised before reading.
const NORMALISED_FIELDS: [&str; 6] = [
    "/version",
    "/rules",
    "/seed",
    "/result",
    "/setup/quest/level",
    "/setup/quest/foe/chief",
];

impl Replay {
    fn version(&self) -> u64 {
        let quest = self.setup.quest.as_ref();
        let has_mission = quest.is_some_and(|it| it.mission.is_some());
        let has_look = quest.is_some_and(|it| it.foe.iter().any(|foe| foe.look.is_some()));
        if has_mission || has_look || self.claimed.is_retirement() {
            LATEST_VERSION
        } else if self.claimed.endless {
            ENDLESS_VERSION
        } else {
            VERSION
        }
    }

    pub fn to_json(&self) -> String {
        let file = json!({
            "format": FORMAT,
            "version": self.version(),
            "rules": self.rules,
            // As text, since JavaScript would round a number over 2^53.
            "seed": self.seed.to_string(),
            "setup": self.setup,
            "result": self.claimed,
            "inputs": self.input_log.to_base64(),
        });
        format!("{file:#}\n")
    }

    /// Reads a replay without playing it, so one from other rules still opens.
    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        let mut file: Value = serde_json::from_str(text).map_err(|error| {
            if error.is_eof() {
                ReplayError::Truncated
            } else if text.contains(FORMAT) {
                ReplayError::Damaged(error.to_string())
            } else {
                ReplayError::NotAReplay
            }
        })?;
        let format = file["format"].as_str().unwrap_or_default();
        if !format.trim().eq_ignore_ascii_case(FORMAT) {
            return Err(ReplayError::NotAReplay);
        }
        for place in NORMALISED_FIELDS {
            if let Some(value) = file.pointer_mut(place) {
                normalise(value);
            }
        }
        match field(&file, "version")? {
            VERSION..=LATEST_VERSION => {}
            0 => return Err(ReplayError::Damaged("there is no format version 0".into())),
            newer => return Err(ReplayError::NewerFormat(newer)),
        }
        if let Some(number) = too_large(&file["result"]) {
            let cause = format!("in \"result\", {number:e} is too large");
            return Err(ReplayError::Damaged(cause));
        }
        let inputs: String = field(&file, "inputs")?;
        Ok(Self {
            rules: field(&file, "rules")?,
            seed: field(&file, "seed")?,
            setup: field(&file, "setup")?,
            input_log: InputLog::from_base64(&inputs)
                .ok_or_else(|| ReplayError::Damaged("\"inputs\" cannot be decoded".into()))?,
            claimed: field(&file, "result")?,
        })
    }
}

/// Takes numbers and booleans out of quotes, drops the `.0` of whole numbers, and puts words in
/// lower case.
fn normalise(value: &mut Value) {
    if let Value::String(text) = value {
        let word = text.trim().to_lowercase();
        *value = match word.parse() {
            Ok(truth) => Value::Bool(truth),
            Err(_) => word.parse().map_or(Value::String(word), Value::Number),
        };
    }
    match value {
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().map(|real| (real as u32, real));
            if let Some((whole, _)) = whole.filter(|&(whole, real)| f64::from(whole) == real) {
                *value = whole.into();
            }
        }
        Value::Object(fields) => {
            for (key, inner) in fields {
                match inner {
                    // A digest can be all digits.
                    Value::String(hex) if key == "digest" => *hex = hex.trim().to_lowercase(),
                    _ => normalise(inner),
                }
            }
        }
        _ => {}
    }
}

/// A number that would be read as infinity, which JSON cannot hold.
fn too_large(value: &Value) -> Option<f64> {
    match value {
        Value::Object(fields) => fields.values().find_map(too_large),
        _ => value.as_f64().filter(|it| (*it as f32).is_infinite()),
    }
}

fn field<T: DeserializeOwned>(file: &Value, key: &str) -> Result<T, ReplayError> {
    let value = file.get(key);
    let value = value.ok_or_else(|| ReplayError::Damaged(format!("{key:?} is missing")))?;
    T::deserialize(value).map_err(|error| {
        let cause: String = error.to_string().chars().take(300).collect();
        ReplayError::Damaged(format!("in {key:?}, {cause}"))
    })
}

pub fn first_difference(claimed: &Summary, played: &Summary) -> Option<String> {
    let (claimed, played) = (json!(claimed), json!(played));
    let mut keys = played
        .as_object()?
        .keys()
        .chain(claimed.as_object()?.keys());
    let key = keys.find(|&key| claimed[key] != played[key])?;
    Some(format!(
        "it claims {key} {:.200}, but playing it gives {}",
        claimed[key].to_string(),
        played[key]
    ))
}
