//! The commands in the README, the docs and each `--help`.
//!
//! Every one must pass the real argument parser. It is then run too, and must succeed, unless it
//! is slow or endless, needs a model, or names a file or lineage that is not on the desk. Each
//! page has a desk of its own, with a world, a lineage and a game on it, and no browser.

use std::fs;
use std::path::{Path, PathBuf};

use crate::desk::{Desk, Ran};

const SLOW: [&str; 8] = [
    "serve",
    "balance",
    "score",
    "site",
    "--endless",
    "--step",
    "--model",
    "diver-3",
];
const OUTPUTS: [&str; 5] = ["--out", "--saida", "--record", "--export", "--screenshots"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The arguments of a line that runs Oddforge, up to any redirection.
fn arguments(line: &str) -> Option<Vec<String>> {
    let rest = line
        .trim()
        .trim_start_matches("$ ")
        .strip_prefix("oddforge")?;
    let words = shlex::split(rest).filter(|_| rest.is_empty() || rest.starts_with(' '))?;
    let own = words.into_iter().take_while(|it| it != ">" && it != "|");
    Some(own.collect())
}

fn commands_in(page: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(page).unwrap().replace("\\\n", " ");
    let blocks = text.split("```").skip(1).step_by(2);
    blocks.flat_map(str::lines).filter_map(arguments).collect()
}

fn assert_parsed(desk: &Desk, args: &[&str]) {
    let ran = Ran::of(desk.command(args).env("ODDFORGE_PARSE_ONLY", "1"));
    assert_eq!(ran.code, Some(0), "{args:?}: {}", ran.stderr);
}

fn subcommands(help: &str) -> Vec<&str> {
    let lines = help.lines().skip_while(|it| *it != "Commands:").skip(1);
    let names = lines.map_while(|it| it.split_whitespace().next());
    names.filter(|it| *it != "help").collect()
}

fn can_run(desk: &Desk, args: &[&str], evolve_commands: &[&str]) -> bool {
    let is_absent = |pair: &[&str]| {
        let is_path = pair[1].ends_with('/') || Path::new(pair[1]).extension().is_some();
        is_path && !OUTPUTS.contains(&pair[0]) && !desk.path(pair[1]).exists()
    };
    let grows = matches!(args, ["evolve", next, ..] if !evolve_commands.contains(next));
    let serves = args.is_empty();
    !(serves || grows || args.iter().any(|it| SLOW.contains(it)) || args.windows(2).any(is_absent))
}

fn furnished(with_lineage: bool) -> Desk {
    let desk = Desk::new();
    let succeed = |args: &[&str]| assert_eq!(desk.run(args).code, Some(0), "{args:?}");
    succeed(&["world", "--seed", "2026", "--lang", "en"]);
    if with_lineage {
        let lineage = root().join("content/examples/flyer.json");
        succeed(&["evolve", "import", lineage.to_str().unwrap()]);
    }
    fs::create_dir_all(desk.path("content/arena")).unwrap();
    let example = "content/arena/demolition.rules";
    fs::copy(root().join(example), desk.path(example)).unwrap();
    let game = root().join("crates/creative/html-check/tests/games/catcher.html");
    fs::copy(game, desk.path("game.html")).unwrap();
    desk
}

#[test]
fn the_commands_in_the_docs_work() {
    let help = Desk::new().run(&["evolve", "--help"]).stdout;
    let pages = walkdir::WalkDir::new(root().join("docs")).into_iter();
    let mut pages: Vec<_> = pages.map(|it| it.unwrap().into_path()).collect();
    pages.retain(|it| it.extension().is_some_and(|it| it == "md"));
    pages.push(root().join("README.md"));
    let (mut parsed, mut run) = (0, 0);
    for page in &pages {
        let commands = commands_in(page);
        if commands.is_empty() {
            continue;
        }
        let desk = furnished(commands.concat().contains(&"evolve".into()));
        for args in &commands {
            let args: Vec<_> = args.iter().map(String::as_str).collect();
            assert_parsed(&desk, &args);
            parsed += 1;
            if can_run(&desk, &args, &subcommands(&help)) {
                let ran = Ran::of(desk.command(&args).env("ODDFORGE_CHROMIUM", "none"));
                assert_eq!(ran.code, Some(0), "{page:?}, {args:?}: {}", ran.stderr);
                run += 1;
            }
        }
    }
    println!("{run} of {parsed} commands were run");
    assert!(run >= 30, "only {run} of {parsed} commands were run");
}

#[test]
fn every_help_ends_in_examples_that_parse() {
    let (desk, mut paths) = (Desk::new(), vec![String::new()]);
    while let Some(path) = paths.pop() {
        let args: Vec<_> = ["help"]
            .into_iter()
            .chain(path.split_whitespace())
            .collect();
        let help = desk.run(&args).stdout;
        paths.extend(subcommands(&help).iter().map(|it| format!("{path} {it}")));
        let examples = help.split_once("\nExamples:\n");
        let examples = examples.unwrap_or_else(|| panic!("add{path} to src/examples.txt"));
        for line in examples.1.lines() {
            let args = arguments(line).unwrap();
            assert!(
                path.split_whitespace().all(|it| line.contains(it)),
                "{line}"
            );
            assert_parsed(&desk, &args.iter().map(String::as_str).collect::<Vec<_>>());
        }
    }
    assert_eq!(
        Ran::of(
            desk.command(&["arms", "sim", "--hreo"])
                .env("ODDFORGE_PARSE_ONLY", "1")
        )
        .code,
        Some(2)
    );
}
