//! A practised player: five times a second it pictures where each heading leads, and takes the
//! best.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use rng::maths::heading;
use rng::{Dice, Vec2};

use crate::{Battle, Card, Input, Slot, TICK, table};

/// Ticks to recognise three cards.
pub const CARD_READING_TICKS: RangeInclusive<u32> = 24..=48;
const THINK_EVERY: u32 = 12;
/// The most that its thumb misses a heading by, in radians.
const MAX_AIM_ERROR: f32 = 0.15;
const HEADINGS: u32 = 16;
/// The moments that it pictures, in seconds from now, and how much each matters.
const MOMENTS: [(f32, f32); 3] = [(0.15, 1.0), (0.35, 0.6), (0.65, 0.3)];
/// Enemies beyond this cannot be met within those moments.
const SIGHT: f32 = 8.0;
/// It avoids an enemy that would come within this distance of biting.
const SAFE_GAP: f32 = 1.3;
/// It fires the nova as soon as this many enemies are in its reach, or to save itself.
const NOVA_CROWD: usize = 30;
/// It dashes through this many enemies if it would land clear of the rest.
const DASH_CROWD: usize = 3;

#[derive(Clone, Default)]
pub struct Skilled {
    held: Input,
    threats: Vec<Threat>,
}

#[derive(Clone)]
struct Threat {
    position: Vec2,
    velocity: Vec2,
    /// The distance between centres at which it bites.
    bite: f32,
}

impl Skilled {
    pub fn input(&mut self, battle: &Battle, dice: &mut Dice) -> Input {
        if battle.tick().is_multiple_of(THINK_EVERY) {
            let meant = self.think(battle);
            let Input { x, y, .. } = Input::steer(
                heading(dice.within(-MAX_AIM_ERROR..MAX_AIM_ERROR)).rotate(meant.tilt()),
            );
            self.held = Input { x, y, ..meant };
        }
        self.held
    }

    fn think(&mut self, battle: &Battle) -> Input {
        let hero = battle.hero();
        let crowd = self.survey(battle);
        let wish = wish(battle, self.held.tilt());
        let (mut tilts, tilt) = (headings(), self.safest(battle, wish));

        let cornered = !hero.invulnerable() && self.bitten_soon(battle, tilt);
        let nova = hero.nova_ready() && (cornered || crowd >= NOVA_CROWD);
        let leap = if nova || !hero.dash_ready() {
            None
        } else if cornered {
            Some(cheapest(tilts, |tilt| {
                self.landing(battle, tilt) - tilt.dot(wish)
            }))
        } else {
            tilts.find(|&tilt| {
                self.in_path(battle, tilt) >= DASH_CROWD && self.landing(battle, tilt) < 1.0
            })
        };
        Input {
            dash: leap.is_some(),
            nova,
            ..Input::steer(leap.unwrap_or(tilt))
        }
    }

    fn safest(&self, battle: &Battle, wish: Vec2) -> Vec2 {
        let cost = |tilt: Vec2| self.danger(battle, tilt) - tilt.dot(wish);
        cheapest(headings().chain([Vec2::ZERO]), cost)
    }

    /// The danger where a dash would end, as its invulnerability does.
    fn landing(&self, battle: &Battle, tilt: Vec2) -> f32 {
        let place = on_mat(battle.hero().position + tilt * dash_length(battle));
        self.crowding(place, table().dash.invulnerable) + terrain(battle, place)
    }

    /// How many enemies a dash would strike.
    fn in_path(&self, battle: &Battle, tilt: Vec2) -> usize {
        let (here, length) = (battle.hero().position, dash_length(battle));
        let radius = table().dash.radius;
        let struck = |threat: &&Threat| {
            let offset = threat.position - here;
            (0.0..length).contains(&tilt.dot(offset)) && tilt.perp_dot(offset).abs() < radius
        };
        self.threats.iter().filter(struck).count()
    }

    /// Notes the enemies in sight, and counts those that a nova would reach.
    fn survey(&mut self, battle: &Battle) -> usize {
        let (here, numbers) = (battle.hero().position, table());
        let mut crowd = 0;
        self.threats.clear();
        for enemy in battle.enemies() {
            let squared = here.distance_squared(enemy.position);
            crowd += usize::from(squared < numbers.nova.radius * numbers.nova.radius);
            if squared < SIGHT * SIGHT {
                self.threats.push(Threat {
                    position: enemy.position,
                    velocity: (here - enemy.position).normalize_or_zero() * enemy.speed,
                    bite: enemy.radius + numbers.body.radius,
                });
            }
        }
        crowd
    }

    fn danger(&self, battle: &Battle, tilt: Vec2) -> f32 {
        let hero = battle.hero();
        let at = |(seconds, weight): (f32, f32)| {
            let place = on_mat(hero.position + tilt * (hero.speed * seconds));
            (self.crowding(place, seconds) + terrain(battle, place)) * weight
        };
        MOMENTS.into_iter().map(at).sum()
    }

    /// How hemmed in a place will be, `seconds` from now.
    fn crowding(&self, place: Vec2, seconds: f32) -> f32 {
        let mut crowding = 0.0;
        for threat in &self.threats {
            let squared = place.distance_squared(threat.position + threat.velocity * seconds);
            let minded = threat.bite + SAFE_GAP;
            if squared < minded * minded {
                let inside = (minded - squared.sqrt()) / SAFE_GAP;
                crowding += 4.0 * inside * inside;
            }
        }
        crowding
    }

    fn bitten_soon(&self, battle: &Battle, tilt: Vec2) -> bool {
        let (hero, seconds) = (battle.hero(), THINK_EVERY as f32 * TICK);
        let place = on_mat(hero.position + tilt * (hero.speed * seconds));
        self.threats.iter().any(|threat| {
            place.distance(threat.position + threat.velocity * seconds) < threat.bite + 0.1
        })
    }
}

/// The way that this bot would walk now.
pub fn safest_tilt(battle: &Battle) -> Vec2 {
    let mut bot = Skilled::default();
    bot.survey(battle);
    bot.safest(battle, wish(battle, battle.hero().facing))
}

fn headings() -> impl Iterator<Item = Vec2> {
    (0..HEADINGS).map(|index| heading(TAU * index as f32 / HEADINGS as f32))
}

fn dash_length(battle: &Battle) -> f32 {
    let dash = &table().dash;
    battle.hero().speed * dash.speed * dash.duration
}

fn on_mat(place: Vec2) -> Vec2 {
    let limit = Vec2::splat(table().arena.limit);
    place.clamp(-limit, limit)
}

fn cheapest(tilts: impl Iterator<Item = Vec2>, cost: impl Fn(Vec2) -> f32) -> Vec2 {
    let costed = tilts.map(|tilt| (cost(tilt), tilt));
    let best = costed.reduce(|best, next| if next.0 < best.0 { next } else { best });
    best.map_or(Vec2::ZERO, |(_, tilt)| tilt)
}

/// What the mat's edge and the warning circles add to a place's danger.
fn terrain(battle: &Battle, place: Vec2) -> f32 {
    let near_edge = (place.abs() - (table().arena.limit - 5.0)).max(Vec2::ZERO);
    let circles = battle.dangers().map(|warning| {
        let depth = warning.radius + 0.8 - place.distance(warning.position);
        depth.max(0.0) * (1.0 + 8.0 * warning.progress())
    });
    0.15 * near_edge.length_squared() + circles.sum::<f32>()
}

/// Where it would go if nothing were in the way: to its goal, the crystals and the middle.
fn wish(battle: &Battle, held: Vec2) -> Vec2 {
    let here = battle.hero().position;
    let mut pull = Vec2::ZERO;
    for crystal in battle.crystals().iter().filter(|crystal| !crystal.drawn) {
        let offset = crystal.position - here;
        let squared = offset.length_squared();
        pull += offset * (crystal.value as f32 / (squared * squared + 1.0));
    }
    // Keeping a heading is worth a little, or it would dither between equal ones.
    let usual = pull.normalize_or_zero() * 0.6 - here * 0.012 + held * 0.15;
    usual + super::towards_objective(battle, here) * 1.3
}

/// Heals when hurt, and otherwise improves its weakest weapon.
pub fn best_card(battle: &Battle) -> Option<usize> {
    let hero = battle.hero();
    let level = |slot| battle.weapon(slot).map_or(0, |(_, level)| level);
    let rank = |card: Card| match card {
        Card::LiveALittle if hero.hp < hero.max_hp * 0.6 => 0,
        Card::LiveALittle => u32::MAX,
        Card::Orbit { .. } | Card::OrbitOverload => level(Slot::Orbit),
        Card::AnotherRound => level(Slot::Returning),
        Card::FullBlast => level(Slot::Shooter),
    };
    (0..battle.cards().len()).min_by_key(|&index| rank(battle.cards()[index]))
}
