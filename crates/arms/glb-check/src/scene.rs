//! Checks that the nodes form a tree, and that the scene draws something but not too much.

use crate::Refusal;
use crate::document::{Document, Node, Primitive, item};

const MAX_DEPTH: u32 = 256;
const MAX_NODES: usize = 20_000;
const MAX_TRIANGLES: u64 = 8_000_000;

pub fn check(document: &Document) -> Result<(), Refusal> {
    if document.nodes.len() > MAX_NODES {
        return Err(Refusal::TooComplex);
    }
    check_tree(&document.nodes)?;
    if document.scenes.is_empty() {
        return Err(Refusal::NoTriangles);
    }
    let meshes = document.meshes.iter().map(|mesh| {
        mesh.primitives
            .iter()
            .map(|primitive| triangles(document, primitive))
            .sum()
    });
    let meshes = meshes.collect::<Result<Vec<u64>, _>>()?;

    let mut drawn = 0;
    let mut waiting = item(&document.scenes, "scenes", document.scene)?
        .nodes
        .clone();
    let mut visits = 0;
    while let Some(index) = waiting.pop() {
        let node = item(&document.nodes, "nodes", index)?;
        if let Some(mesh) = node.mesh {
            drawn += item(&meshes, "meshes", mesh)?
                .saturating_mul(copies(document, node)?)
                .min(MAX_TRIANGLES + 1);
        }
        visits += 1;
        if drawn > MAX_TRIANGLES || visits > MAX_NODES {
            return Err(Refusal::TooComplex);
        }
        waiting.extend(&node.children);
    }
    if drawn == 0 {
        Err(Refusal::NoTriangles)
    } else {
        Ok(())
    }
}

fn check_tree(nodes: &[Node]) -> Result<(), Refusal> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, "nodes", child)?;
            if parents[child as usize].replace(parent).is_some() {
                return Err(Refusal::Damaged(format!("nodes[{child}]")));
            }
        }
    }
    // A cycle is caught here too, since its nodes have endless ancestors.
    for index in 0..nodes.len() {
        let mut ancestors = std::iter::successors(parents[index], |&parent| parents[parent]);
        if ancestors.nth(MAX_DEPTH as usize).is_some() {
            return Err(Refusal::Damaged(format!("nodes[{index}]")));
        }
    }
    Ok(())
}

fn triangles(document: &Document, primitive: &Primitive) -> Result<u64, Refusal> {
    let Some(&positions) = primitive.attributes.get("POSITION") else {
        return Ok(0);
    };
    let corners = count(document, primitive.indices.unwrap_or(positions))?;
    Ok(match primitive.mode {
        None | Some(4) => corners / 3,
        // Strips and fans.
        Some(5 | 6) => corners.saturating_sub(2),
        Some(_) => 0,
    })
}

fn copies(document: &Document, node: &Node) -> Result<u64, Refusal> {
    let attribute = node
        .extensions
        .instancing
        .iter()
        .flat_map(|i| i.attributes.values())
        .next();
    attribute.map_or(Ok(1), |&accessor| count(document, accessor))
}

fn count(document: &Document, accessor: u32) -> Result<u64, Refusal> {
    Ok(item(&document.accessors, "accessors", accessor)?
        .count
        .into())
}
