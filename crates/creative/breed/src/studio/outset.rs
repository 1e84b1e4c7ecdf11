//! What a designer asks for in starting a lineage.

use serde::Deserialize;
use ts_rs::TS;

use super::folio::within_limits;
use super::{Cause, Course, Folio, Order, Refusal};
use crate::taste::as_name;
use crate::{Archive, Host, Notebook, Pace, Ruleset, Steering, Taste, words_of};

const LONGEST_PROMPT: usize = 20_000;

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Outset {
    pub prompt: String,
    /// The game to start from. Without one, the prompt picks a base game.
    pub source: Option<String>,
    /// In decimal.
    pub seed: String,
    /// Counting version 1.
    pub generations: u32,
    pub pace: Pace,
    pub choosing: bool,
}

/// As [`steer_any`], for a caller that knows only 2D games.
pub fn steer(prompt: &str, source: Option<&str>) -> Result<Steering, Refusal> {
    flat(steer_any(prompt, source)?)
}

fn flat(steering: Steering<Ruleset>) -> Result<Steering, Refusal> {
    let refusal = || Cause::NoSuchGame.because("that is a mod for ODD ARMS. Name a 2D game.");
    let design = steering.design.flat().ok_or_else(refusal)?;
    Ok(steering.with(design))
}

/// The game or mod that a prompt leads to, and what became of each of its words.
pub fn steer_any(prompt: &str, source: Option<&str>) -> Result<Steering<Ruleset>, Refusal> {
    let archive = Archive::shipped();
    match source {
        Some(source) => Ok(Steering::of_any(
            Ruleset::read(source)?,
            &words_of(prompt),
            &archive,
        )),
        None => Steering::for_any(prompt, &archive).map_err(|it| Cause::NoSuchGame.because(it)),
    }
}

/// The start of a lineage's id, which is also a folder's name.
pub fn stem_of(title: &str) -> String {
    let mut stem = words_of(title).join("-");
    stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    stem.truncate(32);
    match stem.trim_matches('-') {
        "" => "game".into(),
        stem => stem.into(),
    }
}

impl Outset {
    /// Its seed, if all that it asks for is within the limits.
    pub fn checked_seed(&self) -> Result<u64, Refusal> {
        within_limits(self.generations)?;
        if self.prompt.chars().count() > LONGEST_PROMPT {
            let advice = format!("the prompt is over {LONGEST_PROMPT} letters. Shorten it.");
            return Err(Cause::BadOrder.because(advice));
        }
        let advice = "the seed is not a whole number. Give one, such as 7.";
        (self.seed.trim().parse()).map_err(|_| Cause::BadOrder.because(advice))
    }

    /// As [`Outset::any_folio`], for a caller that knows only 2D games.
    pub fn folio(&self) -> Result<(Folio, Steering), Refusal> {
        let (folio, steering) = self.any_folio()?;
        Ok((folio, flat(steering)?))
    }

    /// A lineage with no id and no version yet.
    pub fn any_folio(&self) -> Result<(Folio, Steering<Ruleset>), Refusal> {
        let seed = self.checked_seed()?;
        let steering = steer_any(&self.prompt, self.source.as_deref())?;
        let document = &steering.design.document;
        let folio = Folio {
            title: document.title.clone(),
            prompt: self.prompt.clone(),
            notebook: Notebook {
                id: String::new(),
                seed,
                wishes: steering.wishes.clone(),
                taste: Taste::default(),
                effort: self.pace,
                versions: Vec::new(),
                lessons: Vec::new(),
            },
            course: Course {
                wanted: self.generations,
                source: Some(steering.design.print()),
                choosing: self.choosing,
                ..Course::default()
            },
            commission: None,
            exchanges: Vec::new(),
            revision: 0,
        };
        Ok((folio, steering))
    }
}

impl Folio {
    /// A pin, a ban or a release before version 1 is played, so that a wrong name is refused at once.
    pub(super) fn steer_early(&mut self, order: &Order, archive: &Archive) -> Result<(), Refusal> {
        let base = (self.course.source.as_deref())
            .map(Ruleset::read)
            .transpose()?;
        let taste = &mut self.notebook.taste;
        let (Order::Pin { name: typed }
        | Order::Ban { name: typed }
        | Order::Release { name: typed }) = order
        else {
            return Ok(());
        };
        let name = as_name(typed);
        let entries = archive.entries_for(base.as_ref().map_or(Host::Arcade, Ruleset::host));
        let is_own = base.is_some_and(|it| it.document.mechanic(&name).is_some());
        if !is_own && entries.iter().all(|it| it.name() != name) {
            return Err(Cause::NoSuchMechanic.because(format!(
                "neither the game nor the archive has a mechanic {typed:?}. \
                 `oddforge evolve archive` lists the names."
            )));
        }
        taste.release(&name);
        match order {
            Order::Pin { .. } => taste.pinned.push(name),
            Order::Ban { .. } => taste.banned.push(name),
            _ => {}
        }
        Ok(())
    }
}
