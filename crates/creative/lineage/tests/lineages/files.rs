//! Exported lineages, archives and pages.

use lineage::{Archive, page, transfer};

use crate::{ARCHIVE_FILE, FLYER, LINEAGE_FILE};

const TEMPLATE: &str = r#"<script type="application/json" id="cartridge"></script></html>"#;

#[test]
fn a_file_with_any_fault_is_refused_by_its_cause() {
    let lineage = |old, new| transfer::read_lineage(&LINEAGE_FILE.replacen(old, new, 1)).map(drop);
    let archive =
        |old, new| transfer::read_archive(&ARCHIVE_FILE.replacen(old, new, 1), "").map(drop);
    for (result, cause) in [
        (lineage("\"format\":1", "\"format\":2"), "newer Oddforge"),
        (
            lineage("\"course\":", "\"commission\":{},\"course\":"),
            "its record of the model is damaged: missing field `idea`",
        ),
        (lineage("\"number\":2", "\"number\":7"), "version 2"),
        (lineage("\"since\":1", "\"since\":0"), "version 1"),
        (lineage("\"number\":3", "\"number\":9"), "version 3"),
        (lineage(":0.37142858", ":1e308"), "too large"),
        (lineage("on press", "on pres"), "Did you mean `press`?"),
        (
            lineage("\"wanted\":4", "\"wanted\":4000"),
            "unfinished work",
        ),
        (
            transfer::read_lineage(&LINEAGE_FILE[..999]).map(drop),
            "cut short",
        ),
        (
            transfer::read_lineage(ARCHIVE_FILE).map(drop),
            "it is an archive",
        ),
        (transfer::read_lineage("{}").map(drop), "not a .rules file"),
        (archive("add 1 to shine", "add 1 to shone"), "in mechanic 3"),
        (archive("on pass goal", "on pass gaol"), "in mechanic 3"),
        (archive("\"rules\": \"", "\"ruls\": \""), "damaged"),
    ] {
        let message = result.unwrap_err().message;
        assert!(message.contains(cause), "no {cause:?} in: {message}");
    }
}

#[test]
fn a_renamed_or_retuned_mechanic_is_no_newcomer_and_every_shipped_one_passes_the_check() {
    let shipped = Archive::shipped();
    let prizes = shipped.entries().iter().filter(|it| it.slot().is_none());
    let sources = prizes
        .clone()
        .map(|it| rules::print(&it.fragment, &arcade::WORDS));
    let own = "rules 1 for arcade\nmechanic m\non lift do add 1 to lives\nend";
    let twin = own
        .replace("mechanic m", "mechanic other")
        .replace("add 1", "add 2");
    let sources = sources.chain([own.into(), twin]);
    let listed: Vec<_> = sources.map(|it| serde_json::json!({"rules": it})).collect();
    let file = serde_json::json!({"oddforge": "archive", "format": 1, "mechanics": listed});
    let (count, fresh) = transfer::read_archive(&file.to_string(), "").unwrap();
    assert_eq!((count, fresh.len()), (prizes.count() + 2, 1));
}

#[test]
fn a_title_cannot_break_out_of_the_page() {
    let source = FLYER.replace("Mothlight", "</script><!--");
    let html = page::write_rules(TEMPLATE, &source).unwrap();
    assert_eq!(html.matches('<').count(), TEMPLATE.matches('<').count());
    assert_eq!(page::source_of(&html), Some(source));
}

#[test]
fn a_mods_page_gives_back_its_rules_and_links_to_the_game() {
    let source =
        "rules 1 for arena\ngame \"</script>\"\nmechanic m\non dash do shield for 1\nend\n";
    let template = format!("{}</script></html>", page::OPENING);
    let html = page::write_rules(&template, source).unwrap();
    assert_eq!(page::source_of(&html).as_deref(), Some(source));
    let link = page::link_to(source).unwrap();
    assert_eq!(arena::link::unpack(&link["#mod=".len()..]).unwrap(), source);
    assert!(html.contains(&link));
}
