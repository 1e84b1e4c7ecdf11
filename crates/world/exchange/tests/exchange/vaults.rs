//! Other people's vaults: what each note is, corrections, and the same record from two sources.

use exchange::File;
use serde_json::json;
use world::model::Collection::*;
use world::model::{ArticleKind, Reference};
use world::{Audience, Language};

use crate::worlds::*;

#[test]
fn a_note_is_known_by_any_of_its_evidence_in_both_languages() {
    for (path, note, kind) in [
        ("V/x/Odo.md", "---\ntype: NPC\n---", "npcs"),
        ("V/x/Odo.md", "---\ntipo: vilarejo\n---", "cidades"),
        ("V/x/Odo.md", "A smith. #npc", "npcs"),
        ("V/x/Odo.md", "---\nplayer: Ana\nclass: bard\n---", "herois"),
        (
            "V/Lugares/Odo.md",
            "Odo é uma pequena vila de pescadores.",
            "cidades",
        ),
        (
            "V/Locations/Odo.md",
            "Odo is a tavern in the city.",
            "lugares",
        ),
        ("V/Mundo/Cidades/Ford/Pessoas/Odo.md", "", "npcs"),
        ("V/Mundo/Deuses/Odo.md", "", "verbetes:divindade"),
        ("V/03 - Magic Items/Odo.md", "", "verbetes:item"),
        ("V/x/Sessão 12.md", "", "notas_campanha"),
        ("V/ImportantNPCs/odoMarsh.md", "", "npcs"),
        ("V/Factions/Allies/Grey Hand.md", "", "faccoes"),
        ("V/NPCs/Enemies/Odo.md", "", "npcs"),
        ("V/NPCs/Faith/Odo.md", "---\ntags: [npc/faith]\n---", "npcs"),
        (
            "V/x/Odo.md",
            "_Village, Swamp, Republic_\n\nOdo is a small village.",
            "cidades",
        ),
        (
            "V/x/Odo.md",
            "Cold.\n\nThe town of Odo sells furs.",
            "cidades",
        ),
        (
            "V/x/Odo.md",
            "Odo é uma das maiores cidades do sul.",
            "cidades",
        ),
        (
            "V/Regions/Odo.md",
            "| Odo é uma aldeia rural no sul do reino, junto ao mar. | x |",
            "cidades",
        ),
        ("V/Regions/Odo.md", "", "verbetes:região"),
        ("V/Locations/Port Odo.md", "", "cidades"),
        ("V/NPCs/Hampton.md", "", "npcs"),
        ("V/NPCs/index.md", "", "verbetes"),
        ("V/Odo.md", "Something or other.", "verbetes"),
    ] {
        let preview = previewed(&blank(Language::English), &[file(path, note)]);
        assert_eq!(
            preview.sources[0].kind.as_ref().unwrap()[0],
            kind,
            "{path}: {note}"
        );
    }
    let linked = [
        file(
            "V/Cities/Ford.md",
            "---\nruler: \"[[Odo]]\"\n---\n## NPCs\n- [[Odo]]",
        ),
        file("V/Odo.md", ""),
    ];
    assert_eq!(names(&brought(&linked), Npcs), ["Odo"]);
}

#[test]
fn the_doubtful_come_first_and_one_correction_settles_all_like_them_for_good() {
    let mut files = vec![
        file("V/Cities/Ford.md", ""),
        file("V/North/Rabble/Odo.md", "Tall."),
        file("V/South/Rabble/Pia.md", "Short."),
    ];
    let start = blank(Language::English);
    let sources = previewed(&start, &files).sources;
    let told: Vec<_> = sources.iter().map(|it| (it.doubtful, &*it.why)).collect();
    assert_eq!(
        told[1..],
        [
            (true, "Nothing says for sure what it is."),
            (false, "By the folder “Cities”.")
        ]
    );
    let choices = json!({ "lists": { &sources[0].like: "npcs" } });
    let world = corrected(&start, &files, choices.clone());
    assert_eq!(names(&world, Wanderers), ["Odo", "Pia"]);
    // Articles that were imported before the correction move.
    let late = corrected(&brought(&files), &files, choices);
    assert_eq!(
        (
            late.wanderers.len(),
            late.articles.len(),
            &*late.wanderers[0].marks.notes
        ),
        (2, 0, "Tall.")
    );
    files.push(file("V/East/Rabble/Tam.md", ""));
    assert_eq!(
        names(&imported(&world, &files), Wanderers),
        ["Odo", "Pia", "Tam"]
    );
}

#[test]
fn pictures_and_links_go_by_path() {
    let png = |content: &str| [PICTURE, content.as_bytes()].concat();
    let world = brought(&[
        file("V/NPCs/Ann/Ann.md", "![[portrait.png]]\nSee [[Mill]]."),
        file("V/NPCs/Ann/portrait.png", png("ann")),
        file("V/NPCs/Ann/Mill.md", "# Ann's mill"),
        file("V/NPCs/Bob/Bob.md", "![[portrait.png]]\nSee [[Bob/Mill]]."),
        file("V/NPCs/Bob/portrait.png", png("bob")),
        file("V/NPCs/Bob/Mill.md", "# Bob's mill"),
        file("V/NPCs/Cy.md", "![[c.png#right|100]]"),
        file("V/NPCs/João.md", "![](../art/jo%C3%A3o.png)"),
        file("V/art/c.png", png("cy")),
        file("V/art/joão.png", png("joão")),
    ]);
    let portraits = world
        .wanderers
        .iter()
        .map(|it| it.marks.portrait.as_ref().unwrap().to_file().unwrap().1);
    assert_eq!(
        portraits.collect::<Vec<_>>(),
        ["ann", "bob", "cy", "joão"].map(png)
    );
    assert!(world.wanderers[0].marks.notes.contains("[[Ann's mill"));
    assert!(world.wanderers[1].marks.notes.contains("[[Bob's mill"));
}

#[test]
fn a_town_or_a_person_from_two_sources_is_one_record() {
    let sheet = |town: &str| {
        file(
            "npcs.csv",
            format!(
                "Name,Town,Role\nOdo,{town},cook\nTown Guard,Saltmarsh,gate\nTown Guard,Saltmarsh.,wall\n"
            ),
        )
    };
    let notes = [
        file("V/Cities/Saltmarsh.md", "A port."),
        file("V/Cities/Tanene.md", ""),
        file("V/People/Odo.md", "---\nage: 52\n---\nSings."),
    ];
    let together: Vec<File> = notes.iter().cloned().chain([sheet("Saltmarsh")]).collect();
    for world in [
        imported(&brought(&[sheet("Saltmarsh")]), &notes),
        brought(&together),
    ] {
        assert_eq!(names(&world, Cities), ["Saltmarsh", "Tanene"]);
        assert_eq!(names(&world, Npcs), ["Odo", "Town Guard", "Town Guard"]);
        let odo = &world.npcs[0];
        assert_eq!(
            (&*odo.trade, odo.age, &*odo.marks.notes),
            ("cook", 52, "Sings.")
        );
        let moved = imported(&world, &[sheet("Tanene.")]);
        assert_eq!((moved.npcs.len(), moved.cities.len()), (3, 2));
        assert_eq!(moved.npcs[0].city, moved.cities[1].id);
    }
}

#[test]
fn importing_again_replaces_a_notes_text_and_moves_whoever_has_found_a_home() {
    let world = brought(&[
        file("V/NPCs/Odo.md", "Sings.\n\nDances."),
        file("V/Items/Lute.md", "---\nrelated: \"[[Odo]]\"\n---"),
    ]);
    let notes = json!({ "mestre": { "anotacoes": "Sings.\n\nDances.\n\nMine." } });
    let world = updated(&world, Wanderers, &world.wanderers[0].id, notes);
    let later = [file(
        "V/NPCs/Odo.md",
        "---\ncity: Ford\n---\nSings badly.\n\nDances.",
    )];
    let world = imported(&world, &later);
    assert_eq!(
        (world.wanderers.len(), &*world.npcs[0].marks.notes),
        (0, "Sings badly.\n\nDances.\n\nMine.")
    );
    assert_eq!(
        world.articles[0].related,
        [Reference::new(Npcs, world.npcs[0].id.as_ref())]
    );
}

#[test]
fn front_matter_is_yaml() {
    let world = brought(&[
        file(
            "V/NPCs/Odo.md",
            "---\naliases: [\"Alias, the Bold\", O]\nage: 52 # guessed\nlook: >-\n  tall and\n  thin\n---",
        ),
        file(
            "V/NPCs/Pia.md",
            "---\n{\"age\": 40, \"role\": \"smith\", \"location\": \"at large\"}\n---",
        ),
    ]);
    let (odo, pia) = (&world.wanderers[0], &world.wanderers[1]);
    assert_eq!(odo.marks.former_names, ["Alias, the Bold", "O"]);
    assert_eq!(
        (odo.age, &*odo.look, pia.age, &*pia.trade),
        (52, "tall and thin", 40, "smith")
    );
    assert!(world.cities.is_empty());
}

#[test]
fn what_is_imported_can_be_played_and_the_past_stays_past() {
    let world = brought(&[
        file("heroes.csv", "Name,Class,Level\nTam,Ranger,3\n"),
        file(
            "monsters.csv",
            "Name,CR,HP,Damage\nImp,1,9,2d6+4 piercing\n",
        ),
        file("V/Events/The Flood.md", "Long ago."),
        file("V/Sessions/2024-03-09 Rats.md", "We won."),
    ]);
    let foes = vec![party::FoeGroup {
        monster: world.monsters[0].id.to_string(),
        count: 1,
        chief: false,
    }];
    assert!(
        party::estimate(
            &world,
            &party::Encounter {
                foes,
                ..Default::default()
            }
        )
        .is_ok()
    );
    assert!(world.heroes[0].statistics.health > 10);
    assert_eq!(
        world.monsters[0].statistics.as_ref().unwrap().damage,
        "2d6+4"
    );
    assert!(world.events.is_empty() && world.articles[0].kind == ArticleKind::History);
    assert_eq!(world.notes[0].date, "2024-03-09");
}

#[test]
fn an_emptied_name_keeps_the_one_that_the_record_has() {
    let world = brought(&[file("npcs.csv", "Name,City,Age\nOdo,Ford,3\n")]);
    let mut files = exchange::export::sheets(&world.view(Audience::GameMaster), lore());
    retype(&mut files, "Characters.csv", "Odo", "");
    let preview = previewed(&world, &files);
    assert!(preview.changes.is_empty() && preview.warnings[0].contains("emptied"));
}

#[test]
fn items_gods_and_places_within_places_have_a_place() {
    let world = brought(&[
        file("V/Cidades/Tor/Tor.md", ""),
        file("V/Cidades/Tor/Bairro Alto/Bairro Alto.md", ""),
        file(
            "V/Cidades/Tor/Bairro Alto/Taverna do Sol.md",
            "> [!note] Para os jogadores\n> Cheira a pão.\n\nO dono mente.",
        ),
        file("V/Facções/Os Remos.md", ""),
        file(
            "V/NPCs/Inês.md",
            "---\nraça: anã\npronomes: ela\nfacção: \"[[Os Remos]]\"\n---",
        ),
        file(
            "V/Itens/Coroa.md",
            "---\npeso: 2 kg\n---\n| a | b |\n|---|---|\n| 1 | 2 |",
        ),
    ]);
    let inn = world
        .places
        .iter()
        .find(|it| it.name == "Taverna do Sol")
        .unwrap();
    assert_eq!(
        inn.parent,
        Some(Reference::new(Places, world.places[0].id.as_ref()))
    );
    assert_eq!(inn.marks.players_text, "Cheira a pão.");
    let ines = &world.wanderers[0];
    assert_eq!(
        (&*ines.ancestry, &*ines.pronouns, ines.factions.len()),
        ("anã", "ela", 1)
    );
    let crown = world
        .articles
        .iter()
        .find(|it| it.kind == ArticleKind::Item)
        .unwrap();
    assert_eq!(
        (
            &*crown.own_fields[0].value,
            crown.marks.notes.lines().count()
        ),
        ("2 kg", 3)
    );
}

#[test]
fn an_opening_section_is_not_the_notes_name() {
    let world = brought(&[file("V/Cidades/Vila Velha.md", "# Origem\nFoi um forte.")]);
    assert_eq!(names(&world, Cities), ["Vila Velha"]);
}

#[test]
fn a_town_is_known_by_its_streets_or_by_how_others_name_it() {
    let vault = [
        file("V/Locations/Ebb/Ebb.md", ""),
        file("V/Locations/Ebb/Wet Boot Inn.md", ""),
        file("V/Locations/Orl.md", ""),
        file(
            "V/Locations/Fen.md",
            "Two days from the village of [[Orl]].",
        ),
    ];
    assert_eq!(names(&brought(&vault), Cities), ["Ebb", "Orl"]);
}

#[test]
fn neither_a_second_note_on_a_hero_nor_the_front_page_of_a_folder_is_somebody() {
    let world = brought(&[
        file("V/PCs/tam-sheet.md", "# Tam Reed - Character Sheet"),
        file("V/PCs/tam-past.md", "# Tam Reed - Backstory"),
        file("V/NPCs/civil/index.md", ""),
        file("V/NPCs/civil/Odo.md", ""),
        file("V/NPCs/civil/Pia.md", ""),
    ]);
    assert_eq!(names(&world, Heroes), ["Tam Reed"]);
    assert_eq!(names(&world, Wanderers), ["Odo", "Pia"]);
    assert_eq!(world.articles.len(), 2);
}

/// `brought` imports twice. The second time, each note has a namesake that the first time made.
#[test]
fn what_an_import_added_is_no_evidence_for_the_next() {
    let world = brought(&[
        file("V/PCs/Tam.md", ""),
        file(
            "V/gm/player/drafts/tam-2.md",
            "---\ntitle: Tam\n---\nNothing yet.",
        ),
        file("V/Cities/Ebb.md", ""),
        file("V/drafts/ebb-2.md", "---\ntitle: Ebb\n---\nA draft."),
    ]);
    assert_eq!(
        [Heroes, Cities, Articles].map(|it| world.count(it)),
        [1, 1, 2]
    );
}

#[test]
fn a_row_and_the_note_that_has_its_name_as_a_title_are_one_kingdom() {
    let world = brought(&[
        file("V/place/nations.csv", "Name,Motto\nAlleby Union,Onward\n"),
        file(
            "V/place/alleby/index.md",
            "---\ntitle: Alleby Union\n---\nA city of canals is its pride.",
        ),
    ]);
    assert_eq!(names(&world, Kingdoms), ["Alleby Union"]);
    assert!(world.cities.is_empty() && world.articles.is_empty());
}

#[test]
fn a_new_record_gets_the_gender_and_the_article_that_sentences_need() {
    let vault = [
        file("V/NPCs/Odo.md", "A miller. He owes money."),
        file("V/NPCs/Pia.md", "She has married his brother."),
        file("V/Cities/Ebb/Ebb.md", ""),
        file("V/Cities/Ebb/Factions/Salt Guild.md", ""),
    ];
    let warnings = previewed(&blank(Language::English), &vault).warnings;
    assert!(
        warnings
            .iter()
            .any(|it| it.ends_with("in their notes: Odo (male).")),
        "{warnings:?}"
    );
    let world = brought(&vault);
    let genders = Vec::from_iter(world.wanderers.iter().map(|it| it.gender.token()));
    assert_eq!(
        (genders, &*world.factions[0].article),
        (vec!["masculino", ""], "the")
    );
}

#[test]
fn a_notion_page_that_shows_a_database_doubles_none_of_its_rows() {
    let id = |last: u8| format!("{last:032x}");
    let files = [
        file(
            &format!("E/NPCs {}_all.csv", id(1)),
            "Name,Age\nOdo,52\nPia,30\n",
        ),
        file(
            &format!("E/NPCs {}/Odo {}.md", id(1), id(2)),
            "# Odo\n\nAge: 52\n",
        ),
        file(
            &format!("E/Ebb {}/Untitled {}.csv", id(3), id(4)),
            "Name\nOdo\nPia\n",
        ),
        file("E/index.html", "<html>"),
    ];
    let warnings = previewed(&blank(Language::English), &files).warnings;
    assert!(
        warnings.iter().all(|it| !it.contains("HTML")),
        "{warnings:?}"
    );
    let world = brought(&files);
    assert_eq!(
        (names(&world, Wanderers), world.articles.len()),
        (vec!["Odo", "Pia"], 0)
    );
}

#[test]
fn a_notion_database_that_a_spreadsheet_has_saved_again_gives_the_same_people() {
    let path = format!("E/NPCs {:032x}_all.csv", 1);
    for sheet in [
        "Name,Age\nJose\u{301},52\n",
        "Name;Age\nJose\u{301};52\n",
        "Our people\nName,Age\nJose\u{301},52\n",
        "Age,Name\n52,Jose\u{301}\n",
    ] {
        let world = brought(&[file(&path, sheet)]);
        let people = Vec::from_iter(world.wanderers.iter().map(|it| (&*it.name, it.age)));
        assert_eq!(people, [("Jose\u{301}", 52)], "{sheet}");
    }
}
