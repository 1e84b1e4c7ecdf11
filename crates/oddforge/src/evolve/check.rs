//! `oddforge evolve check`: whether any HTML5 game works, and where it does not.

use std::path::{Path, PathBuf};

use html_check::{Finding, Page, Verdict};
use runner::PageChecker;
use serde_json::json;

use crate::failure::Failure;
use crate::{exports, output};

#[derive(clap::Args)]
pub struct Args {
    /// The game's HTML file, or a folder with an index.html
    game: PathBuf,
    /// Read the code, and start no browser
    #[arg(long)]
    static_only: bool,
    /// Where to save screenshots [default: a new temporary folder]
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
    let verdict = match args.static_only {
        true => html_check::examine(&page, None),
        false => PageChecker::start().examine(&page),
    };
    if let Some(why) = &verdict.unchecked {
        eprintln!("The game was read but not played: {why}.");
    }
    let pictures = save_screenshots(&verdict, args.screenshots.as_deref())?;
    match args.json {
        true => output::json(&json!({
            "ok": verdict.ok(),
            "static": verdict.text,
            "browser": verdict.browser.as_ref().map(|it| {
                json!({"findings": it.findings, "checks": it.checks, "screenshots": pictures})
            }),
        }))?,
        false => output::say(describe(&verdict, &pictures))?,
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

fn save_screenshots(verdict: &Verdict, folder: Option<&Path>) -> Result<Vec<String>, Failure> {
    let Some(report) = verdict
        .browser
        .as_ref()
        .filter(|it| !it.screenshots.is_empty())
    else {
        return Ok(Vec::new());
    };
    let folder = match folder {
        Some(folder) => folder.into(),
        None => tempfile::Builder::new()
            .prefix("oddforge-check-")
            .tempdir()?
            .keep(),
    };
    let name = Path::new(verdict.page().name())
        .file_stem()
        .unwrap_or_default()
        .display();
    let mut paths = Vec::new();
    for shot in &report.screenshots {
        let path = folder.join(format!("{name}-{}.png", shot.name));
        exports::write_file(&path, "a screenshot", &shot.png)?;
        paths.push(path.display().to_string());
    }
    Ok(paths)
}

fn describe(verdict: &Verdict, pictures: &[String]) -> String {
    let outcome = |ok| if ok { "passed" } else { "FAILED" };
    let text = &verdict.text;
    let mut lines = vec![format!(
        "Static check: {} in {:.1} ms",
        outcome(text.ok()),
        text.ms
    )];
    lines.extend(text.findings.iter().map(entry));
    match &verdict.browser {
        None => lines.push("Browser check: not run".into()),
        Some(report) => {
            lines.push(format!("Browser check: {}", outcome(report.ok())));
            lines.extend(report.findings.iter().map(entry));
        }
    }
    if !pictures.is_empty() {
        lines.push(format!("Screenshots:\n  {}", pictures.join("\n  ")));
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
