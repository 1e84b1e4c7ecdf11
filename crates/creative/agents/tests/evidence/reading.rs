//! What the syntax trees alone show.

use agents::evidence::{
    Claim, Evidence, Fingerprint, Intent, functions, has_new_drawing, weigh, without_drawing,
};
use html_check::{Page, examine};

use crate::children::*;

fn weighed(page: &Page, claims: &[Claim], known: &[Fingerprint]) -> Evidence {
    weigh(
        Some(&examine(&Page::new(PARENT), None)),
        &examine(page, None),
        claims,
        known,
        None,
    )
}

#[test]
fn names_looks_numbers_order_and_dead_code_are_no_change() {
    let extracted: Edits = &[
        ("      lives--;", "      miss();"),
        (
            "function update() {",
            "const miss = () => { lives -= 1; };\nfunction update() {",
        ),
    ];
    let reordered: Edits = &[(
        "  steer();\n  dropFruit();",
        "  dropFruit(); /* First. */ steer();",
    )];
    let switched_off: Edits = &[MAGNET, ("  steer();", "  steer(); if (false) magnet();")];
    let after_return: Edits = &[
        MAGNET,
        ("  catchFruit();", "  catchFruit(); return; magnet();"),
    ];
    let never_read: Edits = &[
        ("let clock = 0;", "let clock = 0, combo = 0;"),
        ("score++;", "score++; if (combo < 9) combo++;"),
    ];
    let named_like_a_pens_call: Edits = &[
        ("steer", "stroke"),
        ("  pen.font", "  pen.stroke(); pen.font"),
    ];
    let wrapped: Edits = &[
        ("<script>", "<script>window.onload = () => {"),
        ("</script>", "};</script>"),
    ];
    for edits in [
        RENAMED,
        RECOLOURED,
        RETUNED,
        DECORATED,
        NEVER_CALLED,
        extracted,
        reordered,
        switched_off,
        after_return,
        never_read,
        named_like_a_pens_call,
        wrapped,
    ] {
        let evidence = weighed(&child(edits), &[], &[]);
        let signals = evidence.signals;
        let found = (signals.structural_change, signals.novelty, signals.cosmetic);
        assert_eq!(
            found,
            (Some(0.0), Some(0.0), Some(1.0)),
            "{edits:?}: {:?}",
            evidence.notes
        );
    }
    assert_eq!(weighed(&child(&[]), &[], &[]).signals.cosmetic, Some(0.0));
}

#[test]
fn rules_that_come_go_or_link_up_are_changes_wherever_they_are_written() {
    let class = "class Wind { blow(it) { this.force = Math.sin(clock / 50); it.x += this.force; } }
        const wind = new Wind(); function update() { fruits.forEach((it) => wind.blow(it));";
    for (edits, changed) in [
        (WORKING, "magnet"),
        (&[("function update() {", class)], "blow"),
        (&[("score++;", "score++; basket.width -= 5;")], "catchFruit"),
        (&[("score++;", "score++; dropFruit();")], "catchFruit"),
        (
            &[("  if (lives <= 0) screen = \"over\";", "")],
            "catchFruit",
        ),
        (
            &[(
                "  steer();",
                "  steer(); if (basket.x === 0) basket.x = 359;",
            )],
            "update",
        ),
    ] {
        let evidence = weighed(&child(edits), &[], &[]);
        assert!(evidence.signals.structural_change > Some(0.0), "{edits:?}");
        assert_eq!(
            (evidence.signals.cosmetic, &evidence.changed[..]),
            (Some(0.0), &[changed.to_owned()][..]),
            "{edits:?}"
        );
    }
}

#[test]
fn a_game_with_no_score_and_no_collision_has_rules_too() {
    let toy = |rule: &str| {
        let html = format!(
            "<script>let x = 0, y = 0; const keys = {{}};
            function hop() {{ y -= 9; }}
            onkeydown = (it) => {{ keys[it.key] = true; hop(); }};
            setInterval(() => {{ if (keys.d) x++; {rule} pen.fillRect(x, y, 9, 9); }});</script>"
        );
        examine(&Page::new(&html), None)
    };
    for rule in ["if (x > 300) x = 0;", "y += 2;"] {
        let signals = weigh(Some(&toy("")), &toy(rule), &[], &[], None).signals;
        assert_eq!(signals.cosmetic, Some(0.0), "{rule}");
    }
}

#[test]
fn a_distance_is_its_rules_over_six_more() {
    // Two conditions, on the key and on the charge, and three effects.
    let signals = weighed(&child(WORKING), &[], &[]).signals;
    assert_eq!(
        (signals.structural_change, signals.novelty),
        (Some(5.0 / 11.0), Some(5.0 / 11.0))
    );
    assert_eq!(
        (signals.realization, signals.runtime, signals.regression),
        (None, None, None)
    );
}

#[test]
fn a_mechanic_in_the_archive_is_not_new_under_other_names() {
    let frozen: Fingerprint =
        serde_json::from_str(include_str!("../fixtures/fingerprint-v1.json")).unwrap();
    let evidence = weighed(&child(WORKING), &[claim(Intent::Add, "magnet")], &[]);
    assert_eq!(
        serde_json::to_value(&evidence.mechanics[0].fingerprint).unwrap(),
        serde_json::to_value(&frozen).unwrap()
    );
    assert!(
        evidence.mechanics[0]
            .code
            .starts_with("function magnet() {")
    );

    let disguised = child(
        &[
            WORKING,
            &[("magnet", "lure"), ("charge", "mana"), ("100", "30")],
            RENAMED,
        ]
        .concat(),
    );
    let signals = weighed(&disguised, &[], &[Fingerprint::default(), frozen]).signals;
    assert_eq!(
        (signals.structural_change, signals.novelty),
        (Some(5.0 / 11.0), Some(0.0))
    );
}

#[test]
fn a_plan_earns_nothing_by_naming_what_is_absent_dead_old_or_drawing() {
    for (edits, function) in [
        (RECOLOURED, "magnet"),
        (NEVER_CALLED, "magnet"),
        (RETUNED, "catchFruit"),
        (DECORATED, "decorate"),
    ] {
        let evidence = weighed(&child(edits), &[claim(Intent::Add, function)], &[]);
        assert_eq!(
            (evidence.signals.realization, evidence.mechanics[0].present),
            (Some(0.0), false),
            "{function}"
        );
    }
    let unplayed = weighed(&child(WORKING), &[claim(Intent::Add, "Game.magnet()")], &[]);
    assert_eq!(
        (unplayed.signals.realization, unplayed.mechanics[0].present),
        (None, true)
    );
}

#[test]
fn losing_a_preserved_mechanic_is_a_regression_and_renaming_it_is_not() {
    let (keep, drop) = (
        claim(Intent::Preserve, "dropFruit"),
        claim(Intent::Remove, "dropFruit"),
    );
    let holds = |edits: Edits| {
        let evidence = weighed(&child(edits), &[keep.clone(), drop.clone()], &[]);
        (
            evidence.mechanics[0].holds.unwrap(),
            evidence.mechanics[1].holds.unwrap(),
            evidence.signals.regression,
        )
    };
    assert_eq!(holds(RENAMED), (true, false, None));
    assert_eq!(holds(&[("  dropFruit();", "")]), (false, true, Some(1.0)));
}

#[test]
fn code_that_cannot_be_read_is_not_guessed_at() {
    let broken = weighed(&child(&[("clock++;", "clock+++;")]), &[], &[]);
    assert_eq!(
        (broken.signals.structural_change, broken.signals.regression),
        (None, Some(1.0))
    );
    assert_eq!(broken.score(Some(1.0)).gates.runtime, 0.5);
    let packed = weighed(
        &child(&[("  steer();", "  steer(); eval(atob('c2NvcmUrKw=='));")]),
        &[],
        &[],
    );
    assert_eq!(
        (packed.signals.structural_change, packed.signals.cosmetic),
        (None, None)
    );
}

#[test]
fn a_planner_is_told_the_functions_that_hold_rules() {
    assert_eq!(
        functions(&child(DECORATED)),
        [
            "begin",
            "steer",
            "dropFruit",
            "catchFruit",
            "update",
            "loop"
        ]
    );
}

#[test]
fn the_note_on_a_change_says_where_rules_came_and_where_they_went() {
    let notes = |edits: Edits| weighed(&child(edits), &[], &[]).notes;
    assert_eq!(notes(WORKING), ["Rules added: 5, in magnet, from line 51."]);
    let deathless: Edits = &[("  if (lives <= 0) screen = \"over\";", "")];
    assert_eq!(
        notes(deathless),
        ["Rules removed: 2, in catchFruit, from line 46."]
    );
}

#[test]
fn an_outline_leaves_out_only_what_draws_and_is_no_mechanic() {
    let (parent, decorated) = (Page::new(PARENT), child(DECORATED));
    let outline = without_drawing(&decorated, &[]);
    for name in ["draw", "decorate"] {
        assert!(
            outline.contains(&format!("function {name}() {{ /* only draws */ }}")),
            "{outline}"
        );
    }
    assert!(outline.contains("lives--;") && outline.contains("requestAnimationFrame(loop)"));
    assert!(without_drawing(&decorated, &["decorate".into()]).contains("spark.life / 20"));
    assert!(has_new_drawing(&parent, &decorated) && !has_new_drawing(&parent, &child(WORKING)));
}
