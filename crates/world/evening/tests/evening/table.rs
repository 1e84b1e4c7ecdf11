//! What the players just asked for, quick notes, and a record's own numbers.

use evening::{Heroes, Wanted};
use serde_json::json;
use world::model::Collection;
use world::{Audience, Editor, RecordId};

use crate::{forged, lore, update};

const KINDS: [Wanted; 4] = [Wanted::Tavern, Wanted::Shop, Wanted::Guard, Wanted::Name];

fn text(editor: &Editor, wanted: Wanted, variant: u32) -> String {
    let made = evening::improvise(editor.world(), lore(), wanted, None, variant).unwrap();
    made.topics.iter().map(|it| format!("{it}\n")).collect()
}

#[test]
fn each_kind_is_whole_and_each_variant_is_another() {
    for seed in 0..4 {
        let editor = forged(seed);
        for (wanted, lines) in KINDS.into_iter().zip([22, 14, 12, 7]) {
            let texts = [0, 1, u32::MAX].map(|variant| text(&editor, wanted, variant));
            assert!(texts[0] != texts[1] && texts[0] == text(&editor, wanted, 0));
            for text in texts {
                assert!(
                    text.lines().count() >= lines && !text.contains(['{', '_']),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn a_hungry_towns_tavern_is_dear_and_thin_and_tells_its_rumours() {
    let mut editor = forged(2);
    let city = editor.world().party_city().unwrap().id.clone();
    let gauges = json!({ "situacao": { "alimento": 10, "precos": 200 } });
    update(&mut editor, Collection::Cities, &city, gauges);
    let tavern = text(&editor, Wanted::Tavern, 0);
    let dish = tavern
        .lines()
        .find_map(|it| it.strip_prefix("  6 silver: "))
        .unwrap();
    assert!(
        ["Soup of", "Acorn", "“Rabbit”"]
            .iter()
            .any(|it| dish.starts_with(it)),
        "{dish}"
    );
    let mut rumours = editor.world().rumours.iter().filter(|it| it.city == city);
    assert!(rumours.any(|it| tavern.contains(&it.text)), "{tavern}");
}

#[test]
fn a_kept_tavern_is_the_citys_own_from_then_on() {
    let mut editor = forged(2);
    let made = evening::improvise(editor.world(), lore(), Wanted::Tavern, None, 5).unwrap();
    let (name, people) = (&made.topics[0].title, editor.world().npcs.len());
    editor
        .apply(lore(), evening::keep(&editor.next_world(), &made.keepsake))
        .unwrap();
    assert_eq!(editor.world().npcs.len(), people + 3);
    let view = editor.world().view(Audience::Players);
    let place = view
        .world()
        .places
        .iter()
        .find(|it| it.name == *name)
        .unwrap();
    let keeper = view
        .world()
        .npcs
        .get(place.keeper.as_ref().unwrap())
        .unwrap();
    assert_eq!((&keeper.name, &*keeper.secret), (&made.topics[1].title, ""));
    assert!((0..3).any(|variant| text(&editor, Wanted::Tavern, variant).starts_with(name)));
}

#[test]
fn a_days_notes_are_one_note_that_players_do_not_see() {
    let mut editor = forged(2);
    let jot = |editor: &mut Editor, line| {
        editor
            .apply(lore(), evening::jot(editor.world(), line))
            .unwrap()
    };
    jot(&mut editor, "Bo lied");
    jot(&mut editor, " owes 3 coins ");
    let note = evening::notes(editor.world()).unwrap().clone();
    assert_eq!(note.text, "- Bo lied\n- owes 3 coins");
    assert!(
        editor
            .world()
            .view(Audience::Players)
            .world()
            .notes
            .is_empty()
    );
    update(
        &mut editor,
        Collection::Notes,
        &note.id,
        json!({ "mestre": { "revelado": true } }),
    );
    jot(&mut editor, "the mayor did it");
    assert_eq!(
        editor.world().view(Audience::Players).world().notes[0].text,
        note.text
    );
}

#[test]
fn a_monsters_numbers_follow_its_record() {
    let mut editor = forged(2);
    let id = editor.world().monsters[0].id.to_string();
    let statistics = json!({ "vida": 81, "defesa": 15, "deslocamento": 12 });
    let fields =
        json!({ "nome": "Gruff", "nivel": 5, "natureza": "fera", "estatisticas": statistics });
    update(&mut editor, Collection::Monsters, &id, fields);
    let record = RecordId {
        list: Collection::Monsters,
        id,
    };
    let foe = evening::numbers_of(editor.world(), lore(), &record, Heroes::new(4, 5)).unwrap();
    // Half again the usual 54 health gives half again 14 + 16 × 5, and defence is 2 above 13.
    assert_eq!((foe.health, foe.armour, foe.initiative), (141, 15, 3));
    let text = foe.block.to_string();
    for part in [
        "CR 5",
        "40 ft",
        "Bite ×2: +6 to hit, 3d8+3 piercing",
        "DC 13",
        "×1, a medium fight",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
}
