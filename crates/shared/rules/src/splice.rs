//! Moves mechanics between documents, with the kinds and meters that they need.

use crate::check::is_reserved;
use crate::syntax::{Arg, Document, Phrase};
use crate::{Part, Vocabulary};

impl Document {
    /// Adds a fragment's kinds, meters and mechanics, numbering any name that is already taken.
    /// Names that the fragment uses without declaring come to mean this document's own.
    pub fn adopt(&mut self, mut fragment: Document, words: &Vocabulary) {
        for name in fragment.declared() {
            if self.declared().contains(&name) || is_reserved(&name, words) {
                let taken = [self.declared(), fragment.declared()].concat();
                fragment.rename(&name, &numbered(&name, |it| taken.iter().any(|t| t == it)));
            }
        }
        self.kinds.extend(fragment.kinds);
        self.meters.extend(fragment.meters);
        for mut mechanic in fragment.mechanics {
            if self.mechanic(&mechanic.name.text).is_some() {
                mechanic.name.text =
                    numbered(&mechanic.name.text, |it| self.mechanic(it).is_some());
            }
            self.mechanics.push(mechanic);
        }
    }

    /// One mechanic as a fragment, with the kinds and meters that it names.
    pub fn extract(&self, mechanic: usize) -> Document {
        let mut fragment = Document {
            kinds: self.kinds.clone(),
            meters: self.meters.clone(),
            mechanics: vec![self.mechanics[mechanic].clone()],
            ..Document::default()
        };
        let used = fragment.used();
        fragment.kinds.retain(|it| used.contains(&it.name.text));
        fragment.meters.retain(|it| used.contains(&it.name.text));
        fragment
    }

    /// Removes a mechanic, with the kinds and meters that nothing else names.
    pub fn remove(&mut self, mechanic: usize) {
        let before = self.used();
        self.mechanics.remove(mechanic);
        let after = self.used();
        let stays = |name: &String| after.contains(name) || !before.contains(name);
        self.kinds.retain(|it| stays(&it.name.text));
        self.meters.retain(|it| stays(&it.name.text));
    }

    /// Renames a kind or a meter everywhere.
    pub fn rename(&mut self, old: &str, new: &str) {
        let mut visit = |part: Part| {
            if let Part::Noun(name) | Part::Number(name) = part
                && name.text == old
            {
                name.text = new.into();
            }
        };
        for kind in &mut self.kinds {
            visit(Part::Noun(&mut kind.name));
            kind.settings.iter_mut().for_each(|it| it.walk(&mut visit));
        }
        for meter in &mut self.meters {
            visit(Part::Number(&mut meter.name));
        }
        let of_levels = self.levels.iter_mut().flat_map(|it| &mut it.settings);
        for setting in self.settings.iter_mut().chain(of_levels) {
            setting.walk(&mut visit);
        }
        for mechanic in &mut self.mechanics {
            mechanic.rules.iter_mut().for_each(|it| it.walk(&mut visit));
            if let Some(hint) = &mut mechanic.hint {
                *hint = hint.replace(&format!(" {old}}}"), &format!(" {new}}}"));
            }
        }
    }

    fn declared(&self) -> Vec<String> {
        let kinds = self.kinds.iter().map(|it| it.name.text.clone());
        kinds
            .chain(self.meters.iter().map(|it| it.name.text.clone()))
            .collect()
    }

    /// The settings of the game and of its levels.
    pub(crate) fn game_and_level_settings(&self) -> impl Iterator<Item = &Phrase> {
        self.settings
            .iter()
            .chain(self.levels.iter().flat_map(|it| &it.settings))
    }

    /// Every name that a rule or a setting mentions.
    fn used(&self) -> Vec<String> {
        let args = self.game_and_level_settings().flat_map(|it| &it.args);
        let placed = args.filter_map(|arg| match arg {
            Arg::Kind(name) => Some(name.text.clone()),
            _ => None,
        });
        placed
            .chain(self.rules().flat_map(|(_, rule)| rule.mentions()))
            .collect()
    }
}

fn numbered(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let mut candidates = (2..).map(|number| format!("{name}_{number}"));
    candidates.find(|it| !taken(it)).unwrap_or_default()
}
