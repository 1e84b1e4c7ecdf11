//! `oddforge evolve score`: any child against any parent.

use std::path::{Path, PathBuf};

use html_check::{Page, Player};
use lineage::{Host, Ruleset, Version, page};
use runner::StoredChild;
use store::Store;

use super::check::read_players;
use super::{StoreArg, read_game, table};
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// A version id, a .rules file, or any game's HTML file
    child: String,
    /// What to compare it with, in any of the same forms
    #[arg(long)]
    parent: String,
    /// A script that plays the child, or a recorded run of it. For HTML games
    #[arg(long, value_name = "FILE")]
    player: Vec<PathBuf>,
    /// The same for the parent. With a script for each, the change takes the proof
    #[arg(long, value_name = "FILE")]
    parent_player: Vec<PathBuf>,
    /// The seed of the playtests [default: a stored child's own, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    store: StoreArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let folder = args.store.folder();
    let found = stored(&args.child, &folder)?;
    let stored = found.as_ref().map(|(store, lineage, version)| StoredChild {
        store,
        lineage,
        version,
        parent_name: &args.parent,
    });
    if let (Some(child), Some(parent)) = (
        find_page(&args.child, &folder)?,
        find_page(&args.parent, &folder)?,
    ) && !(is_rule_game(&child) && is_rule_game(&parent))
    {
        let players = [
            players_of(&args.child, &args.player, &folder)?,
            players_of(&args.parent, &args.parent_player, &folder)?,
        ];
        return score_pages(
            &child,
            &parent,
            stored.as_ref(),
            [&players[0], &players[1]],
            args.json,
        );
    }
    if !(args.player.is_empty() && args.parent_player.is_empty()) {
        let advice = "a game in the rule language is played by the bots. Leave out --player and --parent-player.";
        return Err(Failure::Unusable(advice.into()));
    }

    let (child, parent) = (
        find_rules(&args.child, &folder)?,
        find_rules(&args.parent, &folder)?,
    );
    if child.host() != parent.host() {
        let (modded, game) = match child.host() {
            Host::Arena => (&args.child, &args.parent),
            Host::Arcade => (&args.parent, &args.child),
        };
        return Err(Failure::Unusable(format!(
            "{modded} is a mod for ODD ARMS and {game} is a 2D game, so neither is a change to the \
             other. Give two mods, or two games."
        )));
    }
    let judgement =
        super::runner(true, None).score_rules(child, parent, stored.as_ref(), args.seed)?;
    match args.json {
        // Through a value, as a lineage is, so that both print a number with the same digits.
        true => output::json(&serde_json::to_value(&judgement)?),
        false => output::say(table::judgement(&judgement)),
    }
}

/// The version that a name stands for, with its store and its lineage's id.
fn stored(name: &str, folder: &Path) -> Result<Option<(Store, String, Version)>, Failure> {
    let path = Path::new(name);
    if !path.exists()
        && path.extension().is_none()
        && let Some(store) = Store::open(folder)?
        && let Some((lineage, version)) = store.version(name)?
    {
        return Ok(Some((store, lineage, version)));
    }
    Ok(None)
}

/// The players in `files`, and the run that the studio has recorded if `name` is a stored version.
fn players_of(name: &str, files: &[PathBuf], folder: &Path) -> Result<Vec<Player>, Failure> {
    let mut players = read_players(files)?;
    if let Some((store, lineage, version)) = stored(name, folder)? {
        players.extend(runner::recorded_player(&store, &lineage, &version));
    }
    Ok(players)
}

fn score_pages(
    child: &Page,
    parent: &Page,
    stored: Option<&StoredChild>,
    players: [&[Player]; 2],
    json: bool,
) -> Result<(), Failure> {
    let (score, evidence) = runner::score_pages(child, parent, stored, players)?;
    if json {
        let mut fields = serde_json::to_value(score)?;
        fields["playability"] = serde_json::to_value(evidence.playability)?;
        fields["reach"] = serde_json::to_value(evidence.reach)?;
        fields["proof"] = serde_json::to_value(evidence.proof)?;
        fields["changed"] = evidence.changed.into();
        fields["mechanics"] = serde_json::to_value(evidence.mechanics)?;
        fields["notes"] = evidence.notes.into();
        return output::json(&fields);
    }
    let proofs = evidence.mechanics.iter().map(ToString::to_string);
    let parts = evidence.proof.iter().flat_map(lineage::Proof::in_words);
    let reasons: Vec<_> = proofs.chain(parts).chain(evidence.notes).collect();
    output::say(format!(
        "{}\n{}\n\n{}",
        table::COLUMN_HEADS,
        table::row(&score),
        reasons.join("\n")
    ))
}

/// The page that a name stands for, if it is an HTML file, a game's folder or a free-form version.
fn find_page(name: &str, folder: &Path) -> Result<Option<Page>, Failure> {
    if let Some((.., version)) = stored(name, folder)? {
        return Ok(version.is_free_form().then(|| Page::new(&version.source)));
    }
    let path = Path::new(name);
    let is_html = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    Ok((is_html || path.is_dir())
        .then(|| Page::read(path))
        .transpose()?)
}

/// Whether a page is one of ours. One that is cut short counts, so that it is refused for that
/// reason.
fn is_rule_game(page: &Page) -> bool {
    page.html().contains(page::OPENING)
}

fn find_rules(name: &str, folder: &Path) -> Result<Ruleset, Failure> {
    let path = Path::new(name);
    if path.exists() || path.extension().is_some() {
        return read_game(path);
    }
    if let Some((.., version)) = stored(name, folder)? {
        if version.is_free_form() {
            return Err(Failure::Unusable(format!(
                "{name} is a free-form game. Compare it with another such version, or an HTML file."
            )));
        }
        return Ok(Ruleset::read(&version.source)?);
    }
    Err(Failure::Unusable(format!(
        "{name} is neither a file nor a version in {}. \
         Give an id such as mothlight-1-v2, with --store DIR if it is kept elsewhere.",
        folder.display()
    )))
}
