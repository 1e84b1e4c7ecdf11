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
}

impl Links for Change {
    fn links(&self, field: &'static str, found: &mut dyn FnMut(&'static str, Collection, &str)) {
        let ids: &[&dyn Links] = match self {
            Self::Stat { city, .. } | Self::Ruin { city, .. } => &[city],
            Self::Route { city, other } => &[city, other],
            Self::Ruler { kingdom, heir } => &[kingdom, heir],
            Self::Border { city, kingdom } => &[city, kingdom],
            Self::Death { npc } => &[npc],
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
