//! Writes the texts of one record from the lore's parts and the world's facts, so that they agree.

use rng::Dice;

use super::roles::Roles;
use super::state::{StoryState, land_tags};
use crate::forge::NameGenerator;
use crate::geography::sites::Terrain;
use crate::lore::{Choices, Facts, Lore, Narrator, Needs, Noun, Role, Setting, Slot, Slots};
use crate::lore::{Deck, Keywords, Line, Piece, Tags, Text, joined, split_article};
use crate::model::*;
use crate::text::template::Kind;
use crate::text::{Filler, GeneratedText};

/// In a world with more characters than this, a stranger may share a given name with one.
const MAX_NAMES_AVOIDED: usize = 500;
const NAME_TRIES: usize = 12;
/// A stranger is named like none in this many of the latest quests.
const REMEMBERED_QUESTS: usize = 30;
/// Two strangers of one passage differ within this many letters, so that a table can tell them apart.
const TELLING_LETTERS: usize = 3;
/// A line that fits may still have a part that does not.
const LINE_TRIES: usize = 4;

/// The texts of one record. A part that two of them use is the same entry in both.
pub struct Passage<'p, 'a> {
    world: &'p World,
    lore: &'p Lore,
    narrator: &'p mut Narrator<'a>,
    choices: Choices,
    /// `None` until it is in a city.
    roles: Option<Roles>,
    /// The slots that `roles` fill, once that has been worked out.
    offered: Option<Slots>,
    facts: Facts,
    bans: Keywords,
    given: Vec<(&'p str, Filler<'p>)>,
    strangers: Vec<Stranger>,
    dice: Dice,
}

impl<'a> StoryState<'a> {
    /// The narrator for the lore's entry `key`, which this world has used `uses` times.
    pub fn narrator(&self, key: &str, uses: u32) -> Narrator<'a> {
        let dice = self.world.dice().stream("plots").stream(key);
        Narrator::resumed(self.lore.parts(), dice, uses)
    }

    /// A passage whose conditions test the city, the leading character and the monster of `roles`.
    pub fn passage<'p, 'n>(
        &'p self,
        narrator: &'p mut Narrator<'n>,
        roles: &Roles,
    ) -> Passage<'p, 'n> {
        let mut facts = self.facts_for(roles);
        if let Some(row) = roles.npc {
            let npc = &self.world.npcs[row];
            let rules = Tags::named("ruler").when(self.rules(npc));
            facts = facts.and(self.person(row).tags | rules).aged(npc.age);
        }
        let nature = roles.monster(self.world).map(|it| Tags::nature(&it.nature));
        let god = self.theme.god(self.world, roles);
        Passage {
            roles: Some(Roles {
                god: god.map(|it| it.row),
                faith: god.and_then(|it| it.faith),
                ..roles.clone()
            }),
            facts: facts.and(nature.unwrap_or_default()),
            ..Passage::new(self.world, self.lore, narrator)
        }
    }
}

impl<'p, 'a> Passage<'p, 'a> {
    pub fn new(world: &'p World, lore: &'p Lore, narrator: &'p mut Narrator<'a>) -> Self {
        Self {
            dice: narrator.begin_record(),
            world,
            lore,
            narrator,
            choices: Choices::default(),
            roles: None,
            offered: None,
            facts: Facts::default().and(world.premise.tags()),
            bans: world.premise.bans(lore),
            given: Vec::new(),
            strangers: Vec::new(),
        }
    }

    /// Fills `{city}`, `{realm}` and `{good}` from the city in `row`, and lets conditions test its
    /// gauges and size. Call it before the `with_` methods.
    pub fn in_city(&mut self, row: usize) -> &mut Self {
        let city = &self.world.cities[row];
        self.facts = (self.facts.in_city(city)).and(Tags::of_city(city, self.world));
        (self.roles, self.offered) = (Some(Roles::at(row)), None);
        self
    }

    /// Fills the slots, and names the strangers, as they are in `quest`.
    pub fn about(&mut self, quest: &Quest) -> &mut Self {
        if let Some(roles) = Roles::of_quest(self.world, quest) {
            self.in_city(roles.city).recast(|own| *own = roles);
        }
        self.with_strangers(quest.strangers.clone())
    }

    /// Lets conditions test the land at `cell`.
    pub fn on_land(&mut self, cell: Cell) -> &mut Self {
        let map = self.world.map.as_deref();
        let land = map.map(|map| land_tags(&Terrain::of(map), cell));
        self.with_tags(land.unwrap_or_default())
    }

    pub(crate) fn with_tags(&mut self, tags: Tags) -> &mut Self {
        self.facts = self.facts.and(tags);
        self
    }

    pub fn with_npc(&mut self, row: usize) -> &mut Self {
        let npc = &self.world.npcs[row];
        let trade = self.lore.trade.iter().find(|it| it.key == npc.template);
        let male = Tags::named("male").when(npc.gender == Gender::Male);
        self.facts = self.facts.aged(npc.age);
        self.with_tags(trade.map(|it| it.tags).unwrap_or_default() | male)
            .recast(|roles| roles.npc = Some(row))
    }

    /// Fills `{lair}`, and `{monster}` if one lives there.
    pub fn with_lair(&mut self, row: usize) -> &mut Self {
        let monster = self.world.places[row].monster.as_ref();
        let monster = monster.and_then(|id| self.world.monsters.get(id));
        let nature = monster.map(|it| Tags::nature(&it.nature));
        self.with_tags(nature.unwrap_or_default())
            .recast(|roles| roles.lair = Some(row))
    }

    pub fn with_place(&mut self, row: usize) -> &mut Self {
        self.recast(|roles| roles.place = Some(row))
    }

    pub fn with_near(&mut self, row: usize) -> &mut Self {
        self.recast(|roles| roles.near = Some(row))
    }

    /// Fills `{name}`.
    pub(crate) fn with_name(&mut self, name: String) -> &mut Self {
        self.recast(|roles| roles.name = name)
    }

    fn recast(&mut self, change: impl FnOnce(&mut Roles)) -> &mut Self {
        if let Some(roles) = &mut self.roles {
            change(roles);
        }
        self.offered = None;
        self
    }

    /// Makes the condition `#name` true.
    pub fn flag(&mut self, name: &str) -> &mut Self {
        self.choices.flags.push(name.into());
        self
    }

    /// Fills `{$name}` with a record. A list whose records prose cannot name fills nothing.
    pub fn record(&mut self, name: &'p str, list: Collection, row: usize) -> &mut Self {
        let filler = Kind::of(list).map(|kind| (name, Filler::Record(kind, row)));
        self.given.extend(filler);
        self
    }

    /// Fills `{$name}` with words. If they begin with an article, it contracts and gives them a
    /// gender.
    pub fn words(&mut self, name: &'p str, words: &str) -> &mut Self {
        let noun = match split_article(words) {
            ("", words) => Noun::proper(words.to_owned()),
            (article, words) => Noun::with_article(article, words.to_owned()),
        };
        self.given.push((name, Filler::Words(noun)));
        self
    }

    /// Fills `{$name}` with text that was generated earlier, keeping its template.
    pub fn quote(&mut self, name: &'p str, text: &'p GeneratedText) -> &mut Self {
        self.given.push((name, Filler::Quoted(text)));
        self
    }

    pub fn meets(&self, needs: &Needs) -> bool {
        needs.met_with(&self.facts, &self.choices.flags)
    }

    /// An entry of `part`, such as "relic" or "relic.clue", as a sentence.
    pub fn say(&mut self, part: &str) -> Option<GeneratedText> {
        self.sentence(&Text::of_part(part))
    }

    /// An entry of `part`, with no capital added.
    pub fn name(&mut self, part: &str) -> Option<GeneratedText> {
        self.phrase(&Text::of_part(part))
    }

    /// `None` if a slot cannot be filled, or a part has no entry that fits.
    pub fn sentence(&mut self, text: &Text) -> Option<GeneratedText> {
        self.write(text, true)
    }

    /// As [`Self::sentence`], with no capital added.
    pub fn phrase(&mut self, text: &Text) -> Option<GeneratedText> {
        self.write(text, false)
    }

    /// Has these people play `{stranger}` and the next, as they did in an earlier record.
    pub(crate) fn with_strangers(&mut self, strangers: Vec<Stranger>) -> &mut Self {
        self.strangers = strangers;
        self
    }

    pub(crate) fn strangers(&self) -> &[Stranger] {
        &self.strangers
    }

    /// The next line of `deck` that fits, as a sentence or as a phrase.
    pub(crate) fn line(&mut self, deck: &mut Deck<Line>, is_sentence: bool) -> GeneratedText {
        let offered = self.offered();
        let written = (0..LINE_TRIES).find_map(|_| {
            let line = deck.draw(|line| line.fits(&self.facts, offered))?;
            self.write(&line.text, is_sentence)
        });
        written.unwrap_or_default()
    }

    fn offered(&mut self) -> Slots {
        let (roles, world) = (self.roles.as_ref(), self.world);
        let own = || roles.map(|it| it.offered(world)).unwrap_or_default();
        *self.offered.get_or_insert_with(own) | Slots::strangers()
    }

    fn write(&mut self, text: &Text, is_sentence: bool) -> Option<GeneratedText> {
        let (world, lore) = (self.world, self.lore);
        let offered = self.offered();
        let given = &self.given;
        let setting = Setting {
            facts: &self.facts,
            offered,
            is_given: &|name| given.iter().any(|it| it.0 == name),
            bans: &self.bans,
        };
        if !self.narrator.decide(text, &setting, &mut self.choices) {
            return None;
        }
        self.name_strangers();
        let parts = self.narrator.parts();
        let language = world.language();
        let pieces = (text.varies).then(|| joined(text, parts, &self.choices, language));
        let pieces = pieces.as_deref().unwrap_or(text.pieces(language));
        let filler = |role: &Role| match role {
            Role::Given(name) => {
                (self.given.iter().rfind(|it| it.0 == name)).map(|it| it.1.clone())
            }
            Role::Slot(slot) => match Slot::STRANGERS.iter().position(|it| it == slot) {
                Some(rank) => self.strangers.get(rank).map(Filler::Stranger),
                None => self.roles.as_ref()?.filler(world, lore, *slot),
            },
        };
        let is_filled = |piece: &Piece| match piece {
            Piece::Noun(role, _) | Piece::Agree(role, _) => filler(role).is_some(),
            _ => true,
        };
        (pieces.iter().all(is_filled))
            .then(|| GeneratedText::of_pieces(world, lore, (pieces, is_sentence), filler))
    }

    /// Invents the strangers that the texts so far have mentioned.
    fn name_strangers(&mut self) {
        let used = (Slot::STRANGERS.iter()).rposition(|&it| self.choices.slots.has(it));
        while used.is_some_and(|last| last >= self.strangers.len()) {
            let mut names = NameGenerator::apart(self.lore, self.world);
            let kingdom = self.roles.as_ref().and_then(|it| it.kingdom(self.world));
            let (culture, feminine) = (names.culture(kingdom), self.dice.chance(0.5));
            let mut name = String::new();
            for _ in 0..NAME_TRIES {
                name = names.person(culture, feminine, None, &mut self.dice);
                name.truncate(name.find(' ').unwrap_or(name.len()));
                let is_namesake = |it: &Npc| it.name.split(' ').next() == Some(&*name);
                let mut people = self.world.npcs.iter().take(MAX_NAMES_AVOIDED);
                let start = |name: &str| String::from_iter(name.chars().take(TELLING_LETTERS));
                let is_within = |part: &str, whole: &str| whole.ends_with(&part.to_lowercase());
                let is_alike = self.strangers.iter().any(|it| {
                    start(&it.name) == start(&name)
                        || is_within(&it.name, &name)
                        || is_within(&name, &it.name)
                });
                let mut quests = self.world.quests.iter().rev().take(REMEMBERED_QUESTS);
                let has_met = |it: &Quest| {
                    let told = [&it.motive, &it.objective, &it.complication];
                    told.iter().any(|text| text.contains(&name))
                };
                let mut places = self.world.places.iter().take(MAX_NAMES_AVOIDED);
                let is_a_place = places.any(|it| it.name.ends_with(&name));
                if !is_alike && !is_a_place && !people.any(is_namesake) && !quests.any(has_met) {
                    break;
                }
            }
            let gender = if feminine {
                Gender::Female
            } else {
                Gender::Male
            };
            self.strangers.push(Stranger { name, gender });
        }
    }
}
