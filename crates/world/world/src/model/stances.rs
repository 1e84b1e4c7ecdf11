//! How kingdoms stand with each other. Both kingdoms of a pair list the other.

use super::*;

impl Stance {
    /// Those that kingdoms list, the gravest first.
    pub const LISTED: [Self; 3] = [Self::War, Self::Rivals, Self::Allies];

    /// The field of a kingdom that lists those with which it stands so.
    pub fn key(self) -> &'static str {
        ["", "aliado_ids", "rival_ids", "inimigo_ids"][self as usize]
    }
}

impl Kingdom {
    pub fn with_stance(&self, stance: Stance) -> &[KingdomId] {
        [&[][..], &self.allies, &self.rivals, &self.enemies][stance as usize]
    }

    pub fn stance_to(&self, other: &KingdomId) -> Stance {
        let mut listed = Stance::LISTED.into_iter();
        (listed.find(|&it| self.with_stance(it).contains(other))).unwrap_or_default()
    }

    /// Lists `other` under `stance` only.
    fn list_as(&mut self, other: &KingdomId, stance: Stance) {
        let lists = [&mut self.enemies, &mut self.rivals, &mut self.allies];
        for (list, own) in lists.into_iter().zip(Stance::LISTED) {
            match own == stance {
                true => list.extend((!list.contains(other)).then(|| other.clone())),
                false => list.retain(|it| it != other),
            }
        }
    }
}

impl World {
    pub(crate) fn set_stance(&mut self, a: &KingdomId, b: &KingdomId, stance: Stance) {
        let stance = if a == b { Stance::Neutral } else { stance };
        for (own, other) in [(a, b), (b, a)] {
            if let Some(kingdom) = self.kingdoms.get_mut(own) {
                kingdom.list_as(other, stance);
            }
        }
    }

    /// Gives the other kingdom of each pair the stance that an edit gave to one. Of two lists that
    /// hold a kingdom, the one that it was just put in counts.
    pub(crate) fn mirror_stances(&mut self, before: &Table<Kingdom>) {
        let (mut changes, new) = (Vec::new(), Kingdom::default());
        for row in (0..self.kingdoms.len()).filter(|&row| !self.kingdoms.shares(before, row)) {
            let now = &self.kingdoms[row];
            let was = before.get(&now.id).unwrap_or(&new);
            for stance in Stance::LISTED {
                let [was, is] = [was, now].map(|it| it.with_stance(stance));
                for other in was.iter().filter(|it| !is.contains(it)) {
                    changes.insert(0, (now.id.clone(), other.clone(), Stance::Neutral));
                }
                for other in is.iter().filter(|it| !was.contains(it)) {
                    changes.push((now.id.clone(), other.clone(), stance));
                }
            }
        }
        for (a, b, stance) in changes {
            self.set_stance(&a, &b, stance);
        }
    }
}
