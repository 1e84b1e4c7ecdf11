//! A world keeps the game master's lore files that have written in it.

use world::{Language, Lore, Recipe, World};

use crate::worlds::*;

fn frogs(title: &str) -> Lore {
    let file = format!(
        r#"
[[event]]
key = "frogs"
kind = "mágico"
weight = 500.0
turns = [1, 2]
title = ["{title}", "{title}"]
text = [["Sapos.", "Frogs."]]
impact = ["Sapos.", "Frogs."]
effects = "food+10"
then = {{ festival = 0.5 }}
"#
    );
    lore().extended([("my/notes/frogs.toml", &*file)]).unwrap()
}

fn forged() -> World {
    // A plot comes up only twice in 100 turns, so the forge must leave one for the turns.
    let mut recipe = Recipe::new(2026, Language::English);
    recipe.counts.events = 1;
    world::forge(&recipe, &frogs("Frogs")).unwrap()
}

#[test]
fn turns_without_the_lore_file_go_as_they_would_with_it() {
    let mut with_it = forged();
    world::advance(&mut with_it, &frogs("Frogs"), 30).unwrap();
    assert!(
        with_it
            .events
            .iter()
            .any(|it| it.title == "Frogs" && it.start > 0)
    );
    assert!(after(read(&json(&forged())), 30) == with_it);
    assert_eq!(json(&with_it)["conteudo"][0]["nome"], "frogs.toml");
    assert!(with_it.missing_lore(lore()).is_empty());
}

#[test]
fn a_file_that_is_given_anew_replaces_the_kept_one() {
    let mut world = forged();
    world::advance(&mut world, &frogs("Toads"), 1).unwrap();
    let world = after(world, 60);
    let late = world
        .events
        .iter()
        .filter(|it| it.template == "frogs" && it.start > 0);
    assert!(late.clone().count() > 0 && late.into_iter().all(|it| it.title == "Toads"));
}

#[test]
fn an_earlier_world_says_which_lore_it_lacks() {
    let mut file = json(&forged());
    file.as_object_mut().unwrap().remove("conteudo");
    assert!(read(&file).missing_lore(lore()).into_iter().eq(["frogs"]));
    assert!(read(&file).missing_lore(&frogs("Frogs")).is_empty());
}
