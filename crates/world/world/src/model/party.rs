//! The players' heroes, what they know and carry, and their common purse.

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Hero {
    pub id: HeroId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "jogador", default, skip_serializing_if = "is_default")]
    pub player: String,
    #[serde(rename = "vocacao")]
    pub calling: String,
    #[serde(rename = "descricao", default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(rename = "nivel")]
    pub level: u32,
    /// Earned since the last level.
    #[serde(rename = "experiencia")]
    pub experience: u32,
    /// Without equipment.
    #[serde(rename = "estatisticas")]
    pub statistics: Statistics,
    /// What abilities and spells are paid with.
    #[serde(rename = "energia")]
    pub energy: u32,
    /// Health lost since the last rest.
    #[serde(rename = "ferimentos", default, skip_serializing_if = "is_default")]
    pub wounds: u32,
    /// Energy spent since the last rest.
    #[serde(rename = "cansaco", default, skip_serializing_if = "is_default")]
    pub fatigue: u32,
    /// Takes no part in fights.
    #[serde(rename = "ausente", default, skip_serializing_if = "is_default")]
    pub absent: bool,
    #[serde(rename = "poderes")]
    pub powers: Vec<Asset>,
    #[serde(rename = "itens")]
    pub items: Vec<Asset>,
    /// Key of the calling, which says what each new level brings.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    #[serde(rename = "linhagem", default, skip_serializing_if = "is_default")]
    pub ancestry: String,
    #[serde(rename = "pronomes", default, skip_serializing_if = "is_default")]
    pub pronouns: String,
    /// Factions, or articles.
    #[serde(rename = "membro_de", default, skip_serializing_if = "is_default")]
    pub factions: Vec<Reference>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// An ability, a spell or an item. It carries its own numbers, so a game master can write any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Asset {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "tipo")]
    pub kind: AssetKind,
    /// What using it does in a fight.
    #[serde(rename = "efeito", default, skip_serializing_if = "is_default")]
    pub effect: Working,
    /// Such as "2d6+1".
    #[serde(rename = "dados", default, skip_serializing_if = "is_default")]
    pub dice: String,
    /// Added to attack by a weapon, to defence by armour, and to both by a charm.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: i32,
    /// In energy.
    #[serde(rename = "custo", default, skip_serializing_if = "is_default")]
    pub cost: u32,
    /// In coins, where prices are normal.
    #[serde(rename = "preco", default, skip_serializing_if = "is_default")]
    pub price: u32,
    #[serde(rename = "descricao", default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Party {
    #[serde(rename = "moedas")]
    pub coins: u32,
    /// How many fights are on record. It gives each new one its dice.
    #[serde(rename = "lutas")]
    pub fights: u32,
    /// What was bought this turn, and so is missing from the shelves: a turn, a ware's key and a city's id, separated by spaces.
    #[serde(rename = "compras", default, skip_serializing_if = "is_default")]
    pub purchases: Vec<String>,
    /// What has been paid for the quests whose own record does not say that they were won.
    #[serde(rename = "pagos", default, skip_serializing_if = "is_default")]
    pub paid: Vec<Payment>,
    /// A digest of each fight on record, so that none is recorded twice.
    #[serde(rename = "registradas", default, skip_serializing_if = "is_default")]
    pub recorded: Vec<String>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// What the party has had for one kind of monster on one quest. Either may since have been deleted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Payment {
    #[serde(rename = "missao_id")]
    pub quest: QuestId,
    #[serde(rename = "monstro_id")]
    pub monster: MonsterId,
    /// The most that fell in one fight, as the sum of their levels. A chief counts four times.
    #[serde(rename = "niveis")]
    pub levels: u32,
    /// The party won, and the quest was locked.
    #[serde(rename = "vencida", default, skip_serializing_if = "is_default")]
    pub won: bool,
}

impl Party {
    /// Whether it has won a fight for this quest.
    pub fn has_beaten(&self, quest: &Quest) -> bool {
        quest.beaten || self.paid.iter().any(|it| it.won && it.quest == quest.id)
    }
}

impl World {
    /// The smallest part of the world from which a fight against `monsters` can be played again. It
    /// has no notes or portraits, and its references may lead nowhere.
    pub fn sides(&self, quest: Option<&Quest>, monsters: &[MonsterId]) -> Self {
        fn bare<T: Record>(record: &T) -> T {
            let mut record = record.clone();
            *record.marks_mut() = Marks {
                hidden: record.marks().hidden,
                hidden_fields: record.marks().hidden_fields.clone(),
                ..Marks::default()
            };
            record
        }
        let mut sides = Self {
            format: self.format,
            metadata: self.metadata.clone(),
            ..Self::default()
        };
        sides.party.fights = self.party.fights;
        for hero in self.heroes.iter() {
            sides.heroes.insert(bare(hero));
        }
        let is_threat = |it: &Monster| quest.is_some_and(|quest| quest.threat == it.name);
        for monster in self.monsters.iter() {
            if monsters.contains(&monster.id) || is_threat(monster) {
                sides.monsters.insert(bare(monster));
            }
        }
        if let Some(quest) = quest {
            sides.quests.insert(Quest {
                id: quest.id.clone(),
                threat: quest.threat.clone(),
                state: quest.state.clone(),
                ..Quest::default()
            });
        }
        sides
    }

    /// Restores every unlocked hero's health and energy, as a turn does.
    pub(crate) fn rest_heroes(&mut self) {
        for row in 0..self.heroes.len() {
            let hero = &self.heroes[row];
            if !hero.marks.locked && (hero.wounds, hero.fatigue) != (0, 0) {
                (self.heroes[row].wounds, self.heroes[row].fatigue) = (0, 0);
            }
        }
    }
}
