//! Reads from a 2D game's rules what its page needs in order to teach them: which mechanic brings
//! each kind and each level, and when a button's power is ready.

use rules::Document;
use rules::syntax::{Action, Arg, Change, Expr, Mechanic, Operator, Phrase, Rule, Target, Trigger};
use serde::Serialize;
use ts_rs::TS;

/// How far inside a strict bound a meter must be.
const SLIVER: f32 = 1e-6;

/// A button's power is ready while a meter is within these bounds.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Power {
    meter: usize,
    least: f32,
    most: f32,
}

fn names(mechanic: &Mechanic, name: &String) -> bool {
    (mechanic.rules.iter()).any(|it| it.mentions().contains(name))
}

fn places(settings: &[Phrase], kind: &str) -> bool {
    let mut args = settings.iter().flat_map(|it| &it.args);
    args.any(|it| matches!(it, Arg::Kind(name) if name.text == kind))
}

/// For each kind, the evolved mechanic that brings it. `since` has each mechanic's version.
pub fn bringers(document: &Document, since: &[u32]) -> Vec<Option<usize>> {
    let first_to_name = |kind: &String| {
        let naming = (0..since.len()).filter(|&it| names(&document.mechanics[it], kind));
        naming.min_by_key(|&it| since[it])
    };
    let firsts: Vec<_> = (document.kinds.iter().map(|it| first_to_name(&it.name.text))).collect();
    // The base game's rules may know one of its kinds only by a role. Such a kind is placed by a
    // level or a tool, and is declared before the last kind that they do name.
    let last_of_base = (firsts.iter()).rposition(|it| it.is_some_and(|it| since[it] == 1));
    let kinds = document.kinds.iter().zip(firsts).enumerate();
    let bringer = |(index, (kind, first)): (usize, (&rules::syntax::Kind, Option<usize>))| {
        let levels = document.levels.iter().map(|it| &it.settings);
        let is_placed = (levels.chain([&document.settings])).any(|it| places(it, &kind.name.text));
        let is_base = is_placed && last_of_base.is_none_or(|last| index < last);
        first.filter(|&it| since[it] > 1 && !is_base)
    };
    kinds.map(bringer).collect()
}

/// The first level that holds one of the kinds which `mechanic` brings.
pub fn first_level(
    document: &Document,
    bringers: &[Option<usize>],
    mechanic: usize,
) -> Option<usize> {
    let own = (document.kinds.iter().zip(bringers)).filter(|it| *it.1 == Some(mechanic));
    let own: Vec<_> = own.map(|it| it.0.name.text.as_str()).collect();
    let is_own = |it: &&Phrase| {
        own.iter()
            .any(|kind| places(std::slice::from_ref(*it), kind))
    };
    let settings = document.levels.iter().flat_map(|it| &it.settings);
    let legend = settings.filter(is_own).filter(|it| it.name.text != "place");
    let letters: Vec<_> = legend.filter_map(|it| it.text(0).chars().next()).collect();
    document.levels.iter().position(|level| {
        level.settings.iter().any(|it| match it.name.text.as_str() {
            "row" => it.text(0).contains(letters.as_slice()),
            "place" => is_own(&it),
            _ => false,
        })
    })
}

/// The powers of the main and the second button: the first test of a visible meter in the newest
/// mechanic that answers to each. A button that some mechanic answers with no such test always works,
/// and has none.
pub fn powers(document: &Document) -> [Option<Power>; 2] {
    let is_on = |rule: &Rule, events: &[&str]| matches!(&rule.trigger, Trigger::Host(event) if events.contains(&event.name.text.as_str()));
    let is_main =
        |it: &Rule| is_on(it, &["press", "lift"]) || it.mentions().contains(&"held".into());
    let is_second = |it: &Rule| is_on(it, &["switch"]);
    [&is_main as &dyn Fn(&Rule) -> bool, &is_second].map(|answers| {
        let own = |mechanic: &Mechanic| {
            let rules = mechanic.rules.iter().filter(|it| answers(it));
            (rules.flat_map(|it| &it.condition)).find_map(|it| power(it, document))
        };
        let answering = document
            .mechanics
            .iter()
            .filter(|it| it.rules.iter().any(answers));
        answering.map(own).collect::<Option<Vec<_>>>()?.pop()
    })
}

fn power(test: &Expr, document: &Document) -> Option<Power> {
    let Expr::Binary(operator, left, right) = test else {
        return None;
    };
    if *operator == Operator::And {
        return power(left, document).or_else(|| power(right, document));
    }
    let (Expr::Read(slot), &Expr::Number(bound)) = (&**left, &**right) else {
        return None;
    };
    let mut meters = document.meters.iter();
    let meter = meters.position(|it| slot.thing.is_none() && it.name == slot.name && !it.hidden)?;
    let (max, sliver) = (document.meters[meter].max, SLIVER * bound.abs().max(1.0));
    let (least, most) = match operator {
        Operator::AtLeast => (bound, max),
        Operator::Greater => (bound + sliver, max),
        Operator::AtMost => (0.0, bound),
        Operator::Less => (0.0, bound - sliver),
        Operator::Equal => (bound, bound),
        _ => return None,
    };
    // A meter is never above its size, so this bound need not survive being written as text.
    let most = if most < max { most } else { f32::MAX };
    Some(Power { meter, least, most })
}

/// The way, to the right and down, in which the rules that name `kind` push other things.
pub fn push_of(document: &Document, kind: &String) -> [f32; 2] {
    let rules = document.rules().map(|it| it.1);
    let actions = (rules.filter(|it| it.mentions().contains(kind))).flat_map(|it| &it.actions);
    let mut push = [0.0; 2];
    for mut action in actions {
        while let Action::Each { action: inner, .. } = action {
            action = inner;
        }
        let Action::Change {
            how,
            slot,
            value: Expr::Number(amount),
        } = action
        else {
            continue;
        };
        let noun = slot.thing.as_ref().and_then(Target::noun);
        let axis = match (slot.name.text.as_str(), how) {
            _ if noun.is_none_or(|it| it.text == *kind) => continue,
            ("vx", Change::Set) | ("x" | "vx", Change::Add | Change::Take) => 0,
            ("vy", Change::Set) | ("y" | "vy", Change::Add | Change::Take) => 1,
            _ => continue,
        };
        push[axis] += if *how == Change::Take {
            -amount
        } else {
            *amount
        };
    }
    push
}
