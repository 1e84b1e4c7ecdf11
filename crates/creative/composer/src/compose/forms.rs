//! The ways in which a feat, an effect and a part of the game are joined into one mechanic.

use rng::Dice;
use rules::syntax::{Action, Change, Expr, Mechanic, Meter, Operator, Rule, Slot, Target, Trigger};
use rules::{Document, Part};

use super::dialect::Dialect;
use super::feat::Feat;
use super::parts::Moment;

/// Seconds for which a window stays open.
const WINDOW: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// An archive entry, with its numbers changed a little.
    Adapt,
    /// A feat has an effect.
    Cross,
    /// A feat fills a meter, which has an effect when it is full.
    Charge,
    /// One of the game's moments opens a short window, in which a new feat pays.
    Combo,
    /// A new feat opens a short window, in which one of the game's moments has a new effect.
    Spree,
    /// One of the game's moments brings the thing that a new feat needs.
    Summon,
    /// One of the game's moments earns the charges that a new feat spends.
    Fuel,
    /// One of the game's moments adds to a pot, which a new feat cashes.
    Bank,
    /// A feat also fills one of the game's meters.
    Feed,
    /// A feat spends one of the game's meters on an effect.
    Spend,
}

impl Form {
    /// Each form, with its weight in the draw.
    pub const ALL: [(Self, f32); 10] = [
        (Self::Adapt, 1.0),
        (Self::Cross, 1.0),
        (Self::Charge, 2.0),
        (Self::Combo, 1.0),
        (Self::Spree, 1.0),
        (Self::Summon, 2.0),
        (Self::Fuel, 1.0),
        (Self::Bank, 1.0),
        (Self::Feed, 1.5),
        (Self::Spend, 1.0),
    ];

    pub fn label(self) -> String {
        format!("{self:?}")
    }
}

/// Everything that any of the forms may need to build a mechanic.
pub struct Ingredients<'a> {
    pub dialect: &'a Dialect,
    pub feat: Feat,
    pub effect: Action,
    /// A multiplier of the points that the mechanic pays.
    pub worth: f32,
    pub moment: Option<&'a Moment>,
    /// One of the game's meters, and the mechanic that it belongs to.
    pub resource: Option<&'a (String, Meter)>,
    /// The name to use if the form declares a new meter.
    pub meter_name: &'a str,
    pub scrolls: bool,
}

impl Ingredients<'_> {
    /// Gives the new mechanic as a fragment, and the name of the mechanic that it is wired into.
    /// `None` if the game has nothing that this form can be wired into.
    pub fn join(self, form: Form, dice: &mut Dice) -> Option<(Document, Option<String>)> {
        let (name, mut rule) = (self.meter_name, self.feat.rule.clone());
        let (mut supply, mut meters) = (self.feat.supply.clone(), Vec::new());
        let mut declare = |max: f32, drain: f32| meters.push(meter(name, max, drain));
        let pay = |points: f32| {
            [
                add((self.worth * points).round(), self.dialect.points),
                self.effect.clone(),
            ]
        };
        let plain = self.feat.usual_points();
        // These rules go last, so that one event cannot both earn a thing and use it.
        let mut after = Vec::new();
        let at_moment = |actions: Vec<Action>| {
            let rule = self.moment?.rule.clone();
            Some(Rule { actions, ..rule })
        };
        let mut partner = self.moment.and_then(|it| it.source.clone());
        let mut ending = (self.dialect.effect_word)(&self.effect)?;
        match form {
            Form::Adapt | Form::Cross => {
                rule.actions.extend(pay(plain));
                partner = None;
            }
            Form::Charge => {
                let max = dice.between(2..=3) as f32;
                declare(max, 0.0);
                rule.actions.push(add(1.0, name));
                after.push(Rule {
                    at: rule.at,
                    trigger: Trigger::Full(name.into()),
                    condition: None,
                    actions: [&[set(name, 0.0)], &pay(2.0 * max + 1.0)[..]].concat(),
                });
                partner = None;
            }
            Form::Combo => {
                declare(WINDOW, 1.0);
                require(&mut rule, name, Operator::Greater, 0.0);
                rule.actions.extend(pay(5.0));
                after.push(at_moment(vec![set(name, WINDOW)])?);
                ending = "combo";
            }
            Form::Spree => {
                declare(WINDOW, 1.0);
                let mut payoff = at_moment(pay(5.0).into())?;
                require(&mut payoff, name, Operator::Greater, 0.0);
                rule.actions.push(set(name, WINDOW));
                after.push(std::mem::replace(&mut rule, payoff));
                ending = "spree";
            }
            Form::Summon => {
                let supplier = supply.first_mut()?;
                let picker = if self.scrolls { "next" } else { "nearest" };
                *supplier = summoned(supplier, &self.moment?.rule, picker);
                rule.actions.extend(pay(4.0));
            }
            Form::Fuel => {
                declare(3.0, 0.0);
                spend(&mut rule, name);
                rule.actions.extend(pay(5.0));
                after.push(at_moment(vec![add(1.0, name)])?);
            }
            Form::Bank => {
                declare(4.0, 0.0);
                require(&mut rule, name, Operator::Greater, 0.0);
                let each = Box::new(Expr::Number((3.0 * self.worth).round()));
                let pot = Expr::Binary(Operator::Times, each, Box::new(Expr::Read(slot(name))));
                let cash = change(Change::Add, self.dialect.points, pot);
                rule.actions
                    .extend([cash, set(name, 0.0), self.effect.clone()]);
                after.push(at_moment(vec![add(1.0, name)])?);
                ending = "jackpot";
            }
            Form::Feed => {
                let (owner, meter) = self.resource?;
                let gain = if meter.drain > 0.0 { meter.max } else { 1.0 };
                rule.actions.push(add(gain, &meter.name.text));
                rule.actions.extend(pay(plain));
                partner = Some(owner.clone());
            }
            Form::Spend => {
                let (owner, meter) = self.resource.filter(|it| it.1.drain == 0.0)?;
                spend(&mut rule, &meter.name.text);
                rule.actions.extend(pay(6.0));
                (partner, ending) = (Some(owner.clone()), "gambit");
            }
        }
        let mechanic = Mechanic {
            name: (format!("{}_{ending}", (self.dialect.feat_word)(&self.feat)).as_str()).into(),
            hint: None,
            rules: [supply, vec![rule], after].concat(),
        };
        let fragment = Document {
            kinds: self.feat.kinds,
            meters,
            mechanics: vec![mechanic],
            ..Document::default()
        };
        Some((fragment, partner))
    }
}

fn meter(name: &str, max: f32, drain: f32) -> Meter {
    Meter {
        name: name.into(),
        max,
        start: 0.0,
        drain,
        kept: false,
        hidden: false,
    }
}

fn slot(name: &str) -> Slot {
    Slot {
        thing: None,
        name: name.into(),
    }
}

fn change(how: Change, name: &str, value: Expr) -> Action {
    let slot = slot(name);
    Action::Change { how, slot, value }
}

fn add(amount: f32, name: &str) -> Action {
    change(Change::Add, name, Expr::Number(amount))
}

fn set(name: &str, value: f32) -> Action {
    change(Change::Set, name, Expr::Number(value))
}

fn spend(rule: &mut Rule, meter: &str) {
    require(rule, meter, Operator::AtLeast, 1.0);
    rule.actions
        .push(change(Change::Take, meter, Expr::Number(1.0)));
}

fn require(rule: &mut Rule, meter: &str, operator: Operator, bound: f32) {
    let join = |operator, left, right| Expr::Binary(operator, Box::new(left), Box::new(right));
    let test = join(operator, Expr::Read(slot(meter)), Expr::Number(bound));
    rule.condition = Some(match rule.condition.take() {
        Some(own) => join(Operator::And, own, test),
        None => test,
    });
}

/// Moves a spawning rule's actions to `caller`'s event. Where they named a thing from their old
/// event, they now name the thing of that kind that `picker` finds.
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
