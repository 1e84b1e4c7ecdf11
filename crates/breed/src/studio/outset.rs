//! What a designer asks for in starting a lineage.

use arcade::{Design, WORDS};
use serde::Deserialize;
use ts_rs::TS;

use super::folio::within_limits;
use super::{Cause, Course, Folio, Order, Refusal};
use crate::taste::as_name;
use crate::{Archive, Notebook, Pace, Steering, Taste, words_of};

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

/// The game that a prompt leads to, and what became of each of its words.
pub fn steer(prompt: &str, source: Option<&str>) -> Result<Steering, Refusal> {
    let archive = Archive::shipped();
    match source {
        Some(source) => Ok(Steering::of(
            Design::read(source)?,
            &words_of(prompt),
            &archive,
        )),
        None => Steering::for_prompt(prompt, &archive).map_err(|it| Cause::NoSuchGame.because(it)),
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

    /// A lineage with no id and no version yet.
    pub fn folio(&self) -> Result<(Folio, Steering), Refusal> {
        let seed = self.checked_seed()?;
        let steering = steer(&self.prompt, self.source.as_deref())?;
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
                source: Some(rules::print(document, &WORDS)),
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
            .map(Design::read)
            .transpose()?;
        let taste = &mut self.notebook.taste;
        let (Order::Pin { name: typed }
        | Order::Ban { name: typed }
        | Order::Release { name: typed }) = order
        else {
            return Ok(());
        };
        let name = as_name(typed);
        let is_own = base.is_some_and(|it| it.document.mechanic(&name).is_some());
        if !is_own && archive.entries().iter().all(|it| it.name() != name) {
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
