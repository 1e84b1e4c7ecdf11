//! Sums up a moment of a walking puzzle, so that the search can tell what it has seen before.

use rng::Vec2;
use rules::{KindSet, Usage};

use super::hop::{avatar_in_control, tile_width};
use super::travel::ways_home;
use crate::body::Constraint;
use crate::world::World;
use crate::{Arcade, Design};

/// A thing within this many tiles of the avatar is part of its surroundings.
const NEAR_TILES: f32 = 3.5;
/// A meter or a charge up to this is told apart unit by unit.
const COUNTED: f32 = 6.0;

/// Each field is a hash.
#[derive(Clone, Copy)]
pub struct Situation {
    /// Which avatar is in control, and its tile.
    pub place: u64,
    /// The meters, the laws, and how many there are of each kind of thing.
    pub stock: u64,
    /// The stock, and where the things near the avatar are.
    pub surroundings: u64,
    /// The stock, and where every thing is.
    pub layout: u64,
    /// Where every avatar is.
    pub places: u64,
    /// How many barriers each avatar has left.
    pub stage: u64,
    /// Not a hash: how many barriers stand between the avatars and their goals.
    pub barriers: u64,
}

pub fn mix(parts: &[u64]) -> u64 {
    let step = |hash: u64, part: &u64| {
        let spread = (hash ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        spread ^ spread >> 29
    };
    parts.iter().fold(0x243F_6A88_85A3_08D3, step)
}

fn whole(number: f32) -> u64 {
    number.floor() as i64 as u64
}

fn amount(number: f32) -> u64 {
    whole(number.min(COUNTED).ceil())
}

/// What the rules make worth noticing.
#[derive(Clone, Copy)]
pub struct Relevance {
    /// The pickups that only pay points. The search takes them on its way, but they make nothing new.
    trinkets: KindSet,
    /// Whether a rule is about two avatars' touching, or their distance apart.
    pub friends_meet: bool,
}

impl Relevance {
    pub fn of(game: &Arcade) -> Self {
        let (design, off) = (game.design(), game.machine.rules_off());
        let is_avatar = |noun: &&str| {
            let mut kinds = (0..).zip(&design.document.kinds);
            *noun == "avatar" || kinds.any(|it| it.1.name.text == *noun && design.avatars.has(it.0))
        };
        let is_meeting = |usage: Usage| {
            let measured = usage.reads.iter().filter(|it| it.name == "distance");
            let nouns = measured
                .filter_map(|it| it.of)
                .chain(usage.subjects.iter().copied());
            nouns.filter(is_avatar).count() > 1
        };
        let mut rules = design.document.rules().enumerate();
        Self {
            trinkets: trinkets(design),
            friends_meet: rules
                .any(|(index, it)| off >> index & 1 == 0 && is_meeting(Usage::of(it.1))),
        }
    }
}

fn trinkets(design: &Design) -> KindSet {
    let is_trinket = |name: &String| {
        let mut rules = design.document.rules().map(|it| it.1);
        rules.all(|rule| {
            let usage = Usage::of(rule);
            !rule.mentions().contains(name)
                || (usage.verbs == ["remove"]
                    && usage.changes.iter().all(|it| it.1.name == "score"))
        })
    };
    let kinds = (0u8..).zip(&design.document.kinds);
    let those = kinds.filter(|it| design.pickups.has(it.0) && is_trinket(&it.1.name.text));
    KindSet(those.fold(0, |set, it| set | 1 << it.0))
}

impl World {
    /// Whether nothing but an avatar is on its way anywhere.
    pub(super) fn is_still(&self) -> bool {
        self.bodies.iter().all(|it| match it.constraint {
            Constraint::Free => it.velocity == Vec2::ZERO || self.design.avatars.has(it.kind),
            Constraint::Replaying { .. } | Constraint::Warning => false,
            Constraint::Attached { .. } | Constraint::Stored { .. } => true,
        })
    }
}

impl Situation {
    pub fn of(game: &Arcade, relevance: Relevance) -> Option<Self> {
        let (world, design, tile) = (&game.world, game.design(), tile_width(game));
        let (index, avatar) = avatar_in_control(game)?;
        let spot = |at: Vec2| mix(&[whole(at.x / tile), whole(2.0 * at.y / tile)]);
        let down = game.down() * world.gravity.abs() / 100.0;
        let mut stock = mix(&[whole(down.x.round()), whole(down.y.round())]);
        for &value in game.machine.meters() {
            stock = mix(&[stock, amount(value)]);
        }
        for ticks in game.machine.boosts() {
            stock = mix(&[stock, ticks.div_ceil(30).into()]);
        }
        let (mut near, mut layout, mut places) = (0u64, 0u64, index as u64);
        for body in world
            .bodies
            .iter()
            .filter(|it| !relevance.trinkets.has(it.kind))
        {
            let (kind, apart) = (u64::from(body.kind), body.position - avatar.position);
            let holder = |id| world.body(id).map_or(0, |it| u64::from(it.kind));
            let (state, at) = match body.constraint {
                Constraint::Attached { to: id, .. } | Constraint::Stored { holder: id } => {
                    (mix(&[holder(id)]), None)
                }
                Constraint::Replaying { .. } => {
                    (1, world.recorded_path.last().map(|it| it.position))
                }
                Constraint::Free | Constraint::Warning => (0, Some(body.position)),
            };
            stock = stock.wrapping_add(mix(&[kind, state, amount(body.charge)]));
            if design.avatars.has(body.kind) {
                places = mix(&[places, spot(body.position)]);
                if relevance.friends_meet && apart.abs().max_element() < 1.5 * tile {
                    near = near.wrapping_add(mix(&[kind, spot(body.position)]));
                }
            } else if let Some(at) = at {
                let placed = mix(&[kind, spot(at), amount(body.charge)]);
                layout = layout.wrapping_add(placed);
                if (apart.abs() - body.half.abs()).max_element() < NEAR_TILES * tile {
                    near = near.wrapping_add(placed);
                }
            }
        }
        let barriers = Vec::from_iter(ways_home(game).iter().map(|it| u64::from(it.barriers)));
        Some(Self {
            stock,
            stage: mix(&barriers),
            place: mix(&[index as u64, spot(avatar.position)]),
            surroundings: mix(&[stock, near]),
            layout: mix(&[stock, layout]),
            places,
            barriers: barriers.iter().sum(),
        })
    }
}
