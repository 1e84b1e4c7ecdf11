//! A mechanic's card on the command line.

use std::fs;

use serde_json::Value;

use crate::desk::Desk;

#[test]
fn a_card_is_written_for_the_newest_mechanic_or_a_named_one_and_a_wrong_name_is_refused() {
    let desk = Desk::new();
    let frozen = include_str!("../../../creative/lineage/tests/fixtures/lineage-v1.json");
    fs::write(desk.path("moth.json"), frozen).unwrap();
    let run = |line: &str| desk.run(&line.split(' ').collect::<Vec<_>>());
    run("evolve import moth.json");

    for (line, cause) in [
        ("mothlight-1 --out card.html", "such as mothlight-1-v2"),
        (
            "mothlight-1-v1 --out card.html",
            "Name one of: flap, course",
        ),
        (
            "mothlight-1-v2 jetpack --out card.html",
            "no mechanic \"jetpack\"",
        ),
        ("mothlight-1-v2 --out card.pdf", "End --out in .html"),
    ] {
        run(&format!("evolve card {line}")).assert_refused(cause);
    }
    assert!(!desk.path("card.html").exists());

    let printed = run("evolve card mothlight-1-v2 --out card.html --json").stdout;
    let card: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!([&card["name"], &card["html"]], ["close_shave", "card.html"]);
    assert_eq!(card["evidence"]["aware_against_blind"]["difference"], 1.75);
    let page = fs::read_to_string(desk.path("card.html")).unwrap();
    assert!(page.contains("when nerve fills up:") && page.trim_end().ends_with("</html>"));

    let said = run("evolve card mothlight-1-v2 Flap --out flap.html").stdout;
    assert_eq!(said, "Wrote the card of Flap to flap.html.\n");
}
