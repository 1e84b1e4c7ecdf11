//! Tells a copy of a library in a game's folder from the game's own code.

/// The first word of the file names of libraries that games are commonly built on.
const LIBRARIES: &str = "aframe anime babylon box2d cannon crafty createjs easeljs excalibur \
    fabric gsap howler jquery kaboom kaplay konva kontra littlejs lodash matter melonjs p2 p5 \
    p5play paper phaser pixi planck playcanvas q5 react three tone tweenjs underscore vue";
/// The other words of such a name, besides its version's numbers.
const VARIANTS: &str = "all arcade ce core dom es esm full global js legacy min mjs module \
    physics play prod production slim sound umd webgpu";
/// A smaller file, such as a game's own `matter.js`, is none of them.
const MIN_BYTES: u64 = 20_000;

/// `length` gives the file's length in bytes.
pub fn is_library(path: &str, length: impl FnOnce() -> Option<u64>) -> bool {
    let path = path.to_ascii_lowercase();
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    // Three's add-ons are in `jsm`.
    let is_package = |folder| ["node_modules", "bower_components", "jsm"].contains(&folder);
    let is_in = |list: &str, word: &str| list.split_whitespace().any(|it| it == word);
    let is_variant = |word: &str| is_in(VARIANTS, word) || word.parse::<u32>().is_ok();
    let mut words = name.split(['.', '-', '_']);
    let is_named = words.next().is_some_and(|it| is_in(LIBRARIES, it)) && words.all(is_variant);
    folders.split('/').any(is_package) || is_named && length() >= Some(MIN_BYTES)
}

/// A script under a name of its own, so that no stack or coverage takes it for the game's.
pub fn named(script: &str, name: &str) -> String {
    let name = name.replace(|it: char| it.is_whitespace() || "'\"".contains(it), "_");
    format!("{script}\n//# sourceURL=library:{name}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_known_by_its_name_and_its_size() {
        for (path, length, expected) in [
            ("lib/Phaser-3.60.0.min.js", 900_000, true),
            ("p5.sound.min.js", 200_000, true),
            ("node_modules/kit/index.js", 10, true),
            ("matter.js", 900, false),
            ("phaser-game.js", 900_000, false),
            ("game.min.js", 900_000, false),
        ] {
            assert_eq!(is_library(path, || Some(length)), expected, "{path}");
        }
    }
}
