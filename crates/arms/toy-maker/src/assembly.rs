//! A toy put together from its recipe.

use toy_recipe::parts::Slot;
use toy_recipe::{Kind, Recipe};
use toys::kit::*;

use crate::design::Design;
use crate::{body, weapon};

/// The toy's pieces, each with the slot that it came from.
#[derive(Clone, Default)]
pub struct Assembly {
    pub pieces: Vec<(Slot, Toy)>,
}

impl Assembly {
    pub fn of(recipe: &Recipe) -> Self {
        let design = Design::of(recipe);
        let (mut assembly, most_draw_calls) = match recipe.kind {
            Kind::Weapon => (weapon::assemble(&design), 3),
            Kind::Hero | Kind::Monster => (body::assemble(&design), 8),
        };
        while assembly.batches().len() > most_draw_calls {
            assembly.spare_a_draw_call();
        }
        assembly
    }

    pub fn toy(self) -> Toy {
        Toy::all(self.pieces.into_iter().map(|(_, piece)| piece))
    }

    pub(crate) fn add(&mut self, slot: Slot, piece: Toy) {
        if !piece.parts.is_empty() {
            self.pieces.push((slot, piece));
        }
    }

    pub(crate) fn parts(&mut self) -> impl Iterator<Item = &mut Part> {
        self.pieces
            .iter_mut()
            .flat_map(|(_, piece)| &mut piece.parts)
    }

    /// Each material on each joint, with about how much of the toy it covers.
    fn batches(&mut self) -> Vec<(Batch, f32)> {
        let mut batches: Vec<(Batch, f32)> = Vec::new();
        for part in self.parts() {
            let (batch, size) = (batch_of(part), part.shape.bounds().size().length_squared());
            match batches.iter_mut().find(|it| it.0 == batch) {
                Some(known) => known.1 += size,
                None => batches.push((batch, size)),
            }
        }
        batches
    }

    /// Gives the batch that will be missed least the main material of its joint.
    fn spare_a_draw_call(&mut self) {
        let mut batches = self.batches();
        // Glass made solid would hide what is in it.
        batches.retain(|((_, material), _)| material.is_opaque());
        let loss = |&((_, material), size): &(Batch, f32)| match material {
            Material::Vinyl => f32::MAX,
            Material::Brass | Material::Steel | Material::Glow => size * 4.0,
            _ => size,
        };
        batches.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
        let main_of = |(nth, &(batch, _)): (usize, &(Batch, f32))| {
            let main = batches[nth + 1..]
                .iter()
                .rfind(|other| other.0.0 == batch.0)?;
            Some((batch, main.0.1))
        };
        let found = batches.iter().enumerate().find_map(main_of);
        let (spared, material) = found.expect("a toy has fewer joints than draw calls");
        for part in self.parts().filter(|part| batch_of(part) == spared) {
            part.material = material;
        }
    }
}

type Batch = (Option<Joint>, Material);

fn batch_of(part: &Part) -> Batch {
    (part.joint.map(|(joint, _)| joint), part.material)
}

impl Place for Assembly {
    fn moved(self, motion: Affine3A) -> Self {
        let pieces = self
            .pieces
            .into_iter()
            .map(|(slot, piece)| (slot, piece.moved(motion)));
        Self {
            pieces: pieces.collect(),
        }
    }

    fn all(assemblies: impl IntoIterator<Item = Self>) -> Self {
        Self {
            pieces: assemblies.into_iter().flat_map(|it| it.pieces).collect(),
        }
    }
}
