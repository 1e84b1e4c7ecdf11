//! The study's results, as Markdown tables.

use std::collections::{BTreeMap, BTreeSet};

use lineage::{Family, Proof, Version};

use crate::cell::{ARMS, Arm, Cell};
use crate::interval::Interval;

/// Each table, with the name of its place in the report.
pub fn all(cells: &[Cell], bases: &[String]) -> [(&'static str, String); 3] {
    let default = of_arm(cells, &ARMS[0]);
    let groups = bases
        .iter()
        .map(|base| Vec::from_iter(default.iter().copied().filter(|it| it.base == *base)));
    let groups = groups
        .filter(|it| !it.is_empty())
        .map(|it| (it[0].title.clone(), it));
    let groups: Vec<_> = groups
        .chain([("**All**".into(), default.clone())])
        .collect();
    [
        ("proofs", proofs(&groups)),
        ("families", families(&groups)),
        ("memory", memory(cells)),
    ]
}

type Group<'a> = (String, Vec<&'a Cell>);

fn of_arm<'a>(cells: &'a [Cell], arm: &Arm) -> Vec<&'a Cell> {
    cells.iter().filter(|it| it.arm == arm.name).collect()
}

fn children<'a>(cells: &[&'a Cell]) -> Vec<&'a Version> {
    cells
        .iter()
        .flat_map(|it| &it.state.versions[1..])
        .collect()
}

fn proof(version: &Version) -> Option<&Proof> {
    version.judgement.evidence.last()?.proof.as_ref()
}

fn proven<'a>(cells: &[&'a Cell]) -> Vec<&'a Version> {
    children(cells)
        .into_iter()
        .filter(|it| proof(it).is_some_and(Proof::is_whole))
        .collect()
}

/// How many different pairs of a pressure and an answer were proven.
fn distinct(cells: &[&Cell]) -> usize {
    BTreeSet::from_iter(proven(cells).iter().flat_map(|it| &it.plan.add)).len()
}

fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: String = rows
        .into_iter()
        .map(|it| format!("| {} |\n", it.join(" | ")))
        .collect();
    format!(
        "| {} |\n|{}\n{rows}",
        head.join(" | "),
        "---|".repeat(head.len())
    )
}

fn proofs(groups: &[Group]) -> String {
    let row = |(title, cells): &Group| {
        let (made, asked) = (children(cells), cells.len() * ARMS[0].generations);
        let count = |test: &dyn Fn(&Version) -> bool| made.iter().filter(|it| test(it)).count();
        let slowest = cells.iter().map(|it| it.seconds).fold(0.0, f64::max);
        vec![
            title.clone(),
            format!("{} of {asked}", proven(cells).len()),
            count(&|it| proof(it).is_some_and(|it| it.pays_points)).to_string(),
            distinct(cells).to_string(),
            count(&|it| !it.plan.recombine.is_empty()).to_string(),
            format!("{slowest:.0} s"),
        ]
    };
    let head = [
        "Game",
        "Pass the whole proof",
        "Pay points",
        "Different twists",
        "Wired into the one before",
        "Slowest lineage",
    ];
    let all = groups.last().map_or(&[][..], |it| &it.1);
    let share = Interval::of_share(proven(all).len(), all.len() * ARMS[0].generations);
    let pages: Vec<_> = all.iter().filter_map(|it| it.page_passed).collect();
    format!(
        "{}\nThe share that pass is {share}. Last pages that passed the browser check: {} of {}.\n",
        table(&head, groups.iter().map(row)),
        pages.iter().filter(|it| **it).count(),
        pages.len()
    )
}

fn families(groups: &[Group]) -> String {
    let counts = |cells: &[&Cell]| {
        let mut counts = BTreeMap::<Family, usize>::new();
        proven(cells)
            .into_iter()
            .filter_map(proof)
            .for_each(|it| *counts.entry(it.family).or_default() += 1);
        counts
    };
    let seen = groups.last().map(|it| counts(&it.1)).unwrap_or_default();
    let row = |(title, cells): &Group| {
        let own = counts(cells);
        let each = seen
            .keys()
            .map(|it| own.get(it).map_or(String::new(), usize::to_string));
        [title.clone()].into_iter().chain(each).collect()
    };
    let head: Vec<_> = ["Game"]
        .into_iter()
        .chain(seen.keys().map(|it| it.in_words()))
        .collect();
    table(&head, groups.iter().map(row))
}

fn memory(cells: &[Cell]) -> String {
    let row = |arm: &Arm| {
        let cells = of_arm(cells, arm);
        let mean = |of: &dyn Fn(&Cell) -> f64| {
            let each = cells.iter().map(|it| of(it) / it.ticks.len().max(1) as f64);
            Interval::of_mean(&each.collect::<Vec<_>>()).to_string()
        };
        vec![
            arm.title.into(),
            format!(
                "{} of {}",
                proven(&cells).len(),
                cells.len() * arm.generations
            ),
            cells
                .iter()
                .map(|it| distinct(&[it]).to_string())
                .collect::<Vec<_>>()
                .join(", "),
            mean(&|it| it.state.lessons.len() as f64),
            mean(&|it| it.ticks.iter().sum::<u64>() as f64 / 1e6),
        ]
    };
    let head = [
        "Composer",
        "Pass the whole proof",
        "Different twists in each lineage",
        "Drafts a generation",
        "Million ticks a search",
    ];
    table(&head, ARMS[1..].iter().map(row))
}
