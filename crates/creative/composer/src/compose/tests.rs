//! What the composer drafts, two generations deep in every base game, without playing any of it.

use std::collections::BTreeSet;

use lineage::Archive;
use lineage::language::PORTUGUESE;

use super::*;

const GAMES: [&str; 7] = [
    "flappy", "fireboy", "glass", "defence", "breakout", "shooter", "odd arms",
];

fn drafts(design: &Ruleset, evolved: &[String], count: usize, dice: &mut Dice) -> Vec<Draft> {
    let (archive, host, game) = (Archive::shipped(), design.host(), &design.document);
    let brief = Brief {
        plan: Plan::default(),
        partners: game
            .mechanics
            .iter()
            .map(|it| it.name.text.clone())
            .collect(),
        evolved: evolved.into(),
        used: Vec::new(),
        must_wire: !evolved.is_empty(),
        stakes: 1.0,
        retrieved: archive
            .entries_for(host)
            .iter()
            .filter(|it| it.fits(design))
            .collect(),
        wished: Vec::new(),
    };
    let drafter = Drafter::new(design, &brief, &[]);
    let mut drafts: Vec<_> = (0..count).filter_map(|_| drafter.draft(dice)).collect();
    let made = drafts.len();
    drafts.retain(|it| host.check(it.document.clone()).is_ok());
    assert!(2 * drafts.len() >= made, "{} of {made}", drafts.len());
    drafts
}

fn all_drafts() -> Vec<Draft> {
    let (mut all, mut dice) = (Vec::new(), Dice::new(1));
    for prompt in GAMES {
        let base = lineage::prompt::interpret(prompt, None).unwrap().design;
        let children = drafts(&base, &[], 200, &mut dice);
        for child in children.iter().take(6) {
            let parent = child.host.check(child.document.clone()).unwrap();
            let wired = drafts(&parent, &child.plan.add, 60, &mut dice);
            assert!(wired.iter().all(|it| it.plan.recombine == child.plan.add));
            all.extend(wired);
        }
        all.extend(children);
    }
    all
}

#[test]
fn every_form_is_drafted_and_taught_in_both_languages() {
    let (drafts, mut forms) = (all_drafts(), BTreeSet::new());
    for Draft {
        document,
        ingredients,
        host,
        ..
    } in &drafts
    {
        let mechanic = document.mechanics.last().unwrap();
        let rules = rules::print_mechanic(mechanic, host.words());
        assert!(!rules.contains("on draw"), "{rules}");
        forms.insert(&ingredients[0]);

        let said = PORTUGUESE.describe(document, mechanic, host.words());
        let words: Vec<_> = said.split([' ', ',', '.', ':']).collect();
        let names = document
            .kinds
            .iter()
            .map(|it| it.name.text.replace('_', " "));
        let mut english =
            names.chain(["the", "to", "and", "with", "for", "while", "you"].map(String::from));
        let is_left = |it: String| it != "coral" && words.contains(&it.as_str());
        assert!(!english.any(is_left) && !said.contains('{'), "{said}");
        let name = &mechanic.name.text;
        assert!(
            !name.contains('_') || PORTUGUESE.title(name) != rules::title_of(name),
            "{name}"
        );
    }
    assert_eq!(forms.len(), Form::ALL.len(), "{forms:?}");
}
