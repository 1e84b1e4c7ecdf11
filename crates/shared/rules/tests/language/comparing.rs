//! The canonical graph, and moving mechanics between files.

use rules::{Document, Graph};

use crate::pond::{POND, file, read};

const GAME: &str = "meter belly up to 3
mechanic eat\non meet frog fly do remove fly, add 1 to belly
mechanic grow\non full belly do add 5 to score
mechanic gust\non every 2 do add 1 to wind";

fn document(body: &str) -> Document {
    read(&file(body)).unwrap()
}

fn graph(body: &str) -> Graph {
    Graph::of(&document(body), &POND, |_| true)
}

#[test]
fn the_graph_holds_causes_and_links() {
    assert_eq!(
        graph(GAME).edges().collect::<Vec<_>>(),
        [
            "on clock -> change wind",
            "on full -> change score",
            "on meet avatar pickup -> change meter",
            "on meet avatar pickup -> meter -> change score",
            "on meet avatar pickup -> remove pickup",
        ]
    );
}

#[test]
fn names_looks_constants_spelling_and_busywork_are_no_change() {
    for disguised in [
        GAME.replace("belly", "tummy").replace("eat", "dine"),
        GAME.replace("frog", "avatar")
            .replace("remove fly", "remove it"),
        GAME.replace('5', "50").replace("every 2", "tick"),
        GAME.replace("add 5 to score", "set score to score + 5, croak high"),
        format!("{GAME}\non start do set wind to 9"),
        format!("{GAME}\non every 3 do add 2 to wind"),
        format!(
            "meter junk up to 2\n{GAME}\non hop do add 1 to junk\non full junk do set junk to 0"
        ),
    ] {
        assert_eq!(graph(&disguised), graph(GAME), "{disguised}");
    }
}

#[test]
fn a_rule_that_never_fires_is_no_change() {
    let child = document(&format!("{GAME}\non hop do remove fly"));
    assert_eq!(Graph::of(&child, &POND, |rule| rule < 3), graph(GAME));
    assert_eq!(Graph::of(&child, &POND, |_| true).distance(&graph(GAME)), 1);
}

#[test]
fn a_new_link_between_old_mechanics_is_a_change() {
    let linked = graph(&GAME.replace("every 2", "every 2 if belly > 1"));
    assert!(
        linked
            .edges()
            .any(|it| it == "on meet avatar pickup -> meter -> change wind")
    );
    assert_eq!(linked.distance(&graph(GAME)), 2);
}

#[test]
fn remapping_an_input_is_only_tuning() {
    let game =
        document("mechanic a\non hop do scale frog.x by -1\nmechanic b\non hop do remove fly");
    let tuning = |index| rules::is_tuning(&game, &game.mechanics[index], &POND);
    assert_eq!([tuning(0), tuning(1)], [true, false]);
}

#[test]
fn an_adopted_mechanic_keeps_its_own_meter_and_takes_it_away_again() {
    let mut game = document(GAME);
    game.adopt(game.extract(0), &POND);
    assert_eq!(
        rules::print_mechanic(&game.mechanics[3], &POND),
        "mechanic eat_2\n  on meet frog fly do remove fly, add 1 to belly_2"
    );
    rules::check(&game, &POND).unwrap();
    game.remove(3);
    assert_eq!(game, document(GAME));
}
