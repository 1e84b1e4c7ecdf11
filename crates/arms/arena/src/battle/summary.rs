//! How a battle ended, and the fingerprint that proves two runs were the same.

use rng::Digest;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Battle;
use crate::{Outcome, Source, TICKS_PER_SECOND, ticks};

/// Hit points taken from enemies. What a killing blow has to spare is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "arena/")]
pub struct DamageDealt {
    pub orbit: f32,
    pub returning: f32,
    pub shooter: f32,
    pub dash: f32,
    pub nova: f32,
    /// Damage by a mod's own verbs. It is left out of JSON while it is zero.
    #[serde(rename = "mod", default, skip_serializing_if = "is_zero")]
    #[ts(as = "Option<f32>", optional)]
    pub modded: f32,
}

fn is_zero(damage: &f32) -> bool {
    *damage == 0.0
}

impl DamageDealt {
    pub(super) fn add(&mut self, source: Source, damage: f32) {
        *match source {
            Source::Orbit => &mut self.orbit,
            Source::Returning => &mut self.returning,
            Source::Shooter => &mut self.shooter,
            Source::Dash => &mut self.dash,
            Source::Nova => &mut self.nova,
            Source::Mod => &mut self.modded,
        } += damage;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "arena/")]
pub struct Summary {
    pub outcome: Outcome,
    /// Time survived, to the hundredth.
    pub seconds: f64,
    pub defeated: u32,
    pub best_streak: u32,
    pub level: u32,
    pub digest: String,
    pub damage: DamageDealt,
    /// The battle was won and went on into endless play, whose ending the other fields describe.
    /// It is left out of JSON while false.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub endless: bool,
}

impl Summary {
    /// Whether the player ended endless play, by [`Battle::retire`].
    pub(crate) fn is_retirement(&self) -> bool {
        let longest = f64::from(crate::table().endless.longest);
        self.endless && self.outcome == Outcome::Won && self.seconds < longest
    }
}

impl Battle {
    /// `None` while the battle goes on.
    pub fn summary(&self) -> Option<Summary> {
        Some(Summary {
            outcome: self.outcome?,
            seconds: (f64::from(self.tick) * 100.0 / f64::from(TICKS_PER_SECOND)).round() / 100.0,
            defeated: self.defeated(),
            best_streak: self.best_streak(),
            level: self.level(),
            digest: self.digest(),
            damage: self.damage_dealt(),
            endless: self.endless && self.tick > ticks(self.table.arena.duration),
        })
    }

    /// Sixteen hexadecimal digits, the same on every platform for the same setup, dice and inputs.
    pub fn digest(&self) -> String {
        let mut digest = Digest::default();
        let (hero, score) = (&self.hero, &self.score);
        digest.point(hero.position).point(hero.facing);
        let dealt = score.dealt;
        let weapons = [dealt.orbit, dealt.returning, dealt.shooter];
        for number in [hero.hp, hero.max_hp, hero.speed, dealt.dash, dealt.nova] {
            digest.number(number);
        }
        for (damage, hits) in weapons.into_iter().zip(score.hits) {
            digest.number(damage).count(hits);
        }
        for count in [
            self.tick,
            hero.energy,
            hero.dashes,
            hero.dash_wait,
            hero.shield_left,
            score.defeated,
            score.streak,
            score.best_streak,
            score.frenzy_ready,
            self.level(),
            self.xp(),
            self.queued(),
            self.spawner.dice.clone().next_u32(),
            self.levelling.dice.clone().next_u32(),
        ] {
            digest.count(count);
        }
        for enemy in self.enemies() {
            digest
                .count(enemy.id)
                .point(enemy.position)
                .number(enemy.hp);
        }
        for piece in self.pieces() {
            digest.point(piece.position);
        }
        for crystal in self.crystals() {
            digest.count(crystal.value).point(crystal.position);
        }
        if self.mission().is_some() {
            let (goal, boss) = (&self.progress, &self.boss);
            for count in [
                goal.stood,
                goal.pieces,
                goal.gnawed,
                boss.attacks_made,
                boss.stunned_until,
            ] {
                digest.count(count);
            }
        }
        for warning in self.dangers() {
            digest.count(warning.fuse).point(warning.position);
        }
        if let Some(machine) = self.machine() {
            machine.digest(digest.number(dealt.modded));
        }
        digest.hex()
    }
}
