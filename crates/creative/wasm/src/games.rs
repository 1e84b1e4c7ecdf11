//! What the page needs of one game, whichever back end keeps it.

use lineage::language::LocalisedText;
use lineage::page::card::Card;
use lineage::report::VersionReport;
use lineage::{Host, Mechanic, Version, page, transfer};
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;

use crate::{Answer, json, parse};

/// The game that a prompt leads to, and what became of each of its words.
#[derive(Serialize, TS)]
#[ts(export, export_to = "studio/")]
struct PromptSummary {
    host: Host,
    title: String,
    about: LocalisedText,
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
    let reading = lineage::prompt::interpret(prompt, source.as_deref())?;
    let game = &reading.design;
    let about = game
        .document
        .settings
        .iter()
        .rfind(|it| it.name.text == "about");
    let about = match game.host() {
        Host::Arcade => about.map_or("", |it| it.text(0)),
        Host::Arena => {
            "Three minutes against a horde of toys. Each version is a mod for the 3D game."
        }
    };
    Ok(json(&PromptSummary {
        host: game.host(),
        title: game.document.title.clone(),
        about: LocalisedText::by(|book| book.text(&game.document, about, game.words())),
        source: game.print(),
        matched: reading.matched,
        styled: reading.styled,
        wishes: reading.wishes,
        ignored: reading.ignored,
    }))
}

#[wasm_bindgen]
pub fn recognise(file: &[u8]) -> Answer {
    Ok(json(&transfer::recognise(files::decode(file))?))
}

#[wasm_bindgen]
pub fn version_report(version: &str, parent: &str) -> Answer {
    let parent: Option<Version> = parse(parent)?;
    Ok(json(&VersionReport::of(&parse(version)?, parent.as_ref())))
}

/// The name of the template that `page` and `draft_page` need for these rules.
#[wasm_bindgen]
pub fn template_name(source: &str) -> String {
    page::template_name(Host::of(source)).into()
}

/// The fragment that opens ODD ARMS with these rules, if they are a mod.
#[wasm_bindgen]
pub fn link_to(source: &str) -> Option<String> {
    page::link_to(source)
}

/// The one HTML file that plays a version.
#[wasm_bindgen]
pub fn page(template: &str, version: &str) -> Answer {
    Ok(page::write(template, &parse(version)?)?)
}

/// A mechanic's card. `origin` is the version that brought the mechanic.
#[wasm_bindgen]
pub fn card(template: &str, version: &str, origin: &str, mechanic: &str) -> Answer {
    Ok(Card::of(&parse(version)?, &parse(origin)?, mechanic)?.write(template))
}

/// The page that rules which are still being edited would have as version `number`.
#[wasm_bindgen]
pub fn draft_page(template: &str, parent: &str, source: &str, number: u32) -> Answer {
    let mut draft = parse::<Version>(parent)?;
    let design = Host::of(&draft.source).read(source)?;
    for mechanic in &design.document.mechanics {
        if draft.mechanic(&mechanic.name.text).is_none() {
            (draft.mechanics).push(Mechanic::new(
                design.host(),
                &design.document,
                mechanic,
                number,
            ));
        }
    }
    // A replay holds only under the rules that it was played by.
    draft.judgement.evidence.clear();
    (draft.source, draft.number) = (source.into(), number);
    Ok(page::write(template, &draft)?)
}

#[wasm_bindgen]
pub fn sandboxed(html: &str) -> String {
    page::sandboxed(html)
}

#[wasm_bindgen]
pub fn zip(html: &str) -> Vec<u8> {
    page::zip(html)
}

/// The words of the host that these rules are for.
#[wasm_bindgen]
pub fn terms(source: &str) -> String {
    let host = Host::of(source).words();
    let lists = [
        ("event", host.events),
        ("verb", host.verbs),
        ("role", host.pickers),
        ("setting", host.game_settings),
        ("setting", host.kind_settings),
        ("setting", host.level_settings),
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
        (host.globals.iter().chain(host.properties)).map(|it| term("number", it.name(), ""));
    let nouns = host.kinds.iter().map(|it| it.name).chain(rules::ROLES);
    let roles = nouns.map(|it| term("role", it, ""));
    json(&words.chain(numbers).chain(roles).collect::<Vec<_>>())
}
