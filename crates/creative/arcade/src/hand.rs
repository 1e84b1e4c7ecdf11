//! What the player's hand does to the world: presses, strokes, taps and building.

use rng::Vec2;
use rules::KindSet;

use crate::words::Happening;
use crate::world::World;
use crate::{Body, Input, Shape};

/// The shortest piece of a stroke.
const STROKE_STEP: f32 = 24.0;
/// How far outside a small thing a finger may land.
const FINGER: f32 = 26.0;

impl World {
    /// Turns changes of input into events and strokes. Returns whether the main button went down.
    pub fn take(&mut self, input: Input) -> bool {
        let before = std::mem::replace(&mut self.input, input);
        if input == before {
            return false;
        }
        let points = input.pointer.is_some() && before.pointer.is_none();
        for (happened, happening) in [
            (input.main && !before.main, Happening::Press),
            (before.main && !input.main, Happening::Lift),
            (input.switch && !before.switch, Happening::Switch),
            (points, Happening::Point),
        ] {
            if happened {
                self.raise(happening, &[]);
            }
        }
        match input.pointer {
            Some([x, y]) => {
                self.pointer = Vec2::new(x.into(), y.into());
                if points && self.poke().is_none() {
                    self.build();
                }
                self.draw();
            }
            None => self.nib = None,
        }
        input.main && !before.main
    }

    fn draw(&mut self) -> Option<()> {
        let kind = self.design.strokes?;
        let from = *self.nib.get_or_insert(self.pointer);
        let span = self.pointer - from;
        if span.length() < STROKE_STEP || self.ink < 1.0 {
            return None;
        }
        let span = span.clamp_length_max(self.ink);
        (self.nib, self.ink) = (Some(from + span), (self.ink - span.length()).max(0.0));
        let body = self.spawn(kind, from + span / 2.0)?;
        (body.shape, body.half) = (Shape::Segment, span / 2.0);
        let thing = body.thing();
        self.raise(Happening::Draw, &[thing]);
        Some(())
    }

    fn poke(&mut self) -> Option<()> {
        let off = |it: &Body| it.position.distance(self.pointer);
        let within = |it: &&Body| off(it) < it.half.max_element().max(FINGER);
        let under = self.of_kinds(self.design.pokeable).filter(within);
        let thing = under.min_by(|a, b| off(a).total_cmp(&off(b)))?.thing();
        self.raise(Happening::Poke, &[thing]);
        Some(())
    }

    fn build(&mut self) -> Option<()> {
        let held = usize::try_from(self.input.steer[0]).ok()?;
        let tool = *self
            .design
            .tools
            .get(held)
            .filter(|it| it.cost <= self.ink)?;
        let plot = self.free_plot(self.pointer)?;
        let thing = self.spawn(tool.kind, plot)?.thing();
        self.ink -= tool.cost;
        self.raise(Happening::Build, &[thing]);
        Some(())
    }

    /// The middle of the plot at a point, unless there is none or an ally or a wall has it.
    pub fn free_plot(&self, point: Vec2) -> Option<Vec2> {
        let design = &self.design;
        let plot = ((point / design.grid).floor() + 0.5) * design.grid;
        let [top, bottom] = design.plots;
        let exists = (top..bottom).contains(&plot.y) && (0.0..design.size.x).contains(&plot.x);
        let mut standing = self.of_kinds(KindSet(design.allies.0 | design.walls.0));
        let taken = standing.any(|it| (it.position - plot).abs().cmplt(design.grid / 2.0).all());
        (exists && !taken).then_some(plot)
    }
}
