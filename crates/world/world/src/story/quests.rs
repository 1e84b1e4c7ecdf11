//! Writes a quest: one hook, one twist and a few endings of a plot, with a cast that suits them all.

use rng::Dice;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Scene;
use super::offers::Offer;
use super::roles::Roles;
use super::state::StoryState;
use super::telling::{copied, is_typed};
use crate::lore::{Hook, Noun, OutcomeRule, QuestRule, Slot, Slots, Text, Twist, split_article};
use crate::model::any::AnyRecord;
use crate::model::*;
use crate::text::template::blanks;
use crate::text::{GeneratedText, SetGenerated};

/// Who opposes a quest that has no lair, no monster and no `foes` of its own.
pub(super) const DEFAULT_FOES: &str = "thugs";

/// How the party's attempt at a quest ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "world/")]
pub enum Ending {
    /// A position in the quest's choices, from 0. A quest with no choices takes 0.
    Choice(u32),
    Failed,
}

/// One telling of a plot.
struct Telling<'a> {
    rule: &'a QuestRule,
    hook: &'a Hook,
    twist: &'a Twist,
    choices: Vec<&'a OutcomeRule>,
}

impl<'a> Telling<'a> {
    /// Each field's key, and its text.
    fn texts(&self) -> [(&'static str, &'a Text); 7] {
        let Self {
            rule, hook, twist, ..
        } = *self;
        let or = |own: &'a Text, shared: &'a Text| if own.is_empty() { shared } else { own };
        [
            ("titulo", or(&hook.title, &rule.title)),
            ("motivo", or(&hook.motive, &rule.motive)),
            ("objetivo", or(&hook.objective, &rule.objective)),
            ("recompensa", or(&hook.reward, &rule.reward)),
            ("complicacao", or(&twist.complication, &rule.complication)),
            ("pistas", or(&twist.clues, &rule.clues)),
            ("obstaculo", or(&twist.obstacle, &rule.obstacle)),
        ]
    }

    fn neglect(&self) -> &'a OutcomeRule {
        self.twist.ignored.as_ref().unwrap_or(&self.rule.ignored)
    }

    /// Each ending with its position among the choices, and lastly neglect.
    fn outcomes(&self) -> impl Iterator<Item = (Option<usize>, &'a OutcomeRule)> {
        let choices = (0..).map(Some).zip(self.choices.iter().copied());
        choices.chain([(None, self.neglect())])
    }

    fn scene(&self) -> Scene<'a> {
        let (rule, hook) = (self.rule, self.hook);
        let who = if hook.who.is_empty() {
            &rule.who
        } else {
            &hook.who
        };
        let endings = (self.outcomes()).flat_map(|it| [&it.1.action, &it.1.result]);
        let texts = self.texts().into_iter().map(|it| it.1).chain(endings);
        let mut scene = Scene {
            who: Some(who),
            threat: Some(&rule.threat),
            bond: hook.bond.as_ref().or(rule.bond.as_ref()),
            stand_in: who.is_empty(),
            ..Scene::for_texts(texts, self.outcomes().flat_map(|it| &it.1.effects.0))
        };
        scene.slots = scene.slots | Slots::of(&[Slot::Npc]);
        if rule.kind == QuestKind::Lair {
            scene.slots = scene.slots | Slots::of(&[Slot::Lair]);
        }
        scene
    }
}

impl StoryState<'_> {
    /// Adds the quest of `offer`, with the first of its twists that can be cast. The twists and the
    /// shared endings take turns, from a start that the seed decides.
    pub(super) fn write_quest(
        &mut self,
        offer: Offer,
        roles: Roles,
        dice: &mut Dice,
    ) -> Option<usize> {
        let rule = &self.lore.quest[offer.rule];
        let (no_hook, no_twist) = (Hook::default(), Twist::default());
        let mut start = self.world.dice().stream("twists").stream(&rule.key);
        let uses = self.quest_uses[offer.rule] as usize;
        let twists = rule.twist.len().max(1);
        let [twist, ending] = [(); 2].map(|()| start.below(1 << 16) as usize + uses);
        // Each round of the twists meets the endings in another order.
        let ending = ending + uses / twists;
        (0..twists).find_map(|tried| {
            let own = rule.twist.get((twist + tried) % twists);
            let twist = own.unwrap_or(&no_twist);
            // A twist with endings of its own takes just one of the shared ones.
            let is_offered =
                |at: usize| twist.choice.is_empty() || at == ending % rule.choice.len();
            let shared = (rule.choice.iter().enumerate()).filter(|it| is_offered(it.0));
            let telling = Telling {
                rule,
                hook: offer.hook.unwrap_or(&no_hook),
                twist,
                choices: twist.choice.iter().chain(shared.map(|it| it.1)).collect(),
            };
            let roles = self.cast_quest(&telling, offer, roles.clone(), dice)?;
            let quest = self.quest(&telling, offer, &roles, dice)?;
            let row = self.world.quests.add(quest);
            self.note_quest(row);
            Some(row)
        })
    }

    /// The quest that the event in row `cause` ended.
    fn prequel(&self, cause: Option<usize>) -> Option<&Quest> {
        (self.world.quests).get(self.world.events[cause?].quest.as_ref()?)
    }

    /// Casts a quest, keeping the neighbour, the lair and the place that its cause spoke of.
    fn cast_quest(
        &mut self,
        telling: &Telling,
        offer: Offer,
        mut roles: Roles,
        dice: &mut Dice,
    ) -> Option<Roles> {
        let (world, mut scene) = (&*self.world, telling.scene());
        let city = &self.city_indexes[roles.city];
        if let Some(prequel) = self.prequel(offer.cause) {
            roles.near = mentioned(world, prequel, Collection::Cities).find(|&it| it != roles.city);
            scene.avoided_lair = roles.lair.take();
        } else if let Some(event) = offer.cause.map(|row| &world.events[row]) {
            let places = || mentioned(world, event, Collection::Places);
            roles.near = (event.other_city.as_ref()).and_then(|id| world.cities.position(id));
            roles.lair = places().find(|it| city.lairs.contains(it));
            roles.place = places().find(|it| city.places.contains(it));
        }
        roles.npc = offer.wanter.or(roles.npc);
        let foes = telling.rule.foes.as_deref();
        let has_monster = scene.slots.has(Slot::Monster) && foes.is_none();
        let has_foes = telling.rule.kind != QuestKind::Lair && !has_monster;
        if has_foes {
            scene.slots = scene.slots.without(Slot::Monster);
        }
        let mut roles = self.cast(&scene, roles, dice)?;
        if offer.wanter.is_some_and(|it| Some(it) != roles.npc) {
            return None;
        }
        roles.place = roles.place.filter(|_| scene.slots.has(Slot::Place));
        if has_foes {
            roles.foes = Some(self.human_foe(foes.unwrap_or(DEFAULT_FOES))?);
        }
        Some(roles)
    }

    /// Adds a monster for each key that a quest's `foes` can name, so that the number of quests
    /// does not change the bestiary.
    pub fn add_human_foes(&mut self) {
        let lore = self.lore;
        for species in lore.monster.iter().filter(|it| !it.key.is_empty()) {
            self.human_foe(&species.key);
        }
    }

    /// The row of this world's monster with the lore's `key`, which is added if need be.
    pub fn human_foe(&mut self, key: &str) -> Option<usize> {
        let mut species = Vec::from_iter(self.lore.monster.iter().filter(|it| it.key == key));
        species.retain(|it| it.is_spared_by(&self.theme.bans));
        let mut dice = self.world.dice().stream("foes").stream(key);
        let species = dice.pick(&species)?;
        let monster = species.monster(self.lore, self.world, false);
        let known = (self.world.monsters.iter()).position(|it| it.name == monster.name);
        Some(known.unwrap_or_else(|| self.world.monsters.add(monster)))
    }

    /// Whether the lore says that this monster goes about with others of its kind.
    pub fn is_pack(&self, monster: &Monster) -> bool {
        let mut packs = self.lore.monster.iter().filter(|it| it.pack);
        packs.any(|it| {
            let name = it.name.fill(self.world.language(), |_| Noun::default());
            split_article(&name).1 == monster.name
        })
    }

    fn quest(
        &self,
        telling: &Telling,
        offer: Offer,
        roles: &Roles,
        dice: &mut Dice,
    ) -> Option<Quest> {
        let (world, rule) = (&*self.world, telling.rule);
        let outcome = |rule: &OutcomeRule| {
            let effects = rule.effects.0.iter();
            let can_follow = |key: &String| {
                let sequel = self.quest_rule(key);
                sequel.is_some_and(|it| !self.plots.is_quest_spent(it, world.turn()))
            };
            Outcome {
                effects: (effects.filter_map(|&it| self.plan(it, roles)).flatten()).collect(),
                sequel: rule.sequel.clone().filter(can_follow).unwrap_or_default(),
                ..Outcome::default()
            }
        };
        let (city, monster) = (&world.cities[roles.city], roles.monster(world)?);
        let is_pack = self.is_pack(monster);
        let npc = |row: usize| world.npcs[row].id.clone();
        let place = match rule.kind {
            QuestKind::Lair => roles.lair,
            _ => roles.place,
        };
        let turns = telling.hook.turns.unwrap_or(rule.turns);
        let mut quest = Quest {
            kind: rule.kind.clone(),
            city: city.id.clone(),
            kingdom: city.kingdom.clone(),
            threat: monster.name.clone(),
            alone: !is_pack && monster.nature != Nature::Human,
            level: monster.level,
            state: QuestState::Available,
            giver: roles.npc.map(npc),
            place: place.map(|row| world.places[row].id.clone()),
            opponent: roles.other.map(npc),
            choices: telling.choices.iter().map(|it| outcome(it)).collect(),
            neglect: Some(outcome(telling.neglect())),
            deadline: Some(world.turn() + dice.between(turns[0].into()..=turns[1].into())),
            cause: offer.cause.map(|row| world.events[row].id.clone()),
            relation: roles.relation.map(|row| world.relations[row].id.clone()),
            template: rule.key.clone(),
            marks: Marks::generated(),
            ..Quest::default()
        };

        // Quests share many parts, so one narrator tells them all.
        let mut narrator = self.narrator("quests", world.quests.len() as u32);
        let mut passage = self.passage(&mut narrator, roles);
        if let Some(prequel) = self.prequel(offer.cause) {
            passage.with_strangers(prequel.strangers.clone());
        }
        for (field, text) in telling.texts() {
            let generated = match field {
                "recompensa" => passage.phrase(text),
                _ => passage.sentence(text),
            };
            quest.set_generated(field, generated?);
        }
        for (choice, rule) in telling.outcomes() {
            for (key, text) in [("escolha", &rule.action), ("resultado", &rule.result)] {
                quest.set_generated(&Quest::outcome_field(choice, key), passage.sentence(text)?);
            }
        }
        if is_pack && let Some(pack) = passage.say("pack") {
            let obstacle = match quest.obstacle.is_empty() {
                true => pack,
                false => GeneratedText::of(&quest, "obstaculo").then(pack),
            };
            quest.set_generated("obstaculo", obstacle);
        }
        quest.strangers = passage.strangers().to_vec();
        Some(quest)
    }
}

impl Roles {
    /// The cast of a quest that was written earlier.
    pub(super) fn of_quest(world: &World, quest: &Quest) -> Option<Self> {
        let npc = |id: &Option<NpcId>| world.npcs.position(id.as_ref()?);
        let place = (quest.place.as_ref()).and_then(|id| world.places.position(id));
        Some(Self {
            npc: npc(&quest.giver),
            other: npc(&quest.opponent),
            near: (quest.far_end(world)).and_then(|it| world.cities.position(&it.id)),
            lair: place.filter(|&row| world.places[row].is_lair()),
            place,
            foes: (world.monsters.iter()).position(|it| it.name == quest.threat),
            ..Self::at(world.cities.position(&quest.city)?)
        })
    }
}

impl Quest {
    /// The city that its texts name, besides its own.
    pub fn far_end<'w>(&self, world: &'w World) -> Option<&'w City> {
        let texts = [&self.objective, &self.motive, &self.complication];
        texts.into_iter().find_map(|text| {
            let others = world.cities.iter().filter(|it| it.id != self.city);
            let named = others.filter(|it| !it.name.is_empty() && text.contains(&it.name));
            named.max_by_key(|it| it.name.len())
        })
    }

    /// Whether the field with this key holds the game master's own words.
    pub fn is_typed(&self, field: &str) -> bool {
        is_typed(&copied(self, field))
    }
}

/// The rows of `list` that the generated texts of `record` name.
fn mentioned<'w>(
    world: &'w World,
    record: &'w dyn AnyRecord,
    list: Collection,
) -> impl Iterator<Item = usize> {
    let all = (record.marks().templates.iter()).flat_map(|it| blanks(it.1));
    all.filter(move |it| it.kind.list() == list)
        .filter_map(move |it| world.row_of(list, it.id))
}
