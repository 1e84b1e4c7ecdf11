//! Visits the names and numbers inside a rule, to read or to edit them.

use crate::syntax::{Action, Arg, Expr, Name, Phrase, Rule, Slot, Target, Trigger};

/// Something inside a rule.
pub enum Part<'a> {
    /// A kind or a role.
    Noun(&'a mut Name),
    /// A meter or a global.
    Number(&'a mut Name),
    /// A number written out.
    Constant(&'a mut f32),
    /// A reference to a thing, visited before the noun inside it.
    Target(&'a mut Target),
}

type Visit<'v> = &'v mut dyn FnMut(Part);

impl Rule {
    pub fn walk(&mut self, visit: Visit) {
        match &mut self.trigger {
            Trigger::Start | Trigger::Tick => {}
            Trigger::Every(seconds) => visit(Part::Constant(seconds)),
            Trigger::Full(meter) | Trigger::Empty(meter) => visit(Part::Number(meter)),
            Trigger::Host(event) => event.walk(visit),
        }
        self.condition.iter_mut().for_each(|it| it.walk(visit));
        self.actions.iter_mut().for_each(|it| it.walk(visit));
    }

    /// Every kind, role, meter and global that it names.
    pub fn mentions(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.clone().walk(&mut |part| {
            if let Part::Noun(name) | Part::Number(name) = part {
                names.push(name.text.clone());
            }
        });
        names
    }
}

impl Action {
    pub fn walk(&mut self, visit: Visit) {
        match self {
            Self::Change { slot, value, .. } => {
                slot.walk(visit);
                value.walk(visit);
            }
            Self::Boost {
                global,
                factor,
                seconds,
            } => {
                visit(Part::Number(global));
                factor.walk(visit);
                seconds.walk(visit);
            }
            Self::Block => {}
            Self::Each {
                noun,
                filter,
                action,
            } => {
                visit(Part::Noun(noun));
                filter.iter_mut().for_each(|it| it.walk(visit));
                action.walk(visit);
            }
            Self::Host(verb) => verb.walk(visit),
        }
    }
}

impl Expr {
    pub fn walk(&mut self, visit: Visit) {
        match self {
            Self::Number(value) => visit(Part::Constant(value)),
            Self::Read(slot) => slot.walk(visit),
            Self::Negate(inner) | Self::Not(inner) => inner.walk(visit),
            Self::Binary(_, left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::Call(_, args) => args.iter_mut().for_each(|it| it.walk(visit)),
            Self::Count(noun) => visit(Part::Noun(noun)),
            Self::Distance(from, to) => {
                from.walk(visit);
                to.walk(visit);
            }
        }
    }
}

impl Phrase {
    pub(crate) fn walk(&mut self, visit: Visit) {
        for arg in &mut self.args {
            match arg {
                Arg::Number(expr) => expr.walk(visit),
                Arg::Thing(target) => target.walk(visit),
                Arg::Kind(noun) => visit(Part::Noun(noun)),
                Arg::Choice(_) | Arg::Text(_) => {}
            }
        }
    }
}

impl Slot {
    fn walk(&mut self, visit: Visit) {
        match &mut self.thing {
            Some(thing) => thing.walk(visit),
            None => visit(Part::Number(&mut self.name)),
        }
    }
}

impl Target {
    fn walk(&mut self, visit: Visit) {
        visit(Part::Target(self));
        if let Self::Noun(noun) | Self::Picked { noun, .. } = self {
            visit(Part::Noun(noun));
        }
    }
}
