//! How the evening begins: its course at a glance, the recap, and the scene that leads to the hooks.

use world::model::*;
use world::{Narrator, Passage};

use super::{Hook, Writer};
use crate::content::{days, joined, told};
use crate::hooks::is_party_at;
use crate::improvise::taverns;
use crate::outline::{LineKind, Topic};

impl<'w> Writer<'w> {
    /// Whether the party is at the mapped lair already, so that there is no town and no road.
    pub(super) fn is_at_lair(&self) -> bool {
        self.hooks[0].lair.is_some() && is_party_at(self.world, &self.sheet.record)
    }

    pub(super) fn glance(&self, travels: bool) -> Vec<Topic> {
        let (main, site) = (self.hooks[0], &self.sheet);
        let mut steps = Vec::new();
        if !self.is_at_lair() {
            steps.push(self.say("glance_opening", &[&self.town().name]));
        }
        if travels {
            steps.push(self.say("glance_road", &[&days(self.world, self.travel_days)]));
        }
        steps.extend(self.climax.as_ref().map(|(fight, place)| {
            let (foes, rooms) = (self.roster.describe(*fight), site.rooms.len().to_string());
            match main.lair {
                Some(_) => self.say("glance_lair", &[&site.title, &rooms, place, &foes]),
                None => self.say("glance_scenes", &[place, &foes]),
            }
        }));
        let others = if main.lair.is_some() || travels {
            "glance_others"
        } else {
            "glance_all"
        };
        steps.extend((self.hooks.len() > 1).then(|| self.word(others)));
        steps.push(self.word("glance_aloud"));
        let mut topic = Topic::default();
        topic.plain("", &steps.join(" "));
        vec![topic]
    }

    /// A crowded page leaves out the news, but never what the party did, nor all of the recap.
    pub(super) fn recap(&self) -> Vec<Topic> {
        let (mut topic, recap) = (Topic::default(), self.world.recap_in_parts(self.lore));
        for paragraph in &recap.deeds {
            topic.aloud(paragraph);
        }
        for paragraph in &recap.news {
            match topic.lines.is_empty() {
                true => topic.aloud(paragraph),
                false => topic.spare(LineKind::Aloud, "", paragraph),
            };
        }
        for paragraph in &recap.outlook {
            topic.aloud(paragraph);
        }
        if topic.lines.is_empty() {
            let town = self.town();
            topic.aloud(&joined(
                &[&self.say("no_recap", &[&town.name]), &town.description],
                " ",
            ));
        }
        vec![topic]
    }

    pub(super) fn opening(&mut self) -> Vec<Topic> {
        let (world, main) = (self.world, self.hooks[0]);
        if self.is_at_lair() {
            let mut topic = Topic::default();
            topic
                .aloud(&self.sheet.description)
                .plain("", &self.word("at_the_door"));
            return vec![topic];
        }
        let in_town = |it: &&Place| it.city == self.town().id && !it.is_lair() && !it.marks.hidden;
        let tavern = taverns(world, self.lore, self.city)
            .first()
            .map(|&row| &world.places[row]);
        let place = tavern.or_else(|| world.places.iter().find(in_town));
        let square = self.word("the_square");
        let mut topic = match place {
            Some(place) => Topic::new(&place.name, ""),
            None => Topic::new(&crate::content::capitalised(&square), ""),
        };
        self.put_pin(&self.town().id, "★", &topic.title);
        topic.mark = "★".into();
        let mut narrator = self.narrator("opening");
        let names = [
            ("man", false),
            ("man2", false),
            ("woman", true),
            ("woman2", true),
        ];
        let names = names.map(|it| (it.0, self.new_name(&self.town().id, it.1)));
        let mut passage = self.passage(&mut narrator);
        for (slot, name) in &names {
            passage.words(slot, name);
        }
        passage.words("where", &square);
        give(
            &mut passage,
            world,
            "where",
            Collection::Places,
            place.map(|it| &it.id),
        );
        give(
            &mut passage,
            world,
            "site",
            Collection::Places,
            main.lair.map(|it| &it.id),
        );
        give(
            &mut passage,
            world,
            "foe",
            Collection::Monsters,
            main.monster.map(|it| &it.id),
        );
        passage.flag(if main.lair.is_some() { "lair" } else { "town" });
        if self.stagings[0].is("gentle") {
            passage.flag("gentle");
        }
        self.give_speaker(&mut passage, main);

        topic.spare(LineKind::Plain, "", place.map_or("", |it| &it.description));
        topic.aloud(&told(&mut passage, "incident"));
        topic.plain(&self.word("really"), &told(&mut passage, "incident.truth"));
        topic.plain(&self.word("they_can"), &told(&mut passage, "incident.act"));
        let win = joined(
            &[&told(&mut passage, "incident.win"), &self.boon(main)],
            " ",
        );
        topic.plain(&self.word("if_they_do"), &win);
        topic.plain(&self.word("if_not"), &told(&mut passage, "incident.lose"));
        let mut pitches = vec![format!(
            "{} ({}).",
            told(&mut passage, "pitch"),
            main.letter
        )];
        let mut narrator = self.narrator("approaches");
        pitches.extend((1..self.hooks.len()).map(|rank| self.approach(&mut narrator, rank)));
        topic.plain(&self.word("then"), &pitches.join(" "));
        let keeper = place.and_then(|it| world.npcs.get(it.keeper.as_ref()?));
        self.give_part(keeper, "part_keeper", place.map_or("", |it| &it.name));
        vec![topic]
    }

    /// What the party learns by taking the opening scene in hand.
    fn boon(&self, hook: Hook) -> String {
        let monster = hook.lair.and(hook.monster);
        let Some(monster) = monster.filter(|it| !it.weakness.is_empty()) else {
            return self.word("boon_advantage");
        };
        let room = self
            .means_room
            .map(|it| self.say("boon_means", &[&it.to_string()]));
        let weakness = self.say("boon_weakness", &[&monster.name, &monster.weakness]);
        joined(&[&weakness, &room.unwrap_or_default()], " ")
    }

    /// Fills `{$who}` with a hook's giver or, if it has none, with someone who speaks for it.
    fn give_speaker(&self, passage: &mut Passage, hook: Hook) {
        passage.words("who", &self.word("the_crier"));
        give(
            passage,
            self.world,
            "who",
            Collection::Npcs,
            hook.giver.map(|it| &it.id),
        );
        let home = hook.giver.map_or(&hook.quest.city, |it| &it.city);
        if *home != self.town().id {
            give(passage, self.world, "from", Collection::Cities, Some(home));
            passage.flag("away");
        }
    }

    /// How one of the other hooks comes to the party.
    fn approach(&self, narrator: &mut Narrator<'static>, rank: usize) -> String {
        let (hook, mut passage) = (self.hooks[rank], self.passage(narrator));
        self.give_speaker(&mut passage, hook);
        let is_same = |it: &Hook| it.giver.map(|it| &it.id) == hook.giver.map(|it| &it.id);
        if self.hooks[..rank].iter().any(is_same) {
            passage.flag("again");
        }
        format!("{} ({}).", told(&mut passage, "approach"), hook.letter)
    }
}

/// Fills `{$name}` with a record, if there is one.
pub fn give(
    passage: &mut Passage,
    world: &world::World,
    name: &'static str,
    list: Collection,
    id: Option<&impl AsRef<str>>,
) {
    if let Some(row) = id.and_then(|id| world.row_of(list, id.as_ref())) {
        passage.record(name, list, row);
    }
}
