//! What the generated prose must never get wrong, and lore of the user's own.

use std::collections::HashSet;

use serde_json::Value;
use world::model::*;
use world::{Counts, Language, Recipe};

use crate::worlds::*;

#[test]
fn no_two_npcs_or_quests_share_a_description() {
    let fields: [fn(&Npc) -> &String; 5] = [
        |n| &n.name,
        |n| &n.look,
        |n| &n.manner,
        |n| &n.want,
        |n| &n.secret,
    ];
    for world in (0..12).map(usual) {
        let portraits: HashSet<_> = world
            .npcs
            .iter()
            .map(|npc| (&npc.look, &npc.manner))
            .collect();
        assert_eq!(portraits.len(), 48);
        for field in fields {
            let texts: HashSet<_> = world
                .npcs
                .iter()
                .map(field)
                .filter(|text| !text.is_empty())
                .collect();
            assert_eq!(texts.len(), 48, "{texts:?}");
        }
        assert_eq!(
            world
                .quests
                .iter()
                .map(|quest| &quest.template)
                .collect::<HashSet<_>>()
                .len(),
            8
        );
    }
}

#[test]
fn ages_trades_genders_and_kin_agree() {
    let world = sized(
        3,
        Counts {
            kingdoms: 10,
            cities: 10,
            npcs: 10,
            ..Counts::default()
        },
    );
    for npc in world.npcs.iter() {
        assert!(!npc.trade.starts_with("veteran") || npc.age >= 40);
        assert!(!npc.trade.starts_with("aprendiz") || npc.age < 21);
        let feminine = npc.gender == Gender::Female;
        assert!(
            !npc.trade.ends_with(if feminine { "eiro" } else { "eira" })
                || npc.trade.contains(" de ")
        );
        assert!(!npc.temper.ends_with(if feminine { "oso" } else { "osa" }));
        assert!(!(feminine && npc.look.contains("barba")));
    }
    let mut parents = 0;
    for relation in world
        .relations
        .iter()
        .filter(|relation| relation.kind == RelationKind::Kinship)
    {
        let (a, b) = (
            world.npcs.get(&relation.a).unwrap(),
            world.npcs.get(&relation.b).unwrap(),
        );
        if [" é pai ", " é mãe ", " é filh"]
            .iter()
            .any(|tie| relation.description.contains(tie))
        {
            assert!(a.age >= b.age + 18 && a.name.rsplit(' ').next() == b.name.rsplit(' ').next());
            parents += 1;
        }
    }
    assert!(parents > 10);
}

fn texts<'v>(value: &'v Value, found: &mut Vec<&'v str>) {
    match value {
        Value::String(text) => found.push(text),
        Value::Array(items) => items.iter().for_each(|item| texts(item, found)),
        Value::Object(fields) => {
            // A kind is one of the file's fixed words, which stay Portuguese.
            let is_prose = |key: &str| !matches!(key, "textos" | "tipo" | "missao_tipo");
            (fields.iter().filter(|it| is_prose(it.0))).for_each(|it| texts(it.1, found))
        }
        _ => {}
    }
}

#[test]
fn every_slot_is_filled_and_every_preposition_contracts() {
    let slips: [(Language, &[&str]); 2] = [
        (
            Language::Portuguese,
            &[
                " de o ", " de a ", " em o ", " em a ", " a o ", " a a ", " por o ", " por a ",
                " o o ", " the ",
            ],
        ),
        (
            Language::English,
            &[
                " the the ",
                " a the ",
                " a a ",
                " a e",
                " a i",
                " a A",
                " a E",
                " a I",
                " a O",
                " de ",
                "ção",
            ],
        ),
    ];
    for (language, slips) in slips {
        let counts = Counts {
            kingdoms: 8,
            cities: 6,
            npcs: 6,
            quests: 80,
            events: 40,
        };
        let world = json(&after(
            world::forge(
                &Recipe {
                    counts,
                    ..Recipe::new(9, language)
                },
                lore(),
            )
            .unwrap(),
            300,
        ));
        let mut found = Vec::new();
        texts(&world, &mut found);
        for text in found {
            let gaps = ["{", "}", "|", "  ", " ,", " .", ".."];
            assert!(
                !gaps.iter().chain(slips).any(|slip| text.contains(slip)) && text.trim() == text,
                "{text:?}"
            );
        }
    }
}

#[test]
fn over_sixty_monsters_turn_up_and_each_lair_quest_is_at_its_threats_lair() {
    let counts = Counts {
        kingdoms: 20,
        cities: 20,
        npcs: 1,
        quests: 200,
        events: 20,
    };
    let mut names = HashSet::new();
    for world in [1, 2].map(|seed| sized(seed, counts)) {
        assert!(
            world
                .monsters
                .iter()
                .all(|monster| monster.statistics.is_some() && !monster.habitat.is_empty())
        );
        let wild = world
            .monsters
            .iter()
            .filter(|it| it.nature != Nature::Human);
        names.extend(wild.map(|monster| monster.name.clone()));
        let in_lairs = world.quests.iter().filter(|it| it.kind == QuestKind::Lair);
        assert!(in_lairs.clone().count() >= 40);
        for quest in in_lairs {
            let lair = world.places.get(quest.place.as_ref().unwrap()).unwrap();
            assert_eq!(lair.city, quest.city);
            assert_eq!(
                world
                    .monsters
                    .get(lair.monster.as_ref().unwrap())
                    .unwrap()
                    .name,
                quest.threat
            );
            assert!(
                !quest.motive.is_empty()
                    && !quest.complication.is_empty()
                    && quest.choices.len() >= 2
            );
        }
    }
    assert!(names.len() >= 60, "{}", names.len());
}

#[test]
fn a_users_lore_is_added_and_its_mistakes_are_named() {
    let own = r#"[[event]]
        key = "frogs"
        kind = "mágico"
        weight = 1000.0
        turns = [1, 2]
        title = ["Sapos em {city}", "Frogs in {city}"]
        text = [["Chove sapo.", "It rains frogs."]]
        impact = ["Há o que comer.", "There is plenty to eat."]
        effects = "food+5""#;
    let extended = lore().extended([("own.toml", own)]).unwrap();
    let world = world::forge(&Recipe::new(1, Language::English), &extended).unwrap();
    assert!(
        world
            .events
            .iter()
            .any(|event| event.title.starts_with("Frogs in "))
    );
    for (right, wrong, cause) in [
        ("{city}\", ", "{town}\", ", "{town} is not a slot"),
        ("food+5", "fod+5", "\"fod+5\" is not an effect"),
        (
            "weight = 1000.0",
            "needs = \"swampy\"",
            "\"swampy\" is not a tag",
        ),
        (
            "weight = 1000.0",
            "then = { toads = 1.0 }",
            "no `event` has the key \"toads\"",
        ),
        ("\"frogs\"", "\"drought\"", "two entries of `event`"),
    ] {
        let message = lore()
            .extended([("own.toml", own.replace(right, wrong).as_str())])
            .err()
            .unwrap()
            .to_string();
        assert!(
            message.starts_with("own.toml: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn no_want_or_secret_puts_a_relation_in_the_character_s_own_city() {
    let lines = include_str!("../../../../../content/lore/motives.toml").lines();
    let tied: Vec<_> = lines
        .filter(|line| !line.starts_with('#') && line.contains("{other}"))
        .collect();
    assert!(tied.len() > 10);
    assert_eq!(tied.iter().find(|line| line.contains("{city}")), None);
}

#[test]
fn the_frozen_lore_opens_and_a_newer_one_is_refused() {
    let frozen = include_str!("../fixtures/lore-1.toml");
    let read = |text: &str| world::Lore::built_in().extended([("mine.toml", text)]);
    for text in [frozen, &frozen.replace("version = 1", "")] {
        let lore = read(text).unwrap();
        assert_eq!(
            lore.word(world::Language::Portuguese, "frogspawn"),
            "ovas de sapo"
        );
        let again = lore.extended([("again.toml", text)]).err().unwrap();
        assert!(again.to_string().contains("\"frogs\""), "{again}");
    }
    let newer = read(&frozen.replace("version = 1", "version = 2"))
        .err()
        .unwrap();
    assert!(newer.to_string().contains("Update Oddforge"), "{newer}");
}

#[test]
fn a_lores_numbers_may_be_in_quotes() {
    let clean = include_str!("../fixtures/lore-1.toml").replace("marsh|river food<60", "food>0");
    let lived = |text: &str| {
        let lore = world::Lore::built_in().extended([("mine.toml", text)]);
        let lore = lore.map_err(|error| error.to_string())?;
        let recipe = world::Recipe::new(1, world::Language::English);
        let mut world = world::forge(&recipe, &lore).unwrap();
        world::advance(&mut world, &lore, 300).unwrap();
        Ok::<_, String>(prose(&world).to_string())
    };
    let quoted = (clean.replace("= 1\n", "= \"1\"\n"))
        .replace("[1, 2]", "[\"1\", ' 2']")
        .replace("0.5", "\"0.5\"");
    assert!(lived(&clean).unwrap().contains("A rain of frogs"));
    assert!(lived(&quoted) == lived(&clean));
    let fault = lived(&clean.replace("0.5", "\"half\"")).unwrap_err();
    assert!(
        fault.contains("line 14") && fault.contains("half"),
        "{fault}"
    );
}
