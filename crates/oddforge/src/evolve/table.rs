//! What changed and why it scored as it did, for a terminal.

use lineage::authorship::Standing;
use lineage::report::Diff;
use lineage::{Battles, Comparison, Evidence, Judgement, Score, Version};
use store::Store;

pub const COLUMN_HEADS: &str =
    "realised  structure  novelty  runtime  opinion  cosmetic  regress   gates  reward";

const KEY: &str = "\
The reward weighs the first five signals against the next two, times the gates for a broken game.
  realised: the plan came true in play   structure: the layers of play that it changes
  novelty: unlike the archive            runtime: it works in a browser
  opinion: a model's mark                cosmetic: only its looks changed
  regress: something stopped working     -: not measured";
const EXPERIMENTS: &str = "\
A mechanic gives a decision if knowing of it matters, choosing when to answer it matters, and it is
fair. Their figures are the base game's own points. A rule game's bot also gains for each life kept.";

/// One line on what a version changed.
pub fn change(version: &Version) -> String {
    let plan = &version.plan;
    let clauses = [
        ("adds", &plan.add),
        ("wired into", &plan.recombine),
        ("drops", &plan.remove),
    ];
    let said = clauses
        .iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(verb, names)| {
            let titles: Vec<_> = names.iter().map(|name| rules::title_of(name)).collect();
            format!("{verb} {}", titles.join(" and "))
        });
    match (&version.parent, &version.authorship) {
        (_, Some(it)) if it.standing == Standing::Fallback => "FALLBACK to its parent".into(),
        (None, Some(it)) if it.standing == Standing::Given => format!("{}, as given", it.title),
        (None, Some(it)) => format!("{}, the first version", it.title),
        (None, None) => "the base game".into(),
        (Some(_), _) => match said.collect::<Vec<_>>().join(", ") {
            said if said.is_empty() => "an edit of its parent".into(),
            said => said,
        },
    }
}

pub fn lineage(store: &Store, id: &str, versions: &[Version]) -> String {
    let (mut lines, mut previous) = (Vec::new(), None);
    // A note that every version has, such as why no browser was used, is printed only once.
    let is_common = |note: &String| versions.iter().all(|it| it.judgement.notes.contains(note));
    for version in versions {
        let branch = version.parent.as_ref().filter(|it| Some(*it) != previous);
        let from = branch.map_or(String::new(), |it| format!(", from {it}"));
        lines.push(format!("\n{}{from}: {}", version.id, change(version)));
        previous = Some(&version.id);
        let fresh = version
            .mechanics
            .iter()
            .filter(|it| version.plan.add.contains(&it.name));
        let hints = fresh.map(|it| it.hint.clone());
        let path = store.path(id, version, "html").display().to_string();
        let details = hints.chain(reasons(&version.judgement));
        let details = details.filter(|line| version.id == versions[0].id || !is_common(line));
        let details = details.chain(making(version)).chain([path]);
        lines.extend(details.map(|line| format!("  {line}")));
    }
    lines.push(format!("\n     {COLUMN_HEADS}"));
    lines.extend(
        versions
            .iter()
            .map(|it| format!("v{:<4}{}", it.number, row(&it.judgement.score))),
    );
    lines.push(format!("\n{KEY}"));
    if versions.iter().any(|it| !it.judgement.evidence.is_empty()) {
        lines.push(EXPERIMENTS.into());
    }
    let flag = super::store_flag(store.folder());
    lines.push(format!(
        "\nOpen a page above to play it, or run `oddforge{flag}` for the studio."
    ));
    printable(&lines.join("\n"))
}

/// Removes control characters. An imported lineage can hold any text, and none of it may command
/// the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && it != '\n', " ")
}

pub fn diff(diff: &Diff) -> String {
    let mut lines = Vec::new();
    for hunk in &diff.hunks {
        lines.push(String::new());
        lines.extend(hunk.iter().map(|line| match (line.old, line.new) {
            (None, _) => format!("+ {}", line.text),
            (_, None) => format!("- {}", line.text),
            _ => format!("  {}", line.text),
        }));
    }
    lines.extend((diff.omitted > 0).then(|| format!("And {} more lines.", diff.omitted)));
    printable(&lines.join("\n"))
}

/// What it took a model to write a version.
fn making(version: &Version) -> Option<String> {
    let iterations = &version.authorship.as_ref()?.iterations;
    let repairs: u32 = iterations.iter().map(|it| it.repairs).sum();
    let count = iterations.len();
    (count > 0).then(|| format!("Iterations: {count}. Repairs: {repairs}."))
}

pub fn judgement(judgement: &Judgement) -> String {
    format!(
        "{COLUMN_HEADS}\n{}\n\n{}",
        row(&judgement.score),
        reasons(judgement).join("\n")
    )
}

pub fn row(
    Score {
        signals,
        gates,
        reward,
    }: &Score,
) -> String {
    let cells = [
        (signals.realization, 8),
        (signals.structural_change, 11),
        (signals.novelty, 9),
        (signals.runtime, 9),
        (signals.llm_creativity, 9),
        (signals.cosmetic, 10),
        (signals.regression, 9),
    ];
    let cells = cells.map(|(value, width)| {
        format!(
            "{:>width$}",
            value.map_or("-".into(), |it| format!("{it:.2}"))
        )
    });
    format!(
        "{}{:>8}{reward:>8.3}",
        cells.concat(),
        format!("×{}", gates.runtime * gates.playability)
    )
}

fn reasons(judgement: &Judgement) -> Vec<String> {
    let skill = judgement.play.as_ref().map(|play| match play.battles {
        None => format!(
            "A careful bot makes {:.1} points, and the best careless one {:.1}: playability {:.2}.",
            play.planner, play.baseline, play.playability
        ),
        Some(Battles { won, played, .. }) => format!(
            "A careful bot's result is {:.0}, and the best careless one's {:.0}: playability \
             {:.2}. A novice wins {won} of {played} battles.",
            play.planner, play.baseline, play.playability
        ),
    });
    let evidence = judgement.evidence.iter().flat_map(evidence);
    let earlier = "The earlier judge scored this version. It took any bonus for a decision.";
    (judgement
        .is_by_earlier_judge()
        .then(|| earlier.into())
        .into_iter())
    .chain(evidence)
    .chain(skill)
    .chain(judgement.notes.iter().cloned())
    .collect()
}

fn evidence(evidence: &Evidence) -> Vec<String> {
    let verdict = evidence.outcome.in_words();
    let (title, rate) = (
        rules::title_of(&evidence.mechanic),
        evidence.fired_per_minute,
    );
    let compared = |label, comparison: Option<Comparison>| {
        let Comparison {
            difference,
            margin,
            pairs,
        } = comparison?;
        Some(format!(
            "  {label:<20}{difference:+6.1} ± {margin:.1} points, over {pairs} pairs"
        ))
    };
    let rate = agents::evidence::rate_in_words(rate);
    let mut lines = vec![format!("{title} {verdict}.{rate}")];
    match &evidence.proof {
        Some(proof) => {
            lines.push(format!(
                "  Family: {}.",
                proof.family.in_words().to_lowercase()
            ));
            lines.extend(proof.in_words().map(|it| format!("  {it}")));
        }
        None => {
            lines.extend(compared("on against off", evidence.on_against_off));
            lines.extend(compared(
                "aware against blind",
                evidence.aware_against_blind,
            ));
        }
    }
    lines
}
