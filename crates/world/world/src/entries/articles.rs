//! Entries for articles and people with no known home, and what they add to other entries.

use super::{EntryBuilder, Fact, FactKind};
use crate::model::*;

impl EntryBuilder<'_> {
    pub(super) fn article(&mut self, article: &Article) {
        match &article.kind {
            ArticleKind::Other(word) => self.tag(word),
            kind => self.tag(self.writer.word(kind.token())),
        }
        self.entry.text = article.description.clone();
        for field in (article.own_fields.iter()).filter(|it| !it.value.is_empty()) {
            self.entry.facts.push(Fact {
                label: field.name.clone(),
                kind: match field.is_public {
                    true => FactKind::Plain,
                    false => FactKind::Secret,
                },
                lines: vec![vec![field.value.as_str().into()]],
            });
        }
        let world = self.writer.world;
        let is_it = |it: &Reference| it.parts() == (Collection::Articles, article.id.as_ref());
        let serves_it = |faith: &Reference| {
            let faith = world
                .articles
                .find(faith.parts().1)
                .map(|row| &world.articles[row]);
            article.kind == ArticleKind::God && faith.is_some_and(|it| it.related.iter().any(is_it))
        };
        let (mut followers, mut homes) = (Vec::new(), Vec::new());
        for kingdom in world.kingdoms.iter() {
            if kingdom.faith.iter().any(|it| is_it(it) || serves_it(it)) {
                followers.push(kingdom.id.clone());
            }
            homes.extend(kingdom.people.iter().any(is_it).then(|| kingdom.id.clone()));
        }
        self.links("followed_in", &followers);
        self.links("most_of", &homes);
        self.secret("secret", &article.secret);
    }

    pub(super) fn wanderer(&mut self, person: &Wanderer) {
        let writer = self.writer;
        self.tag(&person.trade);
        if person.age > 0 {
            self.tag(writer.phrase("age", &[&person.age]));
        }
        self.tag(&person.temper);
        if let Some(turn) = person.died {
            self.tag(writer.world.dated(&writer.phrase("died", &[&turn]), turn));
        }
        self.tag(writer.word("no_known_home"));
        self.fact("look", &person.look);
        self.fact("manner", &person.manner);
        self.fact("want", &person.want);
        self.secret("secret", &person.secret);
    }

    /// Adds who a person is, what a record is in or belongs to, and what is in it or belongs to it.
    pub(super) fn belonging(&mut self) {
        use Collection::*;
        let (writer, world, row) = (self.writer, self.writer.world, self.row);
        match self.list {
            Npcs => {
                let it = &world.npcs[row];
                self.person(&it.ancestry, &it.pronouns, &it.factions);
            }
            Wanderers => {
                let it = &world.wanderers[row];
                self.person(&it.ancestry, &it.pronouns, &it.factions);
            }
            Heroes => {
                let it = &world.heroes[row];
                self.person(&it.ancestry, &it.pronouns, &it.factions);
            }
            Notes => self.tag(&world.notes[row].date),
            Places => self.link("within", &world.places[row].parent),
            Articles => {
                self.link("within", &world.articles[row].parent);
                self.references("related", &world.articles[row].related);
            }
            _ => {}
        }
        let has_members = matches!(self.list, Factions | Articles);
        let has_places = matches!(self.list, Places | Articles);
        for (label, lists) in [
            ("holds", &[Places, Articles][usize::from(!has_places)..]),
            (
                "members",
                &[Heroes, Npcs, Wanderers][..3 * usize::from(has_members)],
            ),
        ] {
            let links = lists.iter().flat_map(|&list| {
                let rows = self.members(list).iter();
                rows.map(move |&row| vec![writer.link_row(list, row)])
            });
            self.lines(label, FactKind::Index, links.collect::<Vec<_>>());
        }
    }

    fn person(&mut self, ancestry: &str, pronouns: &str, factions: &[Reference]) {
        self.tag(ancestry);
        self.tag(pronouns);
        self.references("member_of", factions);
    }

    fn references(&mut self, label: &str, references: &[Reference]) {
        let writer = self.writer;
        let links = references.iter().filter_map(|it| writer.link(it));
        self.lines(label, FactKind::Plain, links.map(|link| vec![link]));
    }
}
