//! What a version's page is told in order to teach its twist, and what a mechanic's card says.

use lineage::page::card::{self, Card};
use lineage::{Cause, Host, Mechanic, Version, page, transfer};
use serde_json::{Value, json};

use crate::LINEAGE_FILE;

const PHASE: &str = "
kind veil is hazard
  look veil violet
  box 20 600
  scrolls
kind draught is ally
  look wind sky
  box 200 40
  label \"Retry\"
  sound whoosh
meter shade up to 3 from 1 drains 0.25
meter ghostly up to 0.5 drains 1 hidden
mechanic phase
  hint \"Veils bar the way.\"
  on spawn gate if chance(0.3) do place veil x it.x + 108 y 300
  on pass goal if goal.offset < 30 do add 1 to shade
  on switch if ghostly = 0 and shade >= 2 do take 2 from shade, set ghostly to 1
  on touch moth veil if ghostly > 0 do block
  on every 4 do spawn draught at next gate, each hazard where not (hazard.x < 0): take 5 from hazard.x
end
";

fn first_version() -> Version {
    let mut lineage = transfer::read_own_lineage(LINEAGE_FILE).unwrap();
    lineage.state.versions.swap_remove(0)
}

/// Version 2 of a game, whose rules are `base` and then `added`.
fn evolved(base: &str, added: &str) -> Version {
    let source = base.trim_end().strip_suffix("end").unwrap().to_owned() + added;
    let host = Host::of(&source);
    let (old, document) = (
        host.read(base).unwrap(),
        host.read(&source).unwrap().document,
    );
    let mechanics = document.mechanics.iter().enumerate().map(|(index, it)| {
        let since = 1 + u32::from(index >= old.document.mechanics.len());
        Mechanic::new(host, &document, it, since)
    });
    Version {
        number: 2,
        mechanics: mechanics.collect(),
        source,
        ..first_version()
    }
}

fn phased() -> Version {
    evolved(&first_version().source, PHASE)
}

fn cartridge(version: &Version) -> Value {
    let page = page::write(page::OPENING, version).unwrap();
    serde_json::from_str(&page[page::OPENING.len()..]).unwrap()
}

fn card_of(version: &Version, origin: &Version) -> Value {
    let name = &card::choose(version, None).unwrap().name;
    serde_json::to_value(Card::of(version, origin, name).unwrap()).unwrap()
}

/// A card's pseudocode, with each number in place of its mark.
fn pseudocode(texts: &Value) -> String {
    let steps = texts["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["code"]);
    let lines = [&texts["set_up"]].into_iter().chain(steps);
    let lines = lines.flat_map(|it| it.as_array().unwrap());
    let code: String = lines.flat_map(|it| [it.as_str().unwrap(), "\n"]).collect();
    let numbers = texts["numbers"].as_array().unwrap().iter().enumerate();
    numbers.fold(code, |code, (index, it)| {
        code.replace(
            &format!("«{index}»"),
            &it["value"].as_f64().unwrap().to_string(),
        )
    })
}

#[test]
fn only_a_twists_own_kinds_are_new_and_each_has_a_sound_of_its_own() {
    let game = cartridge(&phased());
    let each = |field: &str| -> Value {
        let kinds = game["kinds"].as_array().unwrap().iter();
        kinds.map(|it| it[field].clone()).collect()
    };
    // The twist is the first to name the moth, which the base game knows only as its avatar.
    assert_eq!(each("mechanic"), json!([null, null, 4, 4]));
    let sounds = each("sound");
    assert_eq!([&sounds[0], &sounds[3]], ["", "whoosh"]);
    assert!(sounds[2] != "" && sounds[2] != "whoosh");
    assert_eq!(game["kinds"][3]["blows"], json!([-5.0, 0.0]));
    assert_eq!(game["pt"]["labels"][3], "De novo");
}

#[test]
fn a_buttons_power_is_ready_by_its_visible_meter() {
    let powers = &cartridge(&phased())["powers"];
    assert_eq!(powers[0], Value::Null);
    assert_eq!(
        [&powers[1]["meter"], &powers[1]["least"]],
        [&json!(1), &json!(2.0)]
    );
}

#[test]
fn a_button_that_also_does_its_old_job_is_never_shown_as_spent() {
    let twist = PHASE.replace("on switch if", "on press if");
    assert_eq!(
        cartridge(&evolved(crate::BASES[0], &twist))["powers"],
        json!([null, null])
    );
}

#[test]
fn a_puzzles_twist_starts_at_the_first_level_that_holds_one_of_its_things() {
    let base = "rules 1 for arcade\ngame \"Hop\"\npuzzle\nkind door is goal\n\
        level \"Old\"\nmark \"d\" is door\nmark \"c\" is crate\nrow \"d\"\nkind crate is wall\n\
        mechanic leaving\non poke door do win\nend";
    let twist = "level \"Plain\"\nrow \".d\"\nlevel \"New\"\nrow \"cd\"\n\
        mechanic crates\non poke crate do remove crate\nend";
    assert_eq!(
        cartridge(&evolved(base, twist))["first_levels"],
        json!([null, 2])
    );
}

#[test]
fn a_card_gives_the_rules_as_pseudocode_and_says_what_each_number_does() {
    let card = card_of(&phased(), &phased());
    assert_eq!(
        pseudocode(&card["en"]),
        "\
thing veil: hazard, box 20 × 600, moves with the scenery
thing draught: ally, box 200 × 40
hazard means any of: gate, veil
number shade: starts at 1, stays in 0..3, loses 0.25 a second, on screen
timer ghostly: starts at 0, holds at most 0.5 s, counts down
when gate is created:
  if chance(30%):
    create veil at (gate.x + 108, 300)
when the player passes gate:
  if gate.y_distance_to_player < 30:
    shade += 1
when the second button goes down:
  if ghostly == 0 and shade >= 2:
    shade -= 2
    ghostly = 0.5
when player touches veil:
  if ghostly > 0:
    cancel: no other rule sees this event
every 4 s:
  create draught at next_ahead(gate)
  for each hazard where not (hazard.x < 0):
    hazard.x -= 5
"
    );
    assert_eq!(
        [2, 3].map(|it| &card["en"]["steps"][it]["words"]),
        [
            "Press the second button while Ghostly is 0 to spend 2 Shade and fill Ghostly.",
            "Before Ghostly runs out, touch a veil to shrug it off.",
        ]
    );
    let numbers = card["en"]["numbers"].as_array().unwrap();
    for (value, unit, meaning) in [
        (0.5, "s", "How long ghostly lasts"),
        (0.25, "/s", "How fast shade drains: a full one lasts 12 s"),
        (30.0, "%", "Chance that it happens"),
        (
            108.0,
            "px",
            "The x at which veil appears, as an offset from gate.x",
        ),
        (30.0, "px", "gate.y_distance_to_player must be under this"),
        (2.0, "", "Taken from shade"),
    ] {
        let number = json!({"value": value, "unit": unit, "meaning": meaning});
        assert!(numbers.contains(&number), "{number} is not in {numbers:#?}");
    }
    let portuguese = pseudocode(&card["pt"]);
    assert!(
        portuguese.contains("quando o segundo botão é apertado:\n  se "),
        "{portuguese}"
    );
    assert_eq!(
        card["pt"]["numbers"].as_array().unwrap().len(),
        numbers.len()
    );
}

#[test]
fn a_mods_card_uses_the_arenas_own_words_and_units() {
    let added =
        "mechanic trail\non dash do push nearest hazard by 3, blast 120 within 4.5 of hero\nend";
    let version = evolved("rules 1 for arena\nend", added);
    let card = card_of(&version, &version);
    let code = pseudocode(&card["en"]);
    assert!(
        code.contains("throw nearest(hazard) away from the player by 3\n"),
        "{code}"
    );
    let radius = json!({"value": 4.5, "unit": "u", "meaning": "The blast's radius"});
    assert_eq!(card["en"]["numbers"][2], radius);
    assert!(card["footage"]["film"]["frames"].as_array().unwrap().len() > 1);
}

#[test]
fn a_card_has_the_later_versions_numbers_and_says_that_they_were_not_those_measured() {
    let lineage = transfer::read_own_lineage(LINEAGE_FILE).unwrap();
    let origin = &lineage.state.versions[1];
    assert_eq!(card_of(origin, origin)["edited"], false);
    let later = Version {
        source: origin.source.replace("clearance < 34", "clearance < 20"),
        ..origin.clone()
    };
    let card = card_of(&later, origin);
    assert_eq!(card["edited"], true);
    assert!(pseudocode(&card["en"]).contains("gap_to_player < 20"));
    assert_eq!(card["footage"]["game"]["source"], origin.source);

    let first = &lineage.state.versions[0];
    assert_eq!(
        card::choose(first, None).unwrap_err().cause,
        Cause::NoSuchMechanic
    );
    assert_eq!(card::choose(origin, Some("Close shave")).unwrap().since, 2);
}
