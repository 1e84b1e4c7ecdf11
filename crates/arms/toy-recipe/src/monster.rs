//! The toys of WorldForge's monsters, and of a game master's own.

use rng::Dice;

use crate::lexicon::{LEXICON, Sort, Tongue, key, lines, parse};
use crate::parts::Slot;
use crate::recipe::Setting;
use crate::words::{Term, compose, scan};
use crate::{Kind, Recipe};

/// What a monster is taken to be when its words name no creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stock {
    Beast,
    Cunning,
    Uncanny,
    Human,
}

impl Stock {
    fn creatures(self) -> &'static [&'static str] {
        match self {
            Self::Beast => &["beast", "lizard", "beetle", "boar", "wolf"],
            Self::Cunning => &["goblin", "imp", "troll", "monster"],
            Self::Uncanny => &["ghost", "wraith", "slime", "horror"],
            Self::Human => &["person"],
        }
    }
}

fn snarling(mut recipe: Recipe) -> Recipe {
    use crate::parts::{Mood, Mouth};
    if recipe.mood() == Mood::Happy {
        recipe.set(Setting::Part(Slot::Mood, Mood::Fierce as u8));
    }
    if recipe.mouth() == Mouth::Smile {
        recipe.set(Setting::Part(Slot::Mouth, Mouth::Jagged as u8));
    }
    recipe
}

/// The recipe that is written for the monster with this name, in either language, without its
/// article.
pub fn written_monster(name: &str) -> Option<Recipe> {
    let name = key(name);
    let entries = lines(include_str!("../../../../content/toys/monsters.txt"));
    let mut entries = entries.map(|line| parse(Sort::Creature, line, &LEXICON.entries));
    let entry = entries.find(|it| {
        [Tongue::English, Tongue::Portuguese]
            .iter()
            .any(|&tongue| key(it.name(tongue)) == name)
    })?;
    let mut recipe = Recipe::plain(Kind::Monster);
    entry.apply(&mut recipe);
    Some(recipe)
}

/// A recipe from a monster's words. The name decides, and the description adds to it.
pub fn own_monster(name: &str, description: &str, stock: Stock) -> Recipe {
    let named = scan(name).0;
    let is_named = |sort| named.iter().any(|it| it.entry.sort == sort);
    // A description also tells of prey and enemies, so only its first sentence says what this is,
    // and only if the name does not.
    let opening = scan(
        description
            .split(['.', ';', '!', '?'])
            .next()
            .unwrap_or_default(),
    )
    .0;
    let says_what = |term: &&Term| match term.entry.sort {
        Sort::Creature => stock != Stock::Human,
        Sort::Job => stock == Stock::Human,
        _ => false,
    };
    let what = opening
        .iter()
        .find(says_what)
        .filter(|it| !is_named(it.entry.sort));
    let what = what
        .filter(|it| !is_named(Sort::Job) || it.entry.sort == Sort::Job)
        .map(|it| it.entry);

    let mut terms = scan(description).0;
    terms.retain(|term| match term.entry.sort {
        Sort::Creature | Sort::Job => what.is_some_and(|what| std::ptr::eq(what, term.entry)),
        Sort::Quality | Sort::Colour | Sort::Part => true,
    });
    let has_job = is_named(Sort::Job);
    terms.extend(named.into_iter().map(Term::set_apart));
    let mut dice = Dice::new(0).stream(&key(name));
    let stock = if has_job && stock == Stock::Beast {
        Stock::Human
    } else {
        stock
    };
    let stand_in = dice.pick(stock.creatures()).and_then(|it| LEXICON.find(it));
    snarling(compose(Kind::Monster, &terms, stand_in.map(|it| it.0)))
}
