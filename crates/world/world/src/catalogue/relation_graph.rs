//! A part of the graph of relations that is small enough to draw.

use std::collections::BTreeSet;

use serde::Serialize;
use ts_rs::TS;

use super::{Catalogue, Query};
use crate::lore::Lore;
use crate::model::*;

/// A graph with more relations than this is unreadable.
const MAX_DRAWN_RELATIONS: usize = 120;

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct RelationGraph {
    pub people: Vec<GraphNode>,
    pub ties: Vec<GraphEdge>,
    /// How many relations there were to draw.
    pub total: usize,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct GraphNode {
    pub id: NpcId,
    pub name: String,
    /// The row of their kingdom.
    pub realm: usize,
    pub dead: bool,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct GraphEdge {
    pub id: RelationId,
    pub a: NpcId,
    pub b: NpcId,
    pub kind: RelationKind,
    pub intensity: i32,
    pub description: String,
}

impl Catalogue {
    /// The relations that `query` finds.
    pub fn relation_graph(&self, lore: &Lore, query: &Query) -> RelationGraph {
        let found = self
            .find(lore, query)
            .into_iter()
            .filter(|found| found.0 == Collection::Relations);
        self.graph_of(
            found
                .map(|found| &self.view.world.relations[found.1])
                .collect(),
        )
    }

    /// A character's relations, and then the relations of those people.
    pub fn relations_around(&self, npc: &NpcId) -> RelationGraph {
        let relations = self.view.world.relations.iter();
        let (mut ties, others): (Vec<_>, Vec<_>) =
            relations.partition(|tie| tie.a == *npc || tie.b == *npc);
        let near: BTreeSet<_> = ties.iter().flat_map(|tie| [&tie.a, &tie.b]).collect();
        ties.extend(
            others
                .into_iter()
                .filter(|tie| near.contains(&tie.a) || near.contains(&tie.b)),
        );
        self.graph_of(ties)
    }

    fn graph_of(&self, mut relations: Vec<&Relation>) -> RelationGraph {
        let (world, total) = (&self.view.world, relations.len());
        relations.truncate(MAX_DRAWN_RELATIONS);
        let ends = relations.iter().flat_map(|tie| [&tie.a, &tie.b]);
        let rows: BTreeSet<usize> = ends.filter_map(|id| world.npcs.position(id)).collect();
        let person = |npc: &Npc| GraphNode {
            id: npc.id.clone(),
            name: npc.name.clone(),
            realm: world.kingdoms.position(&npc.kingdom).unwrap_or(0),
            dead: npc.died.is_some(),
        };
        let tie = |relation: &Relation| GraphEdge {
            id: relation.id.clone(),
            a: relation.a.clone(),
            b: relation.b.clone(),
            kind: relation.kind.clone(),
            intensity: relation.intensity,
            description: relation.description.clone(),
        };
        // A relation whose end is hidden from the audience joins nothing.
        relations.retain(|tie| world.npcs.get(&tie.a).and(world.npcs.get(&tie.b)).is_some());
        RelationGraph {
            people: rows
                .into_iter()
                .map(|row| person(&world.npcs[row]))
                .collect(),
            ties: relations.into_iter().map(tie).collect(),
            total,
        }
    }
}
