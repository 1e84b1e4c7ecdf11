//! The central threat of a premise: the first antagonist's scheme, and its omens and rumours.

use rng::Dice;

use super::casting::Wanted;
use crate::lore::{SchemeRule, ThreatRule};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, copied};
use crate::text::{GeneratedText, SetGenerated};

/// The key of the scheme that suits any threat.
const ANY_THREAT: &str = "great-threat";
const TURNS_BETWEEN_OMENS: u32 = 8;

impl<'a> StoryState<'a> {
    fn threat(&self) -> Option<&'a ThreatRule> {
        Some(self.world.premise.threat(self.lore)?.0)
    }

    /// The schemes that could carry the threat, the best first.
    pub(super) fn threat_schemes(&self) -> Vec<&'a SchemeRule> {
        let picked = self.world.premise.threat(self.lore).filter(|it| it.1);
        let keys = [
            picked.and_then(|it| it.0.scheme.as_deref()),
            Some(ANY_THREAT),
        ];
        let rule = |key: Option<&str>| self.lore.scheme.iter().find(|it| Some(&*it.key) == key);
        keys.into_iter().filter_map(rule).collect()
    }

    /// `cast` with the values that such a scheme may use.
    pub(super) fn with_threat(&self, cast: Cast) -> Option<Cast> {
        let (premise, language) = (&self.world.premise, self.world.language() as usize);
        let (rule, is_picked) = premise.threat(self.lore)?;
        let name = rule.name.as_ref().filter(|_| is_picked);
        let name = name.map_or(&premise.threat, |it| &it[language]);
        let doom = self.write("threat/doom", &cast, |it| it.sentence(&rule.doom))?;
        let plain = |words: &str| GeneratedText::from(words.to_owned());
        let cast = cast
            .quote("threat", plain(name.trim().trim_end_matches('.')))
            .quote("servants", plain(&rule.servants[language]))
            .quote("sigil", plain(&rule.sigil[language]));
        Some(
            cast.quote("doom", doom)
                .noun("relic", &rule.relic[language]),
        )
    }

    /// Begins the threat's scheme, with newcomers if there are too few to carry it out.
    pub(super) fn begin_threat(&mut self, dice: &mut Dice) -> Option<usize> {
        let rule = self.threat()?;
        let wanted = Wanted {
            may_add: true,
            is_central: true,
            ..Wanted::default()
        };
        let row = self.begin_scheme(wanted, dice)?;
        self.world.schemes[row].omens = rule.key.clone();
        for (number, text) in rule.rumours.iter().enumerate() {
            let scheme = &self.world.schemes[row];
            let cast = self
                .omen_cast(scheme, number)?
                .quote("goal", copied(scheme, "objetivo"));
            let mut rumour = Rumour {
                city: self.world.cities[cast.roles.city].id.clone(),
                turn: self.world.turn(),
                marks: Marks::generated(),
                ..Rumour::default()
            };
            let written = self.write("threat/rumour", &cast, |it| {
                rumour.set_generated("texto", it.sentence(text)?);
                rumour.set_generated("verdade", it.say("threat_truth")?);
                Some(())
            });
            if written.is_some() {
                let row = self.world.rumours.add(rumour);
                self.note_rumour(row);
            }
        }
        Some(row)
    }

    /// Lets a new world feel its threat at once, in two events and a quest.
    pub fn show_threat(&mut self, mut dice: Dice) -> Option<()> {
        let row = (self.world.schemes.iter()).position(|it| !it.omens.is_empty())?;
        self.show_omen(row, &mut dice);
        self.show_sign(row, 0, &mut dice);
        self.set_deadline(row)
    }

    /// The cast for the omen or the rumour with this number. They go round the scheme's city.
    fn omen_cast(&self, scheme: &Scheme, number: usize) -> Option<Cast> {
        let mut cities = Vec::from_iter(self.cities_around(self.stage(scheme, usize::MAX)?));
        cities.retain(|&it| self.is_open_to_news(it) && self.world.cities[it].marks.is_public());
        let city = cities[(number + 1).checked_rem(cities.len())?];
        let mut cast = self.company(scheme, None, city);
        let fated = self.theme.gods.iter().find(|it| it.has_fate);
        cast.roles = Roles {
            god: fated.map(|it| it.row),
            ..cast.roles
        };
        Some(cast)
    }

    /// Shows the omen that is due on this turn, if one is.
    pub(super) fn show_omen(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let scheme = &self.world.schemes[row];
        let age = self.world.turn().checked_sub(scheme.start);
        let number = age.filter(|it| it.is_multiple_of(TURNS_BETWEEN_OMENS))? / TURNS_BETWEEN_OMENS;
        let rule = self.lore.threat.iter().rfind(|it| it.key == scheme.omens)?;
        let omen = rule.omens.get(number as usize)?;
        let (cast, key) = (
            self.omen_cast(scheme, number as usize)?,
            format!("omen/{}", rule.key),
        );
        let mut event =
            self.event_from_texts(&key, omen.kind.clone(), [&omen.title, &omen.text], &cast)?;
        event.scheme = Some(scheme.id.clone());
        let changes = self.planned(&omen.effects, &cast.roles);
        self.record(event, cast.roles.city, changes, dice);
        Some(())
    }
}
