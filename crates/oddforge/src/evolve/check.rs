//! `oddforge evolve check`: whether any HTML5 game works, and where it does not.

use std::path::{Path, PathBuf};

use html_check::{Finding, Page, Player, Playtest, SEARCH_FRAMES, Verdict};
use runner::PageChecker;
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::{exports, output};

#[derive(clap::Args)]
pub struct Args {
    /// The game's HTML file, or a folder with an index.html
    game: PathBuf,
    /// Read the code, and start no browser
    #[arg(long)]
    static_only: bool,
    /// Play blind for ten seconds, and do not search
    #[arg(long, conflicts_with = "static_only")]
    quick: bool,
    /// A script that plays the game (.js), or a recorded run (.json). It may be given several times
    #[arg(long, value_name = "FILE", conflicts_with = "static_only")]
    player: Vec<PathBuf>,
    /// The most effort for the search, in frames
    #[arg(long, value_name = "N", default_value_t = SEARCH_FRAMES, conflicts_with_all = ["static_only", "quick"])]
    frames: u32,
    /// Where to save screenshots and replays [default: a new temporary folder]
    #[arg(long, value_name = "DIR", conflicts_with = "static_only")]
    screenshots: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let page = Page::read(&args.game)?;
    if let Some(file) = args.screenshots.as_ref().filter(|it| it.is_file()) {
        return Err(Failure::Unusable(format!(
            "{} is a file. Give --screenshots a folder.",
            file.display()
        )));
    }
    let playtest = Playtest {
        frames: if args.quick { 0 } else { args.frames },
        players: &read_players(&args.player)?,
        progress: &|percent| eprintln!("Searching: {percent}% of the frames played"),
    };
    let verdict = match args.static_only {
        true => html_check::examine(&page, None),
        false => PageChecker::start().playtest(&page, &playtest),
    };
    if let Some(why) = &verdict.unchecked {
        eprintln!("The game was read but not played: {why}.");
    }
    let saved = Saved::write(&verdict, args.screenshots.as_deref())?;
    match args.json {
        true => output::json(&document(&verdict, &saved))?,
        false => output::say(describe(&verdict, &saved, &args.game))?,
    }
    match verdict.faults().count() {
        0 => Ok(()),
        count => Err(Failure::Check(format!(
            "{} has {count} fault{}. Fix the first, and check it again.",
            args.game.display(),
            if count == 1 { "" } else { "s" }
        ))),
    }
}

pub fn read_players(paths: &[PathBuf]) -> Result<Vec<Player>, Failure> {
    let players = paths.iter().map(|it| Ok(Player::read(it)?));
    players.collect()
}

/// The paths of what a check in a browser leaves behind.
#[derive(Default)]
struct Saved {
    screenshots: Vec<String>,
    /// One for each finding.
    replays: Vec<Option<String>>,
    best_run: Option<String>,
}

impl Saved {
    fn write(verdict: &Verdict, folder: Option<&Path>) -> Result<Self, Failure> {
        let Some(report) = &verdict.browser else {
            return Ok(Self::default());
        };
        let temporary = || tempfile::Builder::new().prefix("oddforge-check-").tempdir();
        let folder = match folder {
            Some(folder) => folder.into(),
            None => temporary()?.keep(),
        };
        let game = Path::new(verdict.page().name()).file_stem();
        let write = |name: &str, source: &str, bytes: &[u8]| {
            let path = folder.join(format!("{}-{name}", game.unwrap_or_default().display()));
            exports::write_file(&path, source, bytes).map(|()| path.display().to_string())
        };
        let write_run =
            |name: &str, run: &html_check::Run| write(name, "a run", run.to_json().as_bytes());
        let screenshots = report
            .screenshots
            .iter()
            .map(|it| write(&format!("{}.png", it.name), "a screenshot", &it.png));
        let replays = (1..).zip(&report.findings).map(|(number, finding)| {
            let replay = finding.replay.as_ref();
            replay
                .map(|it| write_run(&format!("fault-{number}.json"), it))
                .transpose()
        });
        let best_run = report
            .runs
            .first()
            .map(|it| write_run("best.json", &it.run));
        Ok(Self {
            screenshots: screenshots.collect::<Result<_, _>>()?,
            replays: replays.collect::<Result<_, _>>()?,
            best_run: best_run.transpose()?,
        })
    }
}

fn document(verdict: &Verdict, saved: &Saved) -> Value {
    let browser = verdict.browser.as_ref().map(|report| {
        let findings = report
            .findings
            .iter()
            .zip(&saved.replays)
            .map(|(finding, path)| {
                let mut finding = json!(finding);
                finding["replay"] = json!(path);
                finding
            });
        json!({
            "findings": findings.collect::<Value>(),
            "checks": report.checks,
            "reach": report.reach,
            "best_run": saved.best_run,
            "screenshots": saved.screenshots,
        })
    });
    json!({
        "ok": verdict.ok(),
        "static": verdict.text,
        "browser": browser,
        "not_played_because": verdict.unchecked,
    })
}

fn describe(verdict: &Verdict, saved: &Saved, game: &Path) -> String {
    let outcome = |ok| if ok { "passed" } else { "FAILED" };
    let text = &verdict.text;
    let mut lines = vec![format!(
        "Static check: {} in {:.1} ms",
        outcome(text.ok()),
        text.ms
    )];
    lines.extend(text.findings.iter().map(entry));
    let Some(report) = &verdict.browser else {
        lines.push("Browser check: not run".into());
        return lines.join("\n");
    };
    lines.push(format!("Browser check: {}", outcome(report.ok())));
    for (finding, replay) in report.findings.iter().zip(&saved.replays) {
        lines.push(entry(finding));
        lines.extend(replay.iter().map(|path| {
            format!(
                "         See it again: oddforge evolve check {game:?} --quick --player {path:?}"
            )
        }));
    }
    match &report.reach {
        Some(reach) => lines.push(reach.to_string()),
        None if report.checks.loads => lines
            .push("Only the blind player played, so whatever takes skill was not reached.".into()),
        None => {}
    }
    lines.extend(
        saved
            .best_run
            .iter()
            .map(|it| format!("The best run: {it}")),
    );
    if !saved.screenshots.is_empty() {
        lines.push(format!(
            "Screenshots:\n  {}",
            saved.screenshots.join("\n  ")
        ));
    }
    lines.join("\n")
}

fn entry(finding: &Finding) -> String {
    let severity = if finding.is_fault() { "fault" } else { "note " };
    let place = finding.file.as_ref().zip(finding.line);
    let place = place.map_or(String::new(), |(file, line)| format!("{file}:{line}: "));
    format!(
        "  {severity}  {place}{}\n         {}",
        finding.message, finding.hint
    )
}
