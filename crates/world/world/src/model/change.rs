//! What an event did, or what a quest's outcome will do.

use std::ops::RangeInclusive;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum Stat {
    #[serde(rename = "populacao")]
    Population,
    #[serde(rename = "prosperidade")]
    Prosperity,
    #[serde(rename = "seguranca")]
    Safety,
    #[serde(rename = "agitacao")]
    Unrest,
    #[serde(rename = "alimento")]
    Food,
    #[serde(rename = "precos")]
    Prices,
}

impl Stat {
    pub const ALL: [Self; 6] = [
        Self::Population,
        Self::Prosperity,
        Self::Safety,
        Self::Unrest,
        Self::Food,
        Self::Prices,
    ];

    pub fn key(self) -> &'static str {
        [
            "populacao",
            "prosperidade",
            "seguranca",
            "agitacao",
            "alimento",
            "precos",
        ][self as usize]
    }

    pub(crate) fn range(self) -> RangeInclusive<i64> {
        match self {
            Self::Population => 0..=u32::MAX.into(),
            Self::Prices => 40..=300,
            _ => 0..=100,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "tipo")]
#[ts(export_to = "world/")]
pub enum Change {
    #[serde(rename = "indicador")]
    Stat {
        #[serde(rename = "cidade_id")]
        city: CityId,
        #[serde(rename = "indicador")]
        stat: Stat,
        #[serde(rename = "variacao")]
        by: i32,
    },
    /// The route between two cities closes until the event ends.
    #[serde(rename = "rota")]
    Route {
        #[serde(rename = "cidade_id")]
        city: CityId,
        #[serde(rename = "outra_cidade_id")]
        other: CityId,
    },
    #[serde(rename = "governante")]
    Ruler {
        #[serde(rename = "reino_id")]
        kingdom: KingdomId,
        #[serde(rename = "npc_id")]
        heir: NpcId,
    },
    /// A city passes to another kingdom.
    #[serde(rename = "fronteira")]
    Border {
        #[serde(rename = "cidade_id")]
        city: CityId,
        #[serde(rename = "reino_id")]
        kingdom: KingdomId,
    },
    /// Two kingdoms come to stand otherwise with each other.
    #[serde(rename = "diplomacia")]
    Stance {
        #[serde(rename = "reino_id")]
        kingdom: KingdomId,
        #[serde(rename = "outro_reino_id")]
        other: KingdomId,
        #[serde(rename = "postura")]
        stance: Stance,
    },
    #[serde(rename = "morte")]
    Death {
        #[serde(rename = "npc_id")]
        npc: NpcId,
    },
    #[serde(rename = "relacao")]
    Relation {
        #[serde(rename = "relacao_id")]
        relation: RelationId,
        #[serde(rename = "novo_tipo")]
        kind: RelationKind,
        #[serde(rename = "intensidade")]
        intensity: i32,
    },
    /// A city is abandoned, or settled again.
    #[serde(rename = "ruina")]
    Ruin {
        #[serde(rename = "cidade_id")]
        city: CityId,
        #[serde(rename = "arruinada")]
        ruined: bool,
    },
    /// A lair is cleared, or something moves in.
    #[serde(rename = "covil")]
    Lair {
        #[serde(rename = "lugar_id")]
        place: PlaceId,
        #[serde(rename = "monstro_anterior_id", default)]
        was: Option<MonsterId>,
        #[serde(rename = "monstro_id", default)]
        now: Option<MonsterId>,
    },
    /// What a city thinks of the party.
    #[serde(rename = "reputacao")]
    Reputation {
        #[serde(rename = "cidade_id")]
        city: CityId,
        #[serde(rename = "variacao")]
        by: i32,
    },
    /// What a faction thinks of the party.
    #[serde(rename = "favor")]
    Favour {
        #[serde(rename = "faccao_id")]
        faction: FactionId,
        #[serde(rename = "variacao")]
        by: i32,
    },
    /// A character is jailed, or gets out.
    #[serde(rename = "prisao")]
    Jail {
        #[serde(rename = "npc_id")]
        npc: NpcId,
        #[serde(rename = "preso")]
        jailed: bool,
    },
    /// A city is under an antagonist's heel until the event ends.
    #[serde(rename = "dominio")]
    Hold {
        #[serde(rename = "cidade_id")]
        city: CityId,
        #[serde(rename = "npc_id")]
        npc: NpcId,
    },
    /// A city is no longer under a heel.
    #[serde(rename = "libertacao")]
    Free {
        #[serde(rename = "cidade_id")]
        city: CityId,
    },
    /// A place passes to another keeper.
    #[serde(rename = "posse")]
    Keeper {
        #[serde(rename = "lugar_id")]
        place: PlaceId,
        #[serde(rename = "npc_id")]
        npc: NpcId,
    },
    #[serde(rename = "lideranca")]
    Leader {
        #[serde(rename = "faccao_id")]
        faction: FactionId,
        #[serde(rename = "npc_id")]
        npc: NpcId,
    },
    /// How the present step of a scheme ends. Never shown to players.
    #[serde(rename = "trama")]
    Scheme {
        #[serde(rename = "trama_id")]
        scheme: SchemeId,
        #[serde(rename = "desfecho")]
        ending: StepEnding,
    },
}

impl Change {
    /// The list and id of whoever changes their opinion of the party, and by how much.
    pub fn judgement(&self) -> Option<((Collection, &str), i32)> {
        match self {
            Self::Reputation { city, by } => Some(((Collection::Cities, city.as_ref()), *by)),
            Self::Favour { faction, by } => Some(((Collection::Factions, faction.as_ref()), *by)),
            _ => None,
        }
    }
}

impl Event {
    /// Whether it left the map, a throne, a lair or a stance changed.
    pub(crate) fn is_momentous(&self) -> bool {
        use Change::*;
        self.effects.iter().any(|change| {
            matches!(
                change,
                Ruler { .. }
                    | Border { .. }
                    | Ruin { .. }
                    | Hold { .. }
                    | Free { .. }
                    | Lair { .. }
                    | Stance { .. }
            )
        })
    }

    pub(crate) fn is_siege(&self) -> bool {
        self.template == SIEGE
    }
}

/// The key of the lore's event that shuts a city in.
pub(crate) const SIEGE: &str = "siege";

impl Links for Change {
    fn links(&self, field: &'static str, found: &mut dyn FnMut(&'static str, Collection, &str)) {
        let ids: &[&dyn Links] = match self {
            Self::Stat { city, .. }
            | Self::Ruin { city, .. }
            | Self::Reputation { city, .. }
            | Self::Free { city } => &[city],
            Self::Route { city, other } => &[city, other],
            Self::Ruler { kingdom, heir } => &[kingdom, heir],
            Self::Border { city, kingdom } => &[city, kingdom],
            Self::Stance { kingdom, other, .. } => &[kingdom, other],
            Self::Death { npc } | Self::Jail { npc, .. } => &[npc],
            Self::Lair { place, was, now } => &[place, was, now],
            Self::Favour { faction, .. } => &[faction],
            Self::Hold { city, npc } => &[city, npc],
            Self::Keeper { place, npc } => &[place, npc],
            Self::Leader { faction, npc } => &[faction, npc],
            Self::Scheme { scheme, .. } => &[scheme],
            Self::Relation { relation, .. } => &[relation],
        };
        ids.iter().for_each(|id| id.links(field, found));
    }

    fn forget(&mut self, gone: Gone) -> bool {
        let mut whole = true;
        self.links("", &mut |_, collection, id| whole &= !gone(collection, id));
        whole
    }
}
