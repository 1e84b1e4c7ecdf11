//! Renames and recolours a game after the words of a prompt. Its rules stay as they are.

use rules::syntax::{Arg, Kind, Phrase};
use rules::{Document, title_of};

use crate::language::{PORTUGUESE, is_same_word, words_of};

const TABLE: &str = include_str!("../../../../../content/evolve/costumes.txt");

/// What `costumes.txt` says that a word stands for: the part of its line before the colon.
fn meaning(word: &str) -> Vec<&'static str> {
    let mut lines = TABLE
        .lines()
        .filter(|it| !it.starts_with('#'))
        .filter_map(|it| it.split_once(": "));
    let line = lines.find(|it| it.1.split(' ').any(|own| is_same_word(own, word)));
    line.map_or(Vec::new(), |it| it.0.split(' ').collect())
}

/// Gives the reskinned game, and the words that were used.
pub fn reskin(game: &Document, words: &[String]) -> (Document, Vec<String>) {
    let (mut game, meanings) = (game.clone(), words.iter().map(|it| meaning(it)));
    let meanings: Vec<_> = meanings.collect();
    let (mut heroes, mut foes) = candidates(&game);
    // Where a game has two heroes, their colours tell them apart and must not change.
    let twins = if heroes.len() > 1 {
        heroes.clone()
    } else {
        Vec::new()
    };
    let first = heroes.first().copied().unwrap_or(0);
    let (mut reskinned, mut used) = (vec![None; words.len()], vec![false; words.len()]);
    let mut title_words = Vec::new();
    for (index, meaning) in meanings.iter().enumerate() {
        let [side @ ("hero" | "foe"), name, look, colour] = meaning[..] else {
            continue;
        };
        let order = if side == "hero" {
            [&mut heroes, &mut foes]
        } else {
            [&mut foes, &mut heroes]
        };
        let is_free = game.kind(name).is_none() && game.meter(name).is_none();
        let Some(candidates) = order.into_iter().find(|it| !it.is_empty() && is_free) else {
            continue;
        };
        let kind = candidates.remove(0);
        rename_family(&mut game, kind, name, look);
        if !twins.contains(&kind) {
            set_look(&mut game.kinds[kind], 1, colour);
        }
        (reskinned[index], used[index]) = (Some(kind), true);
        // A prompt's words have lost their accents, and the phrasebook has not.
        let (word, accented) = (&words[index], PORTUGUESE.title(name));
        title_words.push(if words_of(&accented) == [word.as_str()] {
            accented
        } else {
            title_of(word)
        });
    }
    for (index, meaning) in meanings.iter().enumerate() {
        match meaning[..] {
            ["colour", colour] => {
                // A colour comes before its noun in English, and after it in Portuguese.
                let beside = [index + 1, index.wrapping_sub(1)].map(|it| *reskinned.get(it)?);
                let kind = beside[0].or(beside[1]).unwrap_or(first);
                if let Some(target) = game.kinds.get_mut(kind).filter(|_| !twins.contains(&kind)) {
                    set_look(target, 1, colour);
                    used[index] = true;
                }
            }
            ["sky", sky] => {
                game.settings.retain(|it| it.name.text != "sky");
                game.settings.push(choices("sky", &[sky]));
                used[index] = true;
            }
            _ => {}
        }
    }
    if !title_words.is_empty() {
        game.title = format!("{}: {}", game.title, title_words.join(" & "));
    }
    let used = words.iter().zip(used).filter(|it| it.1);
    (game, used.map(|it| it.0.clone()).collect())
}

/// The kinds that can be reskinned. Heroes are the avatars, or else the first ally with health, or
/// else the first pickup. The foe is the first hazard with health.
fn candidates(game: &Document) -> (Vec<usize>, Vec<usize>) {
    let with = |role: &str, setting: Option<&str>| -> Vec<usize> {
        let has = |kind: &Kind| {
            setting.is_none_or(|name| kind.settings.iter().any(|it| it.name.text == name))
        };
        let kinds = game.kinds.iter().enumerate();
        kinds
            .filter(|(_, it)| it.roles[0].text == role && has(it))
            .map(|it| it.0)
            .collect()
    };
    let (mut heroes, mut foes) = (with("avatar", None), with("hazard", Some("health")));
    if heroes.is_empty() {
        heroes.extend(with("ally", Some("health")).first());
    }
    if heroes.is_empty() {
        heroes.extend(with("pickup", None).first());
    }
    foes.truncate(1);
    (heroes, foes)
}

/// Renames a kind and its variants, such as `crab` and `swift_crab`. A variant also takes the new
/// look if it had the same old one.
fn rename_family(game: &mut Document, lead: usize, name: &str, look: &str) {
    let look_of = |kind: &Kind| {
        let setting = kind.settings.iter().rfind(|it| it.name.text == "look");
        setting.map(|it| it.text(0).to_owned())
    };
    let (old, old_look) = (
        game.kinds[lead].name.text.clone(),
        look_of(&game.kinds[lead]),
    );
    for index in 0..game.kinds.len() {
        let own = game.kinds[index].name.text.clone();
        if let Some(prefix) = own
            .strip_suffix(&old)
            .filter(|it| it.is_empty() || it.ends_with('_'))
        {
            game.rename(&own, &format!("{prefix}{name}"));
            if look_of(&game.kinds[index]) == old_look {
                set_look(&mut game.kinds[index], 0, look);
            }
        }
    }
}

fn choices(name: &str, words: &[&str]) -> Phrase {
    Phrase {
        name: name.into(),
        args: words.iter().map(|&it| Arg::Choice(it.into())).collect(),
    }
}

/// Slot 0 is the picture, and 1 the colour.
fn set_look(kind: &mut Kind, slot: usize, word: &str) {
    match kind.settings.iter_mut().rfind(|it| it.name.text == "look") {
        Some(look) => look.args[slot] = Arg::Choice(word.into()),
        None => {
            kind.settings.push(choices("look", &["orb", "cream"]));
            set_look(kind, slot, word);
        }
    }
}
