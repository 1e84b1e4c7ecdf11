//! Rumours tell of what has happened, travel along the open roads, and go stale.

use rng::Dice;

use crate::model::*;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, copied, is_typed, joined};
use crate::text::SetGenerated;

/// How long news is told for.
const NEWS_TURNS: u32 = 14;
/// Gossip that tells of no event lasts between this many turns and twice as many.
const GOSSIP_TURNS: u32 = 40;
/// How often an event that changed only gauges is talked about.
const SMALL_NEWS_CHANCE: f32 = 0.4;
/// News reaches at most this many other cities.
const MOST_CITIES: usize = 8;
/// News covers a road of this many days in a turn, and a longer one sooner or later.
const DAYS_IN_A_TURN: f32 = 7.0;

impl StoryState<'_> {
    /// Moves each rumour on, and starts those that tell of the last turn.
    pub fn spread_rumours(&mut self, dice: &mut Dice) {
        let turn = self.world.turn();
        for row in self.rumours.clone() {
            let rumour = &self.world.rumours[row];
            let lasts = match rumour.event {
                Some(_) => NEWS_TURNS,
                None => GOSSIP_TURNS + row as u32 * 7 % GOSSIP_TURNS,
            };
            if rumour.stale.is_none() && turn >= rumour.turn.saturating_add(lasts) {
                self.world.rumours[row].stale = Some(turn);
            } else if rumour.stale.is_none() && rumour.event.is_some() {
                self.carry(row, dice);
            }
        }
        (self.rumours).retain(|&row| self.world.rumours[row].stale.is_none());
        let mut news = self.active.clone();
        news.retain(|&row| self.world.events[row].start + 1 == turn);
        for event in news {
            self.start_rumour(event, dice);
        }
    }

    /// Takes a rumour one road further from each city that has heard it.
    fn carry(&mut self, row: usize, dice: &mut Dice) {
        let (world, rumour) = (&*self.world, &self.world.rumours[row]);
        let mut reached = rumour.heard_in.clone();
        let tellers = [&rumour.city].into_iter().chain(&rumour.heard_in);
        for city in tellers.filter_map(|id| world.cities.position(id)) {
            for &(route, far) in &self.city_indexes[city].routes {
                let (route, far) = (&world.routes[route], &world.cities[far]);
                if reached.len() < MOST_CITIES
                    && route.closed_by.is_none()
                    && !far.ruined
                    && far.id != rumour.city
                    && !reached.contains(&far.id)
                    && dice.chance(0.5 * (DAYS_IN_A_TURN / route.days.max(1) as f32).min(1.0))
                {
                    reached.push(far.id.clone());
                }
            }
        }
        if reached.len() > rumour.heard_in.len() {
            self.world.rumours[row].heard_in = reached;
        }
    }

    fn start_rumour(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, event) = (&*self.world, &self.world.events[row]);
        let quest = event.quest.as_ref().and_then(|id| world.quests.get(id));
        let is_lasting = |it: &Change| !matches!(it, Change::Stat { .. } | Change::Relation { .. });
        let is_big = event.scheme.is_some() || event.effects.iter().any(is_lasting);
        let news = copied(event, "descricao");
        if quest.is_some_and(|it| it.state == QuestState::Expired)
            || news.text.is_empty()
            || is_typed(&news)
            || !event.marks.hidden_fields.is_empty()
            || !is_big && !dice.chance(SMALL_NEWS_CHANCE)
            || !world.is_in_the_open(Collection::Events, row)
        {
            return None;
        }
        let city = self.city_of(row)?;
        let scheme = event.scheme.as_ref().and_then(|id| world.schemes.get(id));
        let plan = scheme.filter(|_| quest.is_none()).and_then(|scheme| {
            let at = (scheme.steps.iter()).position(|it| it.events.first() == Some(&event.id))?;
            Some(copied(scheme, &Scheme::step_field(at, "plano")))
        });
        let cast = Cast::at(city).flag("party", quest.is_some());
        let cast = cast.flag("grim", quest.is_none() && event.kind != EventKind::Social);
        let (source, flourish, truth) = self.write("part/hearsay", &cast, |it| {
            Some((
                it.say("hearsay_source")?,
                it.say("hearsay")?,
                it.say("hearsay.truth")?,
            ))
        })?;
        let mut rumour = Rumour {
            city: world.cities[city].id.clone(),
            event: Some(event.id.clone()),
            turn: world.turn(),
            marks: Marks::generated(),
            ..Rumour::default()
        };
        rumour.set_generated("texto", source.then(news).then(flourish));
        rumour.set_generated("verdade", joined(truth, plan.unwrap_or_default()));
        if !self.is_overtaken(&rumour) {
            let row = self.world.rumours.add(rumour);
            self.note_rumour(row);
        }
        Some(())
    }
}
