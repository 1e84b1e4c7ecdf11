//! A toy's description: coloured parts, each of one material, some of them on joints.

use glam::{Affine3A, Vec3};

use crate::shape::{Bounds, Place, Shape};

/// sRGB, as `0xRRGGBB`.
pub type Colour = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Vinyl,
    Brass,
    Steel,
    Wood,
    Cloth,
    Leather,
    Glow,
    Glass,
    Soap,
    Vapour,
}

impl Material {
    pub fn is_opaque(self) -> bool {
        !matches!(self, Self::Glass | Self::Soap | Self::Vapour)
    }
}

/// The parts that the game moves. A toy faces +Z, so its left is +X.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Joint {
    Key,
    /// The upper jaw, which lifts towards the camera. A lower jaw would drop through the mat.
    Jaw,
    Spring,
    Steam,
    ArmLeft,
    ArmRight,
    FootLeft,
    FootRight,
}

impl Joint {
    pub fn name(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Jaw => "jaw",
            Self::Spring => "spring",
            Self::Steam => "steam",
            Self::ArmLeft => "arm-left",
            Self::ArmRight => "arm-right",
            Self::FootLeft => "foot-left",
            Self::FootRight => "foot-right",
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::ArmLeft => Self::ArmRight,
            Self::ArmRight => Self::ArmLeft,
            Self::FootLeft => Self::FootRight,
            Self::FootRight => Self::FootLeft,
            single => single,
        }
    }
}

/// Colour laid on the part of a surface that is inside a stencil.
#[derive(Clone)]
pub struct Coat {
    pub colour: Colour,
    pub stencil: Shape,
    pub edge: Edge,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    /// Crisp, and kept in the simple set.
    Bold,
    Crisp,
    /// Fading out over this distance each side of the stencil's surface.
    Soft(f32),
}

#[derive(Clone)]
pub struct Part {
    pub shape: Shape,
    pub material: Material,
    pub colour: Colour,
    pub coats: Vec<Coat>,
    /// The joint that carries the part, and its pivot.
    pub joint: Option<(Joint, Vec3)>,
    /// Left out of the simple set.
    pub is_detail: bool,
    /// How many times more closely than usual the mesh follows the shape.
    pub emphasis: f32,
}

/// A whole toy, or any piece of one.
#[derive(Clone)]
pub struct Toy {
    pub parts: Vec<Part>,
}

impl Toy {
    pub fn moulded(material: Material, colour: Colour, shape: Shape) -> Toy {
        let part = Part {
            shape,
            material,
            colour,
            coats: Vec::new(),
            joint: None,
            is_detail: false,
            emphasis: 1.0,
        };
        Toy { parts: vec![part] }
    }

    /// No parts at all.
    pub fn nothing() -> Toy {
        Toy { parts: Vec::new() }
    }

    pub fn bounds(&self) -> Bounds {
        let each = self.parts.iter().map(|part| part.shape.bounds());
        each.fold(Bounds::EMPTY, Bounds::with)
    }

    /// Paints a marking that is essential to the toy, so both sets have it.
    pub fn mark(self, colour: Colour, stencil: Shape) -> Toy {
        self.coat(colour, stencil, Edge::Bold)
    }

    pub fn paint(self, colour: Colour, stencil: Shape) -> Toy {
        self.coat(colour, stencil, Edge::Crisp)
    }

    /// Mists the colour on, under any crisp paint that is laid afterwards.
    pub fn airbrush(self, colour: Colour, stencil: Shape, softness: f32) -> Toy {
        self.coat(colour, stencil, Edge::Soft(softness))
    }

    /// Carves `cavity` out of every part, rounding the new edge.
    pub fn carved(self, cavity: &Shape, fillet: f32) -> Toy {
        self.each(|part| part.shape = part.shape.clone().cut(cavity.clone(), fillet))
    }

    /// Leaves this piece out of the simple set.
    pub fn detail(self) -> Toy {
        self.each(|part| part.is_detail = true)
    }

    /// Spends more of the toy's triangles here (above 1), or fewer (below 1).
    pub fn emphasis(self, times: f32) -> Toy {
        self.each(|part| part.emphasis *= times)
    }

    /// Hangs this piece on a joint. Mirroring a left arm or foot makes the right one.
    pub fn joint(self, joint: Joint, pivot: [f32; 3]) -> Toy {
        self.each(|part| part.joint = Some((joint, pivot.into())))
    }

    /// The toy without its details, and with only its bold markings.
    pub fn simplified(mut self) -> Toy {
        self.parts.retain(|part| !part.is_detail);
        self.each(|part| part.coats.retain(|coat| coat.edge == Edge::Bold))
    }

    fn coat(self, colour: Colour, stencil: Shape, edge: Edge) -> Toy {
        let coat = Coat {
            colour,
            stencil,
            edge,
        };
        self.each(|part| part.coats.push(coat.clone()))
    }

    fn each(mut self, change: impl FnMut(&mut Part)) -> Toy {
        self.parts.iter_mut().for_each(change);
        self
    }
}

impl Place for Toy {
    fn moved(self, motion: Affine3A) -> Self {
        let is_reflection = motion.matrix3.determinant() < 0.0;
        let scale = motion.matrix3.x_axis.length();
        self.each(|part| {
            part.shape = part.shape.clone().moved(motion);
            for coat in &mut part.coats {
                coat.stencil = coat.stencil.clone().moved(motion);
                if let Edge::Soft(softness) = &mut coat.edge {
                    *softness *= scale;
                }
            }
            if let Some((joint, pivot)) = &mut part.joint {
                *pivot = motion.transform_point3(*pivot);
                if is_reflection {
                    *joint = joint.opposite();
                }
            }
        })
    }

    fn all(pieces: impl IntoIterator<Item = Self>) -> Self {
        Toy {
            parts: pieces.into_iter().flat_map(|piece| piece.parts).collect(),
        }
    }
}
