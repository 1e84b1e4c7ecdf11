//! A designer's comments and layout outlive a change to their rules.

use lineage::{NewLineage, Pace, Ruleset};

use crate::{BASES, FLYER};

const PUZZLE: &str = "\
# My puzzle.
RULES 1 for arcade

game \"Hop\"   # a working title
  puzzle

mechanic winning
  # Any press will do.
  on press do
    # Really.
    win

kind hero is avatar
level \"One\"
  tile \"#\" is hero  # the only letter
  # Found by hand.
  solution \"5\"
  solution \"9\" # the slow part
level \"Two\"
  solution \"1m\"
end
# The last word.
";

/// The rules `changed`, printed over `typed`.
fn printed(changed: &str, typed: &str) -> String {
    Ruleset::read(changed).unwrap().print_over(typed)
}

#[test]
fn rules_that_have_not_changed_are_kept_letter_for_letter() {
    let windows = PUZZLE.replace('\n', "\r\n");
    for source in BASES.into_iter().chain([PUZZLE, &windows]) {
        assert_eq!(printed(source, source), source);
    }
}

#[test]
fn a_new_solution_changes_only_its_own_lines() {
    let old = "  solution \"5\"\n  solution \"9\" # the slow part\n";
    let solved = PUZZLE.replace(old, "  solution \"2 1m\"\n");
    assert_eq!(
        printed(&solved, PUZZLE),
        PUZZLE.replace(old, "  solution \"2 1m\"\n  # the slow part\n")
    );
}

#[test]
fn a_child_keeps_its_parents_comments_except_those_of_a_mechanic_that_it_drops() {
    let typed = FLYER.replace("mechanic crash", "# Be fair.\nmechanic crash");
    let mut child = Ruleset::read(&typed).unwrap().document;
    child.mechanics.retain(|it| it.name.text != "crash");
    let twist = "rules 1 for arcade\nkind veil is hazard\nmeter shade up to 3\n\
        mechanic phase\non touch avatar veil do add 1 to shade\nend";
    child.adopt(rules::parse(twist, &arcade::WORDS).unwrap(), &arcade::WORDS);
    let text = printed(&rules::print(&child, &arcade::WORDS), &typed);
    assert_eq!(Ruleset::read(&text).unwrap().document, child);
    assert!(
        text.contains("the first minute.\nmechanic course"),
        "{text}"
    );
    assert!(!text.contains("Be fair"));
}

#[test]
fn a_lineage_starts_from_a_file_as_it_was_typed() {
    let request = NewLineage {
        prompt: String::new(),
        source: Some(PUZZLE.into()),
        seed: "1".into(),
        generations: 1,
        pace: Pace::Quick,
        choosing: false,
    };
    let lineage = request.for_composer().unwrap().0;
    assert_eq!(lineage.pending.source.unwrap(), PUZZLE);
}
