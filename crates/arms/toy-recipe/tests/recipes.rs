//! Recipes as they are stored, sent and offered.

use serde_json::{Value, json};
use toy_recipe::parts::{Paint, Slot};
use toy_recipe::{Kind, Language, MAX_LETTERS, Recipe, RecipeError, catalogue, contrast};

fn frozen() -> Value {
    serde_json::from_str(include_str!("fixtures/recipe-v1.json")).unwrap()
}

/// Its code was worked out by a separate script. Codes that people have sent must keep their toys.
#[test]
fn the_frozen_code_and_file_are_one_recipe_and_no_part_has_moved() {
    let frozen = frozen();
    let recipe = Recipe::read(frozen["code"].as_str().unwrap()).unwrap();
    assert_eq!(Recipe::read(&frozen["recipe"].to_string()), Ok(recipe));
    assert_eq!(
        (json!(recipe), json!(recipe.code())),
        (frozen["recipe"].clone(), frozen["code"].clone())
    );
    for &slot in Slot::ALL {
        let ids: Vec<_> = (0..slot.count()).map(|part| slot.part_id(part)).collect();
        assert!(
            ids.join(" ")
                .starts_with(frozen["lists"][slot.id()].as_str().unwrap())
                && ids.len() <= 64,
            "{slot:?}"
        );
    }
}

#[test]
fn any_recipe_comes_back_from_its_code_and_from_its_json() {
    for (kind, seed) in Kind::ALL
        .into_iter()
        .flat_map(|kind| (0..100).map(move |seed| (kind, seed)))
    {
        let recipe = Recipe::random(kind, seed);
        assert_eq!(Recipe::read(&recipe.code()), Ok(recipe));
        assert_eq!(Recipe::read(&recipe.to_json()), Ok(recipe));
    }
}

#[test]
fn a_code_that_is_cut_short_or_has_one_letter_changed_is_refused() {
    let code = Recipe::random(Kind::Hero, 1).code();
    for at in 0..code.len() {
        assert!(Recipe::read(&code[..at]).is_err());
        for letter in ["A", "z", "_", "<", "é"]
            .into_iter()
            .filter(|&it| it != &code[at..=at])
        {
            assert!(Recipe::read(&[&code[..at], letter, &code[at + 1..]].concat()).is_err());
        }
    }
    assert_eq!(
        Recipe::read(&code.replacen("t1", "t2", 1)),
        Err(RecipeError::Newer)
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, cause) in [
        (r#"{"version": 2, "wheels": 4}"#, "newer"),
        (
            r#"{"format": "odd-arms-replay", "version": 3}"#,
            "not a toy's recipe",
        ),
        ("[1]", "not a toy's recipe"),
        (
            r#"{"version": 1, "parts": {"hat": "tea cosy"}}"#,
            "Choose from none, chef,",
        ),
        (
            r#"{"version": 1, "parts": {"nose": "big"}}"#,
            "no slot called \"nose\"",
        ),
        (r#"{"version": 1, "sizes": {"head": 1e99}}"#, "from 0 to 20"),
        (r#"{"version": 1, "sizes": {"head": -1}}"#, "from 0 to 20"),
        (
            r#"{"version": 1, "colours": {"skin": "url(x)"}}"#,
            "like #ff8800",
        ),
        (r#"{"version": 1, "name": "Wally"}"#, "unknown field"),
        (r#"{"version": 1, "parts": {"#, "cut short"),
        (&" ".repeat(MAX_LETTERS + 1), "over 10000 letters"),
    ] {
        let error = Recipe::read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        Recipe::read(r#"{"version": 1}"#),
        Ok(Recipe::plain(Kind::Hero))
    );
}

#[test]
fn the_catalogue_names_each_part_once_and_offers_only_what_a_recipe_takes() {
    for (kind, language) in Kind::ALL
        .into_iter()
        .flat_map(|kind| [(kind, Language::English), (kind, Language::Japanese)])
    {
        for slot in catalogue(kind, language).slots {
            for (nth, part) in slot.parts.iter().enumerate() {
                assert!(
                    Recipe::plain(kind)
                        .with(&format!("{}:{}", slot.id, part.id))
                        .is_ok()
                );
                assert!(slot.parts[..nth].iter().all(|it| it.name != part.name));
                assert_eq!(
                    part.name.is_ascii(),
                    language == Language::English,
                    "{}",
                    part.name
                );
            }
        }
    }
}

#[test]
fn surprises_differ_and_their_clothes_stand_out_from_their_skin() {
    let recipes: Vec<_> = (0..200)
        .map(|seed| Recipe::random(Kind::Hero, seed))
        .collect();
    for (nth, recipe) in recipes.iter().enumerate() {
        assert!(!recipes[..nth].contains(recipe));
        assert!(
            contrast(recipe.colour(Paint::Skin), recipe.colour(Paint::Outfit)) >= 0.2,
            "{nth}"
        );
    }
}
