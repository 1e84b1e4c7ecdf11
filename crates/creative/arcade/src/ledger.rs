//! Keeps the base game's progress apart from what evolved mechanics pay.

use rules::Thing;

use crate::world::World;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    /// The rules of the evolved mechanics, as one bit for each index.
    pub evolved_rules: u128,
    /// The points that those rules have paid, and that any rule has paid for a thing that they made.
    pub bonus: f32,
    /// Lives won back do not lower this.
    pub lives_lost: f32,
    /// The score and the newest id, as they stood before the rule that is now running.
    score: f32,
    last_id: u32,
}

impl World {
    /// Notes what has happened outside the rules, so that no rule is credited with it.
    pub fn open_ledger(&mut self) {
        (self.ledger.score, self.ledger.last_id) = (self.score, self.last_id);
    }

    /// Credits a rule that has just fired with the points and the things that are new.
    pub fn credit(&mut self, rule: usize) {
        let Ledger {
            evolved_rules,
            score,
            last_id,
            ..
        } = self.ledger;
        if evolved_rules == 0 || (self.score, self.last_id) == (score, last_id) {
            return;
        }
        let is_evolved = |thing: &Thing| self.body(thing.id).is_some_and(|it| it.evolved);
        if evolved_rules >> rule & 1 == 1 || self.cause.iter().any(is_evolved) {
            self.ledger.bonus += self.score - score;
            let made = self
                .bodies
                .iter_mut()
                .rev()
                .take_while(|it| it.id > last_id);
            made.for_each(|it| it.evolved = true);
        }
        self.open_ledger();
    }
}
