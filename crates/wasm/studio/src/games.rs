//! What the page needs of one game, whichever back end keeps it.

use arcade::{Design, WORDS};
use breed::studio::{Said, Sheet, package, steer, transfer};
use breed::{Mechanic, Version, page};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::{Answer, json, parse};

/// The game that a prompt leads to, and what became of each of its words.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct Reading {
    title: String,
    about: Said,
    source: String,
    matched: Vec<String>,
    styled: Vec<String>,
    wishes: Vec<String>,
    ignored: Vec<String>,
}

/// A word of the language, for the editor to offer.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct Term {
    name: &'static str,
    pattern: &'static str,
    #[ts(type = r#""event" | "verb" | "number" | "setting" | "role""#)]
    kind: &'static str,
}

#[wasm_bindgen]
pub fn interpret(prompt: &str, source: Option<String>) -> Answer {
    let steering = steer(prompt, source.as_deref())?;
    let (document, about) = (&steering.design.document, &steering.design.about);
    Ok(json(&Reading {
        title: document.title.clone(),
        about: Said::by(|book| book.text(document, about, &WORDS)),
        source: rules::print(document, &WORDS),
        matched: steering.matched,
        styled: steering.styled,
        wishes: steering.wishes,
        ignored: steering.ignored,
    }))
}

#[wasm_bindgen]
pub fn recognise(file: &[u8]) -> Answer {
    Ok(json(&transfer::recognise(files::decode(file))?))
}

#[wasm_bindgen]
pub fn sheet(version: &str, parent: &str) -> Answer {
    let parent: Option<Version> = parse(parent)?;
    Ok(json(&Sheet::of(&parse(version)?, parent.as_ref())))
}

/// The file that is downloaded.
#[wasm_bindgen]
pub fn page(template: &str, version: &str) -> Answer {
    Ok(package::page(template, &parse(version)?)?)
}

/// The page that rules which are still being edited would have as version `number`.
#[wasm_bindgen]
pub fn draft_page(template: &str, parent: &str, source: &str, number: u32) -> Answer {
    let (mut draft, design) = (parse::<Version>(parent)?, Design::read(source)?);
    for mechanic in &design.document.mechanics {
        if draft.mechanic(&mechanic.name.text).is_none() {
            (draft.mechanics).push(Mechanic::of(&design.document, mechanic, number));
        }
    }
    // A replay holds only under the rules that it was played by.
    draft.judgement.evidence.clear();
    (draft.source, draft.number) = (source.into(), number);
    Ok(page::write(template, &draft)?)
}

#[wasm_bindgen]
pub fn sealed(html: &str) -> String {
    package::sealed(html)
}

#[wasm_bindgen]
pub fn zip(html: &str) -> Vec<u8> {
    package::zip(html)
}

#[wasm_bindgen]
pub fn terms() -> String {
    let lists = [
        ("event", WORDS.events),
        ("verb", WORDS.verbs),
        ("role", WORDS.pickers),
        ("setting", WORDS.game_settings),
        ("setting", WORDS.kind_settings),
        ("setting", WORDS.level_settings),
    ];
    let term = |kind, name, pattern| Term {
        name,
        pattern,
        kind,
    };
    let words = (lists.into_iter()).flat_map(|(kind, words)| {
        words
            .iter()
            .map(move |it| term(kind, it.name(), it.pattern()))
    });
    let numbers =
        (WORDS.globals.iter().chain(WORDS.properties)).map(|it| term("number", it.name(), ""));
    let roles = rules::ROLES.map(|it| term("role", it, ""));
    json(&words.chain(numbers).chain(roles).collect::<Vec<_>>())
}
