//! A map's religions, as faiths and the gods that they worship.

use std::collections::HashMap;

use world::World;
use world::model::*;

use super::Export;
use super::values::{index, live, text};
use crate::WORDS;

impl Export<'_> {
    pub(super) fn religions(&self) -> Vec<Article> {
        let empty = World::default();
        let mut ids = empty.unused_ids(Collection::Articles);
        let (mut articles, mut gods) = (Vec::new(), HashMap::new());
        let mut add = |name: &str, article: Article| {
            let id = ids.next().unwrap_or_default();
            let reference = Reference::new(Collection::Articles, &id);
            articles.push(Article {
                id: id.into(),
                name: name.into(),
                ..article
            });
            reference
        };
        // The first is "No religion".
        for religion in live(&self.pack["religions"]).filter(|it| index(&it["i"]) > 0) {
            let deity = text(&religion["deity"]);
            let (name, epithet) = deity.split_once(", ").unwrap_or((&deity, ""));
            let god = Article {
                kind: ArticleKind::God,
                description: epithet.into(),
                ..Article::default()
            };
            let god = (!name.is_empty())
                .then(|| (gods.entry(deity.clone()).or_insert_with(|| add(name, god))).clone());
            let own_field = |key: &str| OwnField {
                name: WORDS.word(self.language, &format!("religion_{key}")).into(),
                value: text(&religion[key]),
                is_public: true,
            };
            let own_fields = ["type", "form"].into_iter().map(own_field);
            let mut faith = Article {
                kind: ArticleKind::Faith,
                related: Vec::from_iter(god),
                own_fields: own_fields.filter(|it| !it.value.is_empty()).collect(),
                ..Article::default()
            };
            faith.marks.notes = self.notes_on("religion", religion);
            add(&text(&religion["name"]), faith);
        }
        articles
    }
}
