//! Texts that are built from parts and choices.

use std::collections::HashSet;

use rng::Dice;
use serde_json::json;
use world::model::Collection;
use world::{Narrator, Parts, Passage, Text, World};

use crate::worlds::*;

const PARTS: &str = r##"[parts]
bell = [{ text = ["o sino", "the bell"], mark = ["o badalo de {@bell}", "the clapper of {@bell}"] }]
urn = [["a urna", "the urn"]]
bones = [["os ossos", "the bones"]]
sky = [["sol", "sun", "!#night"], ["lua", "moon", "#night"]]
hour = [{ text = ["meia-noite", "midnight"], sets = "#night" }]
digit = [["1", "1"], ["2", "2"], ["3", "3"], ["4", "4"], ["5", "5"]]
neighbour = [["{near}", "{near}"], ["{$who}", "{$who}"]]
"##;

fn parts() -> Parts {
    Parts::built_in_with(&[("test.toml", PARTS)])
}

fn text(portuguese: &str, english: &str) -> Text {
    Text::try_from(vec![portuguese.to_owned(), english.to_owned()]).unwrap()
}

fn said(world: &World, narrator: &mut Narrator, text: &Text) -> String {
    let mut passage = Passage::new(world, lore(), narrator);
    passage.sentence(text).unwrap().text
}

#[test]
fn a_part_contracts_agrees_and_takes_either_article() {
    let text = text(
        "{@bell.mark} caiu em {@urn}, junto a {@bones}. {@urn.one} foi achad{@urn:o|a}, \
         e {@bones.bare} {@bones:velho|velha|velhos|velhas}.",
        "{@bell.mark} fell in {@urn}, by {@bones}. {@urn.one} was found, \
         and {@bones.bare} that {@bones:is|is|are|are} old.",
    );
    let parts = parts();
    let [english, portuguese] =
        in_both_languages(1).map(|it| said(&it, &mut Narrator::new(&parts, Dice::new(0)), &text));
    assert_eq!(
        portuguese,
        "O badalo do sino caiu na urna, junto aos ossos. Uma urna foi achada, e ossos velhos."
    );
    assert_eq!(
        english,
        "The clapper of the bell fell in the urn, by the bones. An urn was found, and bones that \
         are old."
    );
}

#[test]
fn choices_are_the_same_in_both_languages_and_shared_by_one_record() {
    let text = text(
        "{~1 / 2 / 3}{x~4 / 5}{@digit}{@digit2}{x~4 / 5}{@digit}",
        "{~1 / 2 / 3}{x~4 / 5}{@digit}{@digit2}{x~4 / 5}{@digit}",
    );
    let parts = parts();
    let [english, portuguese] = in_both_languages(1).map(|world| {
        let mut narrator = Narrator::new(&parts, Dice::new(7));
        Vec::from_iter((0..30).map(|_| said(&world, &mut narrator, &text).into_bytes()))
    });
    assert_eq!(english, portuguese);
    assert!(
        english
            .iter()
            .all(|it| it[1..3] == it[4..6] && it[2] != it[3])
    );
    assert!(english.iter().collect::<HashSet<_>>().len() > 15);
}

#[test]
fn no_entry_repeats_before_the_others_even_if_the_narrator_is_made_anew() {
    let (world, parts, digit) = (english(1), parts(), text("{@digit}", "{@digit}"));
    let mut narrator = Narrator::new(&parts, Dice::new(3));
    let kept = Vec::from_iter((0..10).map(|_| said(&world, &mut narrator, &digit)));
    let resumed = |count| Narrator::resumed(&parts, Dice::new(3), count);
    let anew = Vec::from_iter((0..10).map(|count| said(&world, &mut resumed(count), &digit)));
    assert_eq!(kept, anew);
    for round in kept.chunks(5) {
        assert_eq!(round.iter().collect::<HashSet<_>>().len(), 5);
    }
}

#[test]
fn an_entry_is_drawn_only_where_its_flags_and_slots_allow() {
    let (world, parts) = (english(1), parts());
    let mut narrator = Narrator::new(&parts, Dice::new(0));
    for _ in 0..4 {
        let [day, night] = ["{@sky}", "{@hour} {@sky}"].map(|it| text(it, it));
        assert_eq!(said(&world, &mut narrator, &day), "Sun");
        assert_eq!(said(&world, &mut narrator, &night), "Midnight moon");
        let mut passage = Passage::new(&world, lore(), &mut narrator);
        assert!(passage.say("neighbour").is_none());
        passage.record("who", Collection::Npcs, 2);
        let named = passage.say("neighbour").unwrap();
        assert_eq!(named.text, world.npcs[2].name);
        assert!(named.template.contains(&world.npcs[2].id.to_string()));
    }
}

#[test]
fn a_rename_reaches_a_name_that_came_from_a_part() {
    let own = r#"detail = [["{@view}.", "{@view}."]]
        [parts]
        view = [["daqui se avista {lair}", "from here one sees {lair}"]]"#;
    let lore = lore().extended([("own.toml", own)]).unwrap();
    let mut recipe = world::Recipe::new(1, world::Language::Portuguese);
    recipe.counts.kingdoms = 16;
    let world = world::forge(&recipe, &lore).unwrap();
    let has_view = |it: &&world::model::City| it.description.contains(". Daqui se avista ");
    let city = world.cities.iter().find(has_view).unwrap();
    let mut lairs = world.places.iter();
    let lair = lairs
        .find(|it| city.description.contains(&it.name))
        .unwrap();
    let rename = update(
        Collection::Places,
        &lair.id,
        json!({ "nome": "Cripta Azul" }),
    );
    let renamed = edited(&world, [rename]);
    let description = &renamed.cities.get(&city.id).unwrap().description;
    assert!(
        description.ends_with("se avista a Cripta Azul."),
        "{description}"
    );
}

#[test]
fn a_mistake_in_a_users_parts_is_named() {
    let line = |text: &str| format!("look = [[\"{text}\", \"{text}\"]]\n");
    let doubling: String = ('a'..='n')
        .zip('b'..)
        .map(|(own, next)| format!("{own} = [[\"{{@{next}}}{{@{next}}}\", \"\"]]\n"))
        .collect();
    for (file, cause) in [
        (line("{@hat}"), "no part is called \"hat\""),
        (line("{@valuable.smell}"), "\"valuable\" has no `smell`"),
        (line("{~a / b"), "never closed"),
        (
            line(&format!("{}{}", "{~".repeat(50), "}".repeat(50))),
            "deep",
        ),
        (
            "look = [[\"{~a / b}\", \"{~a / b / c}\"]]".into(),
            "[2] and [3]",
        ),
        (
            "[parts]\nhat = [[\"{@hat}\", \"\"]]".into(),
            "contains itself",
        ),
        (
            format!("[parts]\n{doubling}o = [[\"\", \"\"]]"),
            "grows to over",
        ),
        ("[parts]\nhat2 = [[\"\", \"\"]]".into(), "ends in a digit"),
        (
            "world_name = [[\"{~a / b}\", \"{~a / b}\"]]".into(),
            "cannot use parts",
        ),
    ] {
        let error = lore().extended([("own.toml", &*file)]).err().unwrap();
        let message = error.to_string();
        assert!(
            message.starts_with("own.toml: ") && message.contains(cause),
            "{message}"
        );
    }
}
