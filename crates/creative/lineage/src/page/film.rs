//! A few seconds of a battle seen from above, as numbers that a page can draw with no engine.

use arena::{Battle, Event, Input, Mod, Slot};
use playtest::{Bot, Planner};
use rng::Vec2;
use rules::{Machine, RuleError};
use serde::Serialize;
use ts_rs::TS;

use crate::replay::{self, Replay, is_runaway};
use crate::rule_kinds::is_visible;

/// The length of the longest film.
const MAX_TICKS: usize = 480;
const TICKS_PER_FRAME: usize = 6;
/// Things farther from the hero than this, along either axis, are left out.
const VIEW_RADIUS: f32 = 12.0;
/// The most things of each sort in one frame, however many a mod makes.
const MAX_OF_EACH_KIND: usize = 90;

#[derive(Serialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Film {
    hero: String,
    /// How far the mat reaches from its centre.
    limit: f32,
    seconds_a_frame: f32,
    frames: Vec<Frame>,
}

/// One frame of a film. Lengths are in tenths of a unit. A `Mover` is an x and y, then the distance
/// moved along each in one frame.
#[derive(Serialize, TS)]
#[ts(export_to = "evolve/")]
struct Frame {
    hero: Mover,
    /// In hundredths of the hero's HP.
    health: u8,
    shielded: bool,
    /// One list for each kind in the arena's table.
    enemies: Vec<Vec<Mover>>,
    /// Orbiters, blades and bullets.
    pieces: [Vec<Mover>; 3],
    crystals: Vec<[i16; 2]>,
    /// Each warning's x, y and radius, and the hundredths of its fuse that have burnt.
    warnings: Vec<[i16; 4]>,
    /// The place and radius of what has exploded since the last frame.
    bursts: Vec<[i16; 3]>,
    meters: Vec<f32>,
    /// The mechanics that the bot has set off since the last frame.
    fired: Vec<usize>,
}

type Mover = [i16; 4];

fn machine_of(battle: &Battle) -> &Machine {
    battle.machine().expect("every battle here has the mod")
}

fn tenths(length: f32) -> i16 {
    (length * 10.0).round() as i16
}

fn mover(position: Vec2, previous: Vec2) -> Mover {
    let stride = (position - previous) * TICKS_PER_FRAME as f32;
    [position.x, position.y, stride.x, stride.y].map(tenths)
}

impl Film {
    /// Films a replay. Without one, it films the planning bot.
    pub(super) fn of(modded: &Mod, replay: Option<&Replay>) -> Self {
        let (mut battle, inputs) = start_and_inputs(modded, replay);
        // Only rules that the bot sets off are shown, not those on a timer.
        let rules = modded.document().rules().enumerate();
        let visible_rules: Vec<_> = rules
            .filter(|(_, (_, rule))| is_visible(rule, modded.document()))
            .map(|(rule, (mechanic, _))| (rule, mechanic))
            .collect();
        let mut frames = vec![Frame::of(&battle)];
        for inputs in inputs.chunks_exact(TICKS_PER_FRAME) {
            let (before, mut bursts) = (machine_of(&battle).firings().to_vec(), Vec::new());
            for &input in inputs {
                bursts.extend(battle.step(input).iter().filter_map(burst));
            }
            let machine = machine_of(&battle);
            if is_runaway(&battle) {
                break;
            }
            let fired = (visible_rules.iter()).filter(|it| machine.firings()[it.0] > before[it.0]);
            let mut fired: Vec<_> = fired.map(|it| it.1).collect();
            fired.dedup();
            bursts.truncate(MAX_OF_EACH_KIND);
            frames.push(Frame {
                bursts,
                fired,
                ..Frame::of(&battle)
            });
        }
        Self {
            hero: battle.hero().id.row().id.clone(),
            limit: arena::table().arena.limit,
            seconds_a_frame: TICKS_PER_FRAME as f32 / arena::TICKS_PER_SECOND as f32,
            frames,
        }
    }
}

/// A film of one frame, for a thumbnail: the last in which the bot sets a mechanic off.
pub fn still(source: &str, replay: Option<&Replay>) -> Result<impl Serialize + use<>, RuleError> {
    let mut film = Film::of(&Mod::parse(source)?, replay);
    let last_firing = film.frames.iter().rposition(|it| !it.fired.is_empty());
    let frame = (film.frames).swap_remove(last_firing.unwrap_or(film.frames.len() / 2));
    film.frames = vec![frame];
    Ok(film)
}

/// The battle as the film begins, and the inputs from then on.
fn start_and_inputs(modded: &Mod, replay: Option<&Replay>) -> (Battle, Vec<Input>) {
    let seed = replay.and_then(|it| it.seed.parse().ok()).unwrap_or(1);
    let mut battle = replay::start_stretch(modded, seed);
    let inputs = match replay {
        Some(replay) => {
            let mut inputs = replay::arena_inputs(&replay.inputs);
            for input in inputs.by_ref().take(replay.from as usize) {
                if !is_runaway(&battle) {
                    battle.step(input);
                }
            }
            inputs.take(MAX_TICKS).collect()
        }
        None => {
            let bot = Bot::Planner(Planner::HUMAN);
            (bot.play_until(battle.clone(), MAX_TICKS as u32, seed, is_runaway)).inputs
        }
    };
    (battle, inputs)
}

fn burst(event: &Event) -> Option<[i16; 3]> {
    match *event {
        Event::Nova { position, radius }
        | Event::Blast { position, radius }
        | Event::WarningExploded { position, radius } => {
            Some([position.x, position.y, radius].map(tenths))
        }
        _ => None,
    }
}

impl Frame {
    fn of(battle: &Battle) -> Self {
        let hero = battle.hero();
        let is_seen = |place: Vec2| (place - hero.position).abs().max_element() < VIEW_RADIUS;
        let enemies = arena::EnemyKind::all().map(|kind| {
            let own =
                (battle.enemies().iter()).filter(|it| it.kind == kind && is_seen(it.position));
            (own.take(MAX_OF_EACH_KIND)
                .map(|it| mover(it.position, it.previous)))
            .collect()
        });
        let pieces = [Slot::Orbit, Slot::Returning, Slot::Shooter].map(|slot| {
            let own = (battle.pieces()).filter(|it| it.weapon.row().slot() == slot);
            let seen = own.filter(|it| is_seen(it.position)).take(MAX_OF_EACH_KIND);
            seen.map(|it| mover(it.position, it.previous)).collect()
        });
        let crystals = battle.crystals().iter().map(|it| it.position);
        let crystals = crystals.filter(|it| is_seen(*it)).take(MAX_OF_EACH_KIND);
        let warnings = battle.warnings().iter().map(|it| {
            [
                it.position.x,
                it.position.y,
                it.radius,
                10.0 * it.progress(),
            ]
            .map(tenths)
        });
        let meters = machine_of(battle).meters().iter();
        Self {
            hero: mover(hero.position, hero.previous),
            health: (100.0 * hero.hp / hero.max_hp).round() as u8,
            shielded: hero.invulnerable(),
            enemies: enemies.collect(),
            pieces,
            crystals: crystals.map(|it| [it.x, it.y].map(tenths)).collect(),
            warnings: warnings.collect(),
            bursts: Vec::new(),
            meters: meters.map(|it| (it * 10.0).round() / 10.0).collect(),
            fired: Vec::new(),
        }
    }
}
