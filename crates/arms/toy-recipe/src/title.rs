//! A name for a toy, from the words that its recipe is most like.

use crate::catalogue::{capitalised, part_entry};
use crate::lexicon::{Entry, LEXICON, Sort};
use crate::parts::{Mood, Paint, Rig, Slot, Thing};
use crate::recipe::{Setting, contrast};
use crate::{Kind, Language, Recipe};

impl Recipe {
    /// Such as "Grumpy Walrus Chef".
    pub fn title(&self, language: Language) -> String {
        let part = |slot| part_entry(slot, self.part(slot));
        let mood = (self.mood() != Mood::Happy).then(|| part(Slot::Mood));
        let creature = self.most_like(Sort::Creature);
        let entries = match self.kind {
            Kind::Weapon => {
                let thing = (self.held() != Thing::None).then(|| part(Slot::Held));
                [
                    mood,
                    thing.or(creature),
                    (self.rig() != Rig::None).then(|| part(Slot::Rig)),
                ]
            }
            Kind::Hero | Kind::Monster => {
                let job = self.most_like(Sort::Job);
                let is_implied =
                    |it: &&Entry| job.is_some() && it.name(Language::English.tongue()) == "person";
                [mood, creature.filter(|it| !is_implied(it)), job]
            }
        };
        let mut names: Vec<_> = entries
            .iter()
            .flatten()
            .map(|it| it.name(language.tongue()))
            .collect();
        if entries[1].is_none() && entries[2].is_none() {
            names.push(["toy", "おもちゃ"][language as usize]);
        }
        match language {
            Language::English => {
                Vec::from_iter(names.join(" ").split(' ').map(capitalised)).join(" ")
            }
            Language::Japanese => names.concat(),
        }
    }

    /// The entry that has the most parts in common with this recipe, and the fewest that differ.
    fn most_like(&self, sort: Sort) -> Option<&'static Entry> {
        let score = |entry: &Entry| {
            let mut made = Recipe::plain(self.kind);
            entry.apply(&mut made);
            let shown = Slot::ALL
                .iter()
                .filter(|&&slot| self.kind.has(slot) && slot != Slot::Mood);
            let alike = |&slot: &Slot| match made.part(slot) {
                0 => 0.0,
                part if part == self.part(slot) => 1.0,
                _ => -0.7,
            };
            let paint = if sort == Sort::Job {
                Paint::Outfit
            } else {
                Paint::Skin
            };
            let is_painted = entry
                .settings
                .iter()
                .any(|it| matches!(it, Setting::Colour(job, _) if *job == paint));
            let unlike = if is_painted {
                contrast(made.colour(paint), self.colour(paint))
            } else {
                0.1
            };
            let is_exact = is_painted && unlike == 0.0;
            shown.map(alike).sum::<f32>() - unlike + if is_exact { 1.0 } else { 0.0 }
        };
        let scored = LEXICON
            .of_sort(sort)
            .into_iter()
            .rev()
            .map(|entry| (entry, score(entry)));
        let best = scored.max_by(|a, b| a.1.total_cmp(&b.1));
        best.filter(|it| it.1 > 1.0).map(|it| it.0)
    }
}
