//! Entries for characters, relations, factions and monsters.

use super::{EntryBuilder, FactKind};
use crate::model::*;

impl EntryBuilder<'_> {
    pub(super) fn npc(&mut self, npc: &Npc) {
        let (writer, world) = (self.writer, self.writer.world);
        self.tag(&npc.trade);
        if npc.age > 0 {
            self.tag(writer.phrase("age", &[&npc.age]));
        }
        self.tag(&npc.temper);
        self.tag(
            npc.died
                .map(|turn| writer.world.dated(&writer.phrase("died", &[&turn]), turn))
                .unwrap_or_default(),
        );
        self.lines(
            "home",
            FactKind::Index,
            writer.link(&npc.city).map(|link| vec![link]),
        );
        self.fact("look", &npc.look);
        self.fact("manner", &npc.manner);
        self.fact("want", &npc.want);
        self.secret("secret", &npc.secret);
        let relations = self
            .members(Collection::Relations)
            .iter()
            .filter_map(|&row| {
                let relation = &world.relations[row];
                let other = writer.link(if relation.a == npc.id {
                    &relation.b
                } else {
                    &relation.a
                })?;
                Some(vec![
                    other,
                    format!(
                        " ({}). {}",
                        writer.word(relation.kind.token()),
                        relation.description
                    )
                    .into(),
                ])
            });
        self.lines("relacoes", FactKind::Index, relations);
        self.index(Collection::Places, |_| true);
        self.index(Collection::Quests, |row| world.quests[row].is_open());
    }

    pub(super) fn relation(&mut self, relation: &Relation) {
        self.pair(&relation.a, &relation.b);
        self.tag(self.writer.word(relation.kind.token()));
        if self.knows("intensidade") {
            self.tag(format!("{}/5", relation.intensity));
        }
        self.entry.text = relation.description.clone();
    }

    pub(super) fn faction(&mut self, faction: &Faction) {
        self.entry.text = faction.description.clone();
        self.lines(
            "seat",
            FactKind::Index,
            self.writer.link(&faction.city).map(|link| vec![link]),
        );
        self.link("leader", &faction.leader);
        self.secret("secret", &faction.secret);
    }

    pub(super) fn monster(&mut self, monster: &Monster) {
        let writer = self.writer;
        if self.knows("nivel") && monster.level > 0 {
            self.tag(writer.phrase("level", &[&monster.level]));
        }
        self.tag(writer.word(monster.nature.token()));
        if !monster.danger.is_empty() {
            self.tag(writer.phrase("danger", &[&monster.danger]));
        }
        self.entry.text = monster.description.clone();
        self.fact("habitat", &monster.habitat);
        let lairs = self.members(Collection::Places).iter();
        self.lines(
            "lairs",
            FactKind::Plain,
            lairs.map(|&row| vec![writer.link_row(Collection::Places, row)]),
        );
        if let Some(statistics) = &monster.statistics {
            self.statistics("statistics", statistics);
        }
        self.secret("weakness", &monster.weakness);
    }

    pub(super) fn statistics(&mut self, label: &str, of: &Statistics) {
        let values: [&dyn ToString; 5] =
            [&of.health, &of.defence, &of.attack, &of.damage, &of.speed];
        self.fact(label, &self.writer.phrase("statline", &values));
    }
}
