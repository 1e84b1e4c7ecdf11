//! Sheets that come back after play: our own export, and other people's files.

use exchange::File;
use exchange::export::{one_sheet, sheets, vault};
use party::PartyAction;
use serde_json::json;
use world::model::Collection::{Cities, Npcs, Quests};
use world::{Audience, Edit, Ending, Language, World};

use crate::worlds::*;

fn after_deed(world: &World, deed: PartyAction) -> World {
    edited(world, party::act(world, lore(), &deed).unwrap().edit)
}

pub fn campaign(language: Language) -> World {
    let world = world::forge(&world::Recipe::new(2026, language), lore()).unwrap();
    after_deed(&world, PartyAction::AddReadyParty { level: 3 })
}

/// Buys a weapon, ends a quest, renames a city and a character, deletes another, and plays turns.
pub fn after_play(world: &World) -> World {
    let rich = after_deed(world, PartyAction::Purse { coins: 5000 });
    let market = party::market(&rich, lore(), &rich.cities[0]);
    let buy = json!({ "deed": "buy", "city": rich.cities[0].id, "ware": market.stalls[0].wares[0].key, "hero": rich.heroes[0].id });
    let mut later = after_deed(&rich, serde_json::from_value(buy).unwrap());
    assert!(later.heroes[0].items.len() > world.heroes[0].items.len());
    let (quest, ending) = (world.quests[0].id.clone(), Ending::Choice(0));
    later = edited(&later, Edit::Resolve { quest, ending });
    later = updated(
        &later,
        Cities,
        &world.cities[2].id,
        json!({ "nome": "Newtown" }),
    );
    later = updated(
        &later,
        Npcs,
        &world.npcs[30].id,
        json!({ "nome": "Odo Marsh" }),
    );
    later = deleted(&later, Npcs, &world.npcs[31].id);
    edited(&later, Edit::Advance { turns: 10 })
}

fn exported(world: &World) -> Vec<File> {
    sheets(&world.view(Audience::GameMaster), lore())
}

fn table(sheet: &File) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let rows = reader
        .has_headers(false)
        .from_reader(&sheet.bytes[..])
        .into_records();
    rows.map(|row| row.unwrap().iter().map(Into::into).collect())
        .collect()
}

fn saved(rows: &[Vec<String>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(Vec::new());
    rows.iter()
        .for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Types into the cell under `header` in the row that begins with `title`.
#[track_caller]
fn type_in(files: &mut [File], path: &str, (title, header): (&str, &str), cell: &str) {
    let sheet = files.iter_mut().find(|it| it.path == path).unwrap();
    let mut rows = table(sheet);
    let column = rows[0].iter().position(|it| it == header).unwrap();
    rows.iter_mut().find(|row| row[0] == title).unwrap()[column] = cell.into();
    sheet.bytes = saved(&rows, b',').into();
}

#[test]
fn an_unedited_export_changes_nothing_however_much_was_played() {
    for language in [Language::English, Language::Portuguese] {
        let world = campaign(language).with_all_revealed();
        let later = after_play(&world);
        for audience in [Audience::GameMaster, Audience::Players] {
            let view = world.view(audience);
            let all = vec![file("all.csv", one_sheet(&view, lore()))];
            for files in [sheets(&view, lore()), all, vault(&view, lore())] {
                for world in [&world, &later] {
                    assert_eq!(assert_changes_nothing(world, &files), [""; 0]);
                }
            }
        }
    }
}

#[test]
fn only_the_edited_cell_is_applied_and_play_is_kept() {
    let world = campaign(Language::English);
    let (mut files, later, npc) = (exported(&world), after_play(&world), &world.npcs[12]);
    type_in(&mut files, "Characters.csv", (&npc.name, "Age"), "99");
    let told = format!("{}: Age: {} → 99", npc.name, npc.age);
    assert_eq!(updates(&previewed(&later, &files)), [told]);
    let mut after = imported(&later, &files);
    after.imports = later.imports.clone();
    assert!(after == updated(&later, Npcs, &npc.id, json!({ "idade": 99 })));
}

#[test]
fn a_value_changed_on_both_sides_is_shown_and_stays_the_worlds_unless_taken() {
    let world = campaign(Language::English);
    let (mut files, later, quest) = (exported(&world), after_play(&world), &world.quests[0]);
    type_in(&mut files, "Quests.csv", (&quest.title, "State"), "failed");
    type_in(&mut files, "Quests.csv", (&quest.title, "Reward"), "a goat");
    type_in(
        &mut files,
        "Characters.csv",
        (&world.npcs[31].name, "Age"),
        "99",
    );
    let preview = previewed(&later, &files);
    let mut told = conflicts(&preview);
    told.sort_by_key(|it| it.contains("Record"));
    let done = lore().word(Language::English, "concluída");
    let gone = "Record: deleted, or under another name | add it again";
    assert_eq!(
        told,
        [
            format!("{}: State: {done} | failed", later.quests[0].title),
            format!("{}: {gone}", world.npcs[31].name)
        ]
    );
    let after = imported(&later, &files);
    let kept = &after.quests[0];
    assert_eq!((kept.state.token(), &*kept.reward), ("concluída", "a goat"));
    assert_eq!(after.npcs.len(), later.npcs.len());

    // The choice is still open after that import.
    let key = format!("missoes/{}/estado", quest.id);
    let taken = imported_taking(&after, &files, &[&key]);
    assert_eq!(taken.quests[0].state.token(), "fracassada");
    assert_eq!(taken.npcs.len(), later.npcs.len());
    let taken = imported_taking(&taken, &files, &["all"]);
    let back = taken.npcs.iter().last().unwrap();
    assert_eq!((&back.name, back.age), (&world.npcs[31].name, 99));
}

#[test]
fn an_edit_is_applied_once_and_the_same_sheet_can_be_edited_again() {
    let world = campaign(Language::English);
    let (original, npc) = (exported(&world), &world.npcs[12]);
    let aged = |age: &str| {
        let mut files = original.clone();
        type_in(&mut files, "Characters.csv", (&npc.name, "Age"), age);
        files
    };
    let once = imported(&world, &aged("98"));
    let twice = imported(&once, &aged("99"));
    assert_eq!(twice.npcs[12].age, 99);
    for older in [aged("98"), original.clone()] {
        assert_eq!(assert_changes_nothing(&twice, &older).len(), 1);
    }
    // Back at the exported value, the record looks as if the sheet had never been imported.
    let undone = updated(&once, Npcs, &npc.id, json!({ "idade": npc.age }));
    assert_changes_nothing(&after_play(&undone), &aged("98"));
    let mut fresh = exported(&undone);
    type_in(&mut fresh, "Characters.csv", (&npc.name, "Age"), "98");
    assert_eq!(imported(&undone, &fresh).npcs[12].age, 98);
}

#[test]
fn a_city_renamed_on_either_side_stays_that_city() {
    let world = campaign(Language::English);
    let (mut files, city) = (exported(&world), &world.cities[1]);
    type_in(&mut files, "Cities.csv", (&city.name, "Name"), "Saltmarsh");
    let mut after = imported(&world, &files);
    let renamed = updated(&world, Cities, &city.id, json!({ "nome": "Saltmarsh" }));
    let remembered = std::mem::replace(&mut after.imports, renamed.imports.clone());
    assert!(after == renamed);
    after.imports = remembered;

    // The characters' sheet still has the old name, and it is typed into another row.
    let stranger = world.npcs.iter().find(|it| it.city != city.id).unwrap();
    type_in(
        &mut files,
        "Characters.csv",
        (&stranger.name, "City"),
        &city.name,
    );
    for (world, files) in [(&after, &files[..]), (&renamed, &files[..1])] {
        let moved = imported(world, files);
        assert_eq!(moved.cities.len(), world.cities.len());
        assert_eq!(moved.npcs.get(&stranger.id).unwrap().city, city.id);
    }
}

#[test]
fn saving_in_a_spreadsheet_edits_nothing() {
    let world = changed(&campaign(Language::English), |file| {
        file["npcs"][3]["nome"] = "田中太郎".into();
        file["npcs"][4]["mestre"] = json!({ "oculto": true, "anotacoes": "one\r\ntwo → é" });
    });
    let later = after_play(&world);
    let resaved = |save: &dyn Fn(&[Vec<String>]) -> Vec<u8>| {
        let resave = |sheet: &File| {
            let mut rows = table(sheet);
            rows[1..].sort();
            for cell in rows.iter_mut().flatten() {
                match cell.parse::<u32>() {
                    Ok(number @ 10..) => *cell = format!("{number},00"),
                    _ if cell == "yes" => *cell = "TRUE".into(),
                    _ => {}
                }
            }
            rows.iter_mut().for_each(|row| row.reverse());
            file(&sheet.path, save(&rows))
        };
        exported(&world).iter().map(resave).collect::<Vec<_>>()
    };
    let narrow = |letter: char| match letter {
        '‘' => 0x91,
        '’' => 0x92,
        '“' => 0x93,
        '”' => 0x94,
        '—' => 0x97,
        '–' => 0x96,
        '…' => 0x85,
        _ => u8::try_from(letter).unwrap_or(b'?'),
    };
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for files in [
        resaved(&|rows| saved(rows, b';').chars().map(narrow).collect()),
        resaved(&|rows| utf16(format!("\u{FEFF}{}", saved(rows, b'\t')))),
    ] {
        assert_eq!(assert_changes_nothing(&later, &files), [""; 0]);
    }
}

#[test]
fn saving_with_decomposed_accents_and_no_break_spaces_edits_nothing() {
    let world = changed(&campaign(Language::Portuguese), |file| {
        file["npcs"][4]["mestre"]["anotacoes"] = "Deve 5\u{A0}moedas ao Jose\u{301}.".into();
    });
    let (view, players) = (
        world.view(Audience::GameMaster),
        world.view(Audience::Players),
    );
    for files in [
        sheets(&view, lore()),
        vault(&view, lore()),
        sheets(&players, lore()),
    ] {
        let files = with_other_accents_and_spaces(&files);
        assert_eq!(assert_changes_nothing(&world, &files), [""; 0]);
    }
}

#[test]
fn emptying_the_only_cell_of_a_column_in_the_one_sheet_is_an_edit() {
    let world = changed(&campaign(Language::English), |file| {
        file["npcs"][4]["mestre"]["anotacoes"] = "owes a goat".into();
    });
    let mut files = [file(
        "all.csv",
        one_sheet(&world.view(Audience::GameMaster), lore()),
    )];
    retype(&mut files, "all.csv", "owes a goat", "");
    assert_eq!(imported(&world, &files).npcs[4].marks.notes, "");
}

#[test]
fn an_export_for_players_blanks_and_blots_nothing_even_when_it_wins() {
    let world = changed(&campaign(Language::English).with_all_revealed(), |file| {
        (0..48)
            .step_by(5)
            .for_each(|row| file["npcs"][row]["mestre"]["oculto"] = true.into());
        file["npcs"][12]["mestre"]["campos_ocultos"] = json!(["papel", "idade"]);
    });
    let mut files = sheets(&world.view(Audience::Players), lore());
    type_in(
        &mut files,
        "Characters.csv",
        (&world.npcs[12].name, "Look"),
        "",
    );
    type_in(
        &mut files,
        "Characters.csv",
        (&world.npcs[12].name, "Manner"),
        "hums",
    );
    let mut after = imported_taking(&world, &files, &["all"]);
    after.imports = world.imports.clone();
    assert!(
        after
            == updated(
                &world,
                Npcs,
                &world.npcs[12].id,
                json!({ "maneira": "hums" })
            )
    );
}

#[test]
fn files_from_elsewhere_come_in_once_whatever_happens_to_their_records() {
    let mut files = [
        file(
            "npcs.csv",
            "Name,City,Role,Drink\nMara,Ford,cook,ale\nOdo,Ford,smith,\nGuard,Ford,a,\nGuard,Ford,b,\n",
        ),
        file(
            "V/Quests/Rats.md",
            "---\nstatus: open\ncity: Ford\n---\nIn the cellar.",
        ),
    ];
    let first = imported(&campaign(Language::English), &files);
    let (mara, odo, rats) = (&first.npcs[48].id, &first.npcs[49].id, &first.quests[8].id);
    let renamed = json!({ "nome": "Marah", "papel": "queen", "mestre": { "anotacoes": "" } });
    let mut later = updated(&deleted(&first, Npcs, odo), Npcs, mara, renamed);
    later = updated(
        &later,
        Cities,
        &first.npcs[48].city,
        json!({ "nome": "Wick" }),
    );
    later = updated(&later, Quests, rats, json!({ "estado": "concluída" }));
    later = edited(&later, Edit::Advance { turns: 3 });
    assert_eq!(assert_changes_nothing(&later, &files).len(), 1);

    retype(&mut files, "npcs.csv", "cook", "spy");
    retype(&mut files, "npcs.csv", "b,\n", "c,\nPia,Ford,,\n");
    let preview = previewed(&later, &files);
    assert_eq!(updates(&preview), ["Guard: Role: b → c"]);
    assert!(conflicts(&preview).contains(&"Marah: Role: queen | spy".into()));
    let after = imported(&later, &files);
    assert_eq!(after.cities.len(), later.cities.len());
    assert_eq!(after.npcs.iter().last().unwrap().city, first.npcs[48].city);
}

#[test]
fn a_file_that_the_world_has_never_met_undoes_no_play() {
    let later = after_play(&campaign(Language::English));
    let sheet = format!(
        "Title,State,Reward\n\"{}\",open,a goat\n",
        later.quests[0].title
    );
    let files = [file("quests.csv", sheet)];
    assert_eq!(previewed(&later, &files).conflicts.len(), 1);
    let quest = &imported(&later, &files).quests[0];
    assert_eq!(
        (quest.state.token(), &*quest.reward),
        ("concluída", "a goat")
    );
}
