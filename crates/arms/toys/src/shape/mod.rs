//! Solids as signed distance fields: negative inside, and about the distance to the surface
//! outside.

mod blockout;
mod bounds;
mod place;
mod primitive;
mod solids;

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4, vec3};

pub use blockout::Loft;
pub use bounds::Bounds;
pub use place::{Place, Spot, sin_cos};
use primitive::Primitive;
pub use solids::*;

/// A solid. Cloning one is cheap.
#[derive(Clone)]
pub struct Shape(Arc<Node>);

struct Node {
    form: Form,
    bounds: Bounds,
    /// The radius of the smallest feature, which decides how finely the shape is sampled.
    feature_size: f32,
}

enum Form {
    Primitive(Primitive),
    /// The last number of each of these three is the width of the fillet at the join.
    Union(Shape, Shape, f32),
    Cut(Shape, Shape, f32),
    Within(Shape, Shape, f32),
    Grown(Shape, f32),
    Hollow(Shape, f32),
    Cast(Shape),
    /// A chain of limbs, with the balls that it passes through.
    Wire {
        limbs: Shape,
        path: Vec<Vec4>,
    },
    Moved {
        shape: Shape,
        inverse: Affine3A,
        scale: f32,
    },
}

impl Shape {
    fn new(form: Form, bounds: Bounds, feature_size: f32) -> Self {
        Self(Arc::new(Node {
            form,
            bounds,
            feature_size,
        }))
    }

    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    pub fn feature_size(&self) -> f32 {
        self.0.feature_size
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        match &self.0.form {
            Form::Primitive(primitive) => primitive.distance(point),
            Form::Union(a, b, fillet) => {
                let (to_a, to_b) = (a.bounds().gap_squared(point), b.bounds().gap_squared(point));
                let (near, far) = if to_a <= to_b { (a, b) } else { (b, a) };
                let nearest = near.distance(point);
                let reach = greater(nearest + 2.0 * fillet, 0.0);
                if greater(to_a, to_b) > reach * reach {
                    return nearest;
                }
                smooth_min(nearest, far.distance(point), *fillet)
            }
            Form::Cut(a, b, fillet) => -smooth_min(-a.distance(point), b.distance(point), *fillet),
            Form::Within(a, b, fillet) => {
                -smooth_min(-a.distance(point), -b.distance(point), *fillet)
            }
            Form::Wire { limbs, .. } => limbs.distance(point),
            Form::Grown(shape, by) => shape.distance(point) - by,
            Form::Hollow(shape, half_wall) => shape.distance(point).abs() - half_wall,
            Form::Cast(shape) => greater(shape.distance(point.with_z(0.0)), -point.z),
            Form::Moved {
                shape,
                inverse,
                scale,
            } => shape.distance(inverse.transform_point3(point)) * scale,
        }
    }

    /// The field's slope, measured over about `step`.
    pub fn gradient(&self, point: Vec3, step: f32) -> Vec3 {
        const CORNERS: [Vec3; 4] = [
            vec3(1.0, -1.0, -1.0),
            vec3(-1.0, -1.0, 1.0),
            vec3(-1.0, 1.0, -1.0),
            vec3(1.0, 1.0, 1.0),
        ];
        let slope = |&corner: &Vec3| corner * self.distance(point + corner * step);
        CORNERS.iter().map(slope).sum::<Vec3>() / (4.0 * step)
    }

    pub fn and(self, other: Shape) -> Shape {
        self.blend(other, 0.0)
    }

    /// Joins two solids like clay, over a fillet about `fillet` wide.
    pub fn blend(self, other: Shape, fillet: f32) -> Shape {
        let bounds = self.bounds().with(other.bounds()).grown(fillet / 4.0);
        let feature_size = self.feature_size().min(other.feature_size());
        Shape::new(Form::Union(self, other, fillet), bounds, feature_size)
    }

    /// Carves `other` away, rounding the new edge.
    pub fn cut(self, other: Shape, fillet: f32) -> Shape {
        let (bounds, feature_size) = (self.bounds(), self.feature_size().min(other.feature_size()));
        Shape::new(Form::Cut(self, other, fillet), bounds, feature_size)
    }

    /// Keeps what is also inside `other`, rounding the new edge.
    pub fn within(self, other: Shape, fillet: f32) -> Shape {
        let bounds = self.bounds().within(other.bounds());
        let feature_size = self.feature_size().min(other.feature_size());
        Shape::new(Form::Within(self, other, fillet), bounds, feature_size)
    }

    pub fn grown(&self, by: f32) -> Shape {
        let bounds = self.bounds().grown(by.max(0.0));
        let feature_size = self.feature_size() + by.max(0.0);
        Shape::new(Form::Grown(self.clone(), by), bounds, feature_size)
    }

    /// A wall of this thickness, centred on the surface.
    pub fn hollow(&self, wall: f32) -> Shape {
        let half = wall / 2.0;
        Shape::new(
            Form::Hollow(self.clone(), half),
            self.bounds().grown(half),
            half,
        )
    }

    /// Extrudes the section at z = 0 forwards without end, as a stencil for whatever is in front.
    pub fn cast(self) -> Shape {
        let (Bounds { min, max }, feature_size) = (self.bounds(), self.feature_size());
        let bounds = Bounds {
            min: min.with_z(0.0),
            max: max.with_z(bounds::FAR),
        };
        Shape::new(Form::Cast(self), bounds, feature_size)
    }

    /// Where a ray from `from`, outside the solid, first meets it, if it does.
    pub fn ray(&self, from: Vec3, towards: Vec3) -> Option<Spot> {
        let (mut at, direction) = (from, towards.normalize());
        for _ in 0..400 {
            let gap = self.distance(at);
            if gap < 1e-4 {
                let normal = self.gradient(at, 0.01).normalize_or(-direction);
                return Some(Spot { at, normal });
            }
            at += direction * (gap * 0.8).min(1.0);
        }
        None
    }

    /// A [`Shape::ray`] that must land.
    ///
    /// # Panics
    /// If the ray misses: the toy's description is wrong, and the build should say where.
    #[track_caller]
    pub fn hit(&self, from: Vec3, towards: Vec3) -> Spot {
        let Some(spot) = self.ray(from, towards) else {
            panic!("a ray from {from} towards {towards} misses the shape that it should land on");
        };
        spot
    }

    /// The surface as seen from the front at (x, y).
    #[track_caller]
    pub fn front(&self, x: f32, y: f32) -> Spot {
        self.hit(vec3(x, y, self.bounds().max.z + 0.1), Vec3::NEG_Z)
    }

    /// The surface as seen from above at (x, z).
    #[track_caller]
    pub fn top(&self, x: f32, z: f32) -> Spot {
        self.hit(vec3(x, self.bounds().max.y + 0.1, z), Vec3::NEG_Y)
    }
}

impl Place for Shape {
    fn moved(self, motion: Affine3A) -> Self {
        if let Form::Moved { shape, inverse, .. } = &self.0.form {
            return shape.clone().moved(motion * inverse.inverse());
        }
        // The smallest stretch keeps the field from overstating a distance.
        let axes = motion.matrix3;
        let scale = (axes.x_axis.length())
            .min(axes.y_axis.length())
            .min(axes.z_axis.length());
        let (bounds, feature_size) = (self.bounds().moved(motion), self.feature_size() * scale);
        let form = Form::Moved {
            shape: self,
            inverse: motion.inverse(),
            scale,
        };
        Shape::new(form, bounds, feature_size)
    }

    /// A balanced tree, so that a point is measured against few of many pieces.
    fn all(pieces: impl IntoIterator<Item = Self>) -> Self {
        fn tree(pieces: &[Shape]) -> Shape {
            match pieces {
                [] => panic!("a union needs at least one shape"),
                [only] => only.clone(),
                _ => {
                    let (left, right) = pieces.split_at(pieces.len() / 2);
                    tree(left).and(tree(right))
                }
            }
        }
        tree(&pieces.into_iter().collect::<Vec<_>>())
    }
}

/// As `f32::min`, which also cares for NaN and so is a call, not an instruction, in WebAssembly.
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

fn smooth_min(a: f32, b: f32, fillet: f32) -> f32 {
    let overlap = fillet - (a - b).abs();
    if overlap <= 0.0 {
        return lesser(a, b);
    }
    lesser(a, b) - overlap * overlap / (4.0 * fillet)
}
