//! Applies a tick's input to the world: presses, strokes, taps and building.

use rng::Vec2;
use rules::KindSet;

use crate::vocabulary::EngineEvent;
use crate::world::World;
use crate::{Body, Input, Shape};

/// The length of the shortest segment of a stroke.
const MIN_SEGMENT_LENGTH: f32 = 24.0;
/// A tap within this distance of a thing's centre hits it, however small the thing is.
const MIN_TAP_RADIUS: f32 = 26.0;

impl World {
    /// Turns changes of input into events and strokes. Returns whether the main button went down.
    pub fn apply_input(&mut self, input: Input) -> bool {
        let before = std::mem::replace(&mut self.input, input);
        if input == before {
            return false;
        }
        let points = input.pointer.is_some() && before.pointer.is_none();
        for (happened, event) in [
            (input.main && !before.main, EngineEvent::Press),
            (before.main && !input.main, EngineEvent::Lift),
            (input.switch && !before.switch, EngineEvent::Switch),
            (points, EngineEvent::Point),
        ] {
            if happened {
                self.raise(event, &[]);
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
            None => self.stroke_end = None,
        }
        input.main && !before.main
    }

    fn draw(&mut self) -> Option<()> {
        let kind = self.design.strokes?;
        let from = *self.stroke_end.get_or_insert(self.pointer);
        let span = self.pointer - from;
        if span.length() < MIN_SEGMENT_LENGTH || self.ink < 1.0 {
            return None;
        }
        let span = span.clamp_length_max(self.ink);
        (self.stroke_end, self.ink) = (Some(from + span), (self.ink - span.length()).max(0.0));
        let body = self.spawn(kind, from + span / 2.0)?;
        (body.shape, body.half) = (Shape::Segment, span / 2.0);
        let thing = body.thing();
        self.raise(EngineEvent::Draw, &[thing]);
        Some(())
    }

    fn poke(&mut self) -> Option<()> {
        let off = |it: &Body| it.position.distance(self.pointer);
        let within = |it: &&Body| off(it) < it.half.max_element().max(MIN_TAP_RADIUS);
        let under = self.of_kinds(self.design.tappable).filter(within);
        let thing = under.min_by(|a, b| off(a).total_cmp(&off(b)))?.thing();
        self.raise(EngineEvent::Poke, &[thing]);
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
        self.raise(EngineEvent::Build, &[thing]);
        Some(())
    }

    /// The centre of the plot at a point. `None` if there is no plot there, or an ally or a wall
    /// stands on it.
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
