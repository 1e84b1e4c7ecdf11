//! Invents a mechanic: one entry's feat and another's effect, wired into what the game already has.

mod binding;
mod dialect;
mod feat;
mod forms;
mod mutate;
mod naming;
mod parts;
mod random;
#[cfg(test)]
mod tests;

use lineage::{Host, Lesson, Plan, Ruleset};
use rng::Dice;
use rules::Document;
use rules::syntax::{Action, Meter, Trigger};

use crate::memory::Role;
use crate::planner::Brief;
use dialect::Dialect;
use feat::Feat;
use forms::{Form, Ingredients};
use parts::Moment;

pub use random::random_draft;

/// A child that has yet to be played. Its new mechanic is its last.
#[derive(Clone)]
pub struct Draft {
    pub host: Host,
    pub document: Document,
    pub plan: Plan,
    /// The draft's form, the entry that gave its feat, and the entry that gave its effect.
    pub ingredients: Vec<String>,
    /// A bonus that counts only when drafts are compared, and is never reported. It favours what
    /// the prompt asked for, new combinations over adapted entries, and wiring into an earlier
    /// invention.
    pub appeal: f32,
}

pub struct Drafter<'a> {
    brief: &'a Brief<'a>,
    lessons: &'a [Lesson],
    host: Host,
    dialect: &'static Dialect,
    game: Document,
    moments: Vec<Moment>,
    /// The visible meters that play changes, each with the name of the mechanic that owns it.
    meters: Vec<(String, Meter)>,
    /// The feats of the game's evolved mechanics.
    own_feats: Vec<Feat>,
    /// The feats of the retrieved archive entries.
    new_feats: Vec<Feat>,
    effects: Vec<(String, Action)>,
}

impl<'a> Drafter<'a> {
    pub fn new(parent: &Ruleset, brief: &'a Brief<'a>, lessons: &'a [Lesson]) -> Self {
        let (host, mut game) = (parent.host(), parent.document.clone());
        let dialect = Dialect::of(host);
        for name in &brief.plan.remove {
            if let Some(index) = game.mechanics.iter().position(|it| it.name.text == *name) {
                game.remove(index);
            }
        }
        let among = |names: &'a [String]| {
            let mechanics = game.mechanics.iter();
            mechanics.filter(move |it| names.contains(&it.name.text))
        };
        let moments = among(&brief.partners).flat_map(|it| match brief.is_evolved(&it.name.text) {
            true => parts::moments(&game, it, dialect),
            false => parts::prizes(&game, it),
        });
        let moments = moments.chain(parts::standing_moments(dialect)).collect();
        let owned = |meter: &Meter| {
            let mut rules = game.rules();
            let (owner, rule) = rules.find(|it| it.1.mentions().contains(&meter.name.text))?;
            let owner = &game.mechanics[owner].name.text;
            // A meter that only the clock changes is a timer, not a resource.
            let is_resource = matches!(rule.trigger, Trigger::Host(_)) && !meter.hidden;
            (is_resource && brief.partners.contains(owner)).then(|| (owner.clone(), meter.clone()))
        };
        let meters = game.meters.iter().filter_map(owned).collect();
        let own_feats = among(&brief.evolved).flat_map(|it| parts::feats(&game, it, dialect));
        let own_feats = own_feats.collect();

        let (mut new_feats, mut effects) = (Vec::new(), Vec::new());
        for entry in &brief.retrieved {
            let (fragment, mechanic) = (&entry.fragment, &entry.fragment.mechanics[0]);
            new_feats.extend(parts::feats(fragment, mechanic, dialect));
            let found = parts::effects(fragment, mechanic, dialect).into_iter();
            effects.extend(found.map(|it| (entry.name().to_owned(), it)));
        }
        // An effect that the game already has would make two mechanics feel like one.
        let own = (among(&brief.evolved).flat_map(|it| &it.rules)).flat_map(|it| &it.actions);
        let words: Vec<_> = own.filter_map(dialect.effect_word).collect();
        let is_unused =
            |it: &(_, Action)| (dialect.effect_word)(&it.1).is_some_and(|it| !words.contains(&it));
        if effects.iter().any(is_unused) {
            effects.retain(is_unused);
        }
        Self {
            brief,
            lessons,
            host,
            dialect,
            game,
            moments,
            meters,
            own_feats,
            new_feats,
            effects,
        }
    }

    /// The parent, less what the plan removes, and with nothing added yet.
    pub fn blank(&self) -> Draft {
        Draft {
            host: self.host,
            document: self.game.clone(),
            plan: self.brief.plan.clone(),
            ingredients: Vec::new(),
            appeal: 0.0,
        }
    }

    /// Draws a form and its ingredients at random. `None` if they do not go together in this game.
    pub fn draft(&self, dice: &mut Dice) -> Option<Draft> {
        let favour = |form: Form| Role::Form.favour(self.lessons, &form.label());
        let form = dice.pick_weighted(&Form::ALL, |it| it.1 * favour(it.0))?.0;
        let mut draft = self.blank();
        draft.ingredients.push(form.label());
        let fragment = match form {
            Form::Adapt => self.adapt(&mut draft, dice)?,
            _ => self.invent(form, &mut draft, dice)?,
        };
        let is_wired = (draft.plan.recombine.iter()).any(|it| self.brief.is_evolved(it));
        if self.brief.must_wire && !is_wired {
            return None;
        }
        let is_wished = self.brief.wished.contains(&draft.ingredients[1]);
        draft.appeal += 0.3 * f32::from(is_wished) + 0.15 * f32::from(is_wired);
        draft.document.adopt(fragment, self.host.words());
        draft.plan.add = vec![draft.document.mechanics.last()?.name.text.clone()];
        Some(draft.nudged(1, dice))
    }

    /// An entry's weight in the draw for a draft's feat.
    fn liking(&self, entry: &str) -> f32 {
        let is_wished = self.brief.wished.iter().any(|it| it == entry);
        Role::Feat.favour(self.lessons, entry) * if is_wished { 8.0 } else { 1.0 }
    }

    fn adapt(&self, draft: &mut Draft, dice: &mut Dice) -> Option<Document> {
        let entry = dice.pick_weighted(&self.brief.retrieved, |it| self.liking(it.name()))?;
        draft.ingredients.push(entry.name().into());
        draft.appeal -= 0.1;
        let feats = parts::feats(&entry.fragment, &entry.fragment.mechanics[0], self.dialect);
        let is_new = !self.brief.used.iter().any(|it| it == entry.name());
        (is_new && feats.iter().all(|it| self.suits(it, Form::Adapt)))
            .then(|| entry.fragment.clone())
    }

    /// Whether a feat is new to the game and would not clutter it. A game may gain one kind of
    /// prize that appears by itself, and a second that the player summons. A puzzle is calm enough
    /// for three.
    fn suits(&self, feat: &Feat, form: Form) -> bool {
        let evolved =
            (self.game.mechanics.iter()).filter(|it| self.brief.is_evolved(&it.name.text));
        let supplied = evolved
            .filter(|it| parts::brings_prize(&self.game, it))
            .count();
        let room = match self.has("puzzle") {
            true => supplied < 3,
            false => supplied == 0 || (supplied == 1 && form == Form::Summon),
        };
        let brings_things = match self.host {
            Host::Arcade => !feat.kinds.is_empty(),
            Host::Arena => !feat.supply.is_empty(),
        };
        (!brings_things || room)
            && !self.brief.used.contains(&feat.source)
            && self.own_feats.iter().all(|own| own.shape() != feat.shape())
    }

    fn invent(&self, form: Form, draft: &mut Draft, dice: &mut Dice) -> Option<Document> {
        let feat = dice
            .pick_weighted(&self.new_feats, |it| self.liking(&it.source))?
            .clone();
        let mut feat = binding::bind(feat, &self.game, &self.moments, dice)?;
        if dice.chance(0.25) && !feat.has_price() {
            feat.rule.condition.iter_mut().for_each(mutate::mirror);
        }
        let favour = |it: &(String, _)| Role::Effect.favour(self.lessons, &it.0);
        let (source, mut effect) = dice.pick_weighted(&self.effects, favour)?.clone();
        if dice.chance(0.15) {
            mutate::invert(&mut effect);
        }
        // A feat with a cost must not refund it, or it could be repeated for ever.
        let is_free =
            feat.is_costly() && (self.dialect.effect_word)(&effect) == Some(self.dialect.refill);
        // A feat joined to its own entry's effect would only be that entry again.
        if source == feat.source || is_free || !self.suits(&feat, form) {
            return None;
        }
        draft.ingredients.extend([feat.source.clone(), source]);

        let closeness = |owner: &str| {
            if self.brief.is_evolved(owner) {
                4.0
            } else {
                1.0
            }
        };
        let parts = Ingredients {
            dialect: self.dialect,
            worth: self.brief.stakes * (self.dialect.worth)(&feat, &self.game),
            moment: dice.pick_weighted(&self.moments, |it| match it.is_taken(&self.game) {
                true => 0.0,
                false => it.source.as_deref().map_or(1.0, closeness),
            }),
            resource: dice.pick_weighted(&self.meters, |it| closeness(&it.0)),
            meter_name: self.meter_name(dice)?,
            scrolls: self.has("scroll"),
            feat,
            effect,
        };
        let (fragment, partner) = parts.join(form, dice)?;
        draft.plan.recombine.extend(partner);
        Some(fragment)
    }

    fn has(&self, setting: &str) -> bool {
        (self.game.settings.iter()).any(|it| it.name.text == setting)
    }

    /// Picks an unused name for a new meter, from the retrieved entries' meters and the dialect's
    /// list.
    fn meter_name(&self, dice: &mut Dice) -> Option<&str> {
        let retrieved = (self.brief.retrieved.iter()).flat_map(|it| &it.fragment.meters);
        let names = retrieved.filter(|it| it.max > 1.0 && it.drain == 0.0);
        let names = names
            .map(|it| it.name.text.as_str())
            .chain(self.dialect.meter_names);
        let is_free = |it: &&str| self.game.meter(it).is_none() && self.game.kind(it).is_none();
        dice.pick(&names.filter(is_free).collect::<Vec<_>>())
            .copied()
    }
}

impl Draft {
    /// The same draft with its new mechanic's numbers changed a little. `None` if none changed.
    pub fn retuned(&self, dice: &mut Dice) -> Option<Self> {
        Some(self.clone().nudged(2, dice)).filter(|it| it.document != self.document)
    }

    /// The same draft with its new mechanic's points multiplied.
    pub fn repriced(&self, factor: f32) -> Option<Self> {
        let mut draft = self.clone();
        let added = (draft.document.mechanics.last_mut()).filter(|it| it.hint.is_none())?;
        mutate::reprice(added, Dialect::of(self.host), factor);
        (draft.document != self.document).then_some(draft)
    }

    fn nudged(mut self, times: u32, dice: &mut Dice) -> Self {
        // A mechanic with a hand-written hint keeps its numbers, or the hint would become wrong.
        if let Some((added, others)) = self.document.mechanics.split_last_mut()
            && added.hint.is_none()
        {
            let dialect = Dialect::of(self.host);
            (0..times).for_each(|_| mutate::nudge(added, others, dialect, dice));
        }
        self
    }
}
