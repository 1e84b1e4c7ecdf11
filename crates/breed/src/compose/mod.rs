//! Invents a mechanic: one entry's feat, another's resource and a third's effect, wired into what
//! the game already has.

mod mutate;
mod naming;
mod parts;
mod random;

use arcade::WORDS;
use dice::Dice;
use parts::Feat;
pub use parts::is_miss;
pub use random::random_draft;
use rules::syntax::{
    Action, Change, Expr, Mechanic, Meter, Operator, Phrase, Rule, Slot, Target, Trigger,
};
use rules::{Document, Part};

use crate::memory::favour;
use crate::plan::Brief;
use crate::{Lesson, Plan};

const METER_NAMES: [&str; 8] = [
    "spark", "glow", "flow", "poise", "zest", "verve", "shine", "dash",
];

/// A child that has yet to be played. Its new mechanic is its last.
#[derive(Clone)]
pub struct Draft {
    pub document: Document,
    pub plan: Plan,
    pub ingredients: Vec<String>,
    /// Added to its reward when drafts are compared, and never reported. It favours what the
    /// prompt asked for and what was invented, and its share of luck keeps lineages apart.
    pub appeal: f32,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    /// An archive entry, with its numbers moved.
    Adapt,
    /// A feat has an effect.
    Cross,
    /// A feat fills a meter, which has an effect when it is full.
    Charge,
    /// One of the game's feats opens a short window, in which a new feat pays.
    Combo,
    /// One of the game's feats brings the thing that a new feat needs.
    Summon,
    /// A feat also fills one of the game's meters.
    Feed,
    /// A feat spends one of the game's meters on an effect.
    Spend,
}

const FORMS: [(Form, f32); 7] = [
    (Form::Adapt, 0.6),
    (Form::Cross, 0.6),
    (Form::Charge, 1.0),
    (Form::Combo, 1.0),
    (Form::Summon, 2.0),
    (Form::Feed, 1.0),
    (Form::Spend, 1.0),
];

pub struct Composer<'a> {
    brief: &'a Brief<'a>,
    lessons: &'a [Lesson],
    game: Document,
    own_feats: Vec<Feat>,
    /// From the archive, and unlike any that the game has.
    new_feats: Vec<Feat>,
    effects: Vec<(String, Action)>,
}

impl<'a> Composer<'a> {
    pub fn new(parent: &Document, brief: &'a Brief<'a>, lessons: &'a [Lesson]) -> Self {
        let mut game = parent.clone();
        for name in &brief.plan.remove {
            if let Some(index) = game.mechanics.iter().position(|it| it.name.text == *name) {
                game.remove(index);
            }
        }
        let partners = game
            .mechanics
            .iter()
            .filter(|it| brief.partners.contains(&it.name.text));
        let feats = |it: &Mechanic| match brief.evolved.contains(&it.name.text) {
            true => parts::feats(&game, it),
            false => parts::prizes(&game, it),
        };
        let own_feats: Vec<_> = partners.flat_map(feats).collect();
        let (mut new_feats, mut effects) = (Vec::new(), Vec::new());
        for entry in &brief.retrieved {
            let (fragment, mechanic) = (&entry.fragment, &entry.fragment.mechanics[0]);
            new_feats.extend(parts::feats(fragment, mechanic));
            let found = parts::effects(fragment, mechanic).into_iter();
            effects.extend(found.map(|it| (entry.name().to_owned(), it)));
        }
        // An effect that the game already has would make two mechanics feel like one.
        let own = game
            .mechanics
            .iter()
            .filter(|it| brief.evolved.contains(&it.name.text))
            .flat_map(|it| &it.rules)
            .flat_map(|it| &it.actions);
        let words: Vec<_> = own.filter_map(naming::effect_word).collect();
        let is_unused =
            |it: &(_, Action)| naming::effect_word(&it.1).is_some_and(|it| !words.contains(&it));
        if effects.iter().any(is_unused) {
            effects.retain(is_unused);
        }
        Self {
            brief,
            lessons,
            game,
            own_feats,
            new_feats,
            effects,
        }
    }

    /// The parent, less what the plan removes.
    pub fn game(&self) -> &Document {
        &self.game
    }

    /// `None` when the form that was drawn has nothing to work with in this game.
    pub fn draft(&self, dice: &mut Dice) -> Option<Draft> {
        let label = |form: Form| format!("{form:?}");
        let (form, _) =
            *dice.pick_weighted(&FORMS, |it| it.1 * favour(self.lessons, &label(it.0)))?;
        let mut draft = Draft {
            document: self.game.clone(),
            plan: self.brief.plan.clone(),
            ingredients: vec![label(form)],
            appeal: dice.within(0.0..0.12)
                - if matches!(form, Form::Adapt) {
                    0.1
                } else {
                    0.0
                },
        };
        let mut fragment = match form {
            Form::Adapt => {
                let entry = dice.pick(&self.brief.retrieved)?;
                draft.ingredients.push(entry.name().into());
                let feats = parts::feats(&entry.fragment, &entry.fragment.mechanics[0]);
                feats
                    .iter()
                    .all(|it| self.suits(it, form))
                    .then(|| entry.fragment.clone())?
            }
            _ => self.invent(form, &mut draft, dice)?,
        };
        if self.brief.wished.contains(&draft.ingredients[1]) {
            draft.appeal += 0.3;
        }
        // A written hint would not follow its numbers.
        if fragment.mechanics[0].hint.is_none() {
            mutate::nudge(&mut fragment.mechanics[0], dice);
        }
        draft.document.adopt(fragment, &WORDS);
        draft.plan.add = vec![draft.document.mechanics.last()?.name.text.clone()];
        Some(draft)
    }

    /// It must be new to the game, and not clutter it: one kind of thing may turn up unasked,
    /// and a second only when the player summons it.
    fn suits(&self, feat: &Feat, form: Form) -> bool {
        let supplied = self
            .own_feats
            .iter()
            .filter(|it| !it.kinds.is_empty())
            .count();
        let room = supplied == 0 || (supplied == 1 && matches!(form, Form::Summon));
        (feat.kinds.is_empty() || room)
            && self.own_feats.iter().all(|own| own.shape() != feat.shape())
    }

    fn invent(&self, form: Form, draft: &mut Draft, dice: &mut Dice) -> Option<Document> {
        let mut feat = dice.pick(&self.new_feats)?.clone();
        if dice.chance(0.25) {
            feat.rule.condition.iter_mut().for_each(mutate::mirror);
        }
        let (source, mut effect) = dice.pick(&self.effects)?.clone();
        if dice.chance(0.15) {
            mutate::invert(&mut effect);
        }
        // A feat with its own effect would only be its entry again.
        (self.suits(&feat, form) && source != feat.source).then_some(())?;
        draft.ingredients.extend([feat.source.clone(), source]);
        let first = naming::feat_word(&feat).to_owned();
        let mut second = naming::effect_word(&effect)?.to_owned();
        let Feat {
            mut rule,
            kinds,
            mut supply,
            ..
        } = feat;
        let (mut meters, mut after) = (Vec::new(), Vec::new());
        // Points come twice as fast in a sliding game, so a detour must pay twice as much.
        let slides = |it: &Phrase| it.name.text == "controls" && it.text(0) == "slide";
        let is_detour = !kinds.is_empty() && self.game.settings.iter().any(slides);
        let worth = if is_detour { 2.0 } else { 1.0 };
        let pay = |points: f32| [change(Change::Add, "score", worth * points), effect.clone()];
        match form {
            Form::Adapt | Form::Cross => rule.actions.extend(pay(2.0)),
            Form::Charge => {
                let meter = self.meter(dice.between(2..=3) as f32, 0.0, dice)?;
                let name = &meter.name.text;
                rule.actions.push(change(Change::Add, name, 1.0));
                let mut actions = vec![change(Change::Set, name, 0.0)];
                actions.extend(pay(2.0 * meter.max + 1.0));
                let trigger = Trigger::Full(meter.name.clone());
                after.push(Rule {
                    at: rule.at,
                    trigger,
                    condition: None,
                    actions,
                });
                meters.push(meter);
            }
            Form::Combo => {
                let opener = dice.pick(&self.own_feats)?;
                let meter = self.meter(4.0, 1.0, dice)?;
                require(&mut rule, &meter.name.text, Operator::Greater, 0.0);
                rule.actions.extend(pay(5.0));
                let actions = vec![change(Change::Set, &meter.name.text, meter.max)];
                // Last, so that one event cannot both open the window and use it.
                after.push(Rule {
                    actions,
                    ..opener.rule.clone()
                });
                draft.plan.recombine.push(opener.source.clone());
                meters.push(meter);
                second = "combo".into();
            }
            Form::Summon => {
                let caller = dice.pick(&self.own_feats)?;
                let supplier = supply.first_mut()?;
                let scrolls = self.game.settings.iter().any(|it| it.name.text == "scroll");
                let picker = if scrolls { "next" } else { "nearest" };
                *supplier = summoned(supplier, &caller.rule, picker);
                rule.actions.extend(pay(4.0));
                draft.plan.recombine.push(caller.source.clone());
            }
            Form::Feed => {
                let (owner, meter) = self.own_meter(dice)?;
                let gain = if meter.drain > 0.0 { meter.max } else { 1.0 };
                rule.actions
                    .push(change(Change::Add, &meter.name.text, gain));
                rule.actions.extend(pay(2.0));
                draft.plan.recombine.push(owner);
            }
            Form::Spend => {
                let (owner, meter) = self.own_meter(dice).filter(|it| it.1.drain == 0.0)?;
                require(&mut rule, &meter.name.text, Operator::AtLeast, 1.0);
                rule.actions
                    .push(change(Change::Take, &meter.name.text, 1.0));
                rule.actions.extend(pay(6.0));
                draft.plan.recombine.push(owner);
                second = "gambit".into();
            }
        }
        let name = format!("{first}_{second}").as_str().into();
        let rules = [supply, vec![rule], after].concat();
        let mechanics = vec![Mechanic {
            name,
            hint: None,
            rules,
        }];
        Some(Document {
            kinds,
            meters,
            mechanics,
            ..Document::default()
        })
    }

    /// A new meter, named after a retrieved one where that name is free.
    fn meter(&self, max: f32, drain: f32, dice: &mut Dice) -> Option<Meter> {
        let retrieved = self
            .brief
            .retrieved
            .iter()
            .flat_map(|it| &it.fragment.meters);
        let charges = retrieved
            .filter(|it| it.max > 1.0)
            .map(|it| it.name.text.as_str());
        let free: Vec<_> = charges
            .chain(METER_NAMES)
            .filter(|it| self.game.meter(it).is_none())
            .collect();
        let name = (*dice.pick(&free)?).into();
        Some(Meter {
            name,
            max,
            start: 0.0,
            drain,
            kept: false,
            hidden: false,
        })
    }

    /// One of the game's shown meters, and the mechanic that it belongs to.
    fn own_meter(&self, dice: &mut Dice) -> Option<(String, &Meter)> {
        let meter = dice.pick_weighted(&self.game.meters, |it| f32::from(!it.hidden))?;
        let mut rules = self.game.rules();
        let (owner, rule) = rules.find(|(_, rule)| rule.mentions().contains(&meter.name.text))?;
        // One that only the clock moves is a timer, and no resource.
        matches!(rule.trigger, Trigger::Host(_)).then_some(())?;
        Some((self.game.mechanics[owner].name.text.clone(), meter))
    }
}

impl Draft {
    /// The same draft with its new mechanic's numbers moved.
    pub fn retuned(&self, dice: &mut Dice) -> Option<Self> {
        let mut draft = self.clone();
        let mechanic = draft
            .document
            .mechanics
            .last_mut()
            .filter(|it| it.hint.is_none())?;
        (0..2).for_each(|_| mutate::nudge(mechanic, dice));
        (draft.document != self.document).then_some(draft)
    }
}

fn slot(name: &str) -> Slot {
    Slot {
        thing: None,
        name: name.into(),
    }
}

fn change(how: Change, name: &str, value: f32) -> Action {
    Action::Change {
        how,
        slot: slot(name),
        value: Expr::Number(value),
    }
}

fn require(rule: &mut Rule, meter: &str, operator: Operator, bound: f32) {
    let join = |operator, left, right| Expr::Binary(operator, Box::new(left), Box::new(right));
    let test = join(operator, Expr::Read(slot(meter)), Expr::Number(bound));
    rule.condition = Some(match rule.condition.take() {
        Some(own) => join(Operator::And, own, test),
        None => test,
    });
}

/// A supplier's actions on another rule's event. The thing that its own event brought becomes the
/// one of that kind that `picker` finds.
fn summoned(supplier: &Rule, caller: &Rule, picker: &str) -> Rule {
    let brought: Vec<_> = supplier.trigger.nouns().cloned().collect();
    let mut actions = supplier.actions.clone();
    for action in &mut actions {
        action.walk(&mut |part| {
            if let Part::Target(target) = part
                && let Target::Noun(noun) = target.clone()
                && brought.contains(&noun)
            {
                *target = Target::Picked {
                    picker: picker.into(),
                    noun,
                };
            }
        });
    }
    Rule {
        actions,
        ..caller.clone()
    }
}
