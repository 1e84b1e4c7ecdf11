//! Whether a replay settles a quest, and the edit that says so.

use arena::{Goal, Mission, Outcome, RULES_VERSION, Replay, ReplayError, Summary, link};
use serde::Serialize;
use ts_rs::TS;
use world::model::{Fought, Quest};
use world::{Edit, Ending, Refusal, World};

use crate::{WORDS, battle};

#[derive(Debug)]
pub enum Rejection {
    /// Playing it again does not give the result that it claims.
    Untrue(Refusal),
    /// It cannot be read, or is not one that this quest can take.
    Unfit(Refusal),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::Unfit(refusal)
    }
}

impl From<ReplayError> for Rejection {
    fn from(error: ReplayError) -> Self {
        let unfit = |key, values: &[&str]| Self::Unfit(WORDS.refusal(key, values));
        match error {
            ReplayError::NotAReplay => unfit("not_a_replay", &[]),
            ReplayError::Truncated => unfit("cut_short", &[]),
            ReplayError::Damaged(cause) => unfit("damaged", &[cause.trim_end_matches('.')]),
            ReplayError::NewerFormat(_) => unfit("newer", &[]),
            ReplayError::OtherRules(rules) => unfit(
                "other_rules",
                &[&rules.to_string(), &RULES_VERSION.to_string()],
            ),
            ReplayError::Untrue(cause) => Self::Untrue(WORDS.refusal("untrue", &[&cause])),
        }
    }
}

/// A replay that was played again, and that may be put on record.
#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "quest-battle/")]
pub struct Verdict {
    pub quest: String,
    pub result: Summary,
    /// What the timeline will say of the battle, in the world's language.
    pub account: String,
    /// The mechanics of the mod that was used, so that the game master can judge whether it was
    /// fair.
    pub mechanics: Vec<Mechanic>,
    pub battle: Fought,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "quest-battle/")]
pub struct Mechanic {
    pub name: String,
    pub says: String,
}

impl Verdict {
    /// A win ends the quest by its `choice`, counted from 0, and a loss fails it.
    pub fn edit(&self, choice: u32) -> Edit {
        Edit::Battle {
            quest: self.quest.clone().into(),
            ending: match self.result.outcome {
                Outcome::Won => Ending::Choice(choice),
                Outcome::Lost => Ending::Failed,
            },
            account: self.account.clone(),
            battle: self.battle.clone(),
        }
    }
}

/// A replay from the token of a link.
pub fn read(token: &str) -> Result<Replay, Rejection> {
    let text = link::unpack(token).map_err(|_| ReplayError::Truncated)?;
    Ok(Replay::from_json(&text)?)
}

/// Plays `replay` again for the quest `asked`, or else for the one that it names.
pub fn judge(world: &World, asked: Option<&str>, replay: &Replay) -> Result<Verdict, Rejection> {
    let setup = replay.setup();
    let fought = setup.quest.as_ref();
    let fought = fought.ok_or_else(|| WORDS.refusal("no_quest", &[]))?;
    let result = replay.verify()?;
    let is_this = |battle: &Fought| battle.digest == result.digest;
    let mut events = world.events.iter();
    if let Some(event) = events.find(|event| event.battle.as_deref().is_some_and(is_this)) {
        return Err(WORDS.refusal("applied", &[&event.title]).into());
    }
    check_quest(world, asked.unwrap_or(&fought.id), fought)?;

    let mechanics = setup.modded.iter().flat_map(|modded| {
        let document = modded.document();
        document.mechanics.iter().map(move |mechanic| Mechanic {
            name: rules::title_of(&mechanic.name.text),
            says: rules::describe(document, mechanic, &arena::VOCABULARY),
        })
    });
    let mechanics: Vec<_> = mechanics.collect();
    Ok(Verdict {
        quest: fought.id.clone(),
        account: account(
            world,
            &setup.loadout.hero().row().name,
            fought.mission.as_ref().map(|it| it.goal),
            &result,
            &mechanics,
        ),
        mechanics,
        battle: Fought {
            digest: result.digest.clone(),
            replay: link::pack(&replay.to_json()),
            ..Fought::default()
        },
        result,
    })
}

fn check_quest(world: &World, id: &str, fought: &arena::Quest) -> Result<(), Refusal> {
    let another = || WORDS.refusal("other_quest", &[&fought.name, &fought.world]);
    if fought.id != id || world.quests.get(&id.to_owned().into()).is_none() {
        return Err(another());
    }
    let now = battle::battle_if(world, id, Quest::takes_a_replay)?;
    // Ids repeat between worlds, so the texts are compared too. One may differ, so that correcting
    // a word does not void a link.
    let alike = [
        now.world == fought.world,
        now.name == fought.name,
        now.stakes == fought.stakes,
    ];
    let terms = |quest: &arena::Quest| {
        let foe = quest.foe.as_ref();
        (quest.level, foe.map(|foe| (foe.toy, foe.chief)))
    };
    if alike.iter().filter(|&&same| same).count() < 2 {
        Err(another())
    } else if terms(&now) != terms(fought) || !is_same_mission(fought, &now) {
        Err(WORDS.refusal("other_terms", &[&now.name]))
    } else {
        Ok(())
    }
}

/// A link from before quests had missions has none, and still counts. So does a battle that was
/// fought before the players learnt the weakness.
fn is_same_mission(fought: &arena::Quest, now: &arena::Quest) -> bool {
    let Some((fought, now)) = fought.mission.as_ref().zip(now.mission.as_ref()) else {
        return true;
    };
    let attacks = |it: &Mission| it.boss.as_ref().map(|boss| boss.attacks.clone());
    let knows_weakness =
        |it: &Mission| it.boss.as_ref().is_some_and(|boss| boss.weakness.is_some());
    fought.goal == now.goal
        && attacks(fought) == attacks(now)
        && (knows_weakness(now) || !knows_weakness(fought))
}

fn account(
    world: &World,
    hero: &str,
    goal: Option<Goal>,
    result: &Summary,
    mechanics: &[Mechanic],
) -> String {
    let say = |key, values: &[&str]| WORDS.phrase(world.language(), key, values);
    let (seconds, defeated) = (
        format!("{:.0}", result.seconds.floor()),
        result.defeated.to_string(),
    );
    let story = match result.outcome {
        Outcome::Won => {
            let key = match goal {
                None => "won",
                Some(Goal::Slay) => "slew",
                Some(Goal::Hold) => "held",
                Some(Goal::Escort) => "escorted",
                Some(Goal::Fetch) => "fetched",
            };
            say(key, &[hero, &defeated])
        }
        Outcome::Lost => say("lost", &[hero, &seconds, &defeated]),
    };
    let names: Vec<&str> = mechanics.iter().map(|it| it.name.as_str()).collect();
    match names.is_empty() {
        true => story,
        false => format!("{story} {}", say("modded", &[&names.join(", ")])),
    }
}
