//! Moves along a way one day at a time, as fast as the weather and the state of the road allow.

use super::way::{OVERTIME, Step};
use crate::days::{Position, Weather};
use crate::geography::Grid;
use crate::model::*;

/// A party that comes to a city with less than this part of the day left stays the night.
const TOO_LATE_TO_GO_ON: f32 = 0.35;
/// A closed route is taken at this part of the usual pace.
const CLOSED_PACE: f32 = 0.5;

pub struct March<'w> {
    steps: &'w [Step],
    /// The step under way, and the part of it that is behind.
    next: usize,
    done: f32,
    here: Position,
}

/// What was covered in one day.
pub struct Stretch<'w> {
    pub from: Position,
    pub to: Position,
    /// Never empty. The first may have been begun yesterday.
    pub steps: &'w [Step],
    /// How many of `steps` were finished.
    pub finished: usize,
    /// The steps that are still to be finished.
    pub ahead: &'w [Step],
    pub km: f32,
    pub weather: Weather,
}

/// The event that keeps this step's route closed.
pub fn closure<'w>(world: &'w World, step: &Step) -> Option<&'w EventId> {
    world.routes.get(step.route.as_ref()?)?.closed_by.as_ref()
}

impl<'w> March<'w> {
    pub fn new(steps: &'w [Step], from: Position) -> Self {
        Self {
            steps,
            next: 0,
            done: 0.0,
            here: from,
        }
    }

    /// The steps that are still to be finished.
    pub fn ahead(&self) -> &'w [Step] {
        &self.steps[self.next..]
    }

    /// Today's march, in the weather that the party wakes to. `None` once it has arrived.
    pub fn day(&mut self, world: &World, grid: Grid) -> Option<Stretch<'w>> {
        let (steps, first) = (self.steps, self.next);
        steps.get(first)?;
        let weather = world.weather_on(world.day(), self.here.cell)?;
        let time = |step: &Step| {
            let pace = weather.sky.pace(step.is_afloat) as f32 / 100.0;
            step.days / pace / closure(world, step).map_or(1.0, |_| CLOSED_PACE)
        };
        let (mut left, mut km, mut last) = (1.0, 0.0, first);
        let mut is_pressing_on = false;
        let from = self.here.clone();
        while let Some(step) = steps.get(self.next) {
            last = self.next;
            let needed = time(step) * (1.0 - self.done);
            if needed > left && !is_pressing_on {
                let rest = &steps[self.next..];
                let roof = rest.iter().position(|it| it.city.is_some());
                let beyond = rest[1..=roof.unwrap_or(rest.len() - 1)].iter().map(time);
                is_pressing_on = needed + beyond.sum::<f32>() <= left + OVERTIME;
            }
            if needed > left && !is_pressing_on {
                let part = left / time(step);
                (self.done, km) = (self.done + part, km + step.km * part);
                self.here = Position::at(grid, step.from.lerp(step.to, self.done));
                break;
            }
            (left, km) = (left - needed, km + step.km * (1.0 - self.done));
            (self.next, self.done) = (self.next + 1, 0.0);
            self.here = Position {
                city: step.city.clone(),
                cell: step.cell,
                ..Position::at(grid, step.to)
            };
            if step.city.is_some() && left < TOO_LATE_TO_GO_ON {
                break;
            }
        }
        Some(Stretch {
            from,
            to: self.here.clone(),
            steps: &steps[first..=last],
            finished: self.next - first,
            ahead: self.ahead(),
            km,
            weather,
        })
    }
}

impl Stretch<'_> {
    /// Whether most of the day's steps are of some kind.
    pub fn is_mostly(&self, is_so: impl Fn(&Step) -> bool) -> bool {
        self.steps.iter().filter(|step| is_so(step)).count() * 2 > self.steps.len()
    }

    /// The cells that the party set foot in, from this morning's to tonight's.
    pub fn cells(&self) -> Vec<Cell> {
        let passed = self.steps[..self.finished].iter().map(|step| step.cell);
        let mut cells = vec![self.from.cell];
        cells.extend(passed.chain([self.to.cell]));
        cells.dedup();
        cells
    }
}
