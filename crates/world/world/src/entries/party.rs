//! Entries for heroes, and the line that says what an ability, a spell or an item does.

use super::{EntryBuilder, FactKind, Gauge};
use crate::lore::Lore;
use crate::model::*;

impl Asset {
    /// Its numbers in a few words, such as "heals 2d6, 2 energy".
    pub fn summary(&self, lore: &Lore, language: Language) -> String {
        let say = |key: &str, value: &str| lore.phrase(language, key, &[value]);
        let bonus = format!("{:+}", self.bonus);
        let mut parts = Vec::new();
        match (&self.kind, &self.effect) {
            (AssetKind::Weapon, _) => {
                parts.push(say("does_weapon", &self.dice));
                parts.extend((self.bonus != 0).then(|| say("does_attack", &bonus)));
            }
            (AssetKind::Armour, _) => parts.push(say("does_armour", &bonus)),
            (AssetKind::Charm, _) => parts.push(say("does_charm", &bonus)),
            (_, Working::Other(_)) => {}
            (_, effect @ (Working::Ward | Working::Bless)) => {
                parts.push(say(&format!("does_{}", effect.token()), &bonus));
            }
            (_, effect) => parts.push(say(&format!("does_{}", effect.token()), &self.dice)),
        }
        parts.extend((self.cost > 0).then(|| say("costs", &self.cost.to_string())));
        if parts.is_empty() {
            parts.push(lore.word(language, self.kind.token()).into());
        }
        parts.join(", ")
    }
}

impl EntryBuilder<'_> {
    pub(super) fn hero(&mut self, hero: &Hero) {
        let writer = self.writer;
        self.tag(&hero.calling);
        if self.knows("nivel") {
            self.tag(writer.phrase("level", &[&hero.level]));
        }
        if hero.absent {
            self.tag(writer.word("absent"));
        }
        self.entry.text = hero.description.clone();
        self.fact("player", &hero.player);
        for (key, whole, lost) in [
            ("health", hero.statistics.health, hero.wounds),
            ("energy", hero.energy, hero.fatigue),
        ] {
            let left = u64::from(whole.saturating_sub(lost));
            self.entry.gauges.extend((whole > 0).then(|| Gauge {
                label: writer.word(key).into(),
                value: format!("{left}/{whole}"),
                share: (left * 100 / u64::from(whole)) as u32,
            }));
        }
        // The app shows the game master these itself, with the actions for each.
        if writer.by_id && writer.view.audience == crate::Audience::GameMaster {
            return;
        }
        if self.knows("estatisticas") {
            self.statistics("without_gear", &hero.statistics);
        }
        for (label, assets) in [("powers", &hero.powers), ("items", &hero.items)] {
            let line = |asset: &Asset| {
                let summary = asset.summary(writer.lore, writer.world.language());
                vec![format!("{} ({summary})", asset.name).into()]
            };
            self.lines(label, FactKind::Plain, assets.iter().map(line));
        }
    }
}
