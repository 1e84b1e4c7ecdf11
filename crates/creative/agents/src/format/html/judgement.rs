//! Puts a free-form game's evidence in the form that every version's has.

use lineage::Judgement;

use crate::evidence::{Claim, Evidence, Intent, Proof};

/// `unmeasured` is a note on what this machine could not measure.
pub fn judgement(evidence: &Evidence, claims: &[Claim], unmeasured: Option<String>) -> Judgement {
    let measured = claims
        .iter()
        .zip(&evidence.mechanics)
        .filter_map(|(claim, it)| {
            let proof =
                (evidence.proof.clone()).filter(|_| claim.is_twist && it.matters == Some(true));
            Some(lineage::Evidence {
                mechanic: it.name.clone(),
                outcome: it
                    .outcome()
                    .filter(|_| it.intent == Intent::Add && it.ran == Some(true))?,
                fired_per_minute: it.fired_per_minute.unwrap_or(0.0),
                on_against_off: None,
                aware_against_blind: proof.as_ref().and_then(|it| it.knowing).map(Into::into),
                proof,
                ticks: 0,
                replay: None,
            })
        });
    // A note tells whatever the evidence does not.
    let told = |it: &&Proof| match it.intent {
        Intent::Add => it.matters != Some(true),
        Intent::Preserve => it.holds == Some(false),
        Intent::Remove => true,
    };
    let proofs = evidence
        .mechanics
        .iter()
        .filter(told)
        .map(ToString::to_string);
    let mut notes: Vec<_> = proofs.chain(evidence.notes.iter().cloned()).collect();
    notes.extend(unmeasured);
    Judgement {
        score: evidence.score(None),
        play: None,
        evidence: measured.collect(),
        notes,
    }
}
