//! In Portuguese, a new name may need another article: "o Campo de Batalha", "a Cripta Negra".

use crate::lore::{Lore, Noun, split_article};
use crate::model::*;

/// Gives a renamed place, faction, faith or monster its article, unless the edit gave it one.
pub(super) fn follow(
    before: &World,
    world: &mut World,
    lore: &Lore,
    (list, row, old): (Collection, usize, usize),
) {
    let was = match list {
        Collection::Places => (&before.places[old].name, &before.places[old].article),
        Collection::Factions => (&before.factions[old].name, &before.factions[old].article),
        Collection::Monsters => (&before.monsters[old].name, &before.monsters[old].article),
        Collection::Articles if before.articles[old].kind == ArticleKind::Faith => {
            (&before.articles[old].name, &before.articles[old].article)
        }
        _ => return,
    };
    let noun = first_word(world.record(list, row).label());
    if world.language() != Language::Portuguese || noun == first_word(was.0) {
        return;
    }
    let article = match list {
        Collection::Places => &mut world.places[row].article,
        Collection::Factions => &mut world.factions[row].article,
        Collection::Articles => &mut world.articles[row].article,
        _ => &mut world.monsters[row].article,
    };
    if article == was.1 {
        *article = lore.article_of(&noun);
    }
}

fn first_word(name: &str) -> String {
    fold(name.split([' ', '-']).next().unwrap_or(name))
}

impl Lore {
    /// The Portuguese article of a folded noun. From the lore's own names, or else from an ending
    /// that leaves no doubt. With no article, sentences say "o lugar chamado …", which suits any name.
    pub fn article_of(&self, noun: &str) -> String {
        let places = self.place.iter().chain(&self.lair).map(|it| &it.name);
        let others =
            (self.faction.iter().map(|it| &it.name)).chain(self.monster.iter().map(|it| &it.name));
        let known = places.chain(others).find_map(|name| {
            let name = name.fill(Language::Portuguese, |_| Noun::default());
            let (article, name) = split_article(&name);
            (first_word(name) == noun).then(|| article.to_owned())
        });
        let ends = |endings: &[&str]| endings.iter().any(|ending| noun.ends_with(ending));
        known.unwrap_or_else(|| match noun {
            _ if ends(&["dade", "agem"]) => "a".into(),
            _ if ends(&["ao", "ma", "ista", "eta", "mapa", "dia", "tribo"]) => String::new(),
            _ if ends(&["a"]) => "a".into(),
            _ if ends(&["o"]) => "o".into(),
            _ => String::new(),
        })
    }
}
