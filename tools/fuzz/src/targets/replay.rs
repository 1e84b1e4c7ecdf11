//! An ODD ARMS replay: read, write again, play and verify. An input that does not begin with `{` is
//! the token of a link to one.

use arena::{Replay, link};
use serde_json::{Value, json};

use super::{files_in, one_in};

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = files_in("crates/arms/arena/tests/fixtures", ".json");
    let mut modded: Value = serde_json::from_slice(&seeds[0]).unwrap();
    modded["setup"]["mod"] = include_str!("../../../../content/arena/demolition.rules").into();
    let foe = json!({"name": "Eel", "toy": "crown-bear", "chief": true});
    modded["setup"]["quest"] =
        json!({"world": "W", "id": "q", "name": "N", "stakes": "S", "level": 3, "foe": foe});
    seeds.push(format!("{modded:#}").into());
    seeds.push(link::pack(&modded.to_string()).into());
    seeds
}

pub fn run(input: &[u8]) -> Option<()> {
    let mut text = files::decode(input);
    if !text.starts_with('{') {
        text = link::unpack(&text).ok()?;
    }
    let read = Replay::from_json(&text);
    let replay = read.map_err(|it| it.to_string()).ok()?;
    let again = Replay::from_json(&replay.to_json()).unwrap();
    assert!(again == replay, "it changed when written");
    if one_in(512, input) {
        replay.verify().map_err(|it| it.to_string()).ok();
    } else if let Ok(mut battle) = replay.start() {
        for input in replay.inputs().take(30) {
            battle.step(input);
        }
    }
    Some(())
}
