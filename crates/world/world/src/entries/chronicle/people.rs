//! How the chronicle introduces its lesser people, and takes leave of them.

use crate::entries::wording::{Value, Wording, paragraph, words};
use crate::model::*;

fn surname(npc: &Npc) -> Option<&str> {
    npc.name.rsplit(' ').next()
}

/// Those who have carried out a step of `scheme`, or tried to.
pub(super) fn agents(scheme: &Scheme) -> impl Iterator<Item = &NpcId> {
    let steps = scheme.steps.iter().filter(|it| it.is_over());
    steps.flat_map(|it| &it.agent)
}

fn with_notes(npc: &Npc, notes: [Option<String>; 2]) -> String {
    let notes = notes.into_iter().flatten().filter(|it| !it.is_empty());
    match Vec::from_iter(notes).join(", ") {
        notes if notes.is_empty() => npc.name.to_string(),
        notes => format!("{} ({notes})", npc.name),
    }
}

impl Wording<'_> {
    /// What lies behind a surname that `npc` shares with one of `others`.
    fn tie<'w>(&self, npc: &Npc, others: impl Iterator<Item = &'w NpcId>) -> Option<String> {
        let world = self.world;
        let mut others = others.filter_map(|id| world.npcs.get(id));
        let namesake = others.find(|it| it.id != npc.id && surname(it) == surname(npc))?;
        let pair = [&npc.id, &namesake.id];
        let is_kin = world.relations.iter().any(|it| {
            it.kind == RelationKind::Kinship && pair.contains(&&it.a) && pair.contains(&&it.b)
        });
        let key = match is_kin {
            true => "chronicle_kin",
            false => "chronicle_namesake",
        };
        Some(self.lore.phrase(world.language(), key, &[&namesake.name]))
    }

    /// A lieutenant's name and trade.
    pub(super) fn aide(&self, aide: &Npc, scheme: &Scheme) -> String {
        let villains = self.world.schemes.iter().flat_map(|it| &it.villain);
        let tie = self.tie(aide, scheme.villain.iter().chain(villains));
        with_notes(aide, [Some(aide.trade.to_string()), tie])
    }

    /// The name of whoever asked for a quest and, the first time, who they are.
    pub(super) fn client(&mut self, quest: &Quest) -> Option<String> {
        let world = self.world;
        let client = world.npcs.get(quest.giver.as_ref()?)?;
        if !self.is_first(client.id.as_ref()) {
            return Some(client.name.to_string());
        }
        let home = world.cities.get(&client.city);
        let home = home.filter(|_| !client.trade.is_empty());
        let who = home.map(|it| {
            (self.lore).phrase(
                world.language(),
                "chronicle_who",
                &[&client.trade, &it.name],
            )
        });
        let plotters = world.schemes.iter();
        let plotters = plotters.flat_map(|it| it.villain.iter().chain(agents(it)));
        let givers = world.quests.iter().flat_map(|it| &it.giver);
        let met = plotters.chain(givers.filter(|id| self.has_met(id.as_ref())));
        Some(with_notes(client, [who, self.tie(client, met)]))
    }

    /// Why a quest was asked for, with its client introduced.
    pub(super) fn motive(&mut self, quest: &Quest) -> String {
        let giver = quest.giver.as_ref().and_then(|id| self.world.npcs.get(id));
        let Some((giver, client)) = giver.zip(self.client(quest)) else {
            return quest.motive.clone();
        };
        match quest.motive.split_once(&*giver.name) {
            // A note cannot come between a name and its possessive.
            Some((before, after)) if !after.starts_with('\'') => format!("{before}{client}{after}"),
            _ if client == *giver.name => quest.motive.clone(),
            _ => {
                let lead = self.say("chronicle_client", &[("client", words(&client))]);
                paragraph([&lead, &quest.motive])
            }
        }
    }

    pub(super) fn client_value(&mut self, quest: Option<&Quest>) -> Option<Value> {
        words(&self.client(quest?)?)
    }

    /// The lieutenants of a finished scheme who got away with it.
    pub(super) fn escapees(&mut self, scheme: &Scheme) -> String {
        let mut names = Vec::new();
        for npc in agents(scheme).filter_map(|id| self.world.npcs.get(id)) {
            let is_aide = scheme.villain.as_ref() != Some(&npc.id);
            if scheme.is_over() && is_aide && npc.is_at_large() && !names.contains(&&*npc.name) {
                names.push(&*npc.name);
            }
        }
        self.say("chronicle_escapees", &[("aides", self.listed(&names))])
    }
}
