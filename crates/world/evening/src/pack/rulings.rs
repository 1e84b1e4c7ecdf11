//! What holds wherever a pack is silent.

use world::model::{Difficulty, Harm};

use super::Writer;
use crate::outline::Topic;

impl Writer<'_> {
    pub(super) fn rulings(&self) -> Vec<Topic> {
        let (roster, level) = (&self.roster, self.roster.heroes.level);
        let checks = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
        let harms = [Harm::Light, Harm::Serious, Harm::Deadly];
        let prices = [2 + level, 10 + 5 * level, 20 + 10 * level];
        let figured = [
            ("checks", checks.map(|it| roster.check(it))),
            ("harm", harms.map(|it| roster.harm(it))),
            ("prices", prices.map(|it| it.to_string())),
        ];
        let mut topic = Topic::default();
        for (key, figures) in figured {
            let figures = figures.each_ref().map(|it| &**it);
            topic.plain(&self.word(key), &self.say(&format!("{key}_are"), &figures));
        }
        let last = Some("weaknesses").filter(|_| !self.evening.own_rules);
        for key in ["questions", "times", "sundries"].into_iter().chain(last) {
            topic.plain(&self.word(key), &self.word(&format!("{key}_are")));
        }
        vec![topic]
    }
}
