//! Typed ids, and the one list of references between records that validation, deletion and
//! secrecy all walk.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::*;

/// Tells whether a record has been removed.
pub type Gone<'a> = &'a dyn Fn(Collection, &str) -> bool;

/// A value that refers to records.
pub trait Links {
    /// Calls `found` with the record's field, and the list and id that it points to.
    fn links(&self, field: &'static str, found: &mut dyn FnMut(&'static str, Collection, &str));

    /// Drops optional references to removed records. False if it cannot exist without one.
    fn forget(&mut self, gone: Gone) -> bool;
}

impl<T: Links> Links for Option<T> {
    fn links(&self, field: &'static str, found: &mut dyn FnMut(&'static str, Collection, &str)) {
        self.iter().for_each(|item| item.links(field, found));
    }

    fn forget(&mut self, gone: Gone) -> bool {
        self.take_if(|item| !item.forget(gone));
        true
    }
}

impl<T: Links> Links for Vec<T> {
    fn links(&self, field: &'static str, found: &mut dyn FnMut(&'static str, Collection, &str)) {
        self.iter().for_each(|item| item.links(field, found));
    }

    fn forget(&mut self, gone: Gone) -> bool {
        self.retain_mut(|item| item.forget(gone));
        true
    }
}

macro_rules! links {
    ($type:ty { $($field:ident: $key:literal),* }) => {
        #[allow(unused_variables, reason = "a note refers to nothing")]
        impl Links for $type {
            fn links(
                &self,
                outer: &'static str,
                found: &mut dyn FnMut(&'static str, Collection, &str),
            ) {
                $(self.$field.links(if outer.is_empty() { $key } else { outer }, found);)*
            }

            fn forget(&mut self, gone: Gone) -> bool {
                true $(& self.$field.forget(gone))*
            }
        }
    };
}

macro_rules! records {
    ($($collection:ident $key:literal, $prefix:literal $digits:literal:
        $type:ident($id:ident, $label:ident) $links:tt)*) => {
        /// One of the world's lists, by its key in the file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
        #[ts(export_to = "world/")]
        pub enum Collection {
            $(#[serde(rename = $key)] $collection),*
        }

        impl Collection {
            pub const ALL: &[Self] = &[$(Self::$collection),*];

            pub fn key(self) -> &'static str {
                match self { $(Self::$collection => $key),* }
            }

            fn id_pattern(self) -> (&'static str, usize) {
                match self { $(Self::$collection => ($prefix, $digits)),* }
            }
        }

        $(
            #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[derive(Serialize, Deserialize, TS)]
            #[cfg_attr(test, derive(schemars::JsonSchema))]
            #[cfg_attr(test, schemars(inline))]
            #[ts(export_to = "world/")]
            pub struct $id(String);

            impl From<String> for $id {
                fn from(id: String) -> Self { Self(id) }
            }

            impl AsRef<str> for $id {
                fn as_ref(&self) -> &str { &self.0 }
            }

            impl fmt::Display for $id {
                fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { self.0.fmt(f) }
            }

            impl Links for $id {
                fn links(
                    &self,
                    field: &'static str,
                    found: &mut dyn FnMut(&'static str, Collection, &str),
                ) {
                    found(field, Collection::$collection, &self.0);
                }

                fn forget(&mut self, gone: Gone) -> bool {
                    !gone(Collection::$collection, &self.0)
                }
            }

            impl Record for $type {
                type Id = $id;
                const COLLECTION: Collection = Collection::$collection;

                fn id(&self) -> &$id { &self.id }
                fn id_mut(&mut self) -> &mut $id { &mut self.id }
                fn label(&self) -> &str { self.$label.as_ref() }
                fn marks(&self) -> &Marks { &self.marks }
                fn marks_mut(&mut self) -> &mut Marks { &mut self.marks }
            }

            links!($type $links);
        )*
    };
}

records! {
    Kingdoms "reinos", "reino" 2: Kingdom(KingdomId, name) {
        capital: "capital_id", cities: "cidade_ids", ruler: "governante_id", faith: "fe_id",
        people: "povo_id", allies: "aliado_ids", rivals: "rival_ids", enemies: "inimigo_ids"
    }
    Cities "cidades", "cidade" 3: City(CityId, name) {
        kingdom: "reino_id", npcs: "npc_ids", reasons: "motivos", held_by: "dominada_por"
    }
    Npcs "npcs", "npc" 4: Npc(NpcId, name) {
        city: "cidade_id", kingdom: "reino_id", factions: "membro_de"
    }
    Monsters "monstros", "monstro" 2: Monster(MonsterId, name) {}
    Quests "missoes", "missao" 3: Quest(QuestId, title) {
        city: "cidade_origem_id", kingdom: "reino_id", giver: "contratante_id",
        opponent: "envolvido_id", place: "lugar_id", cause: "causa_id", relation: "relacao_id",
        previous: "anterior_id", choices: "escolhas", neglect: "se_ignorada", scheme: "trama_id"
    }
    Relations "relacoes", "relacao" 4: Relation(RelationId, description) {
        a: "npc_a_id", b: "npc_b_id"
    }
    Events "eventos", "evento" 4: Event(EventId, title) {
        city: "cidade_id", kingdom: "reino_id", npc: "npc_envolvido_id", causes: "causas",
        quest: "missao_id", other_city: "outra_cidade_id", effects: "efeitos", scheme: "trama_id"
    }
    Notes "notas_campanha", "nota" 4: Note(NoteId, title) {}
    Places "lugares", "lugar" 3: Place(PlaceId, name) {
        city: "cidade_id", keeper: "npc_id", monster: "monstro_id", parent: "dentro_de"
    }
    Factions "faccoes", "faccao" 2: Faction(FactionId, name) {
        city: "cidade_id", leader: "lider_id", allies: "aliado_ids", enemies: "inimigo_ids"
    }
    Rumours "rumores", "rumor" 3: Rumour(RumourId, text) {
        city: "cidade_id", event: "evento_id", heard_in: "ouvido_em"
    }
    Routes "rotas", "rota" 3: Route(RouteId, id) {
        a: "cidade_a_id", b: "cidade_b_id", closed_by: "fechada_por"
    }
    Heroes "herois", "heroi" 2: Hero(HeroId, name) { factions: "membro_de" }
    Schemes "tramas", "trama" 2: Scheme(SchemeId, title) {
        villain: "vilao_id", city: "cidade_id", base: "base_id", lieutenants: "tenente_ids",
        mark: "alvo_id", faction: "faccao_id", steps: "passos", previous: "anterior_id"
    }
    Articles "verbetes", "verbete" 4: Article(ArticleId, name) {
        parent: "dentro_de", related: "ligacoes"
    }
    Wanderers "errantes", "errante" 4: Wanderer(WandererId, name) { factions: "membro_de" }
}

impl Collection {
    /// The lists whose records can be mentioned. If two records share a name, the one from the
    /// earlier list has it.
    pub(crate) const TITLED: [Self; 13] = {
        use Collection::*;
        [
            Heroes, Npcs, Wanderers, Cities, Kingdoms, Places, Factions, Monsters, Articles,
            Quests, Notes, Events, Schemes,
        ]
    };

    pub(crate) fn with_key(key: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|list| list.key() == key)
    }

    pub(super) fn id(self, number: u64) -> String {
        let (prefix, digits) = self.id_pattern();
        format!("{prefix}-{number:0digits$}")
    }

    /// The number of an id of the kind that we give out.
    pub(super) fn number_of(self, id: &str) -> Option<u32> {
        let digits = id.strip_prefix(self.id_pattern().0)?.strip_prefix('-')?;
        digits.parse().ok()
    }

    /// Whether the lore writes its records. Notes and heroes are always the table's own words.
    pub(crate) fn is_generated(self) -> bool {
        !matches!(self, Self::Notes | Self::Heroes)
    }

    /// Whether its records have proper names, which other records mention.
    pub fn has_names(self) -> bool {
        use Collection::*;
        matches!(
            self,
            Kingdoms | Cities | Npcs | Monsters | Places | Factions | Heroes | Articles | Wanderers
        )
    }
}

links!(Reason { event: "evento_id" });
links!(Outcome { effects: "efeitos" });
links!(SchemeStep {
    city: "cidade_id",
    agent: "agente_id",
    pressure: "pressao",
    clues: "pistas",
    effects: "efeitos",
    quest: "missao_id",
    events: "evento_ids"
});
links!(Clue {
    npc: "npc_id",
    place: "lugar_id"
});
