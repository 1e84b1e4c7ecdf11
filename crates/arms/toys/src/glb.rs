//! Writes meshed pieces as binary glTF 2.0: plain, or with `EXT_meshopt_compression`.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::mesh::{Mesh, Piece};
use crate::shape::Bounds;
use crate::toy::{Joint, Material};

const EXTENSIONS: [&str; 2] = ["EXT_meshopt_compression", "KHR_mesh_quantization"];
const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// The two encoders of `EXT_meshopt_compression`.
#[derive(Clone, Copy)]
pub struct Codec {
    /// Takes the bytes and their stride.
    pub vertices: fn(&[u8], usize) -> Vec<u8>,
    pub triangles: fn(&Mesh) -> Vec<u8>,
}

/// A file with no extensions, which any program opens.
pub fn plain(name: &str, pieces: &[Piece]) -> Vec<u8> {
    encode(name, pieces, None)
}

/// A root node called `name` holds the first piece, and a child at each pivot holds each other one.
pub(crate) fn encode(name: &str, pieces: &[Piece], codec: Option<Codec>) -> Vec<u8> {
    let mut file = File {
        codec,
        ..File::default()
    };
    let meshes: Vec<Value> = pieces.iter().map(|piece| file.piece(piece)).collect();
    let mut nodes: Vec<Value> = (pieces.iter().enumerate())
        .map(|(nth, piece)| match piece.joint {
            Some(joint) => json!({
                "name": joint.name(),
                "mesh": nth,
                "translation": piece.pivot.to_array(),
                "rotation": rest_rotation(piece).to_array(),
            }),
            None => json!({"name": name, "mesh": nth}),
        })
        .collect();
    if nodes.len() > 1 {
        nodes[0]["children"] = (1..nodes.len()).collect();
    }
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Oddforge toys"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": file.materials.iter().copied().map(describe).collect::<Value>(),
        "accessors": file.accessors,
        "bufferViews": file.views,
        "buffers": [{"byteLength": file.packed.len()}],
    });
    if codec.is_some() {
        document["extensionsUsed"] = json!(EXTENSIONS);
        document["extensionsRequired"] = json!(EXTENSIONS);
        document["buffers"] = json!([
            {"byteLength": file.packed.len()},
            {"byteLength": file.unpacked_length, "extensions": {"EXT_meshopt_compression": {"fallback": true}}},
        ]);
    }
    container(document.to_string().into_bytes(), &file.packed)
}

/// A piece's rotation at rest. The game opens a jaw by a positive turn about its X, so an upper
/// jaw, which lifts, is given a half turn about Y.
fn rest_rotation(piece: &Piece) -> Quat {
    match piece.joint {
        Some(Joint::Jaw) => Quat::from_xyzw(0.0, 1.0, 0.0, 0.0),
        _ => Quat::IDENTITY,
    }
}

fn container(mut text: Vec<u8>, binary: &[u8]) -> Vec<u8> {
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let total = 12 + 8 + text.len() + 8 + binary.len();
    let header = [*b"glTF", word(2), word(total), word(text.len()), *b"JSON"];
    [
        header.as_flattened(),
        &text,
        &word(binary.len()),
        b"BIN\0",
        binary,
    ]
    .concat()
}

/// How the material looks in any viewer. The game refines it by name.
fn describe(material: Material) -> Value {
    let (name, metallic, roughness, alpha) = match material {
        Material::Vinyl => ("vinyl", 0.0, 0.3, 1.0),
        Material::Brass => ("brass", 1.0, 0.3, 1.0),
        Material::Steel => ("steel", 0.9, 0.28, 1.0),
        Material::Wood => ("wood", 0.0, 0.5, 1.0),
        Material::Cloth => ("cloth", 0.0, 0.95, 1.0),
        Material::Leather => ("leather", 0.0, 0.55, 1.0),
        Material::Glow => ("glow", 0.0, 0.4, 1.0),
        Material::Glass => ("glass", 0.0, 0.05, 0.2),
        Material::Soap => ("soap", 0.0, 0.08, 0.5),
        Material::Vapour => ("vapour", 0.0, 1.0, 0.65),
    };
    let mut described = json!({
        "name": name,
        "pbrMetallicRoughness": {
            "baseColorFactor": [1.0, 1.0, 1.0, alpha],
            "metallicFactor": metallic,
            "roughnessFactor": roughness,
        },
    });
    if !material.is_opaque() {
        described["alphaMode"] = json!("BLEND");
    }
    if material == Material::Glow {
        described["emissiveFactor"] = json!([0.3, 0.2, 0.08]);
    }
    described
}

#[derive(Default)]
struct File {
    codec: Option<Codec>,
    materials: Vec<Material>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    packed: Vec<u8>,
    unpacked_length: usize,
}

impl File {
    fn piece(&mut self, piece: &Piece) -> Value {
        let primitives = piece
            .meshes
            .iter()
            .map(|(material, mesh)| self.primitive(*material, mesh, piece));
        json!({"primitives": primitives.collect::<Value>()})
    }

    fn primitive(&mut self, material: Material, mesh: &Mesh, piece: &Piece) -> Value {
        let unturn = rest_rotation(piece).inverse();
        // Positions stay floats, so that nodes need no scale. On a binary grid they pack nearly as
        // well.
        let snap = |position: Vec3| (unturn * (position - piece.pivot) * 2048.0).round() / 2048.0;
        let vertices = mesh.vertices.iter();
        let bounds = Bounds::of(vertices.clone().map(|vertex| snap(vertex.position)));
        let floats = |vector: Vec3| vector.to_array().map(f32::to_le_bytes);
        let position = self.attribute(
            vertices.clone().map(|vertex| floats(snap(vertex.position))),
            json!({"componentType": FLOAT, "min": bounds.min.to_array(), "max": bounds.max.to_array()}),
        );
        let normals = vertices.clone().map(|vertex| unturn * vertex.normal);
        let bytes = |vector: Vec3| {
            vector
                .round()
                .extend(0.0)
                .to_array()
                .map(|it| [it as i16 as u8])
        };
        // Only KHR_mesh_quantization allows normals as bytes.
        let normal = match self.codec {
            Some(_) => self.attribute(
                normals.map(|normal| bytes(normal * 127.0)),
                json!({"componentType": BYTE, "normalized": true}),
            ),
            None => self.attribute(normals.map(floats), json!({"componentType": FLOAT})),
        };
        let colour = self.attribute(
            vertices.map(|vertex| bytes(vertex.colour * 255.0)),
            json!({"componentType": UNSIGNED_BYTE, "normalized": true}),
        );
        json!({
            "attributes": {"POSITION": position, "NORMAL": normal, "COLOR_0": colour},
            "indices": self.indices(mesh),
            "material": self.material(material),
        })
    }

    fn material(&mut self, material: Material) -> usize {
        let known = self.materials.iter().position(|&known| known == material);
        known.unwrap_or_else(|| {
            self.materials.push(material);
            self.materials.len() - 1
        })
    }

    /// Each value is `N` components of `SIZE` bytes.
    fn attribute<const SIZE: usize, const N: usize>(
        &mut self,
        values: impl Iterator<Item = [[u8; SIZE]; N]>,
        mut accessor: Value,
    ) -> usize {
        let (values, stride) = (Vec::from_iter(values), SIZE * N);
        let bytes = values.as_flattened().as_flattened();
        let packed = self.codec.map(|codec| (codec.vertices)(bytes, stride));
        accessor["type"] = json!("VEC3");
        let view = json!({"target": ARRAY_BUFFER, "byteStride": stride});
        self.store(
            packed.as_deref().unwrap_or(bytes),
            "ATTRIBUTES",
            (values.len(), stride),
            view,
            accessor,
        )
    }

    fn indices(&mut self, mesh: &Mesh) -> usize {
        let (component, size) = match mesh.vertices.len() < usize::from(u16::MAX) {
            true => (UNSIGNED_SHORT, 2),
            false => (UNSIGNED_INT, 4),
        };
        let bytes = |index: &u32| index.to_le_bytes().into_iter().take(size);
        let packed = match self.codec {
            Some(codec) => (codec.triangles)(mesh),
            None => mesh.indices.iter().flat_map(bytes).collect(),
        };
        let accessor = json!({"componentType": component, "type": "SCALAR"});
        let view = json!({"target": ELEMENT_ARRAY_BUFFER});
        self.store(
            &packed,
            "TRIANGLES",
            (mesh.indices.len(), size),
            view,
            accessor,
        )
    }

    /// Completes a view and an accessor for the packed bytes, and returns the accessor's index.
    fn store(
        &mut self,
        packed: &[u8],
        mode: &str,
        (count, stride): (usize, usize),
        mut view: Value,
        mut accessor: Value,
    ) -> usize {
        view["buffer"] = json!(u8::from(self.codec.is_some()));
        view["byteOffset"] = json!(self.unpacked_length);
        view["byteLength"] = json!(count * stride);
        if self.codec.is_some() {
            view["extensions"] = json!({"EXT_meshopt_compression": {
                "buffer": 0,
                "byteOffset": self.packed.len(),
                "byteLength": packed.len(),
                "byteStride": stride,
                "count": count,
                "mode": mode,
            }});
        }
        accessor["bufferView"] = json!(self.views.len());
        accessor["count"] = json!(count);
        self.unpacked_length += (count * stride).next_multiple_of(4);
        self.packed.extend(packed);
        self.packed.resize(self.packed.len().next_multiple_of(4), 0);
        self.views.push(view);
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}
