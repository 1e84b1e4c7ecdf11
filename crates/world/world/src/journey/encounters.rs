//! Picks a day's encounter from what is really near.

use foldhash::HashSet;

use super::RoadEncounter;
use super::march::closure;
use super::surroundings::{Surroundings, quoted};
use super::teller::{Scene, Teller};
use crate::Passage;
use crate::lore::{Lore, Tags, capitalised};
use crate::model::*;
use crate::text::nouns::is_feminine;

/// The weight of a day on which nothing happens. There are never two in a row.
const QUIET: f32 = 2.5;
/// This weight is as good as certain.
const CERTAIN: f32 = 1e6;
/// An encounter costs this many coins, at the least and at the most.
const COINS: std::ops::RangeInclusive<u32> = 2..=8;

/// Something that an encounter could be about.
struct Subject {
    /// A journey has one encounter for each key.
    key: String,
    weight: f32,
    /// The parts of encounters.toml to try, in order.
    parts: &'static [&'static str],
    scene: Scene,
    facts: Vec<String>,
    monster: Option<MonsterId>,
    npc: Option<NpcId>,
}

impl Subject {
    fn new(key: String, weight: f32, parts: &'static [&'static str], scene: Scene) -> Self {
        Self {
            key,
            weight,
            parts,
            scene,
            facts: Vec::new(),
            monster: None,
            npc: None,
        }
    }
}

pub fn encounter(around: &Surroundings, teller: &mut Teller) -> Option<RoadEncounter> {
    let mut subjects = subjects(around, teller);
    let coins = (teller.dice.between(COINS) * 5).to_string();
    loop {
        subjects.retain(|it| !teller.has_met(&it.key));
        let subject = teller.dice.pick_weighted(&subjects, |it| it.weight)?;
        teller.meets(&subject.key);
        if subject.parts.is_empty() {
            return None;
        }
        let scene = subject.scene.clone().words("coins", &coins);
        let is_certain = subject.weight == CERTAIN;
        let draw =
            |part: &&str| teller.draw(around.world, &scene, is_certain, |it| write(it, part));
        if let Some(mut encounter) = subject.parts.iter().find_map(draw) {
            encounter.facts.splice(..0, subject.facts.iter().cloned());
            (encounter.monster, encounter.npc) = (subject.monster.clone(), subject.npc.clone());
            return Some(encounter);
        }
    }
}

/// An entry of `part`, and the title by which it is known again.
fn write(passage: &mut Passage, part: &str) -> Option<(String, RoadEncounter)> {
    let mut facet = |name: &str| Some(passage.say(&format!("{part}.{name}"))?.text);
    let encounter = RoadEncounter {
        title: facet("title")?,
        aloud: facet("aloud")?,
        truth: facet("truth")?,
        choices: (facet("choices")?.split(" | ").map(capitalised)).collect(),
        facts: Vec::from_iter(passage.say("road_names").map(|it| it.text)),
        monster: None,
        npc: None,
    };
    Some((encounter.title.clone(), encounter))
}

fn subjects(around: &Surroundings, teller: &mut Teller) -> Vec<Subject> {
    let day = around.earlier.len();
    let today = |what: &str, weight, parts, scene| {
        Subject::new(format!("meet {what} {day}"), weight, parts, scene)
    };
    let scene = || around.scene.clone();
    let mut subjects = Vec::from_iter(closed_road(around));
    let foulness = if around.is_hemmed_in() { 6.0 } else { 1.0 };
    subjects.push(today("weather", foulness, &["road_meet_weather"], scene()));
    if around
        .earlier
        .last()
        .is_some_and(|it| it.encounter.is_some())
    {
        subjects.push(today("nobody", QUIET, &[], scene()));
    }
    subjects.extend(lairs(around));
    if around.is_hemmed_in() {
        return subjects;
    }
    if around.is_afloat {
        subjects.push(today("sea", 4.0, &["road_meet_afloat"], scene()));
        return subjects;
    }
    subjects.push(today("land", 2.0, &["road_meet_land"], scene()));
    subjects.extend((around.feast()).map(|it| today("feast", 12.0, &["road_meet_feast"], it)));
    subjects.extend((around.border()).map(|it| today("border", 5.0, &["road_meet_border"], it)));
    if let Some((row, scene)) = around.river() {
        subjects.push(Subject::new(
            format!("meet river {row}"),
            3.0,
            &["road_meet_river"],
            scene,
        ));
    }
    if let Some((id, scene)) = around.ruin() {
        subjects.push(Subject::new(
            format!("meet ruin {id}"),
            8.0,
            &["road_meet_ruin"],
            scene,
        ));
    }
    subjects.extend(events(around));
    subjects.extend(schemes(around));
    subjects.extend(traveller(around, teller));
    subjects
}

/// The scene of an event. One that players do not know of shows them nothing of its kind.
fn about_event(around: &Surroundings, event: &Event) -> Scene {
    let is_known = (around.seen.events.get(&event.id)).is_some_and(|it| !it.description.is_empty());
    (around.scene.clone().words("event", &quoted(&event.title)))
        .flag_if(&format!("event_{}", event.template), is_known)
}

fn event_fact(world: &World, event: &Event) -> String {
    let until = world.date_of_turn(event.end);
    world.say("event_fact", &[&event.title, &event.description, &until])
}

fn closed_road(around: &Surroundings) -> Option<Subject> {
    let world = around.world;
    let id = (around.stretch.steps.iter()).find_map(|step| closure(world, step))?;
    let event = world.events.get(id)?;
    let parts = &["road_meet_closed", "road_meet_barrier"];
    Some(Subject {
        facts: vec![event_fact(world, event)],
        ..Subject::new(
            format!("meet {id}"),
            CERTAIN,
            parts,
            about_event(around, event),
        )
    })
}

fn events(around: &Surroundings) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for near in &around.cities {
        let Some(city) = around.seen.cities.get(&around.world.cities[near.row].id) else {
            continue;
        };
        let known =
            (around.events_in(near.row)).filter(|it| around.seen.events.get(&it.id).is_some());
        subjects.extend(known.map(|event| Subject {
            facts: vec![event_fact(around.world, event)],
            ..Subject::new(
                format!("meet {}", event.id),
                5.0,
                &["road_meet_event", "road_meet_news"],
                about_event(around, event).words("city", &city.name),
            )
        }));
    }
    subjects
}

fn lairs(around: &Surroundings) -> Vec<Subject> {
    let world = around.world;
    let mut subjects = Vec::new();
    for (rank, lair) in around.noticed_lairs().enumerate() {
        let place = &world.places[lair.row];
        let (key, scene) = (format!("meet {}", place.id), around.by_lair(lair));
        let weight = 5.0 / (rank + 1) as f32;
        let Some(row) = around.tenant(lair) else {
            let history = world.lair_history(&place.id);
            subjects.push(Subject {
                facts: Vec::from_iter(history.last().map(|it| it.event.description.clone())),
                ..Subject::new(key, weight / 2.0, &["road_meet_empty"], scene)
            });
            continue;
        };
        let monster = &world.monsters[row];
        let level = monster.level.to_string();
        let about = world.say(
            "monster_fact",
            &[&monster.name, &level, &monster.description],
        );
        let weakness = Some(&monster.weakness).filter(|it| !it.is_empty());
        let weakness = weakness.map(|it| world.say("weakness_fact", &[it]));
        subjects.extend(
            (!world.is_hidden(Collection::Monsters, row)).then(|| Subject {
                facts: [about].into_iter().chain(weakness).collect(),
                monster: Some(monster.id.clone()),
                ..Subject::new(key, weight, &["road_meet_monster"], scene)
            }),
        );
    }
    subjects
}

/// A scheme's hirelings are met near its base and near the city that it is aimed at. They can be
/// traced to a clue that the players have not found.
fn schemes(around: &Surroundings) -> Vec<Subject> {
    let world = around.world;
    let is_near = |scheme: &Scheme| {
        (around.cities.iter()).any(|it| scheme.city.as_ref() == Some(&world.cities[it.row].id))
            || (around.lairs.iter())
                .any(|it| scheme.base.as_ref() == Some(&world.places[it.row].id))
    };
    let mut subjects: Vec<Subject> = Vec::new();
    for lead in world.leads() {
        let (scheme, clue) = (lead.scheme, lead.clue);
        let key = format!("meet {}", scheme.id);
        let npc = || Some((Collection::Npcs, world.npcs.position(clue.npc.as_ref()?)?));
        let place = || {
            Some((
                Collection::Places,
                world.places.position(clue.place.as_ref()?)?,
            ))
        };
        if !clue.found
            && scheme.is_running()
            && is_near(scheme)
            && subjects.iter().all(|it| it.key != key)
            && let Some((list, row)) = npc().or_else(place)
        {
            let scene = (around.scene.clone().record("lead", list, row))
                .words("scheme", &quoted(&scheme.title));
            subjects.push(Subject {
                facts: vec![world.say("clue_fact", &[&scheme.title, &clue.text])],
                ..Subject::new(key, 4.0, &["road_meet_scheme"], scene)
            });
        }
    }
    subjects
}

/// Somebody from one end of today's road, with business at the other.
fn traveller(around: &Surroundings, teller: &mut Teller) -> Option<Subject> {
    let world = around.world;
    let mut routes = around.stretch.steps.iter().filter(|_| around.is_on_road);
    let route = routes.find_map(|step| world.routes.get(step.route.as_ref()?))?;
    let residents = |id| world.cities.get(id).into_iter().flat_map(|city| &city.npcs);
    let can_be_met = |npc: &&Npc| {
        let rules = |kingdom: &Kingdom| kingdom.ruler.as_ref() == Some(&npc.id);
        npc.is_at_large()
            && npc.marks.hidden_fields.is_empty()
            && !(world.npcs.position(&npc.id))
                .is_none_or(|row| world.is_hidden(Collection::Npcs, row))
            && !world.kingdoms.get(&npc.kingdom).is_some_and(rules)
            && !teller.has_met(&format!("meet {}", npc.id))
    };
    let people: Vec<&Npc> = (residents(&route.a).chain(residents(&route.b)))
        .filter_map(|id| world.npcs.get(id))
        .filter(can_be_met)
        .collect();
    let is_here: HashSet<&NpcId> = people.iter().map(|it| &it.id).collect();

    // A quest to offer and somebody to visit are better reasons than a trade.
    let mut reasons: Vec<(f32, &Npc, &'static [&'static str], Scene)> = Vec::new();
    let scene = || around.scene.clone();
    for quest in world.quests.iter() {
        if quest.state == QuestState::Available
            && !quest.marks.hidden
            && let Some(giver) = quest.giver.as_ref().filter(|id| is_here.contains(id))
        {
            let scene = scene().words("quest", &quoted(&quest.title));
            reasons.push((4.0, world.npcs.get(giver)?, &["road_meet_giver"], scene));
        }
    }
    for relation in world.relations.iter() {
        if is_here.contains(&relation.a) && is_here.contains(&relation.b) && !relation.marks.hidden
        {
            let (npc, other) = (
                world.npcs.get(&relation.a)?,
                world.npcs.position(&relation.b)?,
            );
            let scene = (scene().flag(&fold(relation.kind.token())))
                .record("other", Collection::Npcs, other)
                .words("tie", &quoted(&relation.description));
            if npc.city != world.npcs[other].city {
                reasons.push((6.0, npc, &["road_meet_tie"], scene));
            }
        }
    }
    for &npc in &people {
        reasons.push((1.0, npc, &["road_meet_trade"], scene()));
    }
    let (_, npc, parts, scene) = teller.dice.pick_weighted(&reasons, |it| it.0)?;
    let ends = [&npc.city, route.far_end(&npc.city)];
    let [home, goal] = ends.map(|id| around.seen.cities.get(id).map_or("", |it| &it.name));
    let row = world.npcs.position(&npc.id)?;
    let mut scene = (scene.clone().record("npc", Collection::Npcs, row))
        .words("who", &introduced(around, teller.lore, npc))
        .words("home", home)
        .words("goal", goal);
    scene.npc = Some(row);
    Some(Subject {
        facts: npc_facts(world, npc),
        npc: Some(npc.id.clone()),
        ..Subject::new(format!("meet {}", npc.id), 4.0, parts, scene)
    })
}

/// The name of a character whom players know, and otherwise the trade after its article.
fn introduced(around: &Surroundings, lore: &Lore, npc: &Npc) -> String {
    if let Some(known) = around.seen.npcs.get(&npc.id) {
        return known.name.clone();
    }
    let article = match (around.world.language(), is_feminine(npc)) {
        (Language::English, _) => "the",
        (Language::Portuguese, Some(true)) => "a",
        (Language::Portuguese, _) => "o",
    };
    // A criminal's trade, or one that the game master typed, may say more than a glance would.
    let trade = lore.trade.iter().find(|it| it.key == npc.template);
    let is_honest = trade.is_some_and(|it| !it.tags.meets(Tags::named("crime")));
    match npc.marks.generated && is_honest {
        true => format!("{article} {}", npc.trade),
        false => format!("{article} {}", around.world.say("traveller", &[])),
    }
}

fn npc_facts(world: &World, npc: &Npc) -> Vec<String> {
    let mut about = vec![npc.trade.as_str(), &npc.look, &npc.manner];
    about.retain(|it| !it.is_empty());
    let mut facts = vec![format!("{}: {}.", npc.name, about.join("; "))];
    facts.extend((!npc.want.is_empty()).then(|| world.say("want_fact", &[&npc.want])));
    let leads = world.leads_from(&npc.id);
    let leads = leads.iter().filter(|it| !it.clue.found).take(1);
    facts.extend(leads.map(|it| world.say("clue_fact", &[&it.scheme.title, &it.clue.text])));
    facts
}
