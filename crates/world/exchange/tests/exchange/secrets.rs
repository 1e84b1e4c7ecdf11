//! What other people's files keep for the game master stays the game master's.

use world::model::Collection;
use world::{Audience, Language, World};

use crate::exports::formats;
use crate::worlds::*;

/// All that players get once everything that is not hidden has been revealed.
fn for_players(world: &World) -> String {
    formats(&world.with_all_revealed(), Audience::Players).concat()
}

#[test]
fn the_vault_with_secret_sections_leaks_nothing() {
    let note = |path: &str| {
        let folder = concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/fixtures/secret-section-leaks"
        );
        file(
            &format!("vault/{path}"),
            std::fs::read(format!("{folder}/{path}")).unwrap(),
        )
    };
    let paths = [
        "NPCs/Odo Marsh.md",
        "NPCs/Pia Rook.md",
        "NPCs/Secret/Ulla Vane.md",
    ];
    let world = brought(&paths.map(note));
    let hidden: Vec<bool> = world.wanderers.iter().map(|it| it.marks.hidden).collect();
    assert_eq!(hidden, [false, true, true]);
    assert_eq!(world.wanderers[0].marks.notes.matches("LEAK").count(), 4);
    let seen = for_players(&world);
    assert!(seen.contains("Odo Marsh"));
    assert!(["LEAK", "Ulla", "Pia"].iter().all(|it| !seen.contains(it)));
}

#[test]
fn nothing_secret_becomes_a_field_or_public_text_and_all_of_it_is_kept() {
    for secret in [
        "> [!secret]\n> Role: LEAK",
        "> [!note]- More\n>\n> Role: LEAK",
        "> [!info] Só para o mestre\n> x\nRole: LEAK",
        "> [!info]\n> > [!gm]\n> > Role: LEAK",
        "> **DM note:** beware\n> Role: LEAK",
        "## Segredos\n\n### Deeper\n\n```\n# code\n```\nRole: LEAK\n## Known",
        "What players don't know\n---\n\nRole: LEAK\n# Known",
        "**GM only**\n\nRole: LEAK\n#### Known",
        "GM only: beware\nRole: LEAK",
        "%%\n\n## Inside\nRole: LEAK\n%%",
        "Role: cook %%LEAK%%",
        "Role: cook <!-- LEAK -->",
        "Role: cook ||LEAK||",
        "Role: LEAK (secret)",
        "**Role:** cook. GM only: LEAK",
        "Role: cook. Só para o mestre: LEAK",
        "Role: cook [GM: LEAK]",
        "Role: cook. SECRET - LEAK",
        "## Next session prep\nRole: LEAK\n## Known",
        "<details><details></details>\nRole: LEAK\n</details>",
        "<DIV class=\"gm-only\">\nRole: LEAK\n</DIV>",
        "```ad-secret\nRole: LEAK\n```",
        ":::spoiler\nRole: LEAK\n:::",
        "%% LEAK lives in [[Wick]]\n![[face.png]]\n%%",
    ] {
        let body = format!("{secret}\n\nAge: 52");
        let world = brought(&[
            file("V/Cities/Ford.md", ""),
            file("V/Cities/Wick.md", ""),
            file("V/NPCs/Odo.md", &body),
            file(
                "V/Sessions/One.md",
                format!("---\nhidden: false\n---\n{body}"),
            ),
            file("V/face.png", PICTURE),
        ]);
        let (npc, note) = (&world.wanderers[0], &world.notes[0]);
        assert!(!for_players(&world).contains("LEAK"), "{secret}");
        assert!(
            npc.marks.notes.contains("LEAK") && note.marks.notes.contains("LEAK"),
            "{secret}"
        );
        assert!(!npc.marks.hidden && !note.marks.hidden, "{secret}");
        assert!(note.text.contains("Age: 52"), "{secret}");
        // Under a heading that is no summary, the line may be about somebody else.
        assert!(npc.age == 52 || secret.ends_with("# Known"), "{secret}");
        assert!(world.npcs.is_empty() && npc.marks.portrait.is_none());
    }
    let head = "---\n# LEAK\nrole: cook # LEAK\nlook: tall %%LEAK%%\n---\n%% never closed\nAge: 52";
    let npc = &brought(&[file("V/NPCs/Odo.md", head)]).wanderers[0];
    assert_eq!((&*npc.trade, &*npc.look, npc.age), ("cook", "tall", 0));
    assert_eq!(npc.marks.notes.matches("LEAK").count(), 3);
}

#[test]
fn any_mark_that_might_mean_hidden_hides() {
    let is_hidden = |path: &str, text: &str| {
        let npc = &brought(&[file(path, text)]).wanderers[0];
        assert_eq!(npc.secret, "", "{text}");
        npc.marks.hidden
    };
    let with = |property: &str| is_hidden("V/NPCs/Odo.md", &format!("---\n{property}\n---"));
    for property in [
        "publish: false",
        "dg-publish: no",
        "secret: true",
        "segredo: sim",
        "Oculto: talvez",
        "gm_only: 1",
        "private: ✓",
        "draft: true",
        "visibility: gm",
        "público: não",
        "tags: [npc/secret]",
        "tags:\n  - só-mestre",
        "status: spoiler",
    ] {
        assert!(with(property), "{property}");
    }
    for property in [
        "publish: true",
        "secret: false",
        "hidden: no",
        "visibility: players",
        "tags: secretary",
    ] {
        assert!(!with(property), "{property}");
    }
    for (path, text) in [
        ("V/NPCs/Odo.md", "A spy. #gm-only"),
        ("V/NPCs/Odo.md", "secret:: true"),
        ("V/NPCs/Odo (secret).md", ""),
        ("V/Segredos do Mestre/NPCs/Odo.md", ""),
        ("_DM/NPCs/Odo.md", ""),
        ("secret npcs.csv", "Name,Age\nOdo,3"),
        ("npcs.csv", "Name,Age,Secret?\nOdo,3,TRUE"),
        ("npcs.csv", "Name,Age,Public\nOdo,3,"),
        ("npcs.csv", "Name,Age,Tags\nOdo,3,villain; hidden"),
    ] {
        assert!(is_hidden(path, text), "{path}: {text}");
    }
    assert!(!is_hidden("Secret Isle/NPCs/Odo.md", ""));
    let cell = |cell: &str| is_hidden("npcs.csv", &format!("Name,Age,Hidden\nOdo,3,{cell}"));
    assert_eq!(
        ["✓", "checked", "GM", "yes (for now)", "?"].map(cell),
        [true; 5]
    );
    assert_eq!(["", "no", "FALSE", "Não", "0"].map(cell), [false; 5]);
    assert!(
        brought(&[file("notes.csv", "Title,Text\nPlot,The butler")]).notes[0]
            .marks
            .hidden
    );
}

#[test]
fn whatever_is_imported_starts_unknown() {
    let world = brought(&[
        file("npcs.csv", "Name,Age,City,Revealed\nOdo,3,Ford,yes\n"),
        file("V/Quests/Rats.md", "---\nmonster: Rat King\n---"),
        file("V/Events/Flood.md", ""),
    ]);
    let mut marks = Vec::new();
    for &list in Collection::ALL
        .iter()
        .filter(|&&it| it != Collection::Routes)
    {
        marks.extend((0..world.count(list)).map(|row| world.record(list, row).marks().revealed));
    }
    assert_eq!(marks, [Some(false); 5]);
}

#[test]
fn a_file_from_elsewhere_hides_a_record_at_once_but_shows_none_unasked() {
    let world = changed(&played(1, Language::English), |file| {
        file["npcs"][20]["mestre"]["oculto"] = true.into();
    });
    let [a, b] = [20, 21].map(|row| &world.npcs[row].name);
    let files = [file(
        "npcs.csv",
        format!("Name,Hidden,Revealed\n{a},no,yes\n{b},x,\n"),
    )];
    let npcs = imported(&world, &files).npcs;
    assert!(npcs[20].marks == world.npcs[20].marks && npcs[21].marks.hidden);
}

#[test]
fn a_secret_in_a_sheets_cell_goes_only_to_the_notes() {
    for cell in [
        "Stern %%LEAK%%",
        "Stern ||LEAK||",
        "Stern (DM: LEAK)",
        "Stern. GM only: LEAK",
    ] {
        let world = brought(&[file(
            "npcs.csv",
            format!("Name,City,Manner\nOdo,Ford,{cell}"),
        )]);
        assert!(!for_players(&world).contains("LEAK"), "{cell}");
        assert!(world.npcs[0].marks.notes.contains(cell), "{cell}");
    }
}

#[test]
fn a_hidden_record_is_given_away_by_no_alias_or_markdown_link() {
    let recap = "We fear the Ashen King, [him](NPCs/Lord%20Malachar.md).";
    let world = brought(&[
        file(
            "V/NPCs/Lord Malachar.md",
            "---\nsecret: true\naliases: [The Ashen King]\n---\n",
        ),
        file(
            "V/Sessions/One.md",
            format!("---\nhidden: no\n---\n{recap}"),
        ),
    ]);
    let seen = world.with_all_revealed().view(Audience::Players);
    assert_eq!(seen.world().notes[0].text, "We fear […], […].");
}
