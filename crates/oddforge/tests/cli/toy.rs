//! `oddforge arms toy`.

use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;

fn made(desk: &Desk, args: &[&str]) -> Value {
    let ran = desk.run(&[&["arms", "toy", "--simple", "--json"], args].concat());
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn a_toy_from_words_is_made_again_from_its_file_its_code_and_its_link() {
    let desk = Desk::new();
    let outputs = ["--out", "a.glb", "--out", "a.json", "--out", "a.png"];
    let toy = made(
        &desk,
        &[&["--words", "a grumpy walrus chef, zesty"], &outputs[..]].concat(),
    );
    assert_eq!(
        json!([toy["title"], toy["used"], toy["unknown"]]),
        json!([
            "Grumpy Walrus Chef",
            ["grumpy", "walrus", "chef"],
            ["zesty"]
        ])
    );
    let read = |name| fs::read(desk.path(name)).unwrap();
    assert!(read("a.glb").starts_with(b"glTF") && read("a.png").starts_with(b"\x89PNG"));
    let code = toy["code"].as_str().unwrap();
    for source in [
        "a.json",
        code,
        &format!("https://example.org/arms/#toy={code}&name=Wal"),
    ] {
        made(&desk, &[source, "--out", "b.glb"]);
        assert!(read("a.glb") == read("b.glb"), "{source}");
    }
    let changed = made(&desk, &["a.json", "--set", "hat:crown", "--out", "a.json"]);
    assert_eq!(changed["recipe"]["parts"]["hat"], "crown");
}

#[test]
fn bad_input_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    for (args, cause) in [
        (&["t1AAAA"][..], "cut short"),
        (&["walrus"], "use --words"),
        (&["--words", "zesty"], "none of those words"),
        (
            &["--seed", "1", "--set", "hat:cosy"],
            "Choose from none, chef",
        ),
        (&["--seed", "1", "--out", "a.obj"], ".glb, .png or .json"),
    ] {
        desk.run(&[&["arms", "toy", "--out", "a.glb"], args].concat())
            .assert_refused(cause);
        assert!(!desk.path("a.glb").exists());
    }
}
