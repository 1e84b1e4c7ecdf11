//! The quest by which the party can foil a step of a scheme.

use rng::Dice;

use super::step_text;
use crate::model::*;
use crate::story::quests::DEFAULT_FOES;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, copied, joined};
use crate::text::{GeneratedText, SetGenerated};

/// The key under which the parts of these quests take turns.
pub const QUEST_KEY: &str = "step/quest";
/// What the party's name gains or loses in the city.
const FOR_A_STEP: i32 = 12;
pub(super) const FOR_THE_END: i32 = 30;
const FOR_A_QUIET_JOB: i32 = 5;
const FOR_LOOKING_AWAY: i32 = -6;
const FOR_A_BRIBE: i32 = -15;
/// The lore words each ending of a step in at least this many ways. One round of them repeats none.
const WAYS_TO_END: usize = 8;

/// One way for the quest to end: the part that words it, and what it does.
struct Way {
    part: &'static str,
    /// What is told before that part's own result.
    opening: GeneratedText,
    effects: Vec<Change>,
}

impl StoryState<'_> {
    /// What foiling a step gives back to the gauges, and to the party's name.
    pub(super) fn relief(&self, scheme: &Scheme, at: usize, is_the_end: bool) -> Vec<Change> {
        let undone = scheme.steps[at].pressure.iter().filter_map(|it| match it {
            Change::Stat { city, stat, by } => Some(Change::Stat {
                city: city.clone(),
                stat: *stat,
                by: by.saturating_neg(),
            }),
            _ => None,
        });
        let by = if is_the_end { FOR_THE_END } else { FOR_A_STEP };
        let front = scheme.faction.clone().filter(|_| is_the_end);
        let spite = front.map(|faction| Change::Favour { faction, by: -by });
        (undone.chain(self.name_in(scheme, at, by)).chain(spite)).collect()
    }

    fn name_in(&self, scheme: &Scheme, at: usize, by: i32) -> Option<Change> {
        let city = self.world.cities[self.stage(scheme, at)?].id.clone();
        Some(Change::Reputation { city, by })
    }

    fn ways(&self, scheme: &Scheme, at: usize) -> Vec<Way> {
        let (step, is_finale) = (&scheme.steps[at], scheme.is_finale(at));
        let foiled = || step_text(scheme, at, "se_frustrado");
        let way = |part, opening, ending, mut effects: Vec<Change>| {
            let scheme = scheme.id.clone();
            effects.insert(0, Change::Scheme { scheme, ending });
            Way {
                part,
                opening,
                effects,
            }
        };
        let stop = |part, opening, ending, fate: Option<Change>| {
            let effects = fate.into_iter().chain(self.relief(scheme, at, is_finale));
            way(part, opening, ending, effects.collect())
        };
        let allow = |part, ending, by| {
            let effects = Vec::from_iter(self.name_in(scheme, at, by));
            way(part, GeneratedText::default(), ending, effects)
        };
        let culprit = if is_finale {
            &scheme.villain
        } else {
            &step.agent
        };
        let Some(npc) = culprit.clone() else {
            return vec![stop("scheme_stop", foiled(), StepEnding::Foiled, None)];
        };
        let jail = Change::Jail {
            npc: npc.clone(),
            jailed: true,
        };
        let [jail, death] = [jail, Change::Death { npc }]
            .map(|it| Some(it).filter(|it| self.allows(it) == Some(true)));
        let mut ways = vec![match (&jail, is_finale) {
            (None, _) => stop("scheme_stop", foiled(), StepEnding::Foiled, None),
            (_, true) => stop("scheme_arrest", foiled(), StepEnding::Foiled, jail),
            (_, false) => stop("scheme_capture", foiled(), StepEnding::Foiled, jail),
        }];
        if is_finale {
            let slay = |death| stop("scheme_slay", foiled(), StepEnding::Foiled, Some(death));
            ways.extend(death.map(slay));
            let terms = Some(copied(scheme, "acordo")).filter(|it| !it.text.is_empty());
            ways.extend(terms.map(|it| stop("scheme_settle", it, StepEnding::Settled, None)));
            return ways;
        }
        let mut trail = stop("scheme_trail", foiled(), StepEnding::Trailed, None);
        trail
            .effects
            .retain(|it| !matches!(it, Change::Reputation { .. }));
        trail
            .effects
            .extend(self.name_in(scheme, at, FOR_A_QUIET_JOB));
        ways.push(trail);
        let is_masked = !scheme.marks.shows(Collection::Schemes, "vilao_id");
        ways.push(match at % 2 == 1 && is_masked {
            true => allow("scheme_expose", StepEnding::Exposed, FOR_LOOKING_AWAY),
            false => allow("scheme_bribe", StepEnding::Allowed, FOR_A_BRIBE),
        });
        ways
    }

    /// Those around `city` who might ask for help against a scheme. A plotter's surname on one would
    /// promise a story that is not there.
    pub(super) fn bystanders(&self, scheme: &Scheme, city: usize, dice: &mut Dice) -> Vec<usize> {
        let mut people = self.people_around(city, dice);
        let surname = |id: &NpcId| self.world.npcs.get(id)?.name.rsplit(' ').next();
        let plotters = scheme.villain.iter().chain(&scheme.lieutenants);
        let taken = Vec::from_iter(plotters.map(surname));
        let is_apart = |&row: &usize| !taken.contains(&surname(&self.world.npcs[row].id));
        if people.iter().any(is_apart) {
            people.retain(is_apart);
        }
        people
    }

    /// One of `people` to ask for the party's help: for preference `preferred`, who knows something.
    pub(super) fn giver(&self, people: &[usize], preferred: Option<&NpcId>) -> Option<usize> {
        let is_preferred = |&&row: &&usize| Some(&self.world.npcs[row].id) == preferred;
        people.iter().find(is_preferred).or(people.first()).copied()
    }

    /// A quest of a scheme, with all but its words and endings.
    pub(super) fn bare_quest(&self, scheme: &Scheme, cast: &Cast, kind: &QuestKind) -> Quest {
        let (world, roles) = (&*self.world, &cast.roles);
        let (city, monster) = (&world.cities[roles.city], roles.monster(world));
        Quest {
            kind: kind.clone(),
            city: city.id.clone(),
            kingdom: city.kingdom.clone(),
            threat: monster.map(|it| it.name.clone()).unwrap_or_default(),
            alone: monster.is_some_and(|it| it.nature != Nature::Human && !self.is_pack(it)),
            level: monster.map_or(1, |it| it.level),
            state: QuestState::Available,
            giver: roles.npc.map(|row| world.npcs[row].id.clone()),
            place: roles.lair.map(|row| world.places[row].id.clone()),
            scheme: Some(scheme.id.clone()),
            marks: Marks::generated(),
            ..Quest::default()
        }
    }

    pub(super) fn offer_step(&mut self, row: usize, at: usize, dice: &mut Dice) -> Option<()> {
        let scheme = self.world.schemes[row].clone();
        let (step, city) = (&scheme.steps[at], self.stage(&scheme, at)?);
        if step.quest_title.is_empty() || step.quest.is_some() || self.world.cities[city].ruined {
            return None;
        }
        let mut cast = self.company(&scheme, step.agent.as_ref(), city);
        let witness = step.clues.iter().find_map(|it| it.npc.as_ref());
        cast.roles.npc = self.giver(&self.bystanders(&scheme, city, dice), witness);
        let base = scheme.base.as_ref().filter(|_| scheme.is_finale(at));
        cast.roles.lair = base.and_then(|id| self.world.places.position(id));
        let is_guarded = cast.roles.monster(self.world).is_some();
        if !is_guarded {
            cast.roles.foes = self.human_foe(if step.foes.is_empty() {
                DEFAULT_FOES
            } else {
                &step.foes
            });
        }
        let cast = (cast.flag("finale", scheme.is_finale(at))).flag("guarded", is_guarded);
        let mut quest = Quest {
            opponent: step.agent.clone(),
            cause: step.events.first().cloned(),
            template: step.template.clone(),
            neglect: Some(Outcome {
                effects: vec![Change::Scheme {
                    scheme: scheme.id.clone(),
                    ending: StepEnding::Allowed,
                }],
                ..Outcome::default()
            }),
            ..self.bare_quest(&scheme, &cast, &step.quest_kind)
        };
        for (field, key) in [
            ("titulo", "missao_titulo"),
            ("objetivo", "missao_objetivo"),
            ("complicacao", "plano"),
            ("se_ignorada_resultado", "resultado"),
        ] {
            quest.set_generated(field, step_text(&scheme, at, key));
        }
        self.write(QUEST_KEY, &cast, |passage| {
            let motive = joined(step_text(&scheme, at, "sinal"), passage.say("scheme_ask")?);
            quest.set_generated("motivo", motive);
            quest.set_generated("recompensa", passage.name("scheme_reward")?);
            quest.set_generated(
                "obstaculo",
                passage.say("scheme_obstacle").unwrap_or_default(),
            );
            Some(())
        })?;
        // So that nobody ends as the last did, the endings of steps take turns, and those of finales.
        let turn = match scheme.is_finale(at) {
            true => row,
            false => (3 * row + at) % WAYS_TO_END,
        };
        let narrator = self.narrator(QUEST_KEY, turn as u32);
        self.write_in_turn(narrator, &cast, |passage| {
            for way in self.ways(&scheme, at) {
                // A way that speaks of a base is left out of a scheme that has none.
                let result = passage.say(&format!("{}.result", way.part));
                let Some((choice, result)) = passage.say(way.part).zip(result) else {
                    continue;
                };
                let number = Some(quest.choices.len());
                quest.choices.push(Outcome {
                    effects: way.effects,
                    ..Outcome::default()
                });
                quest.set_generated(&Quest::outcome_field(number, "escolha"), choice);
                let result = joined(way.opening, result);
                quest.set_generated(&Quest::outcome_field(number, "resultado"), result);
            }
            Some(())
        })?;
        let quest = self.world.quests.add(quest);
        self.note_quest(quest);
        self.world.schemes[row].steps[at].quest = Some(self.world.quests[quest].id.clone());
        Some(())
    }
}
