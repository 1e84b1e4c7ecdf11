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
        let fate = match (npc.died, npc.jailed, npc.arrived) {
            (Some(turn), ..) => Some(("died", turn)),
            (_, Some(turn), _) => Some(("jailed", turn)),
            (.., arrived) => arrived.map(|turn| ("arrived", turn)),
        };
        let dated = |(key, turn)| world.dated(&writer.phrase(key, &[&turn]), turn);
        self.tag(fate.map(dated).unwrap_or_default());
        self.lines(
            "home",
            FactKind::Index,
            writer.link(&npc.city).map(|link| vec![link]),
        );
        self.fact("look", &npc.look);
        self.fact("manner", &npc.manner);
        self.fact(npc.died.map_or("want", |_| "wanted"), &npc.want);
        self.secret("secret", &npc.secret);
        self.clues();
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
        let npcs = &self.writer.world.npcs;
        if [&relation.a, &relation.b]
            .iter()
            .any(|id| npcs.get(id).is_some_and(|it| it.died.is_some()))
        {
            self.tag(self.writer.word("ended_by_death"));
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
        self.fact("faction_aim", &faction.aim);
        self.links("faction_allies", &faction.allies);
        self.links("faction_enemies", &faction.enemies);
        self.opinion(faction.reputation, None);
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
