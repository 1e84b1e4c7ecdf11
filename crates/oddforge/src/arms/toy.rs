//! `oddforge arms toy`: makes a toy from a recipe, a seed or a few words.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;
use toy_maker::simplify;
use toy_recipe::parts::Paint;
use toy_recipe::{Kind, Language, Reading, Recipe, contrast, from_words};

use super::sim::parse_seed;
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["recipe", "seed", "words"]))]
pub struct Args {
    /// A recipe's file, its code, or a link to the toy
    recipe: Option<String>,
    /// Make a surprise. The same seed gives the same toy
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<u64>,
    /// Pick the parts from words, in English, Portuguese or Japanese
    #[arg(long, value_name = "TEXT")]
    words: Option<String>,
    /// What to make [default: the recipe's own kind, or a hero]
    #[arg(long, value_name = "hero|weapon|monster", value_parser = parse_kind)]
    kind: Option<Kind>,
    /// Change a part, size or colour, as in "hat:chef girth=15 skin#b07a5a"
    #[arg(long, value_name = "CHANGES")]
    set: Vec<String>,
    /// Write the model (.glb), a picture of it in its box (.png) or its recipe (.json). May be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,
    /// Make the Simple3D form
    #[arg(long)]
    simple: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

enum Output {
    Model,
    Picture,
    Recipe,
}

fn parse_kind(text: &str) -> Result<Kind, &'static str> {
    serde_json::from_value(text.into()).map_err(|_| "choose hero, weapon or monster")
}

fn output_for(path: &Path) -> Result<Output, Failure> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some("glb") => Ok(Output::Model),
        Some("png") => Ok(Output::Picture),
        Some("json") => Ok(Output::Recipe),
        _ => Err(Failure::Unusable(format!(
            "cannot tell what to write to {}. End its name with .glb, .png or .json.",
            path.display()
        ))),
    }
}

fn read(given: &str) -> Result<Recipe, Failure> {
    let in_link = given
        .split(['#', '?', '&'])
        .find_map(|it| it.strip_prefix("toy="));
    let is_file =
        in_link.is_none() && (Path::new(given).exists() || given.contains(['.', '/', '\\']));
    let text = match in_link {
        Some(code) => code.into(),
        None if is_file => files::read_text(Path::new(given), 1)?,
        None => given.into(),
    };
    Recipe::read(&text).map_err(|error| {
        let (what, hint) = if is_file {
            (given, "")
        } else {
            ("that toy", " To describe a toy, use --words.")
        };
        let hint = if error == toy_recipe::RecipeError::NotARecipe {
            hint
        } else {
            ""
        };
        Failure::Unusable(format!("cannot make {what}: {error}{hint}"))
    })
}

/// The recipe, with the words that were and were not used for it.
fn choose(args: &Args) -> Result<Reading, Failure> {
    let kind = args.kind.unwrap_or_default();
    let mut reading = from_words(kind, args.words.as_deref().unwrap_or_default());
    if let Some(given) = &args.recipe {
        reading.recipe = read(given)?;
        reading.recipe.kind = args.kind.unwrap_or(reading.recipe.kind);
    } else if let Some(seed) = args.seed {
        reading.recipe = Recipe::random(kind, seed);
    } else if reading.used.is_empty() {
        return Err(Failure::Unusable(
            "none of those words picks a part. Try a creature, a job and a mood, as in \"a grumpy walrus chef\".".into(),
        ));
    }
    let changed = reading.recipe.with(&args.set.join(" "));
    reading.recipe = changed.map_err(|error| Failure::Unusable(format!("in --set, {error}")))?;
    Ok(reading)
}

/// `portrait` is a PNG of the toy. A title is made only of the lexicon's words, so it holds no markup.
fn boxed(recipe: &Recipe, title: &str, portrait: &[u8]) -> Result<Vec<u8>, Failure> {
    const LININGS: [(u32, u32); 3] = [
        (0xffb81c, 0xe23a14),
        (0x2cc4b0, 0xd42468),
        (0x9478f4, 0x0c8470),
    ];
    let unlike = |lining: u32| {
        contrast(lining, recipe.colour(Paint::Skin))
            .min(contrast(lining, recipe.colour(Paint::Outfit)))
    };
    let best = LININGS
        .into_iter()
        .max_by(|a, b| unlike(a.0).total_cmp(&unlike(b.0)));
    let (lining, card) = best.unwrap_or_default();
    let svg = include_str!("../../../../content/toys/box.svg")
        .replace("LINING", &format!("#{lining:06x}"))
        .replace("CARD", &format!("#{card:06x}"))
        .replace("LETTERS", &(620 / title.len().max(13)).to_string())
        .replace("TITLE", &title.to_uppercase())
        .replace("PORTRAIT", &STANDARD.encode(portrait));
    Ok(world::atlas::png(&svg)?)
}

pub fn run(args: Args) -> Result<(), Failure> {
    let outputs = args.out.iter().map(|path| output_for(path));
    let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
    let Reading {
        recipe,
        used,
        unknown,
    } = choose(&args)?;
    let title = recipe.title(Language::English);
    let pieces = match args.simple {
        true => toy_maker::simple_pieces(&recipe, &simplify),
        false => toy_maker::finished_pieces(&recipe, &simplify),
    };
    for (path, output) in args.out.iter().zip(outputs) {
        let bytes = match output {
            Output::Model => toy_maker::glb(&pieces),
            Output::Picture => boxed(&recipe, &title, &toy_maker::portrait(&pieces, 840))?,
            Output::Recipe => recipe.to_json().into(),
        };
        crate::exports::write_file(path, "a toy", bytes)?;
        eprintln!("Wrote {}.", path.display());
    }
    let (code, triangles) = (recipe.code(), toy_maker::triangles(&pieces));
    if args.json {
        return output::json(&json!({
            "title": title, "code": code, "recipe": recipe, "triangles": triangles, "used": used, "unknown": unknown,
        }));
    }
    say(format!("{title}, in {triangles} triangles\nCode: {code}"))?;
    for (label, words) in [("Words used", used), ("Not known", unknown)] {
        if !words.is_empty() {
            say(format!("{label}: {}", words.join(", ")))?;
        }
    }
    Ok(())
}
