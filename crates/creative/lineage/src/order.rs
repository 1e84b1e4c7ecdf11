//! The orders with which a designer steers a lineage. An order changes what is wanted, and plays
//! nothing.

use rules::title_of;
use serde::Deserialize;
use ts_rs::TS;

use crate::lineage::checked_generations;
use crate::taste::as_name;
use crate::{
    Archive, Cause, Host, Lineage, LineageState, ModelAccess, PendingWork, PlanVerdict, Refusal,
    Ruleset, Status,
};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
#[ts(export, export_to = "studio/")]
pub enum Order {
    /// Asks for so many more versions, of which the first is a child of `parent`.
    Grow {
        parent: String,
        generations: u32,
        choosing: bool,
    },
    /// Keeps one of the waiting finalists, counting from 0.
    Choose {
        finalist: usize,
    },
    /// Has a model build one of the plans that it has offered, or else offer others.
    ChoosePlan(PlanVerdict),
    /// Asks for these rules to be scored and added as a child of `parent`. A run that was paused
    /// then goes on from them.
    Edit {
        parent: String,
        source: String,
    },
    Pin {
        name: String,
    },
    Ban {
        name: String,
    },
    /// Undoes a pin or a ban.
    Release {
        name: String,
    },
    /// Changes nothing, but starts a run on the work that is pending.
    Resume,
    /// Gives up the pending work. Waiting finalists and plans are remembered as passed over.
    Settle,
}

impl Order {
    /// Whether the order asks for a run.
    pub fn starts_work(&self) -> bool {
        matches!(
            self,
            Self::Grow { .. }
                | Self::Choose { .. }
                | Self::ChoosePlan(_)
                | Self::Edit { .. }
                | Self::Resume
        )
    }
}

/// What a designer may change in resuming a lineage.
#[derive(Default)]
pub struct ResumeOptions {
    /// How many versions there should be in all.
    pub generations: Option<u32>,
    /// Pins, bans and releases, in the order in which they apply, and a choice of finalist.
    pub orders: Vec<Order>,
    /// The version to branch from. At least one version is then made.
    pub parent: Option<String>,
    /// Whether a model is to offer plans from now on.
    pub offers_plans: Option<bool>,
}

/// Loads the archive as it stood when the lineage began. Only pins and bans need it.
type LoadArchive<'a> = &'a dyn Fn() -> Result<Archive, Refusal>;

impl Lineage {
    /// Applies an order from the studio, and says whether a run should now start. An order that
    /// would need a model is refused if there is none.
    pub fn take_order(
        &mut self,
        order: Order,
        model: ModelAccess,
        archive: LoadArchive,
    ) -> Result<bool, Refusal> {
        let starts_work = order.starts_work();
        if starts_work && self.commission.is_some() {
            model.require()?;
        }
        // A pin or a ban that rules out every finalist has the search run again.
        let was_choosing = self.status() == Status::Choosing;
        self.apply(order, archive)?;
        Ok((starts_work || was_choosing) && self.status() == Status::Unfinished)
    }

    /// Readies the lineage for another run, and says whether that changed it.
    ///
    /// A plain resume changes nothing, so it cannot disturb a run that is still at work. The
    /// exception is a model's failed version, which is tried again because a model may answer
    /// differently. The composer would only fail in the same way.
    pub fn resume(
        &mut self,
        options: ResumeOptions,
        archive: LoadArchive,
    ) -> Result<bool, Refusal> {
        let ResumeOptions {
            generations,
            mut orders,
            parent,
            offers_plans,
        } = options;
        let choosing = offers_plans.unwrap_or(self.pending.choosing);
        let wanted = generations.unwrap_or(self.pending.wanted);
        // A finalist is chosen by the number that it was shown under, which a pin or a ban may change.
        orders.sort_by_key(|it| match it {
            Order::Release { .. } => 0,
            Order::Choose { .. } | Order::ChoosePlan(_) => 1,
            _ => 2,
        });
        orders.extend(parent.map(|parent| Order::Grow {
            parent,
            generations: wanted.saturating_sub(self.version_count()).max(1),
            choosing: choosing && self.commission.is_some(),
        }));
        let is_retry = self.commission.is_some() && self.pending.barren;
        if orders.is_empty() && generations.is_none() && offers_plans.is_none() && !is_retry {
            return Ok(false);
        }
        (self.pending.wanted, self.pending.barren) = (wanted, false);
        self.update_commission();
        for order in orders {
            self.apply(order, archive)?;
        }
        if let Some(choosing) = offers_plans {
            self.pending.choosing = choosing;
            self.update_commission();
        }
        Ok(true)
    }

    /// Applies one order. An order that is refused changes nothing.
    pub fn apply(&mut self, order: Order, archive: LoadArchive) -> Result<(), Refusal> {
        let (count, by_composer) = (self.version_count(), self.commission.is_none());
        let settled = PendingWork {
            wanted: count,
            choosing: self.pending.choosing,
            ..PendingWork::default()
        };
        match order {
            Order::Resume => {}
            Order::Grow { .. } | Order::Edit { .. } if self.has_designers_work_waiting() => {
                return Err(Cause::BadOrder.because(
                    "an edit or a chosen finalist is waiting to become the next version, and \
                     would be lost. Resume the run first, or end it.",
                ));
            }
            Order::Settle if count == 0 => {
                let advice = "it has no version yet. Resume it, or delete it.";
                return Err(Cause::BadOrder.because(advice));
            }
            Order::Settle => {
                if let Some(proposal) = &self.pending.proposal {
                    self.state.decline(proposal);
                }
                if let Some(commission) = &mut self.commission {
                    if self.pending.has_plans {
                        let (plan, note) = (None, String::new());
                        commission.give_verdict(count + 1, PlanVerdict { plan, note })?;
                    }
                    commission.withdraw_offers(count + 1);
                }
                self.pending = settled;
            }
            Order::Grow {
                parent,
                generations,
                choosing,
            } => {
                self.pending = PendingWork {
                    wanted: count + checked_generations(generations)?,
                    parent: Some(self.version(&parent)?.id.clone()),
                    choosing,
                    ..settled
                };
                if let Some(commission) = &mut self.commission {
                    commission.withdraw_offers(count + 1);
                }
            }
            Order::ChoosePlan(verdict) => {
                let advice = "the composer grows this lineage, so it offers finalists, not plans.";
                let commission = self.commission.as_mut();
                let commission = commission.ok_or_else(|| Cause::BadOrder.because(advice))?;
                commission.give_verdict(count + 1, verdict)?;
            }
            Order::Choose { finalist } if by_composer => {
                let proposal = self.pending.proposal.as_ref();
                let Some(chosen) = proposal.and_then(|it| it.finalists.get(finalist)) else {
                    let advice = "no such finalist is waiting. Open the lineage again.";
                    return Err(Cause::BadOrder.because(advice));
                };
                if let Some((name, ban)) = self.state.banned_with_causes(chosen).first() {
                    let (name, ban) = (title_of(name), title_of(ban));
                    return Err(Cause::BadOrder.because(format!(
                        "that finalist has {name}, which the ban on {ban} rules out. Keep another, \
                         or release the ban."
                    )));
                }
                self.pending.choice = Some(finalist);
            }
            Order::Edit { parent, source } if by_composer => {
                let parent = self.version(&parent)?;
                Host::of(&parent.source).read(&source)?;
                if source.trim().lines().eq(parent.source.trim().lines()) {
                    let advice = "these are the rules of its parent. Change something first.";
                    return Err(Cause::Unchanged.because(advice));
                }
                let is_paused = self.status() == Status::Unfinished;
                self.pending = PendingWork {
                    wanted: 1 + if is_paused {
                        self.pending.wanted
                    } else {
                        count
                    },
                    parent: Some(parent.id.clone()),
                    source: Some(source),
                    ..settled
                };
            }
            Order::Choose { .. } | Order::Edit { .. } => {
                return Err(Cause::ComposerOnly.because(
                    "a model writes this lineage, so it has no finalists and takes no edits. To \
                     have those for a rule game, start a lineage from its .rules file.",
                ));
            }
            Order::Pin { name } if count == 0 => {
                let name = self.resolve_in_base_game(&name, &archive()?)?;
                self.state.taste.pin(name);
            }
            Order::Ban { name } if count == 0 => {
                let name = self.resolve_in_base_game(&name, &archive()?)?;
                self.state.taste.ban(name);
            }
            Order::Pin { name } => {
                let archive = archive()?;
                self.change_taste(|state| Ok(state.pin(&name, &archive)?))?;
            }
            Order::Ban { name } => {
                let archive = archive()?;
                self.change_taste(|state| Ok(state.ban(&name, &archive)?))?;
            }
            Order::Release { name } => {
                if count == 0 {
                    self.resolve_in_base_game(&name, &archive()?)?;
                }
                self.state.taste.release(&name);
            }
        }
        self.update_commission();
        Ok(())
    }

    fn has_designers_work_waiting(&self) -> bool {
        let is_given = self.pending.source.is_some() || self.pending.choice.is_some();
        is_given && self.version_count() > 0 && self.status() == Status::Unfinished
    }

    /// Makes a pin or a ban, unless that sets a ban against a pin.
    fn change_taste(
        &mut self,
        change: impl FnOnce(&mut LineageState) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (before, overruled) = (self.state.taste.clone(), self.state.overruled_pins());
        change(&mut self.state)?;
        let mut conflicts = self.state.overruled_pins().into_iter();
        if let Some((pin, ban)) = conflicts.find(|it| !overruled.contains_key(&it.0)) {
            self.state.taste = before;
            let (pin, ban) = (title_of(&pin), title_of(&ban));
            return Err(Cause::BadOrder.because(format!(
                "{pin} cannot stay without {ban}, which it is built on. So the one cannot be \
                 pinned while the other is banned: release one of them first."
            )));
        }
        self.drop_unwanted_finalists();
        Ok(())
    }

    /// Drops each finalist that holds what is banned, or removes what is pinned. With none left,
    /// the generation is still to be searched for.
    fn drop_unwanted_finalists(&mut self) {
        let (state, pending) = (&self.state, &mut self.pending);
        let Some(proposal) = &mut pending.proposal else {
            return;
        };
        let (overruled, chosen) = (state.overruled_pins(), pending.choice.take());
        let must_stay =
            |it: &String| state.taste.pinned.contains(it) && !overruled.contains_key(it);
        for (index, finalist) in std::mem::take(&mut proposal.finalists)
            .into_iter()
            .enumerate()
        {
            if state.removed_by_bans(&finalist).is_empty()
                && !finalist.plan.remove.iter().any(must_stay)
            {
                if chosen == Some(index) {
                    pending.choice = Some(proposal.finalists.len());
                }
                proposal.finalists.push(finalist);
            }
        }
        if proposal.finalists.is_empty() {
            pending.proposal = None;
        }
    }

    /// Looks a mechanic up before version 1 exists, so that a wrong name is refused at once.
    fn resolve_in_base_game(&self, typed: &str, archive: &Archive) -> Result<String, Refusal> {
        let base = self
            .pending
            .source
            .as_deref()
            .map(Ruleset::read)
            .transpose()?;
        let name = as_name(typed);
        let entries = archive.entries_for(base.as_ref().map_or(Host::Arcade, Ruleset::host));
        let is_own = base.is_some_and(|it| it.document.mechanic(&name).is_some());
        if !is_own && entries.iter().all(|it| it.name() != name) {
            return Err(Cause::NoSuchMechanic.because(format!(
                "neither the game nor the archive has a mechanic {typed:?}. \
                 `oddforge evolve archive` lists the names."
            )));
        }
        Ok(name)
    }
}
