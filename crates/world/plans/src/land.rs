//! How each biome looks from close by.

use world::model::Biome;

/// The kind of each figure of open ground, and its colour, as on the atlas.
pub const GROUNDS: [(&str, &str); 7] = [
    ("grass", "#dfe0ac"),
    ("wood", "#cfd7a0"),
    ("scrub", "#e8dba6"),
    ("sand", "#f0dcab"),
    ("snow", "#f1f1e8"),
    ("bog", "#ccd6b4"),
    ("scree", "#e3d5ab"),
];

pub fn ground_of(biome: Biome) -> &'static str {
    match biome {
        Biome::Grassland | Biome::Sea | Biome::Lake => "grass",
        Biome::Forest | Biome::Taiga | Biome::Jungle => "wood",
        Biome::Savanna => "scrub",
        Biome::Desert => "sand",
        Biome::Tundra => "snow",
        Biome::Marsh => "bog",
        Biome::Hills | Biome::Mountains => "scree",
    }
}

/// The atlas's symbols, which always stand upright.
pub const GLYPHS: [&str; 10] = [
    "tree", "pine", "canopy", "acacia", "reeds", "dune", "tuft", "drift", "wave", "hill",
];

pub fn glyph_of(biome: Biome) -> &'static str {
    match biome {
        Biome::Forest => "tree",
        Biome::Taiga => "pine",
        Biome::Jungle => "canopy",
        Biome::Savanna => "acacia",
        Biome::Marsh => "reeds",
        Biome::Desert => "dune",
        Biome::Tundra => "drift",
        Biome::Hills | Biome::Mountains => "hill",
        Biome::Grassland | Biome::Sea | Biome::Lake => "tuft",
    }
}
