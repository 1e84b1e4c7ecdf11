//! The study's results, as Markdown.

use std::collections::BTreeSet;

use lineage::{Archive, Lesson, Outcome, Version};

use crate::cell::{ARMS, Arm, COUNTED, Cell};
use crate::interval::Interval;

/// Each table, with the name of its place in the report.
pub fn all(cells: &[Cell], genres: &[String]) -> [(&'static str, String); 3] {
    [
        ("default", by_genre(&of_arm(cells, &ARMS[0]), genres)),
        ("comparison", comparison(cells)),
        ("comparison by genre", decisions_by_genre(cells, genres)),
    ]
}

pub fn of_arm<'a>(cells: &'a [Cell], arm: &Arm) -> Vec<&'a Cell> {
    cells.iter().filter(|it| it.arm == arm.name).collect()
}

pub fn of_genre<'a>(cells: &[&'a Cell], genre: &str) -> Vec<&'a Cell> {
    (cells.iter().copied().filter(|it| it.genre == genre)).collect()
}

fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rule = "---|".repeat(head.len());
    let rows = rows
        .into_iter()
        .map(|it| format!("| {} |\n", it.join(" | ")));
    format!("| {} |\n|{rule}\n", head.join(" | ")) + &rows.collect::<String>()
}

fn share(part: usize, whole: usize) -> String {
    format!("{part} of {whole}")
}

fn count(cells: &[&Cell], holds: impl Fn(&Version) -> bool) -> usize {
    let children = cells.iter().flat_map(|it| it.children());
    children.filter(|it| holds(it)).count()
}

pub fn decisions(cells: &[&Cell]) -> usize {
    count(cells, |it| it.outcome() == Outcome::GivesDecision)
}

fn successes(cells: &[&Cell]) -> [String; 2] {
    [Cell::successes, Cell::successes_with_fallbacks]
        .map(|of| share(cells.iter().map(|it| of(it)).sum(), COUNTED * cells.len()))
}

/// Whether it has a mechanic whose structure no shipped entry has.
fn is_original(version: &Version, shipped: &Archive) -> bool {
    version.evolved().iter().any(|it| !shipped.has(it))
}

/// Whether its new mechanic is wired into one that an earlier generation added.
fn is_wired(version: &Version) -> bool {
    let mut partners = (version.plan.recombine.iter()).filter_map(|it| version.mechanic(it));
    partners.any(|it| it.since > 1)
}

/// The archive's size before any version, and after each, when the lineages pool their findings.
pub fn archive_sizes(cells: &[&Cell]) -> Vec<usize> {
    let mut archive = Archive::shipped();
    let mut sizes = vec![archive.entries().len()];
    for invention in cells.iter().flat_map(|it| it.inventions()) {
        invention.into_iter().for_each(|it| archive.add(it));
        sizes.push(archive.entries().len());
    }
    sizes
}

fn by_genre(cells: &[&Cell], genres: &[String]) -> String {
    let shipped = Archive::shipped();
    let row = |name: &str, cells: &[&Cell]| {
        let children = cells.iter().flat_map(|it| it.children());
        let mut rewards: Vec<_> = children.map(|it| it.judgement.score.reward).collect();
        rewards.sort_by(f32::total_cmp);
        let at = |halves: usize| rewards.get(rewards.len().saturating_sub(1) * halves / 2);
        let spread = [0, 1, 2].map(|it| format!("{:.2}", at(it).unwrap_or(&0.0)));
        let finals = cells.iter().filter_map(|it| it.children().last());
        let original = finals.filter(|it| is_original(it, &shipped)).count();
        let later = count(cells, |it| it.number > 2);
        let [alone, with_fallbacks] = successes(cells);
        let sizes = archive_sizes(cells);
        let losses = cells.iter().filter_map(|it| it.old_habits.map(f64::from));
        vec![
            name.into(),
            alone,
            with_fallbacks,
            share(decisions(cells), rewards.len()),
            spread.join(", "),
            share(count(cells, is_wired), later),
            share(original, cells.len()),
            Interval::of_mean(&losses.collect::<Vec<_>>()).to_string(),
            (sizes[sizes.len() - 1] - sizes[0]).to_string(),
        ]
    };
    let rows = genres.iter().map(|it| row(it, &of_genre(cells, it)));
    let head = [
        "Game",
        "Succeeds",
        "With fallbacks",
        "Gives a decision",
        "Reward: least, median, most",
        "Wired into an earlier one",
        "Final version is original",
        "Lost by old habits",
        "New in the archive",
    ];
    let pages: Vec<_> = cells.iter().flat_map(|it| &it.pages).collect();
    let passed = share(pages.iter().filter(|it| ***it).count(), pages.len());
    let kept = count(cells, |_| true);
    table(&head, rows.chain([row("**All**", cells)]))
        + &format!(
            "\nPages that passed the browser check: {passed}. The share of kept mechanics that \
             give a decision is {}.\n",
            Interval::of_share(decisions(cells), kept)
        )
}

pub fn decision_rate(cell: &Cell) -> f64 {
    decisions(&[cell]) as f64 / COUNTED as f64
}

/// A draft may leave several lessons, which name the same ingredients.
fn dead_drafts(cells: &[&Cell]) -> String {
    let drafts = |counts: fn(&Lesson) -> bool| -> usize {
        let distinct = cells.iter().map(|cell| {
            let lessons = cell.state.lessons.iter().filter(|it| counts(it));
            lessons
                .map(|it| &it.ingredients)
                .collect::<BTreeSet<_>>()
                .len()
        });
        distinct.sum()
    };
    share(
        drafts(|it| it.outcome == Outcome::NeverFires),
        drafts(|_| true),
    )
}

fn comparison(cells: &[Cell]) -> String {
    let full = of_arm(cells, &ARMS[1]);
    let ticks = |cells: &[&Cell]| -> f64 {
        let searches = cells.iter().flat_map(|it| &it.ticks);
        searches.clone().sum::<u64>() as f64 / searches.count().max(1) as f64
    };
    let rows = ARMS.iter().filter_map(|arm| {
        let own = Some(of_arm(cells, arm)).filter(|it| !it.is_empty())?;
        // Lineages are paired by genre and seed, which is the order that they are in.
        let against_full = |measure: fn(&Cell) -> f64| {
            let gaps = own.iter().zip(&full).map(|(a, b)| measure(a) - measure(b));
            match arm.name == ARMS[1].name || full.is_empty() {
                true => String::new(),
                false => Interval::of_mean(&gaps.collect::<Vec<_>>()).to_string(),
            }
        };
        let rewards: Vec<_> = own.iter().map(|it| it.mean_reward()).collect();
        let [alone, with_fallbacks] = successes(&own);
        Some(vec![
            arm.title.into(),
            format!("{:.1}", ticks(&own) / 1e6),
            dead_drafts(&own),
            alone,
            with_fallbacks,
            share(decisions(&own), COUNTED * own.len()),
            against_full(decision_rate),
            Interval::of_mean(&rewards).to_string(),
            against_full(Cell::mean_reward),
        ])
    });
    let head = [
        "Method",
        "Million ticks a search",
        "Drafts that never fire",
        "Succeeds",
        "With fallbacks",
        "Gives a decision",
        "Less the full system's share",
        "Mean reward",
        "Less the full system's",
    ];
    table(&head, rows)
}

fn decisions_by_genre(cells: &[Cell], genres: &[String]) -> String {
    let rows = ARMS[1..].iter().map(|arm| {
        let shares = genres.iter().map(|genre| {
            let own = of_genre(&of_arm(cells, arm), genre);
            share(decisions(&own), COUNTED * own.len())
        });
        [arm.title.into()].into_iter().chain(shares).collect()
    });
    let names = genres.iter().map(String::as_str);
    let head: Vec<_> = ["Gives a decision"].into_iter().chain(names).collect();
    table(&head, rows)
}
