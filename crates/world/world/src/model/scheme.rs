//! An antagonist's scheme: who wants what, and the steps by which they mean to get it.

use super::*;

/// How long a step takes if the game master has not said.
const USUAL_STEP_TURNS: u32 = 8;
const MOST_STEP_TURNS: u32 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Scheme {
    pub id: SchemeId,
    #[serde(rename = "titulo")]
    pub title: String,
    /// The kind of its events.
    #[serde(rename = "tipo", default, skip_serializing_if = "is_default")]
    pub kind: EventKind,
    /// The antagonist. A secret, which is revealed only by itself.
    #[serde(rename = "vilao_id", default, skip_serializing_if = "is_default")]
    pub villain: Option<NpcId>,
    /// What the antagonist passed for when the scheme began.
    #[serde(rename = "fachada", default, skip_serializing_if = "is_default")]
    pub guise: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "objetivo")]
    pub goal: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "motivo", default, skip_serializing_if = "is_default")]
    pub motive: String,
    /// How the antagonist could be brought to stop without a fight. Never shown to players.
    #[serde(rename = "acordo", default, skip_serializing_if = "is_default")]
    pub terms: String,
    /// The city that the scheme is aimed at.
    #[serde(rename = "cidade_id", default, skip_serializing_if = "is_default")]
    pub city: Option<CityId>,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "base_id", default, skip_serializing_if = "is_default")]
    pub base: Option<PlaceId>,
    /// Those who still serve. A secret, which is revealed only by itself.
    #[serde(rename = "tenente_ids", default, skip_serializing_if = "is_default")]
    pub lieutenants: Vec<NpcId>,
    /// Someone who is in the way. Never shown to players.
    #[serde(rename = "alvo_id", default, skip_serializing_if = "is_default")]
    pub mark: Option<NpcId>,
    /// The faction that the antagonist leads. Players learn it with the antagonist.
    #[serde(rename = "faccao_id", default, skip_serializing_if = "is_default")]
    pub faction: Option<FactionId>,
    /// The last one is the finale.
    #[serde(rename = "passos")]
    pub steps: Vec<SchemeStep>,
    #[serde(rename = "estado")]
    pub state: SchemeState,
    /// The turns that have been spent on the present step.
    #[serde(rename = "relogio", default, skip_serializing_if = "is_default")]
    pub clock: u32,
    /// The antagonist will strike back on the next turn.
    #[serde(rename = "revide", default, skip_serializing_if = "is_default")]
    pub grudge: bool,
    #[serde(rename = "turno_inicio")]
    pub start: u32,
    #[serde(rename = "turno_fim", default, skip_serializing_if = "is_default")]
    pub end: Option<u32>,
    /// The turn from which another scheme may take this one's place. It is removed when one has.
    #[serde(rename = "turno_sucessao", default, skip_serializing_if = "is_default")]
    pub succession: Option<u32>,
    /// The scheme whose place this one took.
    #[serde(rename = "anterior_id", default, skip_serializing_if = "is_default")]
    pub previous: Option<SchemeId>,
    /// In the scheme of a central threat, the key of the lore's threat whose omens come with it.
    #[serde(rename = "pressagios", default, skip_serializing_if = "is_default")]
    pub omens: String,
    /// Key of the lore's scheme.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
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
pub struct SchemeStep {
    /// What the antagonist means to do. Players learn it from any one clue.
    #[serde(rename = "plano")]
    pub plan: String,
    #[serde(rename = "cidade_id", default, skip_serializing_if = "is_default")]
    pub city: Option<CityId>,
    /// Who carries it out.
    #[serde(rename = "agente_id", default, skip_serializing_if = "is_default")]
    pub agent: Option<NpcId>,
    /// How many turns it takes. 0 means 8.
    #[serde(rename = "turnos")]
    pub turns: u32,
    #[serde(rename = "estado")]
    pub state: StepState,
    /// The title of the public event that shows the step to be under way.
    #[serde(rename = "sinal_titulo", default, skip_serializing_if = "is_default")]
    pub sign_title: String,
    #[serde(rename = "sinal", default, skip_serializing_if = "is_default")]
    pub sign: String,
    /// What the sign does to the gauges. The first of them worsens by a point on each turn.
    #[serde(rename = "pressao", default, skip_serializing_if = "is_default")]
    pub pressure: Vec<Change>,
    /// The title of the quest that can foil the step. With none, no quest is offered.
    #[serde(rename = "missao_titulo", default, skip_serializing_if = "is_default")]
    pub quest_title: String,
    #[serde(
        rename = "missao_objetivo",
        default,
        skip_serializing_if = "is_default"
    )]
    pub quest_objective: String,
    #[serde(rename = "missao_tipo", default, skip_serializing_if = "is_default")]
    pub quest_kind: QuestKind,
    /// Key of the lore's monster that fights for the step.
    #[serde(rename = "capangas", default, skip_serializing_if = "is_default")]
    pub foes: String,
    #[serde(rename = "pistas", default, skip_serializing_if = "is_default")]
    pub clues: Vec<Clue>,
    /// The title of the public event that follows if nobody foils the step.
    #[serde(rename = "titulo", default, skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(rename = "resultado", default, skip_serializing_if = "is_default")]
    pub result: String,
    #[serde(rename = "efeitos", default, skip_serializing_if = "is_default")]
    pub effects: Vec<Change>,
    /// What the party will have done if it foils the step: "saved the harvest".
    #[serde(rename = "feito", default, skip_serializing_if = "is_default")]
    pub deed: String,
    /// What is seen to happen if the step is foiled.
    #[serde(rename = "se_frustrado", default, skip_serializing_if = "is_default")]
    pub foiled: String,
    /// How the antagonist then goes on. Never shown to players.
    #[serde(rename = "adaptacao", default, skip_serializing_if = "is_default")]
    pub adaptation: String,
    /// Whether players have learnt the plan.
    #[serde(rename = "revelado", default, skip_serializing_if = "is_default")]
    pub known: bool,
    #[serde(rename = "missao_id", default, skip_serializing_if = "is_default")]
    pub quest: Option<QuestId>,
    /// What has come of the step, in order.
    #[serde(rename = "evento_ids", default, skip_serializing_if = "is_default")]
    pub events: Vec<EventId>,
    /// Key of the lore's step.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// One way to find out a step. It is had from a person, or found at a place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Clue {
    #[serde(rename = "texto")]
    pub text: String,
    #[serde(rename = "npc_id", default, skip_serializing_if = "is_default")]
    pub npc: Option<NpcId>,
    #[serde(rename = "lugar_id", default, skip_serializing_if = "is_default")]
    pub place: Option<PlaceId>,
    /// Whether players have found it.
    #[serde(rename = "revelado", default, skip_serializing_if = "is_default")]
    pub found: bool,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// Names one clue. Both positions count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "world/")]
pub struct ClueId {
    pub scheme: SchemeId,
    pub step: usize,
    pub clue: usize,
}

impl Scheme {
    pub fn is_over(&self) -> bool {
        use SchemeState::*;
        matches!(self.state, Won | Lost | Dropped)
    }

    /// Whether turns move its clock.
    pub fn is_running(&self) -> bool {
        !self.is_over() && self.state != SchemeState::Paused && !self.marks.locked
    }

    /// The position of the step that is being worked on.
    pub fn present(&self) -> Option<usize> {
        let next = self.steps.iter().position(|step| !step.is_over());
        next.filter(|_| !self.is_over())
    }

    /// Whether nothing has yet come of it.
    pub fn is_untouched(&self) -> bool {
        let is_idle = |it: &SchemeStep| it.events.is_empty() && it.quest.is_none() && !it.known;
        !self.is_over() && self.steps.iter().all(is_idle)
    }

    pub fn is_finale(&self, step: usize) -> bool {
        step + 1 == self.steps.len()
    }

    /// The [`Prose`] key of a field of one of its steps.
    pub(crate) fn step_field(step: usize, key: &str) -> String {
        format!("passos_{step}_{key}")
    }

    pub(crate) fn clue_field(step: usize, clue: usize) -> String {
        format!("passos_{step}_pistas_{clue}_texto")
    }
}

impl SchemeStep {
    pub fn is_over(&self) -> bool {
        use StepState::*;
        matches!(self.state, Done | Foiled | Dropped)
    }

    /// How many turns it takes.
    pub fn length(&self) -> u32 {
        match self.turns {
            0 => USUAL_STEP_TURNS,
            turns => turns.min(MOST_STEP_TURNS),
        }
    }
}
