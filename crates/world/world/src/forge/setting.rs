//! Gives new kingdoms what their premise asks for: peoples, gods, stances and a way of life.

use rng::Dice;

use super::gods::{add_faiths, add_gods, common, sentence};
use crate::lore::{Effect, Lore, MOST_OF_EACH, capitalised};
use crate::model::*;
use crate::story::state::StoryState;
use crate::story::theme::Theme;

/// In a world of up to this many kingdoms, each has a stance on every other that the premise asks
/// for. In a larger one, only neighbours have.
const FEW_KINGDOMS: usize = 8;
const RIVAL_SHARE: f32 = 0.35;
const ALLY_SHARE: f32 = 0.25;

/// Runs once the kingdoms from row `first` on have their cities and routes.
pub fn add_setting(world: &mut World, lore: &Lore, first: usize, dice: Dice) {
    let rows = first..world.kingdoms.len();
    if rows.is_empty() {
        return;
    }
    if world.articles.iter().all(|it| it.kind != ArticleKind::God) {
        add_gods(world, lore, dice.stream("gods"));
    }
    let mut story = StoryState::new(world, lore);
    story.kept.kingdoms = first;
    add_faiths(&mut story, dice.stream("faiths"));
    add_stances(&mut story, dice.stream("stances"));
    let peoples = add_peoples(story.world, lore);
    for (row, people) in rows.zip(peoples.iter().cycle()) {
        story.world.kingdoms[row].people = Some(people.clone());
    }
}

/// The name and the description of each of the premise's peoples.
pub fn peoples(world: &World) -> impl Iterator<Item = (&str, &str)> + Clone {
    let asked = world.premise.peoples.iter().take(MOST_OF_EACH);
    let parts = asked.map(|it| it.split_once(':').unwrap_or((it, "")));
    parts.map(|it| (it.0.trim(), it.1.trim()))
}

fn add_peoples(world: &mut World, lore: &Lore) -> Vec<Reference> {
    let language = world.language() as usize;
    let article = |(name, description): (&str, &str)| {
        let rule = lore.ancestry_called(name);
        let told = rule.filter(|_| description.is_empty());
        Article {
            name: rule.map_or(capitalised(name), |it| it.name[language].clone()),
            kind: ArticleKind::Ancestry,
            description: told.map_or(sentence(description), |it| it.text[language].clone()),
            template: rule.map(|it| it.key.clone()).unwrap_or_default(),
            marks: common(Marks {
                generated: told.is_some(),
                ..Marks::default()
            }),
            ..Article::default()
        }
    };
    let mut references = Vec::new();
    for article in Vec::from_iter(peoples(world).map(article)) {
        let row = world.articles.add(article);
        let id = world.articles[row].id.as_ref();
        references.push(Reference::new(Collection::Articles, id));
    }
    references
}

fn add_stances(story: &mut StoryState, dice: Dice) {
    let (world, first) = (&mut *story.world, story.kept.kingdoms);
    let (count, politics) = (world.kingdoms.len(), world.premise.politics);
    let realm = |city| world.kingdoms.position(&world.cities.get(city)?.kingdom);
    let mut pairs = std::collections::BTreeSet::new();
    for route in world.routes.iter() {
        pairs.extend((realm(&route.a).zip(realm(&route.b))).map(|(a, b)| (a.min(b), a.max(b))));
    }
    if politics != Politics::Mixed && count <= FEW_KINGDOMS {
        pairs.extend((0..count).flat_map(|b| (0..b).map(move |a| (a, b))));
    }
    for (a, b) in pairs.into_iter().filter(|&(a, b)| first <= a && a < b) {
        let roll = dice.nth(a as u64).nth(b as u64).unit();
        let stance = match politics {
            Politics::Rivals => Stance::Rivals,
            Politics::War if a % 2 != b % 2 => Stance::War,
            Politics::War | Politics::Allies => Stance::Allies,
            Politics::Mixed if !world.kingdoms[a].marks.generated => continue,
            Politics::Mixed if roll < RIVAL_SHARE => Stance::Rivals,
            Politics::Mixed if roll < RIVAL_SHARE + ALLY_SHARE => Stance::Allies,
            Politics::Mixed => continue,
        };
        let [a, b] = [a, b].map(|row| world.kingdoms[row].id.clone());
        world.set_stance(&a, &b, stance);
    }
}

/// A new city, with its gauges moved as the world's tone and livelihood have them.
pub fn leaned(mut city: City, theme: &Theme) -> City {
    for effect in theme.leanings.iter().flat_map(|it| &it.gauges.0) {
        if let Effect::Stat(_, stat, by) = *effect
            && stat != Stat::Population
        {
            city.set_stat(stat, city.stat(stat) + i64::from(by));
        }
    }
    city.normal = city.now.clone();
    city
}
