//! Our own Obsidian export coming back, into its world or into another.

use exchange::File;
use exchange::export::{sheets, vault};
use serde_json::{Value, json};
use world::model::Collection::{self, Cities};
use world::{Audience, Language, World};

use crate::exports::awkward;
use crate::returning_sheets::{after_play, campaign};
use crate::worlds::*;

fn exported(world: &World) -> Vec<File> {
    vault(&world.view(Audience::GameMaster), lore())
}

/// Writes front matter as Obsidian does once a property is touched: no quotes where none are
/// needed, lists and texts of several lines as blocks, and long lines wrapped.
fn rewritten(note: &File) -> File {
    let whole = text(note);
    let Some((head, body)) = whole
        .strip_prefix("---\n")
        .and_then(|it| it.split_once("\n---\n"))
    else {
        return note.clone();
    };
    let scalar = |text: &str| {
        let is_plain = text
            .chars()
            .all(|it| it.is_alphanumeric() || " ,.'/@~-".contains(it));
        match is_plain && text.starts_with(char::is_alphabetic) {
            true => text.replacen(" and ", " and\n  ", 1),
            false => format!("'{}'", text.replace('\'', "''")),
        }
    };
    let property = |line: &str| {
        let (key, value) = line.split_once(": ").unwrap();
        let value = match serde_json::from_str(value).unwrap() {
            Value::String(text) if text.contains('\n') => {
                format!(" |-\n  {}", text.replace('\n', "\n  "))
            }
            Value::String(text) => format!(" {}", scalar(&text)),
            Value::Array(items) => {
                let item = |item: &Value| format!("\n  - {}", scalar(item.as_str().unwrap()));
                items.iter().map(item).collect()
            }
            other => format!(" {other}"),
        };
        format!("{key}:{value}\n")
    };
    let head: String = head.lines().rev().map(property).collect();
    file(
        &note.path,
        format!("---\n{head}---\n{body}").replace('\n', "\r\n"),
    )
}

#[test]
fn an_unedited_vault_is_no_update_even_with_its_front_matter_rewritten() {
    for language in [Language::English, Language::Portuguese] {
        let world = changed(&awkward(language), |file| {
            file["npcs"][22]["aparencia"] = "tall\n\n- and *thin* %% # not [[Ford]]".into();
            file["notas_campanha"][0]["texto"] = "## Notes\n\n## GM only\n%% hm %% #secret".into();
        });
        let mut files = exported(&world);
        files.iter_mut().for_each(|it| it.path.insert_str(0, "GM/"));
        for files in [files.iter().map(rewritten).collect(), files] {
            assert_eq!(assert_changes_nothing(&world, &files), [""; 0]);
            assert_eq!(previewed(&world, &files).warnings, [""; 0]);
        }
    }
}

#[test]
fn edits_to_properties_facts_and_notes_are_applied_and_play_is_kept() {
    let world = campaign(Language::English);
    let (mut files, later) = (exported(&world), after_play(&world));
    let (npc, city) = (&world.npcs[12], &world.cities[0]);
    let note = format!("/{}.md", npc.name);
    retype(
        &mut files,
        &note,
        &format!("age: {}", npc.age),
        "age: 99\nhidden: ✓",
    );
    let link = format!("[[Cities/{0}|{0}]]", city.name);
    retype(
        &mut files,
        &note,
        &npc.manner,
        &format!("hums of {link} %%badly%%"),
    );
    retype(
        &mut files,
        &note,
        "> [!warning] Secret\n> ",
        "Owes [[Odo Marsh]].\n\n> [!warning] Secret\n> Also ",
    );
    retype(
        &mut files,
        &format!("Cities/{}.md", city.name),
        "\n> ",
        "\n> Wet. ",
    );
    let after = imported(&later, &files);
    let (now, was) = (&after.npcs[12], &later.npcs[12]);
    assert_eq!(
        (now.age, now.marks.hidden, &now.manner, &now.secret),
        (
            99,
            true,
            &format!("hums of {}", city.name),
            &format!("Also {}", npc.secret)
        )
    );
    assert_eq!(now.marks.notes, "Owes [[Odo Marsh]].\n\n%%badly%%");
    assert_eq!((&now.look, &now.want), (&was.look, &was.want));
    assert_eq!(
        after.cities[0].description,
        format!("Wet. {}", city.description)
    );
    assert_eq!(after.cities[0].now, later.cities[0].now);
    assert_eq!(previewed(&later, &files).changes.len(), 2);
    assert!(after.heroes == later.heroes && after.quests == later.quests);
}

#[test]
fn renaming_a_note_renames_its_record_and_edits_none_that_link_to_it() {
    let world = campaign(Language::English);
    let (mut files, city) = (exported(&world), &world.cities[1]);
    let (old, link) = (
        format!("Cities/{}.md", city.name),
        format!("[[Cities/{0}|{0}]]", city.name),
    );
    for (number, note) in files.iter_mut().enumerate() {
        let kept_label = format!("[[Cities/Saltmarsh|{}]]", city.name);
        let relinked = ["[[Saltmarsh|Saltmarsh]]", "[[Saltmarsh]]", &kept_label][number % 3];
        note.bytes = text(note).replace(&link, relinked).into();
        note.path = note.path.replace(&old, "Cities/Saltmarsh.md");
    }
    let mut after = imported(&world, &files);
    after.imports = world.imports.clone();
    assert!(after == updated(&world, Cities, &city.id, json!({ "nome": "Saltmarsh" })));
}

#[test]
fn a_secret_typed_into_a_table_note_or_the_front_page_is_the_game_masters() {
    let world = changed(&campaign(Language::English), |file| {
        file["notas_campanha"] = json!([{ "id": "n", "titulo": "Session", "texto": "We met." }]);
    });
    let mut files = exported(&world);
    retype(
        &mut files,
        "Session.md",
        "We met.",
        "We fled.\n\n## For the GM\nA trap.",
    );
    files[0].bytes.extend(b"\nBring snacks.");
    let notes = imported(&world, &files).notes;
    assert_eq!(
        (&*notes[0].text, &*notes[0].marks.notes),
        ("We fled.", "## For the GM\nA trap.")
    );
    assert_eq!(
        (&*notes[1].text, notes[1].marks.hidden),
        ("Bring snacks.", true)
    );
}

#[test]
fn our_export_into_a_blank_world_keeps_fields_hidden_marks_and_reveals() {
    for language in [Language::English, Language::Portuguese] {
        let world = changed(&after_play(&campaign(language)), |file| {
            file["npcs"][20]["mestre"] =
                json!({ "oculto": true, "anotacoes": "A <ghoul>.\n\n- so" });
            file["npcs"][21]["mestre"] = json!({ "revelado": true, "campos_ocultos": ["idade", "papel"], "campos_revelados": ["objetivo_pessoal"] });
            file["eventos"][0]["npc_envolvido_id"] = file["npcs"][20]["id"].clone();
            file["cidades"][3]["mestre"] = json!({ "revelado": false, "travado": true });
            file["notas_campanha"] = json!([{ "id": "n", "titulo": "Session", "texto": "We met.", "mestre": { "revelado": true } }]);
        });
        // Each row of each sheet that a vault has notes for, less its Id and what a vault adds to notes.
        let rows = |world: &World| {
            let world = changed(world, |file| {
                for list in Collection::ALL {
                    let records = file.get_mut(list.key()).and_then(Value::as_array_mut);
                    for record in records.into_iter().flatten() {
                        record["mestre"]["anotacoes"] = "".into();
                        // The copy has no schemes, so their lists of clues become its quests' own.
                        if record
                            .get("pistas")
                            .and_then(Value::as_str)
                            .is_some_and(|it| it.starts_with("- "))
                        {
                            record["pistas"] = "".into();
                        }
                        if *list == Collection::Events {
                            record["mestre"]["revelado"] = Value::Null;
                        }
                    }
                }
            });
            let mut sheets = sheets(&world.view(Audience::GameMaster), lore());
            sheets.retain(|it| !it.path.starts_with("Rumo") && !it.path.starts_with("Rela"));
            let all: String = sheets.iter().map(text).collect();
            let mut rows: Vec<String> = (all.split_terminator("\r\n"))
                .map(|line| {
                    line.trim_end_matches('"')
                        .rsplit_once('"')
                        .unwrap()
                        .0
                        .into()
                })
                .collect();
            rows.sort();
            rows
        };
        let view = world.view(Audience::GameMaster);
        for files in [vault(&view, lore()), sheets(&view, lore())] {
            let copy = imported(&blank(language), &files);
            let (before, after) = (rows(&world), rows(&copy));
            before
                .iter()
                .zip(&after)
                .for_each(|(before, after)| assert_eq!(before, after));
            assert_eq!(before.len(), after.len());
            let hidden = copy
                .npcs
                .iter()
                .find(|it| it.name == world.npcs[20].name)
                .unwrap();
            assert!(hidden.marks.hidden && hidden.marks.notes.starts_with("A <ghoul>.\n\n- so"));
            let withheld = copy
                .events
                .iter()
                .filter(|it| it.marks.revealed == Some(false));
            let unknown =
                (0..world.events.len()).filter(|&it| !world.is_known(Collection::Events, it));
            let (withheld, unknown) = (withheld.count(), unknown.count());
            assert!(
                withheld == unknown && unknown > 0,
                "{withheld} of {unknown}"
            );
        }
    }
}
