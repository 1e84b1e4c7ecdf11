//! Seeded campaigns that mix every feature. After each step no planted secret is in anything that
//! players get, no play is lost, and undo is exact. This crate is the first that can see them all.

mod handouts;
mod steps;

use std::collections::BTreeSet;

use exchange::File;
use rng::Dice;
use serde_json::{Value, json};
use world::model::fold;
use world::{Audience, Counts, Edit, Editor, Language, Lore, Recipe, World};

const STEPS: usize = 60;

pub fn lore() -> &'static Lore {
    Lore::built_in()
}

pub struct Campaign {
    editor: Editor,
    dice: Dice,
    /// Words that are only ever written where players must not see them.
    secrets: Vec<String>,
    /// The world's stored text before each edit that can be undone.
    earlier: Vec<Vec<u8>>,
    exports: Vec<Vec<File>>,
}

impl Campaign {
    fn new(seed: u64, language: Language) -> Self {
        let counts = Counts {
            kingdoms: 2,
            cities: 2,
            npcs: 4,
            quests: 6,
            events: 3,
        };
        let recipe = Recipe {
            counts,
            ..Recipe::new(seed, language)
        };
        let mut editor = Editor::open(world::forge(&recipe, lore()).unwrap(), lore()).unwrap();
        let recruited = party::act(
            editor.world(),
            lore(),
            &party::PartyAction::AddReadyParty { level: 4 },
        );
        editor.apply(lore(), recruited.unwrap().edit).unwrap();
        Self {
            editor,
            dice: Dice::new(seed).stream("campaign"),
            secrets: Vec::new(),
            earlier: Vec::new(),
            exports: Vec::new(),
        }
    }

    fn world(&self) -> &World {
        self.editor.world()
    }

    /// False if the edit is refused, which must change nothing.
    fn apply(&mut self, edit: Edit) -> bool {
        let before = self.editor.stored();
        let is_made = self.editor.apply(lore(), edit).is_ok();
        match is_made {
            true => self.earlier.push(before),
            false => assert!(self.editor.stored() == before),
        }
        is_made
    }

    fn undo(&mut self) -> bool {
        let Some(earlier) = self.earlier.pop() else {
            return false;
        };
        assert!(
            self.editor.undo() && self.editor.stored() == earlier,
            "undo is not exact"
        );
        true
    }

    /// The first secret that `audience` is given, and where.
    fn leak(&self, audience: Audience) -> Option<String> {
        let mut handouts = handouts::all(self.world(), audience).into_iter();
        handouts.find_map(|(what, text)| {
            let text = fold(&text);
            let at = self.secrets.iter().find_map(|secret| text.find(secret))?;
            let around =
                text.floor_char_boundary(at.saturating_sub(150))..text.ceil_char_boundary(at + 8);
            Some(format!("{what}: {}", &text[around]))
        })
    }
}

/// All that play has done to a world, without its words.
fn play(world: &World) -> Value {
    let quests = world
        .quests
        .iter()
        .map(|it| json!([it.id, it.state, it.beaten]));
    let cities = world
        .cities
        .iter()
        .map(|it| json!([it.id, it.now, it.population, it.kingdom]));
    let heroes = world
        .heroes
        .iter()
        .map(|it| json!([it.experience, it.wounds, it.items]));
    json!({
        "turn": world.turn(),
        "party": world.party,
        "quests": quests.collect::<Vec<_>>(),
        "cities": cities.collect::<Vec<_>>(),
        "heroes": heroes.collect::<Vec<_>>(),
        "events": world.events.iter().map(|it| json!([it.id, it.state])).collect::<Vec<_>>(),
    })
}

fn assert_history_stands(before: &World, after: &World, story: &str) {
    assert!(
        after.turn() >= before.turn() && after.party.fights >= before.party.fights,
        "{story}"
    );
    assert!(
        before
            .events
            .iter()
            .all(|it| after.events.get(&it.id).is_some()),
        "{story}"
    );
    for quest in before.quests.iter().filter(|it| !it.is_open()) {
        assert_eq!(
            after.quests.get(&quest.id).map(|it| &it.state),
            Some(&quest.state),
            "{story}"
        );
    }
}

/// Plays a campaign for each seed, and returns the names of the steps that did something.
fn run(seeds: std::ops::Range<u64>, language: Language) -> BTreeSet<&'static str> {
    let mut made = BTreeSet::new();
    for seed in seeds {
        let mut campaign = Campaign::new(seed, language);
        let mut story = format!("seed {seed}:");
        for _ in 0..STEPS {
            let &(name, effect, step) = campaign.dice.pick(steps::ALL).unwrap();
            let before = campaign.world().clone();
            story = format!("{story} {name},");
            if step(&mut campaign) {
                made.insert(name);
            }
            match effect {
                steps::Effect::Writes => {
                    assert_eq!(play(campaign.world()), play(&before), "{story}")
                }
                steps::Effect::Plays => assert_history_stands(&before, campaign.world(), &story),
                steps::Effect::Undoes => {}
            }
            if *campaign.world() != before {
                assert_eq!(campaign.leak(Audience::Players), None, "{story}");
            }
        }
        // The same search does find the secrets where they belong.
        assert!(campaign.leak(Audience::GameMaster).is_some(), "{story}");
        let saved = World::from_json(&campaign.world().to_json().unwrap()).unwrap();
        assert!(saved == *campaign.world(), "{story}");
        while campaign.undo() {}
    }
    made
}

/// `ODDFORGE_CAMPAIGNS` asks for more of them.
fn seeds(first: u64) -> std::ops::Range<u64> {
    let count = std::env::var("ODDFORGE_CAMPAIGNS").map_or(1, |it| it.parse().unwrap());
    first..first + count
}

#[test]
fn campaigns_in_both_languages_leak_nothing_and_lose_nothing() {
    let portuguese = std::thread::spawn(|| run(seeds(1001), Language::Portuguese));
    let mut made = run(seeds(1), Language::English);
    made.extend(portuguese.join().unwrap());
    assert_eq!(made, steps::ALL.iter().map(|step| step.0).collect());
}
