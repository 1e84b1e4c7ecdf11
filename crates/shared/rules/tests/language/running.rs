//! What rules do to a host.

use rules::{Event, Machine};

use crate::pond::{FROG, Pond, PondEvent, start};

const HOP: u16 = PondEvent::Hop as u16;

fn run(machine: &mut Machine, pond: &mut Pond, ticks: u32) {
    (0..ticks).for_each(|_| machine.tick(pond));
}

fn hop(machine: &mut Machine, pond: &mut Pond) {
    pond.events.push_back(Event::new(HOP, &[]));
    machine.tick(pond);
}

#[test]
fn a_player_is_told_of_no_firing_on_the_clock_unless_there_is_no_other_kind() {
    let (mut machine, mut pond) = start(
        "mechanic mixed\non tick do add 1 to score\non hop do add 1 to score
         mechanic clocked\non tick do add 1 to score",
    );
    run(&mut machine, &mut pond, 4);
    hop(&mut machine, &mut pond);
    assert_eq!([0, 1].map(|it| machine.fired_visibly(it)), [1, 5]);
}

#[test]
fn arithmetic_binds_as_at_school() {
    let (mut machine, mut pond) =
        start("mechanic m\non start do set score to 2 + 3 * 4 - 6 / 2 - 1");
    run(&mut machine, &mut pond, 2);
    assert_eq!(pond.globals[0], 10.0);
}

#[test]
fn a_meter_charges_fires_when_full_and_drains() {
    let (mut machine, mut pond) = start(
        "meter m up to 2\nmeter glow up to 1 drains 2\nmechanic charge\non hop do add 1 to m
         on full m do set m to 0, set glow to 1\non empty glow do add 7 to score",
    );
    hop(&mut machine, &mut pond);
    assert_eq!(machine.meters(), [1.0, 0.0]);
    hop(&mut machine, &mut pond);
    run(&mut machine, &mut pond, 27);
    assert_eq!(pond.globals[0], 0.0);
    run(&mut machine, &mut pond, 4);
    assert_eq!((pond.globals[0], machine.firings()), (7.0, &[2, 1, 1][..]));
}

#[test]
fn a_boost_is_extended_not_stacked_and_then_undone() {
    let (mut machine, mut pond) = start("mechanic m\non hop do boost wind by 0.5 for 1");
    hop(&mut machine, &mut pond);
    run(&mut machine, &mut pond, 30);
    hop(&mut machine, &mut pond);
    run(&mut machine, &mut pond, 58);
    assert_eq!(pond.globals[1], 2.0);
    run(&mut machine, &mut pond, 1);
    assert_eq!(pond.globals[1], 4.0);
}

#[test]
fn a_later_mechanic_can_block_an_earlier_one_and_the_host() {
    let (mut machine, mut pond) = start(
        "meter shield up to 1 from 1\nmechanic hurt\non hop do take 1 from score
         mechanic guard\non hop if shield >= 1 do take 1 from shield, block",
    );
    assert!(!machine.fire(Event::new(HOP, &[]), &mut pond));
    assert!(machine.fire(Event::new(HOP, &[]), &mut pond));
    assert_eq!(pond.globals[0], -1.0);
}

#[test]
fn each_acts_on_the_things_that_pass_its_test() {
    let (mut machine, mut pond) = start(
        "mechanic m\non start do spawn fly at 1, spawn fly at 2, add 7 to new.x, spawn fly at 3
         on hop do each pickup where distance(pickup, avatar) < 5: remove pickup",
    );
    hop(&mut machine, &mut pond);
    assert_eq!(pond.things[1..], [None, Some((1, 9.0)), None]);
}

#[test]
fn events_are_matched_by_kind_and_bring_their_amount() {
    let (mut machine, mut pond) = start(
        "mechanic m\non hatch fly do add 100 to score\non hatch avatar do add amount to score",
    );
    machine.fire(
        Event::new(PondEvent::Hatch as u16, &[FROG]).with_amount(3.0),
        &mut pond,
    );
    assert_eq!(pond.globals[0], 3.0);
}

#[test]
fn missing_things_and_impossible_numbers_do_nothing() {
    let (mut machine, mut pond) = start(
        "mechanic m\non hop if fly.x != 1 do add 1 to score\non hop do remove fly
         on hop do add 1 / 0 to score, add min(fly.x, 1) to score, boost wind by 0 for 1",
    );
    hop(&mut machine, &mut pond);
    assert_eq!((pond.globals, machine.fired(0)), ([0.0, 4.0, 1.0], 0));
}

#[test]
fn rules_that_trigger_each_other_for_ever_are_stopped_within_the_tick() {
    for body in [
        "mechanic m\non start do spawn fly at 0\non hatch fly do spawn fly at 0, spawn fly at 0",
        "meter m up to 1\nmechanic m\non start do set m to 1
         on full m do set m to 0\non empty m do set m to 1",
    ] {
        let (mut machine, mut pond) = start(body);
        run(&mut machine, &mut pond, 3);
        assert_eq!(machine.overruns(), 1);
        assert!(pond.events.is_empty() && pond.things.len() < 20_000);
    }
}

#[test]
fn a_mechanic_switched_off_in_a_clone_still_runs_in_the_original() {
    let (mut machine, mut pond) = start("mechanic m\non every 0.5 do add 1 to score");
    let (mut off, mut other) = (machine.clone(), pond.clone());
    off.switch_off(0);
    run(&mut machine, &mut pond, 60);
    run(&mut off, &mut other, 60);
    assert_eq!((pond.globals[0], other.globals[0]), (2.0, 0.0));
}

#[test]
fn only_kept_meters_reach_the_next_attempt() {
    let (mut machine, mut pond) = start(
        "meter a up to 9\nmeter b up to 9 kept\nmechanic m\non start do add 1 to a, add 1 to b",
    );
    machine.start(&mut pond);
    machine.restart();
    machine.tick(&mut pond);
    assert_eq!(machine.meters(), [1.0, 2.0]);
}
