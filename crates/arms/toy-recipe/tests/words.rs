//! Recipes from what a player types, and from a monster's words.

use toy_recipe::parts::*;
use toy_recipe::{Kind, Language, Recipe, Stock, from_words, own_monster, written_monster};

fn hero(words: &str) -> Recipe {
    from_words(Kind::Hero, words).recipe
}

#[test]
fn a_grumpy_walrus_chef_is_the_same_toy_in_each_language() {
    let chef = hero("a grumpy walrus chef");
    assert_eq!(
        (chef.mood(), chef.snout(), chef.hat()),
        (Mood::Grumpy, Snout::Walrus, Hat::Chef)
    );
    for words in [
        "GRUMPY Walruses, chefs!",
        "uma morsa cozinheira rabugenta",
        "ふきげんなセイウチのシェフ",
    ] {
        assert_eq!(hero(words), chef, "{words}");
    }
    assert_eq!(chef.title(Language::English), "Grumpy Walrus Chef");
    assert_eq!(chef.title(Language::Japanese), "ふきげんなセイウチシェフ");
}

#[test]
fn it_says_which_words_it_used_and_which_it_does_not_know() {
    for (words, used, unknown) in [
        (
            "A Polar Bear with a zither and a top hat",
            &["Polar Bear", "top hat"][..],
            &["zither"][..],
        ),
        (
            "帽子をかぶった青いネコ",
            &["帽子", "青い", "ネコ"],
            &["をかぶった"],
        ),
        ("<b>", &[], &["b"]),
        (
            "foxes, dragões, bears, rates, Reis, pares, Soles",
            &["foxes", "dragões", "bears", "Reis"],
            &["rates", "pares", "Soles"],
        ),
        ("", &[], &[]),
    ] {
        let reading = from_words(Kind::Hero, words);
        assert_eq!(reading.used, used);
        assert_eq!(reading.unknown, unknown);
    }
}

#[test]
fn a_colour_paints_the_part_beside_it_or_else_the_toy() {
    for words in [
        "a blue cat in a green beret",
        "gato azul de boina verde",
        "緑のベレー帽の青いネコ",
    ] {
        let cat = hero(words);
        assert_eq!(
            [Paint::Skin, Paint::Hat].map(|it| cat.colour(it)),
            [0x1f6fe0, 0x40bc1c],
            "{words}"
        );
    }
    let knight = hero("the black knight");
    assert_eq!(knight.colour(Paint::Outfit), 0x38323f);
    assert_eq!(
        knight.colour(Paint::Skin),
        hero("person").colour(Paint::Skin)
    );
}

#[test]
fn a_named_part_overrides_a_job_and_a_job_a_creature() {
    let toy = hero("a banana-wielding pirate snowman with a mug and no hat");
    assert_eq!(
        (toy.held(), toy.spare(), toy.hat()),
        (Thing::Banana, Thing::Mug, Hat::None)
    );
    assert_eq!((toy.snout(), toy.face()), (Snout::Carrot, Face::Eyepatch));
    assert_eq!(hero("a cat without a crown").hat(), Hat::None);
    for words in ["dragon cat", "gato-dragão"] {
        assert_eq!(
            (hero(words).snout(), hero(words).back()),
            (Snout::Cat, Back::Bat),
            "{words}"
        );
    }
}

#[test]
fn a_weapon_is_the_thing_that_is_named_or_else_the_creatures_head() {
    let weapon = |words| from_words(Kind::Weapon, words).recipe;
    assert_eq!(
        (weapon("pizza saw").held(), weapon("pizza saw").rig()),
        (Thing::Pizza, Rig::Saw)
    );
    assert_eq!(
        (weapon("frog chef").held(), weapon("frog chef").head()),
        (Thing::None, Head::Frog)
    );
}

#[test]
fn every_monster_of_the_lore_has_its_own_recipe_in_both_languages() {
    let lore = include_str!("../../../../content/lore/monsters.toml");
    let mut recipes = Vec::new();
    for line in lore.lines().filter(|line| line.starts_with("name = ")) {
        let names = line.split('"').skip(1).step_by(2);
        let found: Vec<_> = names
            .map(|name| written_monster(name.split_once(' ').unwrap().1))
            .collect();
        assert!(
            found[0].is_some() && found[0] == found[1] && !recipes.contains(&found[0]),
            "{line}"
        );
        recipes.push(found[0]);
    }
    assert!(recipes.len() >= 78);
}

#[test]
fn a_game_masters_monster_is_what_its_name_says_with_what_its_description_adds() {
    for (name, description) in [
        ("Fire Rat", "It hunts sheep. It has antlers."),
        ("Rato de Fogo", "Caça ovelhas. Tem uma galhada."),
    ] {
        let rat = own_monster(name, description, Stock::Beast);
        assert_eq!(
            (rat.body(), rat.snout(), rat.tail(), rat.horns()),
            (Body::Beast, Snout::Mouse, Tail::Flame, Horns::Antlers)
        );
    }
    let named_only = own_monster("Grathmor", "A huge spider that eats knights.", Stock::Beast);
    assert_eq!(
        (named_only.body(), named_only.hat()),
        (Body::Spider, Hat::None)
    );
    let person = own_monster("Mad Tom", "A pirate who keeps a parrot.", Stock::Human);
    assert_eq!((person.snout(), person.hat()), (Snout::Button, Hat::Pirate));
    assert_eq!(own_monster("Xq", "", Stock::Cunning).mood(), Mood::Fierce);
}
