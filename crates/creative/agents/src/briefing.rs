//! Lays out what an agent is told, as tagged sections.

use lineage::report::Diff;
use lineage::{Judgement, Mechanic, Version};

use crate::contract::Contract;
use crate::evidence::rate_in_words;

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

    /// Adds the lines by which `game` differs from `parent`, or the whole game if that is shorter.
    pub fn with_change(self, parent: &str, game: &str) -> Self {
        let (diff, mut text) = (Diff::between(parent, game), String::new());
        for hunk in &diff.hunks {
            text += "@@\n";
            for line in hunk {
                let sign = match (line.old, line.new) {
                    (None, _) => '+',
                    (_, None) => '-',
                    _ => ' ',
                };
                text += &format!("{sign}{}\n", line.text);
            }
        }
        match parent.is_empty() || diff.omitted > 0 || text.len() >= game.len() {
            true => self.with("game", game),
            false => self.with("diff_from_parent", text),
        }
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

/// One of a version's mechanics, in the words of `text`, with the code behind it.
fn described(version: &Version, mechanic: &Mechanic, text: &str) -> String {
    let code = version.authorship.as_ref().map(|it| &it.code);
    let functions = code.and_then(|it| it.get(&mechanic.name));
    with_functions(
        format!("{}: {text}", mechanic.name),
        functions.map_or(&[], |it| it),
    )
}

pub fn parent(version: &Version) -> String {
    let about = version.authorship.as_ref();
    let about = about.map(|it| format!("{}. {}", it.title, it.concept));
    let mechanics: Vec<_> = version
        .mechanics
        .iter()
        .map(|it| described(version, it, &it.hint))
        .collect();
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
    let twist = &contract.twist;
    let mut lines = vec![
        format!("{}. {}", contract.title, contract.concept),
        format!(
            "PRESSURE {}\nANSWER {}\nCOST {}",
            twist.pressure, twist.answer, twist.cost
        ),
    ];
    for clause in &contract.add {
        let line = format!(
            "ADD {}: {} Hint: \"{}\"",
            clause.name, clause.rule, clause.hint
        );
        lines.push(with_functions(line, &clause.functions));
    }
    let looks = contract.looks.iter().filter(|it| !it.is_empty());
    lines.extend(looks.map(|it| format!("LOOKS {it}")));
    if !contract.note.is_empty() {
        let note = &contract.note;
        lines.push(format!(
            "THE DESIGNER chose this plan, and said: \"{note}\" Where they differ, that wins."
        ));
    }
    let inherited = parent
        .into_iter()
        .flat_map(|parent| parent.mechanics.iter().map(move |it| (parent, it)));
    for (parent, mechanic) in inherited {
        let name = &mechanic.name;
        let rule = parent.authorship.as_ref().and_then(|it| it.rules.get(name));
        let line = described(parent, mechanic, rule.unwrap_or(&mechanic.hint));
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
        let rate = rate_in_words(it.fired_per_minute);
        format!("{} {}.{rate}", it.mechanic, it.outcome.in_words())
    }));
    let proof = judgement.evidence.iter().find_map(|it| it.proof.as_ref());
    lines.extend(proof.into_iter().flat_map(lineage::Proof::in_words));
    lines.extend(judgement.play.iter().map(|it| {
        format!(
            "A planning bot makes {:.1}, and a careless one {:.1}.",
            it.planner, it.baseline
        )
    }));
    lines.extend(judgement.notes.iter().cloned());
    bullets(&lines)
}
