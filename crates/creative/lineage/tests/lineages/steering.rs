//! Pins, bans and edits that meet work which is already waiting.

use std::ops::ControlFlow;

use lineage::progress::Reporter;
use lineage::run::{self, Author, Output, Task};
use lineage::{
    Archive, Cause, Lineage, ModelAccess, Order, Refusal, ResumeOptions, Status, Version, transfer,
};
use serde_json::{Value, json};

use crate::LINEAGE_FILE;

/// Two of four versions, with no pin or ban. Version 2 has `close_shave`. Three children of version
/// 1 wait: `whisker_bloom`, which was drawn from `close_shave`, then `hasty_bloom` and `high_path`.
fn waiting() -> Lineage {
    let mut lineage = transfer::read_own_lineage(LINEAGE_FILE).unwrap();
    lineage.state.taste = Default::default();
    lineage
}

fn give(lineage: &mut Lineage, order: Value) -> Result<bool, Refusal> {
    let order = serde_json::from_value(order).unwrap();
    lineage.take_order(order, ModelAccess::BrowserOnly, &|| Ok(Archive::shipped()))
}

fn mark(lineage: &mut Lineage, wish: &str, name: &str) -> Result<bool, Refusal> {
    give(lineage, json!({"do": wish, "name": name}))
}

fn offered(lineage: &Lineage) -> Vec<String> {
    let finalists = lineage.overview().finalists.into_iter();
    finalists.flat_map(|it| it.plan.add).collect()
}

/// Takes an edit as it is, with its parent's scores.
struct Copier;

impl Author for Copier {
    fn work(&mut self, lineage: &Lineage, task: Task, _: Reporter) -> Result<Output, Refusal> {
        let Task::Edit { parent, source } = task else {
            panic!("{task:?} is no edit");
        };
        let (id, number) = lineage.state.next_id();
        let edited = Version {
            id,
            number,
            parent: Some(parent.into()),
            source: source.into(),
            ..lineage.version(parent)?.clone()
        };
        Ok(edited.into())
    }
}

fn advance(lineage: &mut Lineage) {
    let watch = |_, _: lineage::progress::Event| ControlFlow::Continue(());
    run::advance(lineage, &Archive::shipped(), &mut Copier, &watch).unwrap();
}

fn edit(lineage: &mut Lineage, old: &str, new: &str) -> Result<bool, Refusal> {
    let source = lineage.state.versions[1].source.replace(old, new);
    give(
        lineage,
        json!({"do": "edit", "parent": "2", "source": source}),
    )
}

#[test]
fn a_ban_drops_the_finalists_that_hold_it_and_with_none_left_the_search_runs_again() {
    let mut lineage = waiting();
    assert!(!mark(&mut lineage, "ban", "close_shave").unwrap());
    assert_eq!(offered(&lineage), ["hasty_bloom", "high_path"]);
    assert!(mark(&mut lineage, "ban", "scoring").unwrap());
    assert_eq!(lineage.status(), Status::Unfinished);
    assert_eq!(lineage.overview().growing_from, 1);
}

#[test]
fn a_pin_drops_the_finalists_that_remove_it() {
    let mut lineage = waiting();
    let finalists = &mut lineage.pending.proposal.as_mut().unwrap().finalists;
    finalists[1].plan.remove.push("close_shave".into());
    mark(&mut lineage, "pin", "close_shave").unwrap();
    assert_eq!(offered(&lineage), ["whisker_bloom", "high_path"]);
}

#[test]
fn a_choice_that_comes_with_a_ban_means_the_finalist_that_was_shown_under_that_number() {
    for (finalist, added) in [(1, Some("hasty_bloom")), (0, None)] {
        let mut lineage = waiting();
        let ban = Order::Ban {
            name: "close_shave".into(),
        };
        let options = ResumeOptions {
            orders: vec![ban, Order::Choose { finalist }],
            ..ResumeOptions::default()
        };
        lineage.resume(options, &|| Ok(Archive::shipped())).unwrap();
        advance(&mut lineage);
        let third = lineage.state.versions.get(2);
        assert_eq!(third.map(|it| it.plan.add[0].as_str()), added);
    }
}

#[test]
fn a_finalist_that_was_stored_beside_a_ban_on_it_cannot_be_kept() {
    let mut lineage = waiting();
    lineage.state.taste.banned.push("close_shave".into());
    let refusal = give(&mut lineage, json!({"do": "choose", "finalist": 0})).unwrap_err();
    assert!(refusal.message.contains("Whisker bloom"), "{refusal}");
}

#[test]
fn a_pin_and_a_ban_that_cannot_both_hold_are_refused_in_either_order() {
    let wired = || {
        let mut lineage = waiting();
        lineage.state.versions[1].plan.recombine = vec!["scoring".into()];
        lineage
    };
    let (pin, ban) = (("pin", "close_shave"), ("ban", "scoring"));
    for [first, second] in [[pin, ban], [ban, pin]] {
        let mut lineage = wired();
        mark(&mut lineage, first.0, first.1).unwrap();
        let before = transfer::write_lineage(&lineage);
        let refusal = mark(&mut lineage, second.0, second.1).unwrap_err();
        assert!(
            (refusal.message).starts_with("Close shave cannot stay without Scoring"),
            "{refusal}"
        );
        assert!(transfer::write_lineage(&lineage) == before);
    }

    // An earlier release stored such pairs. They are shown, and hinder no other order.
    let mut lineage = wired();
    lineage.state.taste.pinned.push("close_shave".into());
    lineage.state.taste.banned.push("scoring".into());
    mark(&mut lineage, "pin", "flap").unwrap();
    assert_eq!(lineage.overview().overruled, ["close_shave"]);
}

#[test]
fn a_paused_run_goes_on_from_an_edit_and_an_edit_that_waits_is_never_replaced() {
    let mut lineage = waiting();
    lineage.pending.proposal = None;
    edit(&mut lineage, "-430", "-400").unwrap();
    let second = edit(&mut lineage, "-430", "-300").unwrap_err();
    assert_eq!(second.cause, Cause::BadOrder);
    advance(&mut lineage);
    assert!(lineage.state.versions[2].source.contains("-400"));
    let overview = lineage.overview();
    assert_eq!(lineage.status(), Status::Unfinished);
    assert_eq!((overview.wanted, overview.growing_from), (5, 3));
}

#[test]
fn an_edit_may_change_only_a_comment_and_one_that_renames_the_game_renames_the_lineage() {
    let mut lineage = waiting();
    edit(&mut lineage, "mechanic flap", "# a note\nmechanic flap").unwrap();
    advance(&mut lineage);
    edit(&mut lineage, "Mothlight", "Moonward").unwrap();
    advance(&mut lineage);
    assert_eq!(lineage.title, "Moonward");
    edit(&mut lineage, "-430", "-400").unwrap();
    advance(&mut lineage);
    assert_eq!(lineage.title, "Moonward");
}
