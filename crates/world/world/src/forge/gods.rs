//! Generates gods, around any that the game master described, and the faiths that serve them.

use rng::Dice;

use super::{NameGenerator, places};
use crate::lore::capitalised;
use crate::lore::{Aspect, Deck, FactionRule, Facts, Keywords, Lore, MOST_OF_EACH, Narrator};
use crate::model::*;
use crate::story::passage::Passage;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::text::GeneratedText;

const USUAL_GODS: usize = 5;
const DEITIES: &str = "god, goddess, deity, deus, deusa, divindade";
const FEMININE: &str = "goddess, queen, lady, mother, she, her, deusa, rainha, senhora, mãe, ela";

/// The marks of what everybody in the world knows.
pub(super) fn common(marks: Marks) -> Marks {
    Marks {
        revealed: Some(true),
        ..marks
    }
}

/// The game master's words as a sentence.
pub(super) fn sentence(words: &str) -> String {
    let is_ended = words.is_empty() || words.ends_with(['.', '!', '?', '…']);
    capitalised(words) + if is_ended { "" } else { "." }
}

/// The name and the description in "Orun: a sun god", "Orun, a sun god", "Orun" or "a sun god".
fn parts_of(words: &str) -> (&str, &str) {
    let words = words.trim();
    let is_description = |it: &str| {
        let opens = |starts: &[&str]| starts.iter().any(|start| it.starts_with(start));
        let is_titled = it
            .split(' ')
            .next_back()
            .is_some_and(|it| it.starts_with(char::is_uppercase));
        it.starts_with(char::is_lowercase)
            || !is_titled
                && (opens(&["A ", "An ", "Um "]) || Keywords::from(DEITIES.to_owned()).are_in(it))
    };
    let after_comma = || words.split_once(',').filter(|it| !is_description(it.0));
    match words.split_once(':').or_else(after_comma) {
        Some((name, description)) => (name.trim(), description.trim()),
        None if is_description(words) => ("", words),
        None => (words, ""),
    }
}

/// Adds the gods of the premise or, if it names none, a few from the lore.
pub fn add_gods(world: &mut World, lore: &Lore, mut dice: Dice) {
    let (premise, language) = (&world.premise, world.language() as usize);
    let mut asked = Vec::from_iter(premise.gods.iter().take(MOST_OF_EACH).cloned());
    let fate = |words: &String| lore.fate_in(words).map(|it| &it.key);
    if let Some(god) = premise.threat(lore).and_then(|it| it.0.god.as_ref())
        && asked.iter().all(|it| fate(it) != fate(&god[1]))
    {
        asked.insert(0, god[language].clone());
    }
    let bans = premise.bans(lore);
    if asked.is_empty() && !bans.has("god") {
        asked.resize(USUAL_GODS, String::new());
    }
    let mut names = NameGenerator::new(lore, world);
    let mut narrator = Narrator::new(lore.parts(), dice.stream("parts"));
    let mut domains = Deck::new(&lore.domain, dice.stream("domains"));
    for (number, words) in asked.iter().enumerate() {
        let (name, description) = parts_of(words);
        let is_feminine = match words.as_str() {
            "" => dice.chance(0.5),
            _ => Keywords::from(FEMININE.to_owned()).are_in(words),
        };
        let culture = names.culture(world.kingdoms.iter().cycle().nth(number));
        let invented = names.god(culture, is_feminine, &mut dice);
        let god = Stranger {
            name: if name.is_empty() {
                invented
            } else {
                name.into()
            },
            gender: [Gender::Male, Gender::Female][usize::from(is_feminine)].clone(),
        };
        let domain = lore.domain_in(description).or(lore.domain_in(name));
        let domain = match description {
            "" => domain.or_else(|| domains.draw(|it| bans.spare(&it.text))),
            _ => domain,
        };
        let mut passage = Passage::new(world, lore, &mut narrator);
        passage.with_strangers(vec![god.clone()]);
        let article = Article {
            name: god.name,
            marks: common(Marks {
                generated: words.is_empty(),
                ..Marks::default()
            }),
            ..describe(&mut passage, (lore, world.language()), domain, description)
        };
        world.articles.add(article);
    }
}

/// A god with no name yet. The game master's own `description`, if there is one, opens theirs.
fn describe(
    passage: &mut Passage,
    (lore, language): (&Lore, Language),
    domain: Option<&Aspect>,
    description: &str,
) -> Article {
    let text = |it: Option<GeneratedText>| it.unwrap_or_default().text;
    let (opening, aspect) = match description {
        "" => (String::new(), domain),
        own => (sentence(own), lore.fate_in(own)),
    };
    let more = text(aspect.and_then(|it| passage.sentence(&it.text)));
    let mut own_fields = Vec::new();
    for (key, value) in domain
        .iter()
        .flat_map(|it| [("god_symbol", &it.symbol), ("god_rite", &it.rite)])
    {
        let value = text(passage.phrase(value));
        own_fields.extend((!value.is_empty()).then(|| OwnField {
            name: lore.word(language, key).into(),
            value,
            is_public: true,
        }));
    }
    Article {
        kind: ArticleKind::God,
        description: format!("{opening} {more}").trim().into(),
        secret: text(passage.say("god_secret")),
        own_fields,
        ..Article::default()
    }
}

/// Gives each new kingdom a god, and a faith of its own while the lore has one that is unused.
pub fn add_faiths(story: &mut StoryState, dice: Dice) {
    let lore = story.lore;
    let mut narrator = Narrator::new(lore.parts(), dice.stream("parts"));
    let mut unused: Vec<&FactionRule> = lore.faith.iter().collect();
    dice.stream("faiths").shuffle(&mut unused);
    let mut gods = story.theme.gods.clone();
    for row in story.kept.kingdoms..story.world.kingdoms.len() {
        let capital = story.world.kingdoms[row].capital.as_ref();
        let capital = capital.and_then(|id| story.world.cities.position(id));
        let Some((turn, capital)) = row.checked_rem(gods.len()).zip(capital) else {
            continue;
        };
        let god = &mut gods[turn];
        let roles = Roles {
            god: Some(god.row),
            ..Roles::at(capital)
        };
        let facts = god.raise(Facts::default().and(story.theme.tags));
        let mut fitting = (0..unused.len()).filter(|&at| unused[at].needs.met(&facts));
        // A god that the game master has given a faith needs no other.
        let is_served = god
            .faith
            .is_some_and(|it| !story.world.articles[it].marks.generated);
        let written = fitting.find_map(|at| {
            let mut passage = story.passage(&mut narrator, &roles);
            Some((at, places::faction(&mut passage, unused[at])?))
        });
        let reference = |world: &World, row: usize| {
            Reference::new(Collection::Articles, world.articles[row].id.as_ref())
        };
        if let Some((at, mut faith)) = written.filter(|_| !is_served) {
            unused.remove(at);
            faith.marks.revealed_fields.push("ligacoes".into());
            let faith = Article {
                name: faith.name,
                article: faith.article,
                kind: ArticleKind::Faith,
                description: faith.description,
                secret: faith.secret,
                related: vec![reference(story.world, god.row)],
                marks: common(faith.marks),
                ..Article::default()
            };
            god.faith = Some(story.world.articles.add(faith));
        }
        let faith = reference(story.world, god.faith.unwrap_or(god.row));
        story.world.kingdoms[row].faith = Some(faith);
    }
}
