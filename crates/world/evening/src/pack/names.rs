//! Keeps a pack's names easy to tell apart, and short.

use world::model::*;

use super::Writer;
use super::staging::words_of;
use crate::outline::Topic;

const NAME_TRIES: usize = 30;
const MAX_LOCALS_AVOIDED: usize = 24;
/// Two names that begin and end with fewer of the same letters than this are easily told apart.
const ALIKE: usize = 3;

pub fn given_name(name: &str) -> &str {
    name.split([' ', '.']).next().unwrap_or("")
}

/// How many letters two names share at their start and at their end, once that is enough to confuse.
fn likeness(one: &str, other: &str) -> usize {
    let start = one.chars().zip(other.chars()).take_while(|it| it.0 == it.1);
    let end = one
        .chars()
        .rev()
        .zip(other.chars().rev())
        .take_while(|it| it.0 == it.1);
    let shared = start.count() + end.count();
    let is_one_letter_off = shared + 1 >= one.chars().count().max(other.chars().count());
    shared.max(ALIKE - 1) + ALIKE * usize::from(is_one_letter_off)
}

impl Writer<'_> {
    /// Notes the names that the hooks, the town, the site and the scheme have already.
    pub(super) fn take_names(&mut self) {
        let strangers = self.hooks.iter().flat_map(|it| &it.quest.strangers);
        let parts = self.sheet.rooms.iter().flat_map(|it| &it.parts);
        let parts = parts.filter(|it| it.kind == PartKind::Person);
        let plotters = (self.scheme.iter()).flat_map(|it| it.villain.iter().chain(&it.lieutenants));
        let people = self.town().npcs.iter().take(MAX_LOCALS_AVOIDED);
        let people = (people.chain(plotters))
            .chain(self.hooks.iter().flat_map(|it| &it.quest.giver))
            .chain(self.hooks.iter().flat_map(|it| &it.quest.opponent))
            .filter_map(|id| self.world.npcs.get(id));
        let names = (strangers.map(|it| &it.name))
            .chain(parts.map(|it| &it.lead))
            .chain(people.map(|it| &it.name));
        self.names = names.map(|it| given_name(it).into()).collect();

        let steps = self.scheme.iter().flat_map(|it| &it.steps);
        let steps = steps.flat_map(|it| [&it.plan, &it.sign, &it.result]);
        let is_near = |it: &&Place| it.is_lair() || it.city == self.town().id;
        let places = self.world.places.iter().filter(is_near).map(|it| &it.name);
        let quests = self.hooks.iter().map(|it| words_of(it.quest));
        self.prose = Vec::from_iter(steps.chain(places).cloned().chain(quests)).join("\n");
    }

    /// A given name that is like no other in the pack.
    pub(super) fn new_name(&mut self, city: &CityId, is_feminine: bool) -> String {
        let mut dice = self.dice("names").nth(self.names.len() as u64);
        let mut invent = self.world.local_names(self.lore, city);
        let tries = (0..NAME_TRIES).map(|_| invent(is_feminine, &mut dice));
        let tries = tries.map(|it| given_name(&it).to_owned());
        let confusion = |name: &String| {
            let likeness = self.names.iter().map(|it| likeness(it, name)).max();
            (
                self.names.contains(name) || self.prose.contains(name),
                likeness,
            )
        };
        let name = tries.min_by_key(confusion).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    /// Calls each of the evening's people by their given name alone, if they `are_known`, or once the
    /// topic has named them in full. The game master's own may begin with a title, so those are left.
    pub(super) fn shorten_names(&self, topic: &mut Topic, are_known: bool) {
        let people = || self.cast.iter().map(|it| it.0);
        for npc in people().filter(|it| it.marks.generated) {
            let (full, given) = (&*npc.name, given_name(&npc.name));
            if given.is_empty() || people().filter(|it| given_name(&it.name) == given).count() > 1 {
                continue;
            }
            let mut is_known = are_known || topic.tag.contains(full);
            for line in topic.lines.iter_mut().filter(|it| !it.is_drawing()) {
                if is_known {
                    line.label = line.label.replace(full, given);
                }
                let Some(first) = line.text.find(full) else {
                    continue;
                };
                let from = if is_known { 0 } else { first + full.len() };
                let rest = line.text.split_off(from).replace(full, given);
                line.text.push_str(&rest);
                is_known = true;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::likeness;

    #[test]
    fn names_that_differ_by_one_letter_are_more_alike_than_those_that_only_begin_alike() {
        assert!(likeness("Janã", "Janá") > likeness("Jandira", "Jandaia"));
        assert_eq!(likeness("Mara", "Miro"), likeness("Mara", "Tobin"));
    }
}
