//! Things to hold, which are also weapons. Each is gripped at the origin, stands upright, and shows
//! its broad side to the front.

mod arms;
mod belongings;
mod food;
mod tools;

use toy_recipe::parts::Thing as Kind;
use toys::kit::*;

use crate::design::*;
use crate::fitting::*;

pub struct Thing {
    pub toy: Toy,
    /// Where it has room for a face when it is a weapon, as x, y and the face's radius.
    pub face: Option<[f32; 3]>,
}

impl Thing {
    fn of(pieces: impl IntoIterator<Item = Toy>) -> Self {
        Self {
            toy: Toy::all(pieces),
            face: None,
        }
    }

    fn with_face(self, x: f32, y: f32, radius: f32) -> Self {
        Self {
            face: Some([x, y, radius]),
            ..self
        }
    }
}

pub fn thing(design: &Design, kind: Kind) -> Thing {
    let makers = [arms::arm, tools::tool, belongings::belonging, food::food];
    let made = makers.into_iter().find_map(|make| make(design, kind));
    made.unwrap_or(Thing::of([]))
}

fn handle(from: f32, to: f32) -> Toy {
    vinyl(TIMBER, rod(0.052, from, to))
}
