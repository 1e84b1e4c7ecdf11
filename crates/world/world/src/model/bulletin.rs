//! What the latest turns or quest ending changed. It holds only ids and figures, so the news that
//! is written from it follows every later rename and secret.

use super::*;

/// A gauge that turns moved by fewer points than this is not news.
const NOTABLE: i64 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct Bulletin {
    #[serde(rename = "turno_inicio")]
    pub from: u32,
    #[serde(rename = "turno_fim")]
    pub to: u32,
    #[serde(rename = "eventos_iniciados")]
    pub began: Vec<EventId>,
    #[serde(rename = "eventos_encerrados")]
    pub ended: Vec<EventId>,
    #[serde(rename = "missoes_oferecidas")]
    pub offered: Vec<QuestId>,
    /// Those of one city are together.
    #[serde(rename = "variacoes")]
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Move {
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "indicador")]
    pub stat: Stat,
    #[serde(rename = "de")]
    pub from: u32,
    #[serde(rename = "para")]
    pub to: u32,
}

impl Bulletin {
    pub fn between(before: &World, after: &World) -> Self {
        let was = |event: &Event| before.events.get(&event.id).map(|old| &old.state);
        let began = after.events.iter().filter(|event| was(event).is_none());
        let ended = after.events.iter().filter(|event| {
            event.state == EventState::Ended
                && event.quest.is_none()
                && was(event) == Some(&EventState::Active)
        });
        let quests = after.quests.iter();
        let offered = quests.filter(|it| it.is_open() && before.quests.get(&it.id).is_none());
        // With no turn between, nothing has drifted: every change was somebody's doing.
        let least = match before.turn() == after.turn() {
            true => 1,
            false => NOTABLE,
        };
        let moved = |city: &City, stat: Stat| {
            let (from, to) = (before.cities.get(&city.id)?.stat(stat), city.stat(stat));
            let least = match stat {
                Stat::Population => (from / 50).max(1),
                _ => least,
            };
            ((to - from).abs() >= least).then(|| Move {
                city: city.id.clone(),
                stat,
                from: from as u32,
                to: to as u32,
            })
        };
        let moves = (after.cities.iter()).flat_map(|city| Stat::ALL.map(|stat| moved(city, stat)));
        Self {
            from: before.turn(),
            to: after.turn(),
            began: began.map(|event| event.id.clone()).collect(),
            ended: ended.map(|event| event.id.clone()).collect(),
            offered: offered.map(|quest| quest.id.clone()).collect(),
            moves: moves.flatten().collect(),
        }
    }
}
