//! A quest in a lore file: one plot, with hooks, twists and endings that vary apart.

use serde::Deserialize;

use super::{Effects, Line, Lore, Needs, Piece, Text};
use crate::model::{Language, Quest, QuestKind, RelationKind};

fn patience() -> [u16; 2] {
    [10, 24]
}

fn one() -> f32 {
    1.0
}

fn lair() -> QuestKind {
    QuestKind::Lair
}

/// A text that is left out here comes from the hook or the twist.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuestRule {
    pub key: String,
    #[serde(default = "lair")]
    pub kind: QuestKind,
    /// 0 for a quest that only follows another.
    #[serde(default = "one")]
    pub weight: f32,
    /// It arises only while one of these events is under way in the city.
    #[serde(default)]
    pub during: Vec<String>,
    /// The least and the most turns that it waits to be taken.
    #[serde(default = "patience")]
    pub turns: [u16; 2],
    #[serde(default)]
    pub needs: Needs,
    #[serde(default)]
    pub who: Needs,
    #[serde(default)]
    pub threat: Needs,
    pub bond: Option<RelationKind>,
    /// The key of the monsters who oppose it, if it has no lair.
    pub foes: Option<String>,
    #[serde(default)]
    pub title: Text,
    #[serde(default)]
    pub motive: Text,
    #[serde(default)]
    pub objective: Text,
    #[serde(default)]
    pub complication: Text,
    #[serde(default)]
    pub clues: Text,
    #[serde(default)]
    pub obstacle: Text,
    #[serde(default)]
    pub reward: Text,
    #[serde(default)]
    pub hook: Vec<Hook>,
    #[serde(default)]
    pub twist: Vec<Twist>,
    /// The endings that suit every twist.
    #[serde(default)]
    pub choice: Vec<OutcomeRule>,
    pub ignored: OutcomeRule,
}

/// One way for a quest to begin. What it gives replaces the quest's own.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hook {
    pub during: Vec<String>,
    /// Characters may be given this want, and only one who has it offers this hook.
    pub want: Option<Line>,
    pub turns: Option<[u16; 2]>,
    pub needs: Needs,
    pub who: Needs,
    pub bond: Option<RelationKind>,
    pub title: Text,
    pub motive: Text,
    pub objective: Text,
    pub reward: Text,
}

/// One truth behind a quest, and the endings that only this truth allows.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub complication: Text,
    pub clues: Text,
    pub obstacle: Text,
    pub choice: Vec<OutcomeRule>,
    pub ignored: Option<OutcomeRule>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutcomeRule {
    #[serde(default, rename = "do")]
    pub action: Text,
    pub result: Text,
    pub effects: Effects,
    pub sequel: Option<String>,
}

impl Lore {
    /// Which of its plot's twists a quest has, from 0. `None` if its plot is not in this lore, or
    /// if its truth has been rewritten.
    pub fn twist_of(&self, quest: &Quest, language: Language) -> Option<usize> {
        let rule = self.quest.iter().find(|it| it.key == quest.template)?;
        let truths = rule.twist.iter().map(|it| &it.complication);
        truths.chain([&rule.complication]).position(|truth| {
            let runs = truth.pieces(language).iter().filter_map(Piece::plain);
            // The words at each end of a run may have been joined to a name.
            let inner =
                runs.filter_map(|it| Some(it.split_once(' ')?.1.trim_end().rsplit_once(' ')?.0));
            let longest = inner.max_by_key(|it| it.len());
            longest.is_some_and(|it| quest.complication.contains(it))
        })
    }
}

impl QuestRule {
    /// Every ending, with whichever twist.
    pub fn outcomes(&self) -> impl Iterator<Item = &OutcomeRule> {
        let twists = (self.twist.iter()).flat_map(|it| it.choice.iter().chain(&it.ignored));
        self.choice.iter().chain([&self.ignored]).chain(twists)
    }

    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let own = [
            &self.title,
            &self.motive,
            &self.objective,
            &self.complication,
            &self.clues,
            &self.obstacle,
            &self.reward,
        ];
        let hooks = self.hook.iter();
        let twists = self.twist.iter();
        own.into_iter()
            .chain(hooks.flat_map(|it| [&it.title, &it.motive, &it.objective, &it.reward]))
            .chain(twists.flat_map(|it| [&it.complication, &it.clues, &it.obstacle]))
            .chain(self.outcomes().flat_map(|it| [&it.action, &it.result]))
    }

    /// Says what is wrong, if some pair of a hook and a twist would leave the quest incomplete.
    pub fn check(&self) -> Result<(), String> {
        let in_hooks = |text: fn(&Hook) -> &Text| {
            !self.hook.is_empty() && self.hook.iter().all(|it| !text(it).is_empty())
        };
        let in_twists = |text: fn(&Twist) -> &Text| {
            !self.twist.is_empty() && self.twist.iter().all(|it| !text(it).is_empty())
        };
        let is_not = |kind| self.kind != kind;
        let fields = [
            ("title", &self.title, in_hooks(|it| &it.title)),
            ("motive", &self.motive, in_hooks(|it| &it.motive)),
            ("objective", &self.objective, in_hooks(|it| &it.objective)),
            ("reward", &self.reward, in_hooks(|it| &it.reward)),
            (
                "complication",
                &self.complication,
                in_twists(|it| &it.complication),
            ),
            (
                "clues",
                &self.clues,
                is_not(QuestKind::Mystery) || in_twists(|it| &it.clues),
            ),
            (
                "obstacle",
                &self.obstacle,
                is_not(QuestKind::Heist) || in_twists(|it| &it.obstacle),
            ),
        ];
        let key = &self.key;
        if let Some((field, ..)) = fields.iter().find(|it| it.1.is_empty() && !it.2) {
            return Err(format!("quest \"{key}\" has no `{field}`. Add one."));
        }
        match &self.kind {
            QuestKind::Other(word) => Err(format!(
                "quest \"{key}\" has the kind \"{word}\". The kinds are {}",
                QuestKind::TOKENS.join(", ")
            )),
            _ => Ok(()),
        }
    }
}
