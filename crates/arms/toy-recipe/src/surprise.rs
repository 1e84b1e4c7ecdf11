//! "Surprise me": a creature with a job and a mood, in colours that go together.

use std::sync::LazyLock;

use rng::Dice;

use crate::lexicon::{Entry, LEXICON, Sort, lines, parse};
use crate::parts::{Body, Ears, Face, Hat, Mood, Mouth, Paint, Rig, Size, Slot, Thing};
use crate::recipe::{Setting, contrast};
use crate::{Kind, MAX_SIZE, Recipe};

/// Clothes that differ from the skin by less than this are lost against it.
const LEAST_CONTRAST: f32 = 0.2;

static PALETTES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let text = include_str!("../../../../content/toys/palettes.txt");
    lines(text)
        .map(|line| parse(Sort::Colour, line, &[]))
        .collect()
});

impl Recipe {
    pub fn random(kind: Kind, seed: u64) -> Self {
        let dice = &mut Dice::new(seed).stream("toy");
        let mut recipe = Recipe::plain(kind);
        let [creature, job] =
            [Sort::Creature, Sort::Job].map(|sort| *pick(dice, &LEXICON.of_sort(sort)));
        let palette = pick(dice, &PALETTES);
        palette.apply(&mut recipe);
        creature.apply(&mut recipe);
        if kind == Kind::Monster || dice.chance(0.12) {
            creature.wild.iter().for_each(|&it| recipe.set(it));
        }
        let own = recipe;
        if kind != Kind::Monster {
            job.apply(&mut recipe);
        }
        // One creature in four is of no natural colour. People keep theirs.
        if dice.chance(0.25) && own.ears() != Ears::Side {
            let is_coat = |it: &&Setting| {
                matches!(
                    it,
                    Setting::Colour(Paint::Skin | Paint::Trim | Paint::Hair, _)
                )
            };
            palette
                .settings
                .iter()
                .filter(is_coat)
                .for_each(|&it| recipe.set(it));
        }
        keep_creature_in_sight(&mut recipe, &own);
        give_mood(&mut recipe, &own, dice);
        for &size in Size::ALL {
            let amount = u32::from(recipe.size(size)) + dice.between(0..=6);
            recipe.set(Setting::Size(
                size,
                (amount.saturating_sub(3) as u8).min(MAX_SIZE),
            ));
        }
        if kind == Kind::Weapon {
            arm(&mut recipe, dice);
        }
        keep_clothes_distinct(&mut recipe, dice);
        recipe
    }
}

fn pick<'a, T>(dice: &mut Dice, from: &'a [T]) -> &'a T {
    dice.pick(from).expect("no list of parts or words is empty")
}

/// Takes off what would hide the creature, or would not hang well on it.
fn keep_creature_in_sight(recipe: &mut Recipe, creature: &Recipe) {
    let is_hidden = recipe.face() == Face::Veil && recipe.hat() == Hat::Hood
        || recipe.face() == Face::Beard && recipe.body() == Body::Fish;
    let is_level = matches!(
        recipe.body(),
        Body::Fish | Body::Crab | Body::Spider | Body::Bug | Body::Crawler
    );
    let is_on_all_fours = matches!(recipe.body(), Body::Beast | Body::Crawler | Body::Hydra);
    for (is_undone, slot) in [
        (is_hidden, Slot::Face),
        (is_level, Slot::Outfit),
        (is_on_all_fours, Slot::Held),
        (is_on_all_fours, Slot::Spare),
        (is_on_all_fours, Slot::Hands),
    ] {
        if is_undone {
            recipe.set(Setting::Part(slot, creature.part(slot)));
        }
    }
}

/// A mouth that is the creature's own, such as a rabbit's teeth, is kept.
fn give_mood(recipe: &mut Recipe, creature: &Recipe, dice: &mut Dice) {
    use {Mood::*, Mouth::*};
    let faces = [
        (Fierce, Jagged),
        (Grumpy, Frown),
        (Sly, Smirk),
        (Brave, Grin),
        (Brave, Smirk),
        (Happy, Laugh),
        (Happy, Smile),
        (Happy, Tongue),
        (Sleepy, Smile),
        (Worried, Flat),
        (Surprised, Gasp),
    ];
    let offered = if recipe.kind == Kind::Monster {
        &faces[..3]
    } else {
        &faces
    };
    let &(mood, mouth) = pick(dice, offered);
    recipe.set(Setting::Part(Slot::Mood, mood as u8));
    if creature.mouth() == Smile {
        recipe.set(Setting::Part(Slot::Mouth, mouth as u8));
    }
}

/// Most weapons are things, and the rest are the creature's head.
fn arm(recipe: &mut Recipe, dice: &mut Dice) {
    let thing = if dice.chance(0.75) {
        *pick(dice, &Thing::ALL[1..])
    } else {
        Thing::None
    };
    recipe.set(Setting::Part(Slot::Held, thing as u8));
    recipe.set(Setting::Part(Slot::Rig, *pick(dice, &Rig::ALL[1..]) as u8));
    if thing != Thing::None {
        use Hat::*;
        let hats = [
            None, None, None, None, None, Chef, Crown, Wizard, Top, Cowboy, Pirate, Peaked, Party,
            Bow,
        ];
        recipe.set(Setting::Part(Slot::Hat, *pick(dice, &hats) as u8));
        if matches!(recipe.face(), Face::Veil | Face::Beard) {
            recipe.set(Setting::Part(Slot::Face, Face::Moustache as u8));
        }
        for slot in [
            Slot::Head,
            Slot::Snout,
            Slot::Ears,
            Slot::Horns,
            Slot::Hair,
            Slot::Pattern,
        ] {
            recipe.set(Setting::Part(slot, 0));
        }
    }
}

/// Gives a palette's colour to any clothes that are too like the skin.
pub(crate) fn keep_clothes_distinct(recipe: &mut Recipe, dice: &mut Dice) {
    let skin = recipe.colour(Paint::Skin);
    let first = dice.below(PALETTES.len() as u32) as usize;
    for paint in [Paint::Outfit, Paint::Hat] {
        let palettes = PALETTES.iter().cycle().skip(first).take(PALETTES.len());
        let mut offered = palettes.flat_map(|it| &it.settings);
        let suits = |it: &&Setting| matches!(**it, Setting::Colour(job, colour) if job == paint && contrast(colour, skin) > 2.0 * LEAST_CONTRAST);
        if contrast(recipe.colour(paint), skin) < LEAST_CONTRAST
            && let Some(&setting) = offered.find(suits)
        {
            recipe.set(setting);
        }
    }
}
