//! Each limit that the docs state. At the limit the job is done, and one step past it is refused,
//! in words that name it.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::desk::Desk;
use super::samples::*;

/// Puts an input of this size on the desk, and gives the command that takes it.
type Job = fn(&Desk, usize) -> Result<String>;

pub struct Limit {
    pub name: &'static str,
    most: usize,
    refusal: &'static str,
    job: Job,
}

impl Limit {
    pub fn try_both_sides(&self, desk: &Desk) -> Result<String> {
        let past = desk.run(&[], &(self.job)(desk, self.most + 1)?)?;
        let said = past.stderr + &past.stdout;
        ensure!(
            matches!(past.status.code(), Some(1 | 2)) && said.contains(self.refusal),
            "past the limit, {}: {said:.400}",
            past.status
        );
        let at = desk.succeed(&(self.job)(desk, self.most)?)?;
        Ok(format!(
            "{} in {:.1} s and {:.0} MB; one more is refused in {:.1} s",
            self.most, at.seconds, at.peak_mb, past.seconds
        ))
    }
}

const fn limit(name: &'static str, most: usize, refusal: &'static str, job: Job) -> Limit {
    Limit {
        name,
        most,
        refusal,
        job,
    }
}

fn forge(flags: String) -> Result<String> {
    Ok(format!("world --seed 1 --json {flags}"))
}

/// `line`, on a desk with mundo.json and with this file.
fn given(desk: &Desk, file: &str, bytes: impl AsRef<[u8]>, line: &str) -> Result<String> {
    desk.succeed("world --seed 1 --lang en")?;
    desk.write(file, bytes)?;
    Ok(line.into())
}

fn modded(desk: &Desk, body: String) -> Result<String> {
    let rules = format!("rules 1 for arena\n{body}\nend\n");
    given(
        desk,
        "a.rules",
        rules,
        "arms sim --bot idle --seed 1 --mod a.rules",
    )
}

fn model(desk: &Desk, size: usize, change: impl FnOnce(&mut Value)) -> Result<String> {
    given(
        desk,
        "toys/cat.glb",
        glb(size, change),
        "site --out site --models toys",
    )
}

fn page(desk: &Desk, html: impl AsRef<[u8]>) -> Result<String> {
    given(
        desk,
        "game.html",
        html,
        "evolve check game.html --static-only",
    )
}

const RULE: &str = "on dash do add 1 to health";
const GAME: &str = "<canvas></canvas><script>document.querySelector('canvas').getContext('2d');\n\
    onkeydown = () => {}; function frame() { requestAnimationFrame(frame) } frame();\n";
const IMPORT: &str = "world import mundo.json people.csv --apply";

#[rustfmt::skip]
pub const LIMITS: &[Limit] = &[
    limit("world: kingdoms", 500, "limit of 500", |_, n| forge(format!("--kingdoms {n} --cities 1"))),
    limit("world: cities", 10_000, "limit of 10000", |_, n| forge(format!("--kingdoms 1 --cities {n} --npcs 1"))),
    limit("world: characters", 200_000, "limit of 200000", |_, n| forge(format!("--kingdoms 1 --cities 1 --npcs {n}"))),
    limit("world: quests", 20_000, "limit of 20000", |_, n| forge(format!("--quests {n}"))),
    limit("world: events", 20_000, "limit of 20000", |_, n| forge(format!("--events {n}"))),
    limit("world: turns", 10_000, "limit of 10000", |_, n| forge(format!("--turns {n}"))),
    limit("world: turns of 500 cities", 1000, "limit of 500000", |_, n| forge(format!("--kingdoms 25 --cities 20 --turns {n}"))),
    limit("world: events on record", 120_000, "limit of 120000", |desk, n| {
        desk.succeed("world --seed 1")?;
        let mut world: Value = serde_json::from_slice(&desk.read("mundo.json")?)?;
        if let Some(events) = world["eventos"].as_array_mut() {
            for number in events.len()..n {
                events.push(events[0].clone());
                events[number]["id"] = format!("copy-{number}").into();
            }
        }
        desk.write("old.json", world.to_string())?;
        Ok("world --in old.json --turns 1".into())
    }),
    limit("world: file", 512 * MB, "512 MB", |desk, n| {
        desk.succeed("world --seed 1")?;
        given(desk, "big.json", padded(desk.read("mundo.json")?, n), "world check big.json")
    }),
    limit("world: lore", 16 * MB, "16 MB", |desk, n| {
        let looks = filled("look = [\n", |it| format!("[\"o chapéu {0}\", \"hat {0}\"],", name(it)), "]", n);
        given(desk, "lore.toml", looks, "world --seed 1 --lore lore.toml")
    }),
    limit("world: picture", 16 * MB, "16 MB", |desk, n| given(desk, "a.png", padded(png(900, 600), n), "world map mundo.json a.png")),
    limit("world: picture's width, at a height of 300", 900, "three", |desk, n| given(desk, "a.png", png(n, 300), "world map mundo.json a.png")),
    limit("world: picture's kilometres", 50_000, "50", |desk, n| given(desk, "a.png", png(900, 600), &format!("world map mundo.json a.png --km {n}"))),
    limit("world: portrait", 2 * MB, "2 MB", |desk, n| given(desk, "a.png", padded(png(90, 90), n), "world portrait mundo.json npc-0001 a.png")),
    limit("world: hero's level", 20, "20", |desk, n| given(desk, "a", "", &format!("world party mundo.json muster --level {n}"))),
    limit("world: foes", 24, "24", |desk, n| {
        desk.succeed("world --seed 1")?;
        desk.succeed("world party mundo.json muster")?;
        Ok(format!("world odds mundo.json --foe monstro-01:{n}"))
    }),
    limit("import: records", 100_000, "100000", |desk, n| {
        let rows = lines(n, |it| format!("{},smith,Owes [[{}]]", name(it), name(it / 2)));
        given(desk, "people.csv", format!("Name,Role,Notes\n{rows}"), IMPORT)
    }),
    limit("import: sheet", 64 * MB, "64 MB", |desk, n| {
        let row = |it| format!("{},{}", name(it), "A long note. ".repeat(300));
        given(desk, "people.csv", filled("Name,Notes\n", row, "", n), IMPORT)
    }),
    limit("import: note", 64 * MB, "64 MB", |desk, n| {
        let note = filled("---\ntype: npc\n---\n", |it| format!("Met *{}* at [[Ford]].\n", name(it)), "", n);
        given(desk, "Tam.md", note, "world import mundo.json Tam.md --apply")
    }),
    limit("import: folders deep", 32, "32 folders", |desk, n| {
        given(desk, &format!("{n}/{}People.csv", "a/".repeat(n)), "Name\nTam", &format!("world import mundo.json {n}"))
    }),
    limit("rules: file", 256 << 10, "256", |desk, n| {
        let rules = padded(format!("rules 1 for arena\nmechanic a\n{RULE}\nend\n"), n);
        given(desk, "a.rules", rules, "arms sim --bot idle --seed 1 --mod a.rules")
    }),
    limit("rules: meters", 32, "32", |desk, n| modded(desk, lines(n, |it| format!("meter m{it} up to 3")) + "mechanic a\n" + RULE)),
    limit("rules: mechanics", 64, "64", |desk, n| modded(desk, lines(n, |it| format!("mechanic m{it}\n{RULE}")))),
    limit("rules: rules, each over every enemy", 128, "128", |desk, n| {
        modded(desk, "mechanic a\n".to_owned() + &lines(n, |_| "on tick do each hazard: push hazard by 0.001".into()))
    }),
    limit("rules: boosts", 16, "16", |desk, n| {
        modded(desk, "mechanic a\n".to_owned() + &lines(n, |_| "on every 1 do boost power by 1.01 for 1".into()))
    }),
    limit("rules: brackets deep, in 250 words and signs", 122, "250", |desk, n| {
        modded(desk, format!("mechanic a\non dash do shield for {}1{}", "(".repeat(n), ")".repeat(n)))
    }),
    limit("rules: letters in a name", 48, "48", |desk, n| modded(desk, format!("mechanic {}\n{RULE}", "a".repeat(n)))),
    limit("rules: letters in a text", 300, "300", |desk, n| modded(desk, format!("mechanic a\nhint \"{}\"\n{RULE}", "é".repeat(n)))),
    limit("rules: kinds", 64, "64", |desk, n| {
        let more = lines(n - FLYER.matches("\nkind ").count(), |it| format!("kind k{it} is pickup\n  circle 3"));
        let game = FLYER.replacen("\nkind ", &format!("\n{more}kind "), 1);
        given(desk, "a.rules", game, "evolve --from a.rules --generations 1 --quick --static-only")
    }),
    limit("arms: replay", 4 * MB, "4 MB", |desk, n| {
        desk.succeed("arms sim --bot idle --seed 1 --record run.json")?;
        given(desk, "big.json", padded(desk.read("run.json")?, n), "arms replay big.json")
    }),
    limit("models: file", 200 * MB, "200 MB", |desk, n| model(desk, n, |_| {})),
    limit("models: nodes", 20_000, "cat.glb", |desk, n| model(desk, 0, |it| it["nodes"] = vec![json!({"mesh": 0}); n].into())),
    limit("models: nodes deep", 256, "cat.glb", |desk, n| model(desk, 0, |it| {
        let chain = (1..=n).map(|next| json!({"children": [next]}));
        it["nodes"] = chain.chain([json!({"mesh": 0})]).collect();
    })),
    limit("models: triangles", 8_000_000, "cat.glb", |desk, n| model(desk, 0, |it| it["accessors"][0]["count"] = (3 * n).into())),
    limit("models: elements", 40_000_000, "cat.glb", |desk, n| model(desk, 0, |it| it["accessors"] = json!([{"count": 3}, {"count": n - 3}]))),
    limit("models: letters in a set's name", 24, "24", |desk, n| {
        desk.write("toys/manifest.json", json!({"name": "é".repeat(n)}).to_string())?;
        model(desk, 0, |_| {})
    }),
    limit("evolve: letters in a prompt", 20_000, "20", |_, n| Ok(format!("evolve flappy,{} --generations 1 --quick --static-only", "a".repeat(n - 7)))),
    limit("evolve: lineage", 128 * MB, "128 MB", |desk, n| given(desk, "a.json", padded(LINEAGE, n), "evolve import a.json")),
    limit("evolve: archive", 128 * MB, "128 MB", |desk, n| given(desk, "a.json", padded(ARCHIVE, n), "evolve archive --merge a.json")),
    limit("validator: page", 16 * MB, "16 MB", |desk, n| {
        // The stack that more code would reserve is over the cap on memory.
        let code = filled(GAME, |it| format!("function f{it}(a) {{ return a ? [a.x + {it}] : f{}(1) }}", it / 2), "</script>", 4 * MB);
        page(desk, padded(code, n))
    }),
    limit("validator: code deep", 4990, "deep", |desk, n| {
        // The statement around the brackets takes some of the 5,000 levels.
        let n = if n > 4990 { 5001 } else { n };
        page(desk, format!("{GAME}let a = {}{};</script>", "[".repeat(n), "]".repeat(n)))
    }),
];
