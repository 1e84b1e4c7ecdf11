//! Turns a proven mechanic into an archive entry that can act in other games.

use crate::{Entry, Host, Outcome, Version};

/// The version's new mechanic, if it gave a decision. The evolved mechanics that it is wired into
/// are folded into it, and the base game's kinds become their roles.
pub fn of(version: &Version, lineage: &[Version]) -> Option<Entry> {
    let mut evidence = version.judgement.evidence.iter();
    let proven = evidence.rfind(|it| {
        // An edit to an old mechanic also has evidence, but it is not an invention.
        it.outcome == Outcome::GivesDecision && version.plan.add.contains(&it.mechanic)
    })?;
    let host = Host::of(&version.source);
    let mut document = rules::parse(&version.source, host.words()).ok()?;
    let base = rules::parse(&lineage.first()?.source, host.words()).ok()?;

    let mut parts = vec![proven.mechanic.clone()];
    // A mechanic is always wired into an older one, so one pass from the newest finds the whole
    // chain.
    for mechanic in version.mechanics.iter().rev() {
        if parts.contains(&mechanic.name) {
            let origin = lineage.get(mechanic.since as usize - 1)?;
            let is_evolved = |name: &&String| version.mechanic(name).is_some_and(|it| it.since > 1);
            parts.extend(origin.plan.recombine.iter().filter(is_evolved).cloned());
        }
    }
    let mut whole = document.mechanic(&proven.mechanic)?.clone();
    if parts.len() > 1 {
        let folded = (document.mechanics.iter()).filter(|it| parts.contains(&it.name.text));
        (whole.rules, whole.hint) = (folded.flat_map(|it| it.rules.clone()).collect(), None);
    }
    document.mechanics = vec![whole];
    for kind in &base.kinds {
        document.kinds.retain(|it| it.name != kind.name);
        document.rename(&kind.name.text, &kind.roles[0].text);
    }
    Entry::of(host, document.extract(0))
}
