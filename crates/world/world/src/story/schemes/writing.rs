//! Writes a whole scheme when it begins, so that the game master can read and change every step.

use rng::Dice;

use super::casting::{Company, Wanted, key_of};
use super::clock::lead_time;
use crate::lore::{SchemeRule, Slot, StepRule, Text};
use crate::model::Collection::{Cities, Npcs, Places};
use crate::model::*;
use crate::story::passage::Passage;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, copied, joined};

/// Writes fields of one scheme, and keeps their templates.
struct Pen<'w, 'p, 'a> {
    passage: &'w mut Passage<'p, 'a>,
    templates: Templates,
}

impl Pen<'_, '_, '_> {
    fn sentence(&mut self, field: &str, text: &Text) -> Option<String> {
        Some(self.templates.keep(field, self.passage.sentence(text)?))
    }

    fn phrase(&mut self, field: &str, text: &Text) -> Option<String> {
        Some(self.templates.keep(field, self.passage.phrase(text)?))
    }
}

impl<'a> StoryState<'a> {
    /// `None` if a text cannot be filled, or a lock forbids what a step would do.
    pub(super) fn write_scheme(
        &self,
        rule: &'a SchemeRule,
        company: &Company,
        wanted: Wanted,
        dice: &mut Dice,
    ) -> Option<Scheme> {
        let world = &*self.world;
        // `kill` takes the mark, and `crown` raises the antagonist.
        let roles = Roles {
            near: company.near,
            npc: company.mark,
            heir: Some(company.villain),
            lair: Some(company.base),
            god: company.god,
            ..Roles::at(company.city)
        };
        let rules = self.choose_steps(rule, dice);
        let mut steps = Vec::new();
        for (at, (key, rule)) in rules.iter().enumerate() {
            let is_finale = at + 1 == rules.len();
            steps.push(self.plan_step((key, rule), (company, &roles), (at, is_finale), dice)?);
        }
        steps[0].turns += wanted.delay;
        let home = world.cities.position(&world.npcs[company.villain].city)?;
        let cast = Cast::of(roles)
            .with("home", Cities, Some(home).filter(|&it| it != company.city))
            .with("villain", Npcs, Some(company.villain))
            .with("mark", Npcs, company.mark)
            .with("base", Places, Some(company.base))
            .with("old", Npcs, wanted.heir.map(|it| it.predecessor))
            .flag(wanted.heir.map_or("", |it| it.tie), wanted.heir.is_some());
        let cast = match wanted.is_central {
            true => self.with_threat(cast)?,
            false => cast,
        };
        let (key, villain) = (key_of(rule), &world.npcs[company.villain]);
        let leads = |it: &&Faction| it.leader.as_ref() == Some(&villain.id);
        let mut factions = self.city_indexes[home]
            .factions
            .iter()
            .map(|&it| &world.factions[it]);
        let id = |row: usize| world.npcs[row].id.clone();
        self.write(&key, &cast, |passage| {
            let mut pen = Pen {
                passage,
                templates: Templates::default(),
            };
            for (at, (step, (_, rule))) in steps.iter_mut().zip(&rules).enumerate() {
                self.write_step(&mut pen, (at, step, rule), company, dice)?;
            }
            let origin = wanted.heir.and_then(|_| pen.passage.say("scheme_origin"));
            let exile = pen.passage.say("scheme_exile").unwrap_or_default();
            let motive = joined(pen.passage.sentence(&rule.motive)?, exile);
            let motive = joined(motive, origin.unwrap_or_default());
            Some(Scheme {
                kind: rule.kind.clone(),
                title: pen.sentence("titulo", &rule.title)?,
                goal: pen.phrase("objetivo", &rule.goal)?,
                terms: pen.sentence("acordo", &rule.terms)?,
                motive: pen.templates.keep("motivo", motive),
                guise: pen.templates.keep("fachada", copied(villain, "papel")),
                villain: Some(villain.id.clone()),
                city: Some(world.cities[company.city].id.clone()),
                base: Some(world.places[company.base].id.clone()),
                lieutenants: company.lieutenants.iter().copied().map(id).collect(),
                mark: company.mark.map(id),
                faction: factions.find(leads).map(|it| it.id.clone()),
                state: SchemeState::Active,
                // The first antagonist shows their hand on the very next turn.
                clock: match (world.turn(), wanted.delay) {
                    (0, 0) => lead_time(&steps[0]).saturating_sub(1),
                    _ => 0,
                },
                start: world.turn(),
                steps,
                template: key.clone(),
                marks: Marks::with_templates(pen.templates),
                ..Scheme::default()
            })
        })
    }

    /// A scheme's own steps with the least used ploy among them, each with its key.
    fn choose_steps(&self, rule: &'a SchemeRule, dice: &mut Dice) -> Vec<(String, &'a StepRule)> {
        let own = (1..).zip(&rule.step);
        let mut steps = Vec::from_iter(own.map(|(n, it)| (format!("{}/{n}", key_of(rule)), it)));
        let ploys = self
            .lore
            .ploy
            .iter()
            .map(|it| (format!("ploy/{}", it.key), it));
        let mut ploys = Vec::from_iter(ploys.filter(|it| rule.ploy && !self.is_worn(&it.0)));
        dice.shuffle(&mut ploys);
        if let Some(ploy) = ploys.into_iter().min_by_key(|it| self.uses(&it.0)) {
            let last = steps.len() as u32 - 1;
            steps.insert(dice.between(last.min(1)..=last) as usize, ploy);
        }
        steps
    }

    /// A step with all but its words.
    fn plan_step(
        &self,
        (key, rule): (&str, &StepRule),
        (company, roles): (&Company, &Roles),
        (at, is_finale): (usize, bool),
        dice: &mut Dice,
    ) -> Option<SchemeStep> {
        let world = &*self.world;
        let mut effects = self.planned(&rule.effects, roles);
        // Whatever else a victory does, the map shows it: as a ruin, or as the antagonist's banner.
        if is_finale && !effects.iter().any(|it| matches!(it, Change::Ruin { .. })) {
            effects.push(Change::Hold {
                city: world.cities[company.city].id.clone(),
                npc: world.npcs[company.villain].id.clone(),
            });
        }
        let city = if rule.near {
            company.near?
        } else {
            company.city
        };
        let agent = match is_finale {
            true => company.villain,
            false => company.lieutenants[at % company.lieutenants.len()],
        };
        self.can_happen(&effects).then(|| SchemeStep {
            city: Some(world.cities[city].id.clone()),
            agent: Some(world.npcs[agent].id.clone()),
            turns: dice.between(rule.turns[0].into()..=rule.turns[1].into()),
            state: StepState::Waiting,
            pressure: self.planned(&rule.pressure, roles),
            quest_kind: rule.kind.clone(),
            foes: rule.foes.clone(),
            effects,
            template: key.into(),
            ..SchemeStep::default()
        })
    }

    fn write_step(
        &self,
        pen: &mut Pen,
        (at, step, rule): (usize, &mut SchemeStep, &StepRule),
        company: &Company,
        dice: &mut Dice,
    ) -> Option<()> {
        let world = &*self.world;
        let city = world.cities.position(step.city.as_ref()?)?;
        let aide = company.lieutenants[at % company.lieutenants.len()];
        let mut witnesses = self.people_around(city, dice);
        witnesses.retain(|&it| !company.has(it));
        let lairs = self
            .cities_around(city)
            .flat_map(|it| &self.city_indexes[it].lairs);
        let is_other = |&it: &usize| it != company.base && world.places[it].marks.is_public();
        let lair = lairs.copied().find(is_other).unwrap_or(company.base);
        let places = self.city_indexes[city].places.iter().copied();
        let places = Vec::from_iter(places.filter(|&it| self.can_host(it)));
        let place = dice.pick(&places).copied().unwrap_or(lair);
        (pen.passage.record("aide", Npcs, aide))
            .with_lair(lair)
            .with_place(place);

        let mut witnesses = witnesses.into_iter().cycle();
        for (number, text) in rule.clues.iter().enumerate() {
            let mut clue = Clue::default();
            let (npc, spot) = match text.slots {
                slots if slots.has(Slot::Npc) => {
                    let witness = witnesses.next()?;
                    pen.passage.with_npc(witness);
                    (Some(witness), None)
                }
                slots if slots.has(Slot::Place) => (None, Some(place)),
                slots if slots.has(Slot::Lair) => (None, Some(lair)),
                _ if text.names("base") => (None, Some(company.base)),
                _ => (
                    company.mark.filter(|_| text.names("mark")).or(Some(aide)),
                    None,
                ),
            };
            clue.npc = npc.map(|row| world.npcs[row].id.clone());
            clue.place = spot.map(|row| world.places[row].id.clone());
            clue.text = pen.sentence(&Scheme::clue_field(at, number), text)?;
            step.clues.push(clue);
        }
        let field = |key| Scheme::step_field(at, key);
        step.plan = pen.sentence(&field("plano"), &rule.plan)?;
        step.sign_title = pen.sentence(&field("sinal_titulo"), &rule.sign_title)?;
        step.sign = pen.sentence(&field("sinal"), &rule.sign)?;
        step.quest_title = pen.sentence(&field("missao_titulo"), &rule.quest)?;
        step.quest_objective = pen.sentence(&field("missao_objetivo"), &rule.objective)?;
        step.title = pen.sentence(&field("titulo"), &rule.title)?;
        step.result = pen.sentence(&field("resultado"), &rule.result)?;
        step.deed = pen.phrase(&field("feito"), &rule.deed)?;
        step.foiled = pen.sentence(&field("se_frustrado"), &rule.foiled)?;
        step.adaptation = pen.sentence(&field("adaptacao"), &rule.adapt)?;
        Some(())
    }
}
