//! What the game master asks of a new world, besides its seed and its size.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::model::*;

/// Whatever is left out is the seed's to decide.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Idea {
    pub land: Option<LandShape>,
    pub climate: Option<ClimateKind>,
    pub premise: Premise,
}

/// A few words on a world that was just forged, to choose it by.
#[derive(Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Glimpse {
    pub name: String,
    /// Each is a name, and a line about what bears it.
    pub kingdoms: Vec<[String; 2]>,
    pub gods: Vec<[String; 2]>,
    pub peoples: Vec<String>,
    pub threat: Option<[String; 2]>,
}

impl Glimpse {
    pub fn of(world: &World) -> Self {
        let articles = |kind| world.articles.iter().filter(move |it| it.kind == kind);
        let kingdom = |it: &Kingdom| [it.name.clone(), it.government.clone()];
        let god = |it: &Article| {
            let sentence = it.description.split_inclusive(". ").next().unwrap_or("");
            [it.name.clone(), sentence.trim().into()]
        };
        let threat = |it: &Scheme| [it.title.clone(), it.goal.clone()];
        Self {
            name: world.metadata.name.clone(),
            kingdoms: world.kingdoms.iter().map(kingdom).collect(),
            gods: articles(ArticleKind::God).map(god).collect(),
            peoples: articles(ArticleKind::Ancestry)
                .map(|it| it.name.clone())
                .collect(),
            threat: world.schemes.iter().next().map(threat),
        }
    }
}
