//! Stops each writer at the calls by which it changes the disk, as strace lets us, by a kill and by
//! Ctrl-C. What is left must be as it was or as it should become, and the job can be done again.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use super::desk::Desk;
use super::samples::{ARCHIVE, LINEAGE};

const CALLS: [&str; 5] = ["write", "pwrite64", "fsync", "/^rename", "/^(unlink|rmdir)"];
/// Begins the name of a draft, a lock, and the previous state of a world during its save.
const SCRAP: &str = ".oddforge-";

pub struct Writer {
    pub name: &'static str,
    before: &'static [&'static str],
    job: &'static str,
}

const WORLD: &[&str] = &["world --seed 1", "world --in mundo.json --turns 1"];
const STORE: &[&str] = &["evolve import moth.json", "evolve show mothlight-1"];

#[rustfmt::skip]
pub const WRITERS: &[Writer] = &[
    Writer { name: "world", before: WORLD, job: "world --in mundo.json --turns 2" },
    Writer { name: "undo", before: WORLD, job: "world undo mundo.json" },
    Writer { name: "export of a file", before: &["world --seed 1", "world export mundo.json --format svg --out map.svg --player"],
        job: "world export mundo.json --format svg --out map.svg" },
    Writer { name: "export of a folder", before: WORLD, job: "world export mundo.json --format csv --out sheets" },
    Writer { name: "export over a folder", before: &["world --seed 1", "world export mundo.json --format csv --out old", "world --in mundo.json --turns 3"],
        job: "world export mundo.json --format csv --out old" },
    Writer { name: "replay", before: &["arms sim --bot idle --seed 1 --record run.json"],
        job: "arms sim --bot idle --seed 2 --record run.json" },
    Writer { name: "site", before: &[], job: "site --out site" },
    Writer { name: "store, made", before: &[], job: "evolve import moth.json" },
    Writer { name: "store, merged into", before: STORE, job: "evolve archive --merge archive.json" },
    Writer { name: "store, deleted from", before: STORE, job: "evolve delete mothlight-1" },
    Writer { name: "store, grown", before: STORE, job: "evolve flappy --seed 1 --generations 1 --quick --static-only" },
];

/// Every file by its path, but for the database, which is there as what it lists.
type State = BTreeMap<String, Vec<u8>>;

fn exported(desk: &Desk, command: &str) -> Result<Vec<u8>> {
    desk.succeed(&format!("evolve {command} ../export.json"))?;
    let bytes = desk.read("../export.json")?;
    fs::remove_file(desk.path("../export.json"))?;
    Ok(bytes)
}

fn state(desk: &Desk) -> Result<State> {
    let mut state = State::new();
    if desk.path("data").exists() {
        let listed = desk.succeed("evolve list --json")?.stdout;
        let listed: serde_json::Value = serde_json::from_str(&listed)?;
        for lineage in listed["lineages"].as_array().context("No list")? {
            let id = lineage["id"].as_str().context("No id")?;
            // A lineage that has only begun is finished, as its user would.
            if lineage["state"] == "unfinished" {
                desk.succeed(&format!("evolve --resume {id} --static-only"))?;
            }
            state.insert(id.into(), exported(desk, &format!("export {id} --out"))?);
        }
    }
    state.insert("the archive".into(), exported(desk, "archive --export")?);
    for entry in WalkDir::new(desk.path("")) {
        let path = entry?.into_path();
        let name = path.strip_prefix(desk.path(""))?.display().to_string();
        if path.is_file() && !name.contains("store.sqlite") && !name.contains("receipts/") {
            state.insert(name, fs::read(path)?);
        }
    }
    Ok(state)
}

impl Writer {
    pub fn stop_everywhere(&self, desk: &Desk) -> Result<String> {
        desk.write("moth.json", LINEAGE)?;
        desk.write("archive.json", ARCHIVE)?;
        for line in self.before {
            desk.succeed(line)?;
        }
        let (sh, folder, saved) = (
            Shell::new()?,
            desk.path(""),
            desk.path("").with_file_name("saved"),
        );
        cmd!(sh, "cp -a {folder} {saved}").quiet().run()?;
        let before = state(desk)?;
        desk.succeed(self.job)?;
        let after = state(desk)?;

        let mut stops = 0;
        for (signal, call) in CALLS
            .map(|it| ("KILL", it))
            .into_iter()
            .chain([("INT", "fsync")])
        {
            // The first few of each call, then ever fewer.
            for nth in std::iter::successors(Some(1), |it| Some(it + 1 + it / 3)) {
                sh.remove_path(&folder)?;
                cmd!(sh, "cp -a {saved} {folder}").quiet().run()?;
                let fault = format!("inject={call}:signal={signal}:when={nth}");
                let strace = ["strace", "-f", "-o", "../trace", "-e", &fault];
                let ran = desk.run(&strace, self.job)?;
                let trace = String::from_utf8_lossy(&desk.read("../trace")?).into_owned();
                let marks = ["+++ killed by SIGKILL", "--- SIGINT"];
                if !marks.iter().any(|it| trace.contains(it)) {
                    ensure!(ran.status.success(), "{}", ran.stderr);
                    break;
                }
                let judged = self.judge(desk, [&before, &after], signal == "INT");
                judged.with_context(|| format!("after {fault}"))?;
                stops += 1;
            }
        }
        ensure!(stops > 0, "it was never stopped");
        Ok(format!("stopped at {stops} places"))
    }

    fn judge(&self, desk: &Desk, [before, after]: [&State; 2], was_asked: bool) -> Result<()> {
        let mut left = state(desk)?;
        for (name, bytes) in &left {
            let is_whole = [before, after].iter().any(|it| it.get(name) == Some(bytes));
            let is_scrap = name.contains(SCRAP);
            ensure!(
                is_whole || is_scrap && !was_asked,
                "{name} is left half written"
            );
        }
        for (name, bytes) in before {
            let is_in = |state: &State| state.values().any(|it| it == bytes);
            ensure!(is_in(&left) || !is_in(after), "what {name} held is lost");
        }
        let is_made = |name: &String| name.starts_with("sheets/");
        let made = [&left, after].map(|it| it.keys().filter(|it| is_made(it)).count());
        ensure!(made[0] == 0 || made[0] == made[1], "a folder is half full");

        let is_done = |left: &State| {
            after
                .iter()
                .all(|(name, bytes)| left.get(name) == Some(bytes))
        };
        if left.keys().any(|it| it.starts_with(".oddforge-saving-")) {
            // Killed in mid-save, it must still undo and redo to one of the two states.
            desk.succeed("world undo mundo.json")?;
            desk.succeed("world undo mundo.json")?;
            left = state(desk)?;
        }
        if !is_done(&left) {
            desk.succeed(self.job)?;
            ensure!(is_done(&state(desk)?), "doing it again gave another result");
        }
        Ok(())
    }
}

/// Those of a browser whose profile is on the desk.
fn processes(desk: &Desk) -> Result<usize> {
    let profile = desk.path("oddforge-browser-").display().to_string();
    let is_ours = |folder: &fs::DirEntry| {
        let line = fs::read(folder.path().join("cmdline")).unwrap_or_default();
        String::from_utf8_lossy(&line).contains(&profile)
    };
    Ok(fs::read_dir("/proc")?.flatten().filter(is_ours).count())
}

pub fn leaves_no_browser(desk: &Desk) -> Result<String> {
    let sh = Shell::new()?;
    let soon = |what: &str, is_so: &dyn Fn() -> Result<bool>| {
        let began = Instant::now();
        while !is_so()? {
            ensure!(began.elapsed() < Duration::from_secs(60), "{what}");
            std::thread::sleep(Duration::from_millis(50));
        }
        Ok(())
    };
    for signal in ["INT", "TERM", "KILL"] {
        let mut command = desk.command(&[], "evolve flappy --quick");
        let command = command.env("TMPDIR", desk.path("")).stderr(Stdio::null());
        let mut run = command.spawn()?;
        let started = soon("no browser started", &|| Ok(processes(desk)? > 2));
        let id = run.id().to_string();
        cmd!(sh, "sh -c 'kill -s $0 $1' {signal} {id}")
            .quiet()
            .run()?;
        run.wait()?;
        started?;
        let is_clear = || {
            let is_profile =
                |it: &std::path::PathBuf| it.to_string_lossy().contains("oddforge-browser-");
            Ok(processes(desk)? == 0 && !sh.read_dir(desk.path(""))?.iter().any(is_profile))
        };
        soon("the browser or its profile outlived the command", &is_clear)?;
    }
    Ok("gone with its profile after Ctrl-C, a request to end and a kill".into())
}
