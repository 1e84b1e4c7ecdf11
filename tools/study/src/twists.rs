//! Puts written twists to the proof, and prints each verdict.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use composer::Judge;
use lineage::{Archive, Outcome, Ruleset};

#[derive(clap::Args)]
pub struct Options {
    /// Each is named `BASE-NAME.rules`, and holds what is added to that base game.
    files: Vec<PathBuf>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let (archive, mut credited) = (Archive::shipped(), 0);
    let judge = Judge::new(&archive, options.seed);
    for file in &options.files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let (base, clock) = (name.split('-').next().unwrap_or_default(), Instant::now());
        let added = format!("\n{}\nend", std::fs::read_to_string(file)?);
        let child = Ruleset::read(&crate::base_source(base)?.replace("\nend", &added))
            .context(name.to_string())?;
        let base = crate::base_game(base)?;
        let [child, parent] = [child, base.clone()].map(|it| judge.trial(it, &base.document));
        let judgement = judge.score(&child, &parent, None);
        let outcome = judgement
            .evidence
            .iter()
            .map(|it| it.outcome)
            .max()
            .unwrap_or(Outcome::NeverFires);
        credited += u32::from(outcome == Outcome::GivesDecision);
        println!(
            "{name} {} (reward {:.2}, {:.1} s)",
            outcome.in_words(),
            judgement.score.reward,
            clock.elapsed().as_secs_f32()
        );
        for proof in judgement.evidence.iter().filter_map(|it| it.proof.as_ref()) {
            println!(
                "  {}: {:?}\n  {}",
                proof.family.in_words(),
                proof.layers,
                proof.in_words().join("\n  ")
            );
        }
        judgement.notes.iter().for_each(|it| println!("  {it}"));
    }
    println!("Credited: {credited} of {}", options.files.len());
    Ok(())
}
