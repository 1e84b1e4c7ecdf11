//! What a log tells the game master alone, and the note that keeps a journey.

use super::Log;
use super::march::closure;
use super::surroundings::Surroundings;
use super::teller::Teller;
use super::way::{Step, fair_days};
use crate::markup::put;
use crate::model::*;

/// A note names at most this many lairs, or events.
const MAX_NAMED: usize = 3;

/// Why the way is not shorter, or what it runs into.
pub fn on_closures(world: &World, steps: &[Step], shortcut: Option<&[Step]>) -> Vec<String> {
    let closer = |steps: &[Step]| {
        let id = steps.iter().find_map(|step| closure(world, step))?;
        Some(world.events.get(id)?.title.clone())
    };
    let taken = closer(steps).map(|title| world.say("closed_taken", &[&title]));
    let avoided = || {
        let days = world.say_days(fair_days(steps) - fair_days(shortcut?));
        Some(world.say("closed_avoided", &[&closer(shortcut?)?, &days]))
    };
    Vec::from_iter(taken.or_else(avoided))
}

pub fn on_day(around: &Surroundings, teller: &mut Teller) -> Vec<String> {
    let (world, stretch) = (around.world, around.stretch);
    let mut notes = Vec::new();
    let pace = stretch.weather.sky.pace(around.is_afloat);
    let is_news = (around.earlier.last()).is_none_or(|it| it.weather.sky != stretch.weather.sky);
    if pace != 100 && is_news {
        let sky = world.say(stretch.weather.sky.key(), &[]);
        notes.push(world.say("pace", &[&sky, &pace.to_string()]));
    }
    let unnamed = (around.lairs.iter()).filter(|it| teller.meets(&format!("named {}", it.row)));
    for lair in unnamed.take(MAX_NAMED) {
        let place = &world.places[lair.row];
        let tenant = match around.tenant(lair) {
            Some(row) => {
                let monster = &world.monsters[row];
                world.say("tenant", &[&monster.name, &monster.level.to_string()])
            }
            None => world.say("no_tenant", &[]),
        };
        notes.push(match lair.km.round() as u32 {
            0 => world.say("lair_here", &[&place.name, &tenant]),
            km => {
                let (far, side) = (world.distance(km), world.direction(lair.offset));
                world.say("lair_near", &[&place.name, &far, &side, &tenant])
            }
        });
    }
    if let Some(city) = (stretch.to.city.as_ref()).and_then(|id| world.cities.get(id)) {
        let is_told = |it: &&Rumour| {
            it.stale.is_none() && (it.city == city.id || it.heard_in.contains(&city.id))
        };
        let rumours: Vec<&Rumour> = world.rumours.iter().filter(is_told).collect();
        if let Some(rumour) = teller.dice.pick(&rumours).filter(|_| !city.ruined) {
            let mut note = world.say("rumour", &[&city.name, &rumour.text]);
            if !rumour.truth.is_empty() {
                put!(note, " {}", world.say("truth", &[&rumour.truth]));
            }
            notes.push(note);
        }
    }
    notes
}

/// What began in the turn that was just played. The world had `before` events until then.
pub fn on_turn(world: &World, before: usize) -> String {
    let began = world.events.iter().skip(before);
    let more = began.len().saturating_sub(MAX_NAMED);
    let mut titles: Vec<String> = began.take(MAX_NAMED).map(|it| it.title.clone()).collect();
    titles.extend((more > 0).then(|| world.say("and_more", &[&more.to_string()])));
    let turn = world.turn().to_string();
    match titles.is_empty() {
        true => world.say("quiet_turn", &[&turn]),
        false => world.say("turn_played", &[&turn, &titles.join("; ")]),
    }
}

/// Writes the summary of a log whose days have passed. `ahead` is what is left of `steps`.
pub fn sum_up(log: &mut Log, world: &World, steps: &[Step], ahead: &[Step]) {
    let days = log.days.len() as u32;
    if days == 0 {
        log.summary = world.say("already_there", &[]);
        return;
    }
    let (far, until) = (
        world.distance(log.km),
        world.date_of_day(world.day().into()),
    );
    log.summary = world.say("summary", &[&world.say_days(days), &far, &until]);
    if !log.arrives {
        let left = world.say_days(fair_days(ahead));
        log.notes.push(world.say("stops_short", &[&left]));
    } else if fair_days(steps) != days {
        let fair = world.say_days(fair_days(steps));
        log.notes.push(world.say("fair_weather", &[&fair]));
    }
}

/// Players read its text, which is what was read aloud. The rest is in the game master's notes.
pub fn note(world: &World, log: &Log, turn: u32) -> Note {
    let (mut text, mut secret) = (log.summary.clone(), log.notes.join("\n\n"));
    for day in &log.days {
        put!(
            text,
            "\n\n## {}\n\n*{}*\n\n{}",
            day.heading,
            day.conditions,
            day.aloud
        );
        if day.encounter.is_some() || !day.notes.is_empty() {
            put!(secret, "\n\n## {}", day.heading);
        }
        if let Some(encounter) = &day.encounter {
            put!(text, "\n\n{}", encounter.aloud);
            put!(secret, "\n\n**{}.** {}\n", encounter.title, encounter.truth);
            for choice in &encounter.choices {
                put!(secret, "\n- {choice}");
            }
        }
        put!(text, "\n\n{}", day.evening);
        let facts = day.encounter.iter().flat_map(|it| &it.facts);
        for line in facts.chain(&day.notes) {
            put!(secret, "\n\n{line}");
        }
    }
    Note {
        title: world.say("note_title", &[&log.title]),
        text,
        turn,
        marks: Marks {
            notes: secret.trim().into(),
            ..Marks::default()
        },
        ..Note::default()
    }
}
