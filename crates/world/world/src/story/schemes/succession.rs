//! Who takes up a new scheme when an old one has ended.

use rng::Dice;

use super::casting::{Heir, Wanted, YOUNGEST_VILLAIN};
use crate::model::*;
use crate::story::roles::Roles;
use crate::story::state::StoryState;
use crate::story::telling::Cast;
use crate::text::nouns::is_feminine;

/// How often somebody from the last scheme leads the next.
const HEIR_CHANCE: f32 = 0.7;
/// How long a succession waits when nobody can be cast.
const RETRY_TURNS: u32 = 4;
/// After waiting this long, it brings its own people to town.
const LONGEST_WAIT: u32 = 20;

impl StoryState<'_> {
    /// Begins the scheme that takes the place of the finished one in `row`.
    pub(super) fn succeed(&mut self, row: usize, dice: &mut Dice) {
        let heir = self.heir_of(row).filter(|_| dice.chance(HEIR_CHANCE));
        let heir = heir.filter(|it| self.world.npcs[it.npc].is_at_large() || self.escape(it, dice));
        let end = self.world.schemes[row].end.unwrap_or(0);
        let is_overdue = self.world.turn() >= end.saturating_add(LONGEST_WAIT);
        let with = |heir: Option<Heir>| Wanted {
            heir,
            may_recruit: is_overdue && heir.is_none(),
            ..Wanted::default()
        };
        let next = heir.and_then(|heir| self.begin_scheme(with(Some(heir)), dice));
        match next.or_else(|| self.begin_scheme(with(None), dice)) {
            Some(next) => {
                self.world.schemes[next].previous = Some(self.world.schemes[row].id.clone());
                self.world.schemes[row].succession = None;
            }
            None => self.world.schemes[row].succession = Some(self.world.turn() + RETRY_TURNS),
        }
    }

    /// A lieutenant who is still free, or else the antagonist's kin, or else a lieutenant in jail.
    fn heir_of(&self, row: usize) -> Option<Heir> {
        let (world, scheme) = (&*self.world, &self.world.schemes[row]);
        let predecessor = world.npcs.position(scheme.villain.as_ref()?)?;
        let agents = scheme.steps.iter().filter_map(|it| it.agent.as_ref());
        let agents = Vec::from_iter(agents.filter_map(|id| world.npcs.position(id)));
        let kin = self.partners(predecessor);
        let kin = kin.filter(|it| it.1.kind == RelationKind::Kinship);
        let free = agents.iter().filter(|&&it| world.npcs[it].is_at_large());
        let jailed = agents.iter().filter(|&&it| world.npcs[it].jailed.is_some());
        let mut heirs = (free.map(|&npc| (npc, "served")))
            .chain(
                kin.filter(|it| world.npcs[it.0].is_at_large())
                    .map(|it| (it.0, "kin")),
            )
            .chain(jailed.map(|&npc| (npc, "escaped")));
        let (npc, tie) = heirs.find(|&(npc, _)| {
            let record = &world.npcs[npc];
            npc != predecessor
                && record.died.is_none()
                && record.age >= YOUNGEST_VILLAIN
                && record.marks.is_public()
                && is_feminine(record).is_some()
                && self.can_plot(npc)
                && !self.rules(record)
                && !self.is_engaged(npc)
        })?;
        Some(Heir {
            npc,
            predecessor,
            tie,
        })
    }

    /// Breaks an heir out of jail. False if that cannot be.
    fn escape(&mut self, heir: &Heir, dice: &mut Dice) -> bool {
        let npc = &self.world.npcs[heir.npc];
        let (id, city) = (npc.id.clone(), self.world.cities.position(&npc.city));
        let Some(city) = city.filter(|&it| self.is_open_to_news(it)) else {
            return false;
        };
        let cast = Cast::of(Roles {
            npc: Some(heir.npc),
            ..Roles::at(city)
        });
        let Some(mut event) = self.event_from_part("escape", EventKind::Criminal, &cast) else {
            return false;
        };
        event.npc = Some(id.clone());
        let (npc, jailed) = (id, false);
        self.record(event, city, vec![Change::Jail { npc, jailed }], dice);
        true
    }
}
