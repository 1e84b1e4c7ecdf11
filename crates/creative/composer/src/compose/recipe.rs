//! Lists the twists that the archive's parts can make in one game.

use lineage::{Archive, Entry, Feat, Part, Slot, meets_needs};

use crate::planner::{Brief, Partner};

/// How a new twist stands to one that the game keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It stands alone.
    Add,
    /// It is paid for from the same meter, so that using one is not using the other.
    Join,
    /// The kept twist's answer sets it off too, so that one press has two meanings.
    Deepen,
}

#[derive(Clone, Copy)]
pub enum Recipe<'a> {
    Joined(Joined<'a>),
    /// A twist that another lineage invented, as it is.
    Whole(&'a Entry),
}

#[derive(Clone, Copy)]
pub struct Joined<'a> {
    pub form: Form,
    pub pressure: &'a Part,
    pub answer: &'a Part,
    /// `None` where the answer has a cost of its own.
    pub cost: Option<&'a Part>,
    /// The prize whose feat earns the cost's resource.
    pub prize: Option<(&'a Entry, &'a Feat)>,
    pub partner: Option<Partner<'a>>,
}

impl Recipe<'_> {
    /// Its form, and then the names of the archive entries that it draws on.
    pub fn ingredients(&self) -> Vec<String> {
        match self {
            Self::Whole(entry) => vec!["Adapt".into(), entry.name().into()],
            Self::Joined(it) => {
                let parts = [Some(it.pressure), Some(it.answer), it.cost]
                    .into_iter()
                    .flatten();
                let names = parts.map(Part::name).chain(it.prize.map(|it| it.0.name()));
                [format!("{:?}", it.form)]
                    .into_iter()
                    .chain(names.map(String::from))
                    .collect()
            }
        }
    }
}

/// Every joining of parts whose types agree, and that draws on nothing that the brief excludes.
pub fn recipes<'a>(archive: &'a Archive, brief: &'a Brief<'a>) -> Vec<Recipe<'a>> {
    let (parts, game) = (archive.parts(), &brief.kept);
    let is_allowed = |name: &str| brief.excluded.iter().all(|it| it != name);
    let usable = |slot| {
        Vec::from_iter(
            parts
                .in_slot(slot)
                .filter(|it| it.suits(game) && is_allowed(it.name())),
        )
    };
    let entries = archive.entries_for(game.host());
    let feats = parts
        .feats
        .iter()
        .filter(|it| meets_needs(&it.needs, game) && is_allowed(&it.prize));
    let prizes: Vec<_> = feats
        .filter_map(|feat| Some((entries.iter().find(|it| it.name() == feat.prize)?, feat)))
        .collect();
    let (answers, costs, mut recipes) = (usable(Slot::Answer), usable(Slot::Cost), Vec::new());
    for pressure in usable(Slot::Pressure) {
        for &answer in answers.iter().filter(|it| it.meets(pressure)) {
            let alone = Joined {
                form: Form::Add,
                pressure,
                answer,
                cost: None,
                prize: None,
                partner: None,
            };
            if !answer.needs_cost() {
                recipes.push(alone);
                continue;
            }
            for &cost in costs.iter().filter(|it| it.meets(answer)) {
                let sharer = brief.partners.iter().find(|it| {
                    !cost.resource.is_empty()
                        && it.cost.is_some_and(|it| it.resource == cost.resource)
                });
                let form = if sharer.is_some() {
                    Form::Join
                } else {
                    Form::Add
                };
                let paid = Joined {
                    form,
                    cost: Some(cost),
                    partner: sharer.copied(),
                    ..alone
                };
                match cost.earned {
                    true => recipes.extend(prizes.iter().map(|&it| Joined {
                        prize: Some(it),
                        ..paid
                    })),
                    false => recipes.push(paid),
                }
            }
            let can_deepen = |it: &&Partner| {
                !it.answer.pulse.is_empty() && it.cost.is_some_and(|it| it.meets(answer))
            };
            let partners = brief.partners.iter().filter(can_deepen);
            recipes.extend(partners.map(|&it| Joined {
                form: Form::Deepen,
                partner: Some(it),
                ..alone
            }));
        }
    }
    let is_wished = |it: &&Entry| {
        archive.invented().iter().any(|name| name == it.name()) && brief.is_wished(it)
    };
    let wished = entries
        .iter()
        .filter(is_wished)
        .filter(|it| is_allowed(it.name()) && it.fits(game));
    recipes
        .into_iter()
        .map(Recipe::Joined)
        .chain(wished.map(Recipe::Whole))
        .collect()
}
