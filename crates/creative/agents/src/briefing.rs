//! Lays out what an agent is told, as tagged sections.

use lineage::{Judgement, Version};

use crate::contract::Contract;

#[derive(Clone, Default)]
pub struct Briefing(Vec<String>);

impl Briefing {
    /// An empty section is left out.
    pub fn with(mut self, tag: &str, text: impl AsRef<str>) -> Self {
        let text = text.as_ref().trim_end();
        if !text.is_empty() {
            self.0.push(format!("<{tag}>\n{text}\n</{tag}>"));
        }
        self
    }

    pub fn ending(self, task: &str) -> String {
        format!("{}\n\n{task}", self.0.join("\n\n"))
    }
}

pub fn bullets(lines: &[String]) -> String {
    let lines: Vec<_> = lines.iter().map(|it| format!("- {it}")).collect();
    lines.join("\n")
}

pub fn numbered(source: &str) -> String {
    let lines = (1..).zip(source.lines());
    let lines: Vec<_> = lines
        .map(|(number, line)| format!("{number}| {line}"))
        .collect();
    lines.join("\n")
}

fn with_functions(line: String, functions: &[String]) -> String {
    match functions {
        [] => line,
        _ => format!("{line} Functions: {}.", functions.join(", ")),
    }
}

/// Each of a version's mechanics, with the code behind it.
fn described(version: &Version) -> impl Iterator<Item = (&String, String)> {
    version.mechanics.iter().map(|mechanic| {
        let code = version.authorship.as_ref().map(|it| &it.code);
        let functions = code.and_then(|it| it.get(&mechanic.name));
        let line = format!("{}: {}", mechanic.name, mechanic.hint);
        (
            &mechanic.name,
            with_functions(line, functions.map_or(&[], |it| it)),
        )
    })
}

pub fn parent(version: &Version) -> String {
    let about = version.authorship.as_ref();
    let about = about.map(|it| format!("{}. {}", it.title, it.concept));
    let mechanics: Vec<_> = described(version).map(|it| it.1).collect();
    format!(
        "Version {}: {}\nIts mechanics:\n{}\nWhat was measured:\n{}",
        version.number,
        about.unwrap_or_default(),
        bullets(&mechanics),
        measurements(&version.judgement)
    )
}

pub fn contract(contract: &Contract, parent: Option<&Version>) -> String {
    let plan = contract.plan();
    let mut lines = vec![format!("{}. {}", contract.title, contract.concept)];
    for clause in &contract.add {
        let line = format!(
            "ADD {}: {} Hint: \"{}\"",
            clause.name, clause.rule, clause.hint
        );
        lines.push(with_functions(line, &clause.functions));
    }
    for (name, line) in parent.into_iter().flat_map(described) {
        lines.push(
            match (plan.remove.contains(name), plan.recombine.contains(name)) {
                (true, _) => format!("REMOVE {line}"),
                (_, true) => format!("PRESERVE, and RECOMBINE with what is added, {line}"),
                _ => format!("PRESERVE {line}"),
            },
        );
    }
    lines.join("\n")
}

pub fn measurements(judgement: &Judgement) -> String {
    let signals = &judgement.score.signals;
    let signals = [
        ("realization", signals.realization),
        ("structural change", signals.structural_change),
        ("novelty", signals.novelty),
        ("runtime", signals.runtime),
        ("cosmetic penalty", signals.cosmetic),
        ("regression penalty", signals.regression),
    ]
    .map(|(name, value)| match value {
        Some(value) => format!("{name} {value:.2}"),
        None => format!("{name} not measured"),
    });
    let mut lines = vec![format!("Signals, from 0 to 1: {}.", signals.join(", "))];
    lines.extend(judgement.evidence.iter().map(|it| {
        let (name, rate) = (&it.mechanic, it.fired_per_minute);
        format!(
            "{name} {}. It fires {rate:.0} times a minute.",
            it.outcome.in_words()
        )
    }));
    lines.extend(judgement.play.iter().map(|it| {
        format!(
            "A planning bot makes {:.1}, and a careless one {:.1}.",
            it.planner, it.baseline
        )
    }));
    lines.extend(judgement.notes.iter().cloned());
    bullets(&lines)
}
