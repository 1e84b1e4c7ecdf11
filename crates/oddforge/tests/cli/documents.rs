//! The commands in the README, the changelog, the docs and each `--help`.
//!
//! Every command must pass the real argument parser. It is then run too, and must succeed, unless
//! it is slow or endless, needs a model, or names a file or lineage that is not on the desk. Each
//! page has a desk of its own, with a world, a lineage and a game on it, and no browser.
//!
//! In a `console` block, a command that is run must print each line shown below it. `…` stands for
//! what the page leaves out.

mod links;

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

fn pages() -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(root().join("docs")).into_iter();
    let mut pages: Vec<_> = files.map(|it| it.unwrap().into_path()).collect();
    pages.retain(|it| it.extension().is_some_and(|it| it == "md"));
    pages.extend(["README.md", "CHANGELOG.md"].map(|it| root().join(it)));
    pages
}

/// A command on a page, and the lines that the page says it prints.
struct Example {
    args: Vec<String>,
    output: Vec<String>,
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

fn examples_in(page: &Path) -> Vec<Example> {
    let text = fs::read_to_string(page).unwrap().replace("\\\n", " ");
    let mut examples = Vec::new();
    for block in text.split("```").skip(1).step_by(2) {
        let mut lines = block.lines();
        let shows_output = lines.next() == Some("console");
        while let Some(line) = lines.next() {
            let Some(args) = arguments(line) else {
                continue;
            };
            let below = lines.clone();
            let output = below.take_while(|it| shows_output && !it.starts_with("$ "));
            let output = output.map(String::from).collect();
            examples.push(Example { args, output });
        }
    }
    examples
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

/// A desk with the files that the pages' commands expect.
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
    let (mut parsed, mut run) = (0, 0);
    for page in &pages() {
        let examples = examples_in(page);
        if examples.is_empty() {
            continue;
        }
        let evolves = |it: &Example| it.args.contains(&"evolve".into());
        let desk = furnished(examples.iter().any(evolves));
        for Example { args, output } in &examples {
            let args: Vec<_> = args.iter().map(String::as_str).collect();
            assert_parsed(&desk, &args);
            parsed += 1;
            if can_run(&desk, &args, &subcommands(&help)) {
                let ran = Ran::of(desk.command(&args).env("ODDFORGE_CHROMIUM", "none"));
                assert_eq!(ran.code, Some(0), "{page:?}, {args:?}: {}", ran.stderr);
                let printed = ran.stdout + &ran.stderr;
                for shown in output.iter().flat_map(|line| line.split('…')) {
                    let is_printed = printed.contains(shown.trim());
                    assert!(is_printed, "{page:?} shows {shown:?}, but:\n{printed}");
                }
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
