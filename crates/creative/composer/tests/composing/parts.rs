//! The shipped parts: each joins with others into a game that says what it means.

use std::collections::{BTreeMap, BTreeSet};

use composer::survey;
use lineage::language::PORTUGUESE;
use lineage::{Family, Ruleset};

use crate::{ARCHIVE, ARENA, BASES};

#[test]
fn every_recipe_type_checks_pays_no_points_and_has_a_short_hint_in_both_languages() {
    let (mut faults, mut used) = (BTreeSet::new(), BTreeSet::new());
    for source in BASES.into_iter().chain([ARENA]) {
        let (base, mut families) = (Ruleset::read(source).unwrap(), BTreeSet::new());
        // Each part is tried beside each of the others that it can be next to.
        let mut pairs = BTreeSet::new();
        let is_new = |names: &[String]| {
            names[1..]
                .windows(2)
                .filter(|it| pairs.insert(it.to_vec()))
                .count()
                > 0
        };
        survey(&ARCHIVE, base.clone(), 1, false, is_new, |recipe| {
            used.extend(recipe.ingredients.clone());
            families.extend(recipe.family);
            let Some(game) = recipe
                .design
                .filter(|_| recipe.family != Some(Family::Bonus))
            else {
                faults.insert(format!("{:?} does not fit", recipe.ingredients));
                return;
            };
            let (document, words) = (&game.document, game.words());
            let added = document.mechanics.last().unwrap();
            let hints = [
                rules::describe(document, added, words),
                PORTUGUESE.describe(document, added, words),
            ];
            let is_long = hints.iter().any(|it| it.split_whitespace().count() > 20);
            if is_long || hints[0] == hints[1] || hints.concat().contains(['$', '{']) {
                faults.insert(format!("{hints:?}"));
            }
            let pays = |rule| rules::Usage::of(rule).changes_any(&["score", "xp", "streak"]);
            faults.extend(
                added
                    .rules
                    .iter()
                    .any(pays)
                    .then(|| format!("{:?} pays", recipe.ingredients)),
            );
        });
        assert!(
            families.is_empty() || families.len() >= 4,
            "{}: {families:?}",
            base.document.title
        );
    }
    let unused = ARCHIVE
        .parts()
        .all
        .iter()
        .filter(|it| !used.contains(it.name()));
    faults.extend(unused.map(|it| format!("{} joins with nothing", it.name())));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_part_is_an_archive_entry_with_a_name_of_its_own() {
    let mut counts = BTreeMap::new();
    ARCHIVE
        .all()
        .for_each(|it| *counts.entry((it.host(), it.name())).or_insert(0) += 1);
    for part in &ARCHIVE.parts().all {
        assert_eq!(
            counts.get(&(part.host(), part.name())),
            Some(&1),
            "{}",
            part.name()
        );
        assert_eq!(
            ARCHIVE
                .parts()
                .all
                .iter()
                .filter(|it| it.name() == part.name())
                .count(),
            1,
            "{}",
            part.name()
        );
    }
}
