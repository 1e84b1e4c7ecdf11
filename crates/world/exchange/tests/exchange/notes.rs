//! CSV as spreadsheets save it, and Markdown as people keep it.

use exchange::import::{Choices, preview};
use world::model::Collection;
use world::{Language, World};

use crate::worlds::*;

const CLEAN: &str = "Name,City,Role,Age,Gender,Drink\nJoão Pé,São Brás,\"smith, retired\",52,male,cider\nInês,São Brás,spy,30,female,\n";

#[test]
fn a_sheet_as_spreadsheets_save_it_gives_the_same_records_as_a_clean_one() {
    let start = blank(Language::English);
    let clean = imported(&start, &[file("a.csv", CLEAN)]);
    let smith = &clean.npcs[0];
    assert_eq!(
        (&*smith.name, &*smith.trade, smith.age),
        ("João Pé", "smith, retired", 52)
    );
    assert_eq!(
        (smith.gender.token(), &*smith.marks.notes),
        ("masculino", "**Drink:** cider")
    );
    assert_eq!(
        (clean.npcs.len(), clean.cities.len(), &*clean.cities[0].name),
        (2, 1, "São Brás")
    );

    let brazilian = "Minha campanha;;;;;\r\n;;;;;\r\n NOME ;cidade;PROFISSÃO;Idade;genero;Drink\r\nJoão Pé;São Brás;smith, retired;52,0;M;cider\r\n;;;;;\r\n\r\nInês;são bras;spy;\"30\";Feminino\r\n";
    let tabbed = CLEAN.replace(',', "\t").replace("\t r", ", r");
    let saved: [Vec<u8>; 7] = [
        format!("{CLEAN},,Total,82").into(),
        format!("```csv\n{CLEAN}```").into(),
        format!("{CLEAN}Total,,,82").into(),
        format!("\u{FEFF}{CLEAN}").into(),
        brazilian.chars().map(|letter| letter as u8).collect(),
        format!("sep=;\n{brazilian}").into(),
        format!("\u{FEFF}{tabbed}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    for bytes in saved {
        let files = [file("a.csv", bytes)];
        let mut world = imported(&start, &files);
        assert_changes_nothing(&clean, &files);
        world.imports = clean.imports.clone();
        assert!(world == clean);
    }
    assert!(previewed(&clean, &[file("a.csv", CLEAN)]).edit.is_none());
}

fn complaint(world: &World, name: &str, text: &str) -> String {
    match preview(
        world,
        lore(),
        &input(&[file(name, text)]),
        &Choices::default(),
        Language::English,
    ) {
        Ok(preview) if preview.problems.is_empty() => {
            format!("warning: {}", preview.warnings.concat())
        }
        Ok(preview) => {
            assert!(preview.edit.is_none());
            preview.problems.concat()
        }
        Err(refusal) => refusal.to_string(),
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_named_and_can_be_settled() {
    let world = changed(&played(1, Language::English), |file| {
        (0..2).for_each(|row| file["cidades"][row]["nome"] = "Ford".into());
    });
    for (name, text, said) in [
        (
            "a.csv",
            "Name,Description\nX,y",
            "a.csv: it could be characters, places",
        ),
        (
            "npcs.csv",
            "Who,Age\nX,3",
            "no column was recognised as \"Name\"",
        ),
        (
            "npcs.csv",
            "Name,Nome\nX,Y",
            "\"Name\" and \"Nome\" mean the same",
        ),
        (
            "npcs.csv",
            "Name,Age\n\nX,3,4",
            "line 3: there are more cells",
        ),
        (
            "npcs.csv",
            "Name,Role\nA,b\nX,\"smith\nY,cook",
            "line 3: a quotation mark opens",
        ),
        (
            "npcs.csv",
            "Name,City\nX,Ford",
            "Ford (cidade-001); Ford (cidade-002)",
        ),
        (
            "npcs.csv",
            "Name,Age\nX,1.200",
            "warning: npcs.csv, line 2: \"1.200\" will not do as Age",
        ),
        (
            "cities.csv",
            "Name,Population\nFord,9",
            "the world has more than one \"Ford\"",
        ),
        (
            "Heroes/Tam.md",
            "---\ntype: hero\nitems (json): '[{\"nome\":\"axe\",\"dados\":\"lots\"}]'\n---",
            "Tam: write dice as",
        ),
        ("npcs.csv", "Name,Age\n", "no rows below its header"),
        ("npcs.csv", "", "no rows below its header"),
        (
            "npcs.xlsx",
            "PK\x03\x04\0\0",
            "the workbook npcs.xlsx cannot be read",
        ),
    ] {
        let complaint = complaint(&world, name, text);
        assert!(complaint.contains(said), "{text}: {complaint}");
    }
    let choices = serde_json::json!({ "lists": { "": "places" }, "columns": { "a.csv": { "who": "name", "x": "skip" } } });
    let (choices, files) = (
        serde_json::from_value(choices).unwrap(),
        [file("a.csv", "Who,City,X\nMill,Ford (cidade-002),1")],
    );
    let settled = preview(
        &world,
        lore(),
        &input(&files),
        &choices,
        Language::Portuguese,
    )
    .unwrap();
    let edit = serde_json::to_value(settled.edit).unwrap();
    assert_eq!(
        edit["records"][0]["fields"],
        serde_json::json!({ "nome": "Mill", "cidade_id": "cidade-002", "mestre": { "revelado": false } })
    );
}

#[test]
fn a_folder_of_notes_becomes_linked_records_whose_text_is_the_game_masters() {
    let mara = "---\r\naliases: [The Widow]\r\nAge: \"41\"\r\nlocation: [[Towns/Ford|the ford]]\r\n---\r\n# Mara\r\n![[mara.png|200]]\r\n**Role:** ferrywoman\r\nSecret:: she sank it\r\n\r\nHates [[Old Mill#Cellar|that place]] and [[Nobody]].";
    let files = [
        file("V/NPCs/Mara.md", mara),
        file(
            "V/Towns/Ford.md",
            "---\npopulation: 1,200\nkingdom: Vale\n---\nWet.",
        ),
        file("V/Towns/Wick.md", ""),
        file(
            "V/Towns/Wick/Old Mill.md",
            "---\ntags:\n  - place\nowner: \"[[The Widow]]\"\n---",
        ),
        file(
            "V/Rats.md",
            "---\ntype: quest\nstatus: active\nmonster: Rat King\nlevel: 3\n---\nStarts in [[Wick]].",
        ),
        file("The Lost City/Session 1.md", "---\nWe met [[Mara]].\n---"),
        file("V/Templates/NPC.md", "{{title}}"),
        file("V/.trash/Gone.md", "x"),
        file("V/art/Mara.PNG", PICTURE),
    ];
    let start = blank(Language::English);
    let links = previewed(&start, &files).links;
    let unlinked: Vec<_> = links
        .iter()
        .filter(|it| it.list.is_none())
        .map(|it| &it.name)
        .collect();
    assert_eq!(unlinked, ["Nobody"]);
    let world = imported(&start, &files);
    let lists = [
        Collection::Kingdoms,
        Collection::Cities,
        Collection::Npcs,
        Collection::Places,
        Collection::Quests,
        Collection::Monsters,
        Collection::Notes,
    ];
    assert_eq!(lists.map(|list| world.count(list)), [2, 2, 1, 1, 1, 1, 1]);
    let (npc, place, quest) = (&world.npcs[0], &world.places[0], &world.quests[0]);
    let city = |id| {
        world
            .cities
            .get(id)
            .map(|city| (city.name.as_str(), city.population))
    };
    assert_eq!(
        (npc.age, &*npc.trade, &*npc.secret, city(&npc.city)),
        (41, "ferrywoman", "she sank it", Some(("Ford", 1200)))
    );
    assert_eq!(
        npc.marks.notes,
        "# Mara\n![[mara.png|200]]\n**Role:** ferrywoman\nSecret:: she sank it\n\nHates [[Old Mill#Cellar|that place]] and [[Nobody]].\n\n**aliases:** The Widow"
    );
    assert_eq!(
        npc.marks.portrait.as_ref().unwrap().to_file().unwrap().1,
        PICTURE
    );
    assert_eq!(
        (place.keeper.as_ref(), city(&place.city), city(&quest.city)),
        (Some(&npc.id), Some(("Wick", 0)), Some(("Wick", 0)))
    );
    assert_eq!(
        (quest.state.token(), &*quest.threat, world.monsters[0].level),
        ("em andamento", "Rat King", 3)
    );
    assert!(world.notes[0].marks.hidden && world.notes[0].text.contains("We met [[Mara]]."));
    assert!(previewed(&world, &files).edit.is_none());
}

#[test]
fn namesakes_in_different_cities_are_each_found_again() {
    let sheet = |role: &str| {
        let rows = (0..40).map(|town| format!("Guard,Town {town},{role} {town}\n"));
        [file(
            "npcs.csv",
            format!("Name,City,Role\n{}", rows.collect::<String>()),
        )]
    };
    let world = imported(&blank(Language::English), &sheet("cook"));
    let world = imported(&world, &sheet("spy"));
    let guard = &world.npcs[27];
    let home = &world.cities.get(&guard.city).unwrap().name;
    assert_eq!(
        (world.npcs.len(), &*guard.trade, &**home),
        (40, "spy 27", "Town 27")
    );
}

#[test]
fn a_sheet_whose_location_is_a_place_adds_nobody_twice() {
    let notes = [
        file("Cities/Wick.md", "A port."),
        file("Places/Manor.md", "East of [[Wick]]."),
    ];
    let sheet = [file("npcs.csv", "Name,Location,Age\nIarno,Manor,40\n")];
    let world = imported(&imported(&blank(Language::English), &notes), &sheet);
    let older = [file("npcs.csv", "Name,Location,Age\nIarno,Manor,41\n")];
    assert_eq!(imported(&world, &older).npcs.len(), 1);
}

#[test]
fn a_record_that_names_only_a_place_or_a_person_goes_to_their_city() {
    let files = [
        file("Cities/Ford.md", "A ford."),
        file("Cities/Wick.md", "A port."),
        file("Places/Manor.md", "A ruin east of [[Wick]]."),
        file("Quests/Errand.md", "Ask [[Iarno]]."),
        file("npcs.csv", "Name,Location,Age\nIarno,Manor,40\n"),
    ];
    let world = imported(&blank(Language::English), &files);
    let name = |id| &*world.cities.get(id).unwrap().name;
    assert_eq!(
        (
            world.cities.len(),
            name(&world.npcs[0].city),
            name(&world.quests[0].city)
        ),
        (2, "Wick", "Wick")
    );
}

#[test]
fn a_source_is_titled_by_its_whole_file_or_folder() {
    let files = [
        file("Act 1 · npcs.csv", "Name,Age\nIarno,40\n"),
        file("Places/Manor.md", "A ruin."),
        file("Omens.md", "Three crows."),
    ];
    let sources = previewed(&blank(Language::English), &files).sources;
    let mut titles: Vec<_> = sources.iter().map(|it| it.title.as_str()).collect();
    titles.sort_unstable();
    assert_eq!(titles, ["Act 1 · npcs.csv", "Markdown", "Places"]);
}
