//! A campaign on the command line: bringing it in, fighting, shopping, taking it along, and drafts.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use mock_llm::{Response, Server};
use serde_json::{Value, json};

use crate::desk::{Desk, Ran};

/// One red pixel.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90wS\xde\0\0\0\x0cIDATx\x9cc\xf8\xcf\xc0\0\0\x03\x01\x01\0\xc9\xfe\x92\xef\0\0\0\0IEND\xaeB`\x82";

fn run(desk: &Desk, line: &str) -> Ran {
    desk.run(
        &["world"]
            .into_iter()
            .chain(line.split(' '))
            .collect::<Vec<_>>(),
    )
}

#[track_caller]
fn done(desk: &Desk, line: &str) -> Ran {
    let ran = run(desk, line);
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.stderr);
    ran
}

fn world(desk: &Desk) -> Value {
    serde_json::from_slice(&fs::read(desk.path("w.json")).unwrap()).unwrap()
}

#[test]
fn a_party_weighs_a_quest_fights_it_by_orders_and_spends_the_loot() {
    let desk = Desk::new();
    done(&desk, "--seed 2026 --lang en --out w.json");
    run(&desk, "odds w.json").assert_refused("Recruit heroes");
    done(&desk, "party w.json muster --level 3");
    done(&desk, "party w.json recruit Menestrel --name Bo");
    let odds: Value = serde_json::from_str(&done(&desk, "odds w.json --json").stdout).unwrap();
    let estimates = odds["estimates"].as_array().unwrap().iter();
    let won = Vec::from_iter(estimates.map(|it| it["odds"]["won"].as_u64().unwrap()));
    assert!(won.iter().any(|&it| it < 10), "{odds}");
    let easy = won.iter().position(|&it| it == 100).unwrap();
    let quest = odds["estimates"][easy]["quest"].as_str().unwrap();

    let before = world(&desk);
    let log = done(&desk, &format!("fight w.json --quest {quest}")).stdout;
    assert!(log.contains("Round 1") && log.contains("experience each") && world(&desk) == before);
    let mut command = desk.command(&[
        "world", "fight", "w.json", "--quest", quest, "--step", "--record",
    ]);
    let mut fight = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    fight
        .stdin
        .take()
        .unwrap()
        .write_all(b"bo, dance\nbo, guard\nall\n")
        .unwrap();
    let output = fight.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("one of: Cruel Couplet"));
    assert!(String::from_utf8_lossy(&output.stdout).contains("Bo stands on guard."));
    let after = world(&desk);
    assert!(
        after["eventos"][6]["titulo"]
            .as_str()
            .unwrap()
            .starts_with("Victory over")
    );

    run(&desk, "shop w.json cidade-001 --buy moon --hero Bo").assert_refused("has no \"moon\"");
    done(&desk, "shop w.json cidade-001 --buy salve --hero Bo");
    done(&desk, "shop w.json cidade-001 --rest");
    let rested = world(&desk);
    assert!(rested["grupo"]["moedas"].as_u64() < after["grupo"]["moedas"].as_u64());
    assert!(
        rested["herois"]
            .as_array()
            .unwrap()
            .iter()
            .all(|hero| hero["cansaco"].is_null())
    );
}

#[test]
fn a_campaign_comes_in_with_a_preview_and_goes_out_in_every_format() {
    let desk = Desk::new();
    done(&desk, "--seed 1 --blank --lang en --out w.json");
    fs::create_dir_all(desk.path("notes/People")).unwrap();
    fs::write(
        desk.path("notes/People/Mara.md"),
        "City: Ford\nSecret: sank it\n![[m.png]]",
    )
    .unwrap();
    fs::write(desk.path("notes/m.png"), PNG).unwrap();
    fs::write(desk.path("bad.csv"), "Name,Description\nMill,old").unwrap();
    let before = world(&desk);
    assert!(
        done(&desk, "import w.json notes")
            .stdout
            .contains("+ Cities: Ford (only named)")
    );
    let mixed = done(&desk, "import w.json notes bad.csv").stdout;
    assert!(mixed.starts_with("? bad.csv: left out"), "{mixed}");
    run(&desk, "import w.json bad.csv --apply").assert_refused("bad.csv: it could be");
    assert!(world(&desk) == before);
    done(&desk, "import w.json notes --apply");
    done(&desk, "undo w.json");
    assert!(world(&desk) == before);
    done(&desk, "undo w.json");
    done(&desk, "import w.json bad.csv --as places --apply");

    run(&desk, "map w.json bad.csv").assert_refused("not a PNG, JPEG or WebP");
    done(&desk, "map w.json notes/m.png --km 1000");
    done(&desk, "pin w.json ford 10 50");
    done(&desk, "pin w.json Wick 90 50 --kingdom North");
    done(&desk, "portrait w.json Wick notes/m.png");
    let journey = done(&desk, "travel w.json Ford Wick").stdout;
    assert!(journey.starts_with("800 km, 27 days"), "{journey}");
    done(&desk, "--in w.json --turns 3 --out w.json");

    done(&desk, "reveal w.json --all");
    for (format, out) in [
        ("obsidian", "vault"),
        ("obsidian", "v.zip"),
        ("csv", "all.csv"),
        ("foundry", "j.json"),
        ("foundry", "j.json"),
        ("svg", "m.svg"),
    ] {
        done(
            &desk,
            &format!("export w.json --format {format} --out {out} --player"),
        );
    }
    let note = fs::read_to_string(desk.path("vault/Characters/Mara.md")).unwrap();
    assert!(note.contains("[[Cities/Ford|Ford]]") && !note.contains("sank"));
    assert_eq!(
        fs::read(desk.path("vault/Attachments/Characters/Mara.png")).unwrap(),
        PNG
    );
    assert!(
        fs::read_to_string(desk.path("m.svg"))
            .unwrap()
            .contains("href=\"data:image/png")
    );
    done(&desk, "map w.json --remove");
    assert!(world(&desk)["mapa"]["altitude"] == before["mapa"]["altitude"]);
    run(&desk, "map w.json --remove").assert_refused("no picture");
    run(&desk, "export w.json --format obsidian --out notes").assert_refused("already there");
    fs::copy(desk.path("w.json"), desk.path("other.json")).unwrap();
    run(&desk, "export w.json --format foundry --out other.json")
        .assert_refused("may be another world");
    fs::write(
        desk.path("a.map"),
        "1.1|File can be loaded in azgaar.github.io|x",
    )
    .unwrap();
    run(&desk, "--entrada a.map").assert_refused("is incomplete");
}

#[test]
fn a_drafts_limit_grows_for_a_model_that_reasons_unless_the_user_set_it() {
    let (desk, service) = (
        Desk::new(),
        Server::start(|_| Response::Reasoned(30_000, "Tall.".into())),
    );
    done(&desk, "--seed 2026 --lang en --out w.json");
    let send = |flags: &str| {
        let line = format!(
            "world expand w.json npc-0002 --send --model openai:m --base-url {}{flags}",
            service.url
        );
        Ran::of(
            desk.command(&line.split(' ').collect::<Vec<_>>())
                .env_remove("OPENAI_API_KEY"),
        )
    };
    assert_eq!(send("").stdout, "Tall.\n");
    send(" --reply-tokens 2k").assert_refused("spent its whole reply on reasoning");
    let limits: Vec<_> = service.requests().iter().map(|it| it.limit()).collect();
    assert_eq!(limits, [25_000, 50_000, 2000]);
}

#[test]
fn a_draft_is_sent_only_when_asked_as_shown_and_the_key_stays_here() {
    const KEY: &str = "sk-test-0123456789";
    let desk = Desk::new();
    let service = Server::start(|_| Response::Text(format!("<think>hm</think>Tall, and {KEY}.")));
    let model = format!("--model openai:m --base-url {}", service.url);
    done(&desk, "--seed 2026 --lang en --out w.json");
    let npc = world(&desk)["npcs"][1].clone();
    let (look, secret) = (
        npc["aparencia"].as_str().unwrap(),
        npc["segredo"].as_str().unwrap(),
    );
    let shown = done(&desk, &format!("expand w.json npc-0002 {model}")).stdout;
    assert!(shown.contains(look) && !shown.contains(secret) && service.requests().is_empty());
    assert!(
        done(&desk, "expand w.json npc-0002 --secrets")
            .stdout
            .contains(secret)
    );

    let line = format!("world expand w.json npc-0002 --send {model}");
    let sent = Ran::of(
        desk.command(&line.split(' ').collect::<Vec<_>>())
            .env("OPENAI_API_KEY", KEY),
    );
    assert_eq!(sent.stdout, "Tall, and [key].\n");
    let heard = &service.requests()[0];
    assert_eq!(format!("{}\n\n{}\n", heard.system(), heard.user()), shown);
    fs::write(desk.path("draft.txt"), "Tall.").unwrap();
    done(&desk, "expand w.json npc-0002 --accept draft.txt");
    assert_eq!(world(&desk)["npcs"][1]["mestre"]["anotacoes"], "Tall.");

    let brief = json!({ "system": "s", "user": "u" }).to_string();
    let off = desk.serve(&[]);
    assert!(off.get("/api/world/draft").ends_with("{\"model\":null}"));
    assert!(
        off.post("/api/world/draft", &brief)
            .contains("no model is set")
    );
    let on = desk.serve(&model.split(' ').collect::<Vec<_>>());
    assert!(
        on.get("/api/world/draft")
            .ends_with("{\"model\":\"openai:m\",\"host\":\"127.0.0.1\"}")
    );
    let foreign = format!(
        "Host: 127.0.0.1:{}\r\nOrigin: http://a.test\r\nContent-Type: application/json",
        on.port
    );
    assert!(
        on.send("POST /api/world/draft", &foreign, &brief)
            .contains("403")
    );
    assert!(
        on.post("/api/world/draft", &brief)
            .contains("{\"text\":\"Tall, and")
    );
    assert_eq!(service.requests().len(), 2);
}
