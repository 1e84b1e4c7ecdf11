//! Events, quests, rumours and the table's notes.

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Event {
    pub id: EventId,
    #[serde(rename = "tipo")]
    pub kind: EventKind,
    #[serde(rename = "titulo")]
    pub title: String,
    #[serde(rename = "descricao")]
    pub description: String,
    #[serde(rename = "impacto")]
    pub impact: String,
    #[serde(rename = "cidade_id")]
    pub city: Option<CityId>,
    #[serde(rename = "reino_id")]
    pub kingdom: Option<KingdomId>,
    #[serde(rename = "npc_envolvido_id")]
    pub npc: Option<NpcId>,
    #[serde(rename = "turno_inicio")]
    pub start: u32,
    /// How many days of that turn had passed. What a turn itself brings has 0.
    #[serde(rename = "dias_no_turno", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub days_into_turn: u32,
    #[serde(rename = "duracao_turnos")]
    pub duration: u32,
    /// Start plus duration.
    #[serde(rename = "turno_fim")]
    pub end: u32,
    /// "encerrado" exactly when the turn has reached `turno_fim`.
    #[serde(rename = "estado")]
    pub state: EventState,
    #[serde(
        rename = "outra_cidade_id",
        default,
        skip_serializing_if = "is_default"
    )]
    pub other_city: Option<CityId>,
    #[serde(rename = "causas", default, skip_serializing_if = "is_default")]
    pub causes: Vec<EventId>,
    /// The quest whose ending this event records.
    #[serde(rename = "missao_id", default, skip_serializing_if = "is_default")]
    pub quest: Option<QuestId>,
    /// The scheme that it comes from. Players see it only once they know that step.
    #[serde(rename = "trama_id", default, skip_serializing_if = "is_default")]
    pub scheme: Option<SchemeId>,
    /// The battle that ended that quest. Never shown to players.
    #[serde(rename = "batalha_arena", default, skip_serializing_if = "is_default")]
    pub battle: Option<Box<Fought>>,
    #[serde(rename = "efeitos", default, skip_serializing_if = "is_default")]
    pub effects: Vec<Change>,
    /// Key of the lore's event, which says what may follow.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    /// Which of that event's texts it has, from 0.
    #[serde(rename = "variante", default, skip_serializing_if = "is_default")]
    pub variant: u32,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl Event {
    /// The word for the event's state. The file also says "ativo" of an event that has not begun,
    /// which this calls "previsto".
    pub(crate) fn phase(&self, turn: u32) -> &str {
        match self.start > turn {
            true => "previsto",
            false => self.state.token(),
        }
    }
}

/// A battle in the ODD ARMS arena.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Fought {
    /// The digest of its last tick, by which it is known again.
    #[serde(rename = "assinatura")]
    pub digest: String,
    /// Its replay, packed as it is in a link.
    pub replay: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Quest {
    pub id: QuestId,
    #[serde(rename = "titulo")]
    pub title: String,
    #[serde(rename = "objetivo")]
    pub objective: String,
    #[serde(rename = "cidade_origem_id")]
    pub city: CityId,
    #[serde(rename = "reino_id")]
    pub kingdom: KingdomId,
    /// A monster's name, or empty.
    #[serde(rename = "ameaca")]
    pub threat: String,
    #[serde(rename = "nivel_recomendado")]
    pub level: u32,
    #[serde(rename = "recompensa")]
    pub reward: String,
    #[serde(rename = "estado")]
    pub state: QuestState,
    #[serde(rename = "tipo", default, skip_serializing_if = "is_default")]
    pub kind: QuestKind,
    /// Its monster is a single creature, however low its level.
    #[serde(
        rename = "ameaca_solitaria",
        default,
        skip_serializing_if = "is_default"
    )]
    pub alone: bool,
    /// The party has won a fight against its monsters.
    #[serde(rename = "vencida", default, skip_serializing_if = "is_default")]
    pub beaten: bool,
    #[serde(rename = "contratante_id", default, skip_serializing_if = "is_default")]
    pub giver: Option<NpcId>,
    #[serde(rename = "motivo", default, skip_serializing_if = "is_default")]
    pub motive: String,
    #[serde(rename = "lugar_id", default, skip_serializing_if = "is_default")]
    pub place: Option<PlaceId>,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "complicacao", default, skip_serializing_if = "is_default")]
    pub complication: String,
    /// What the party can find out, a sentence for each clue. Never shown to players.
    #[serde(rename = "pistas", default, skip_serializing_if = "is_default")]
    pub clues: String,
    /// What stands in the way, and when it comes to blows. Never shown to players.
    #[serde(rename = "obstaculo", default, skip_serializing_if = "is_default")]
    pub obstacle: String,
    /// The people in its texts who have no record. A sequel has the same ones.
    #[serde(rename = "figurantes", default, skip_serializing_if = "is_default")]
    pub strangers: Vec<Stranger>,
    /// Who else is behind it. Never shown to players.
    #[serde(rename = "envolvido_id", default, skip_serializing_if = "is_default")]
    pub opponent: Option<NpcId>,
    /// The ways it can end. Never shown to players.
    #[serde(rename = "escolhas", default, skip_serializing_if = "is_default")]
    pub choices: Vec<Outcome>,
    /// What happens if it fails, or nobody takes it in time. Never shown to players.
    #[serde(rename = "se_ignorada", default, skip_serializing_if = "is_default")]
    pub neglect: Option<Outcome>,
    #[serde(rename = "turno_limite", default, skip_serializing_if = "is_default")]
    pub deadline: Option<u32>,
    #[serde(rename = "causa_id", default, skip_serializing_if = "is_default")]
    pub cause: Option<EventId>,
    /// The rivalry or debt that started it. Never shown to players.
    #[serde(rename = "relacao_id", default, skip_serializing_if = "is_default")]
    pub relation: Option<RelationId>,
    #[serde(rename = "anterior_id", default, skip_serializing_if = "is_default")]
    pub previous: Option<QuestId>,
    /// The scheme that it comes from. Never shown to players.
    #[serde(rename = "trama_id", default, skip_serializing_if = "is_default")]
    pub scheme: Option<SchemeId>,
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// Someone who has a name in a text, but no record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Stranger {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "genero")]
    pub gender: Gender,
}

impl Quest {
    /// The [`Prose`] key of a field of one of its choices, or else of its neglect.
    pub(crate) fn outcome_field(choice: Option<usize>, key: &str) -> String {
        match choice {
            Some(choice) => format!("escolhas_{choice}_{key}"),
            None => format!("se_ignorada_{key}"),
        }
    }

    /// Whether a replay can still end this quest. An expired quest counts, since its battle may
    /// have been fought before the deadline.
    pub fn takes_a_replay(&self) -> bool {
        self.is_open() || self.state == QuestState::Expired
    }

    pub fn is_open(&self) -> bool {
        !matches!(
            self.state,
            QuestState::Done | QuestState::Failed | QuestState::Expired
        )
    }

    /// Whether the party brought it to an end, good or bad.
    pub(crate) fn is_tried(&self) -> bool {
        matches!(self.state, QuestState::Done | QuestState::Failed)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Outcome {
    /// What the party does.
    #[serde(rename = "escolha", default, skip_serializing_if = "is_default")]
    pub choice: String,
    #[serde(rename = "resultado")]
    pub result: String,
    #[serde(rename = "efeitos")]
    pub effects: Vec<Change>,
    /// Key of the lore's quest that follows.
    #[serde(rename = "continuacao", default, skip_serializing_if = "is_default")]
    pub sequel: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Rumour {
    pub id: RumourId,
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "texto")]
    pub text: String,
    /// What is really behind it. A secret, which is revealed only by itself.
    #[serde(rename = "verdade", default, skip_serializing_if = "is_default")]
    pub truth: String,
    /// The event that it tells of.
    #[serde(rename = "evento_id", default, skip_serializing_if = "is_default")]
    pub event: Option<EventId>,
    /// The turn on which it was first told.
    #[serde(rename = "turno", default, skip_serializing_if = "is_default")]
    pub turn: u32,
    /// The other cities that it has reached, in order.
    #[serde(rename = "ouvido_em", default, skip_serializing_if = "is_default")]
    pub heard_in: Vec<CityId>,
    /// The turn on which people stopped telling it.
    #[serde(
        rename = "esquecido_turno",
        default,
        skip_serializing_if = "is_default"
    )]
    pub stale: Option<u32>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Note {
    pub id: NoteId,
    #[serde(rename = "titulo")]
    pub title: String,
    #[serde(rename = "texto")]
    pub text: String,
    #[serde(rename = "turno")]
    pub turn: u32,
    /// The day on which it was played, as the game master writes it.
    #[serde(rename = "data", default, skip_serializing_if = "is_default")]
    pub date: String,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}
