//! The bots and experiments on a small game: a basket that catches fruit in five lanes.

use playtest::{Bot, Game, Lab, Planner, Status, Verdict};
use rng::Dice;

const NEVER: usize = 0;
const FREE_POINTS: usize = 1;
const GOLDEN_FRUIT: usize = 2;

#[derive(Clone)]
struct Orchard {
    dice: Dice,
    tick: u32,
    basket: i32,
    /// The lanes of the plain fruit and of the golden one, which land every 30 ticks.
    fruit: [i32; 2],
    score: f32,
    on: [bool; 3],
    fired: [u32; 3],
}

fn orchard(seed: u64) -> Orchard {
    Orchard {
        dice: Dice::new(seed),
        tick: 0,
        basket: 2,
        fruit: [0, 4],
        score: 0.0,
        on: [true; 3],
        fired: [0; 3],
    }
}

impl Orchard {
    fn award(&mut self, mechanic: usize, points: f32) {
        if self.on[mechanic] {
            self.score += points;
            self.fired[mechanic] += 1;
        }
    }
}

impl Game for Orchard {
    type Input = i32;
    /// A lane to walk to.
    type Action = i32;

    fn step(&mut self, input: i32) {
        self.tick += 1;
        self.basket = (self.basket + input).clamp(0, 4);
        if self.tick.is_multiple_of(30) {
            self.score += f32::from(self.basket == self.fruit[0]);
            if self.basket == self.fruit[1] {
                self.award(GOLDEN_FRUIT, 3.0);
            }
            self.fruit = [(); 2].map(|()| self.dice.below(5) as i32);
        }
        if self.tick.is_multiple_of(120) {
            self.award(FREE_POINTS, 1.0);
        }
    }
    fn status(&self) -> Status {
        Status::Playing
    }
    fn progress(&self) -> f32 {
        self.score
    }
    fn outlook(&self) -> f32 {
        self.score
    }
    fn horizon(&self) -> u32 {
        16
    }
    fn actions(&self, _: &mut Dice, actions: &mut Vec<i32>) {
        actions.extend(0..5);
    }
    fn duration(&self, _: &i32) -> u32 {
        6
    }
    fn input(&self, lane: &i32, _: u32) -> i32 {
        (lane - self.basket).signum()
    }
    fn slip(&self, lane: &i32, shake: f32, dice: &mut Dice) -> i32 {
        lane + i32::from(dice.chance(0.1 * shake))
    }
    fn hold(&self) -> i32 {
        1
    }
    fn mash(&self, dice: &mut Dice) -> i32 {
        dice.below(3) as i32 - 1
    }
    fn reseed(&mut self, seed: u64) {
        self.dice = Dice::new(seed);
    }
    fn switch_off(&mut self, mechanic: usize) {
        self.on[mechanic] = false;
    }
    fn fired(&self, mechanic: usize) -> u32 {
        self.fired[mechanic]
    }
}

fn lab(seed: u64) -> Lab<'static, Orchard> {
    Lab {
        start: &orchard,
        player: Planner::HUMAN,
        dice: Dice::new(seed),
        ticks: 600,
        seeds: 32,
    }
}

#[test]
fn a_mechanic_that_never_fires_changes_nothing() {
    assert_eq!(lab(1).on_against_off(NEVER).verdict, Verdict::Same);
    assert_eq!(lab(1).aware_against_blind(NEVER).verdict, Verdict::Same);
}

#[test]
fn free_points_change_results_but_give_no_decision() {
    let effect = lab(1).on_against_off(FREE_POINTS);
    // Five fall in any 600 ticks.
    assert_eq!(
        (effect.verdict, effect.difference.mean),
        (Verdict::Better, 5.0)
    );
    assert_eq!(
        lab(1).aware_against_blind(FREE_POINTS).verdict,
        Verdict::Same
    );
}

#[test]
fn a_prize_worth_going_for_gives_a_decision_and_is_settled_early() {
    let finding = lab(1).aware_against_blind(GOLDEN_FRUIT);
    assert_eq!(finding.verdict, Verdict::Better);
    assert_eq!(finding.difference.samples, 8);
}

#[test]
fn the_planner_beats_every_baseline_beyond_noise() {
    let lab = lab(2);
    let skill = lab.skill(&lab.episodes(Bot::Planner(lab.player)));
    assert_eq!(skill.lead.verdict, Verdict::Better);
    assert!(
        1.5 < skill.interval.0 && skill.interval.0 < skill.ratio,
        "{skill:?}"
    );
}

#[test]
fn a_late_or_shaky_player_does_worse_and_none_sees_the_future() {
    let total = |planner| -> f32 {
        let episodes = lab(3).episodes(Bot::Planner(planner));
        episodes.iter().map(|it| it.game.score).sum()
    };
    let perfect = total(Planner::PERFECT);
    assert!(
        total(Planner {
            shake: 4.0,
            ..Planner::PERFECT
        }) < 0.8 * perfect
    );
    // Fruit is seen 30 ticks before it lands. Only a peek at the dice would help this one.
    assert!(
        total(Planner {
            reaction: 40,
            ..Planner::PERFECT
        }) < 0.5 * perfect
    );
}

#[test]
fn an_episodes_inputs_replay_it() {
    let episode = Bot::Planner(Planner::HUMAN).play(orchard(4), 600, 9);
    let mut again = orchard(4);
    episode.inputs.iter().for_each(|&input| again.step(input));
    assert_eq!(again.score, episode.game.score);
    assert!(episode.effort > 10 * 600, "imagined ticks count as effort");
}

#[test]
fn thread_count_changes_no_result() {
    let with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap()
            .install(|| lab(5).aware_against_blind(GOLDEN_FRUIT))
    };
    assert_eq!(with(1), with(3));
}

#[test]
fn repeated_looks_at_pure_noise_seldom_call_it_better() {
    let fooled = (0..2000).filter(|&trial| {
        let mut dice = Dice::new(trial);
        let noise: Vec<_> = (0..64).map(|_| dice.unit() - dice.unit()).collect();
        let better = |&count: &usize| playtest::Estimate::of(&noise[..count]).verdict();
        [8, 16, 32, 64]
            .iter()
            .any(|count| better(count) == Verdict::Better)
    });
    let fooled = fooled.count();
    assert!((20..=90).contains(&fooled), "{fooled} of 2000");
}
