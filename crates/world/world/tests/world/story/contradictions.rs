//! Reads a world's sentences for what its state denies, and the players' view for what they have
//! not learnt. It goes by names in the finished text, so it shares nothing with the code under test.

use serde_json::Value;
use world::World;
use world::model::*;

use crate::worlds::{json, seen};

/// The events that have a reason to name someone who is gone.
const OBITUARIES: [&str; 3] = ["part/inheritance", "part/escape", "quest/lapsed"];

/// Every text of a record but its name and its marks.
fn texts(record: &impl serde::Serialize) -> Vec<String> {
    fn gather(value: &Value, texts: &mut Vec<String>) {
        match value {
            Value::String(text) => texts.push(text.clone()),
            Value::Array(items) => items.iter().for_each(|it| gather(it, texts)),
            Value::Object(fields) => (fields.iter())
                .filter(|it| !matches!(it.0.as_str(), "mestre" | "nome"))
                .for_each(|it| gather(it.1, texts)),
            _ => {}
        }
    }
    let mut texts = Vec::new();
    gather(&serde_json::to_value(record).unwrap(), &mut texts);
    texts.retain(|it| !it.starts_with("No longer so") && !it.starts_with("Já não é assim"));
    texts
}

fn names(text: &str, name: &str) -> bool {
    let is_whole =
        |(at, _): (usize, &str)| !text[at + name.len()..].starts_with(char::is_alphabetic);
    text.match_indices(name).any(is_whole)
}

/// What may no longer be said as if it were so.
struct Denied<'w> {
    gone: Vec<&'w Npc>,
    /// Such as "Queen Ana", once she has fallen.
    titles: Vec<String>,
    /// Each city, with a monster that was driven from it.
    slain: Vec<(&'w CityId, &'w Monster)>,
}

impl<'w> Denied<'w> {
    fn in_(world: &'w World) -> Self {
        let fallen = world.npcs.iter().filter_map(|npc| {
            let title = (npc.trade.strip_prefix("former ")).or(npc.trade.strip_prefix("ex-"))?;
            Some(format!("{title} {}", npc.name).to_lowercase())
        });
        let changes = world.events.iter().flat_map(|it| &it.effects);
        let slain = changes.filter_map(|change| {
            let Change::Lair { place, was, .. } = change else {
                return None;
            };
            let (city, monster) = (
                &world.places.get(place)?.city,
                world.monsters.get(was.as_ref()?)?,
            );
            let is_home = |it: &Place| it.city == *city && it.monster.as_ref() == Some(&monster.id);
            (!world.places.iter().any(is_home)).then_some((city, monster))
        });
        Self {
            gone: world.npcs.iter().filter(|it| !it.is_at_large()).collect(),
            titles: fallen.collect(),
            slain: slain.collect(),
        }
    }

    /// `news` is an event whose own deaths and falls the texts may tell of.
    fn faults(
        &self,
        texts: Vec<String>,
        city: Option<&CityId>,
        news: Option<&Event>,
    ) -> Vec<String> {
        let effects = news.map_or(&[][..], |it| &it.effects);
        let is_news = |id: &dyn AsRef<str>| {
            serde_json::to_string(effects)
                .unwrap()
                .contains(id.as_ref())
        };
        let is_succession = effects.iter().any(|it| matches!(it, Change::Ruler { .. }));
        let mut faults = Vec::new();
        for text in texts {
            let mut found = |what: &str| faults.push(format!("{what}: {text}"));
            if self
                .gone
                .iter()
                .any(|it| names(&text, &it.name) && !is_news(&it.id))
            {
                found("someone who is gone");
            }
            if !is_succession && self.titles.iter().any(|it| names(&text.to_lowercase(), it)) {
                found("an old title");
            }
            let mut slain = self.slain.iter().filter(|it| Some(it.0) == city);
            if slain.any(|it| names(&text, &it.1.name) && !is_news(&it.1.id)) {
                found("a slain monster");
            }
        }
        faults
    }
}

/// The sentences of `world` that are untrue: those that speak of the present, and those of the
/// events that have happened since `before`.
pub fn contradictions(before: &World, world: &World) -> Vec<String> {
    let (mut faults, earlier) = (Vec::new(), Denied::in_(before));
    let events = world.events.iter().skip(before.events.len());
    for event in events.filter(|it| !OBITUARIES.contains(&it.template.as_str())) {
        faults.extend(earlier.faults(texts(event), event.city.as_ref(), Some(event)));
    }
    let denied = Denied::in_(world);
    let mut read = |texts, city, news| faults.extend(denied.faults(texts, city, news));
    (world.kingdoms.iter()).for_each(|it| read(texts(it), None, None));
    (world.cities.iter()).for_each(|it| read(texts(it), Some(&it.id), None));
    (world.places.iter()).for_each(|it| read(texts(it), Some(&it.city), None));
    (world.factions.iter()).for_each(|it| read(texts(it), Some(&it.city), None));
    for npc in world.npcs.iter().filter(|it| it.is_at_large()) {
        read(texts(npc), Some(&npc.city), None);
    }
    for quest in world.quests.iter().filter(|it| it.is_open()) {
        read(texts(quest), Some(&quest.city), None);
    }
    for rumour in world.rumours.iter().filter(|it| it.stale.is_none()) {
        let event = rumour.event.as_ref().and_then(|id| world.events.get(id));
        read(texts(rumour), Some(&rumour.city), event);
    }
    for scheme in world.schemes.iter().filter(|it| !it.is_over()) {
        read(vec![scheme.goal.clone(), scheme.terms.clone()], None, None);
        for step in scheme.steps.iter().filter(|it| !it.is_over()) {
            let mut ahead = step.clone();
            ahead.clues.retain(|it| !it.found);
            read(texts(&ahead), step.city.as_ref(), None);
        }
    }
    let keepers = world.places.iter().map(|it| &it.keeper);
    let heads = (keepers.chain(world.factions.iter().map(|it| &it.leader)))
        .chain(world.kingdoms.iter().map(|it| &it.ruler));
    for npc in heads.flatten().filter_map(|id| world.npcs.get(id)) {
        faults.extend((!npc.is_at_large()).then(|| format!("{} is gone, and in charge", npc.name)));
    }
    faults
}

/// Whatever the players' view holds of a scheme that they have not learnt.
pub fn leaks(world: &World) -> Vec<String> {
    let mut seen = seen(world);
    seen.map = None;
    let recap = world.recap(crate::worlds::lore()).join(" ");
    let all = format!("{} {recap}", json(&seen));
    let mut leaks = Vec::new();
    for scheme in world.schemes.iter() {
        let mut secret = |text: &str| {
            let quoted = serde_json::to_string(text).unwrap();
            let is_told = !text.is_empty() && all.contains(quoted.trim_matches('"'));
            leaks.extend(is_told.then(|| format!("{}: {text}", scheme.id)));
        };
        let known = seen.schemes.get(&scheme.id);
        let shows = |key| known.is_some() && scheme.marks.shows(Collection::Schemes, key);
        if known.is_none() {
            secret(scheme.id.as_ref());
        }
        // A later scheme of the same kind may have the very same goal.
        let is_unique = world
            .schemes
            .iter()
            .filter(|it| it.template == scheme.template)
            .count()
            == 1;
        for (key, text) in [
            ("objetivo", &scheme.goal),
            ("motivo", &scheme.motive),
            ("objetivo", &scheme.title),
        ] {
            if !shows(key) && is_unique {
                secret(text);
            }
        }
        for step in &scheme.steps {
            secret(&step.adaptation);
            // The same lieutenant may have had the same plan in an earlier scheme.
            let mut steps = world.schemes.iter().flat_map(|it| &it.steps);
            if !steps.any(|it| it.known && it.plan == step.plan) {
                secret(&step.plan);
            }
            if step.state != StepState::Done && is_unique && step.template.starts_with("scheme") {
                secret(&step.result);
            }
            let unfound = step.clues.iter().filter(|it| !it.found && is_unique);
            unfound.for_each(|it| secret(&it.text));
        }
        // Until the antagonist is known, nothing that the scheme has done may name them.
        let villain = world.npcs.get(scheme.villain.as_ref().unwrap()).unwrap();
        let was_a_lieutenant = scheme
            .steps
            .iter()
            .rev()
            .skip(1)
            .any(|it| it.agent == scheme.villain);
        let events = world
            .events
            .iter()
            .filter(|it| it.scheme.as_ref() == Some(&scheme.id));
        let told = events
            .filter_map(|it| seen.events.get(&it.id))
            .flat_map(texts);
        let told = told.chain(known.into_iter().flat_map(texts));
        for text in told.filter(|_| !shows("vilao_id") && !was_a_lieutenant) {
            let is_named = names(&text, &villain.name) || text == villain.id.as_ref();
            leaks.extend(is_named.then(|| format!("{} names its antagonist: {text}", scheme.id)));
        }
    }
    leaks
}
