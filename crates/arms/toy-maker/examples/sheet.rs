//! `sheet DIR [draft|simple]` writes a numbered GLB and PNG for each line of its input, to look at
//! many toys at once, and prints each one's title, triangles and milliseconds.
//!
//! A line is `hero`, `weapon` or `monster`, then a seed or words, then perhaps `>` and changes. It
//! may also be a recipe's code, or the slot of a built-in toy.

#![allow(
    clippy::disallowed_methods,
    reason = "it writes only what it generates"
)]

use std::error::Error;
use std::time::Instant;
use std::{env, fs, io};

use toy_maker::{draft_pieces, finished_pieces, glb, portrait, simple_pieces, simplify, triangles};
use toy_recipe::{Kind, Language, Recipe, Stock, from_words, own_monster, written_monster};
use toys::{SLOTS, Set};

fn recipe(line: &str) -> Result<Recipe, Box<dyn Error>> {
    let (start, changes) = line.split_once('>').unwrap_or((line, ""));
    let (kind, words) = start.split_once(' ').unwrap_or((start, ""));
    if let Ok(recipe) = Recipe::read(kind) {
        return Ok(recipe.with(changes)?);
    }
    let kind = match kind {
        "hero" => Kind::Hero,
        "weapon" => Kind::Weapon,
        "monster" => Kind::Monster,
        other => return Err(format!("{other} is no kind of toy").into()),
    };
    let recipe = match words.trim().parse() {
        Ok(seed) => Recipe::random(kind, seed),
        Err(_) if kind == Kind::Monster => {
            let (name, description) = words.split_once(':').unwrap_or((words, ""));
            written_monster(name).unwrap_or_else(|| own_monster(name, description, Stock::Beast))
        }
        Err(_) => from_words(kind, words).recipe,
    };
    Ok(recipe.with(changes)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("name the folder to write to")?;
    fs::create_dir_all(&folder)?;
    for (nth, line) in io::stdin().lines().enumerate() {
        let (line, start) = (line?, Instant::now());
        let (pieces, title) = match SLOTS.iter().find(|slot| slot.id == line) {
            Some(slot) => (Set::Sculpt.pieces(slot), line),
            None => {
                let recipe = recipe(&line)?;
                let pieces = match env::args().nth(2).as_deref() {
                    Some("draft") => draft_pieces(&recipe),
                    Some("simple") => simple_pieces(&recipe, &simplify),
                    _ => finished_pieces(&recipe, &simplify),
                };
                (pieces, recipe.title(Language::English))
            }
        };
        let triangles = triangles(&pieces);
        println!("{title}\t{triangles}\t{}", start.elapsed().as_millis());
        fs::write(format!("{folder}/{nth:03}.glb"), glb(&pieces))?;
        fs::write(format!("{folder}/{nth:03}.png"), portrait(&pieces, 360))?;
    }
    Ok(())
}
