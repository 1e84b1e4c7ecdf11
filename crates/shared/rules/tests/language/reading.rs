//! Parsing, checking, printing and describing.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::pond::{POND, file, read};

/// Version 1 of the format. It must always open whole.
const FROZEN: &str = r#"rules 1 for pond

game "The \"deep\" end"

kind heron is hazard, wall
  size 3

meter belly up to 3 from 1 drains 0.5 kept
meter steps up to 9 hidden

mechanic feast
  on meet avatar pickup if depth > 2 do remove it, add 1 to belly, add 1 to steps, croak low
  on full belly do set belly to 0, boost wind by 0.5 for 2, add 5 to score

mechanic stalk
  hint "Mind the heron."
  on every 1.5 if not (count(heron) > 2 or chance(0.5)) and -(score - 1) * 2 < 3 - (1 - depth) do
    spawn heron at random(-4, 4),
    scale new.x by max(abs(first fly.x), 1)
  on meet frog heron do block, each fly where distance(fly, frog) <= 2: take 1 from fly.x

end
"#;

#[test]
fn the_frozen_file_opens_whole_and_prints_as_written() {
    assert_eq!(rules::print(&read(FROZEN).unwrap(), &POND), FROZEN);
}

#[test]
fn case_comments_line_ends_and_quoted_numbers_change_nothing() {
    let typed = FROZEN
        .replace("mechanic feast", "MECHANIC Feast  # yum")
        .replace("size 3", "\tSize \"3\"")
        .replace("\"Mind the heron.\"", "“Mind the heron.”")
        .replace(" if depth", "\n if depth")
        .replace('\n', "\r\n");
    assert_eq!(
        read(&format!("\u{FEFF}{typed}")).unwrap(),
        read(FROZEN).unwrap()
    );
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for length in 0..FROZEN.trim_end().len() {
        let error = read(&FROZEN[..length]).unwrap_err();
        assert!(
            length < 5 || error.to_string().contains("cut short"),
            "{length}: {error}"
        );
    }
}

#[test]
fn faults_give_their_place_and_a_way_out() {
    for (rule, column, said) in [
        ("on hpo do block", 4, "Did you mean `hop`?"),
        ("on hop do remvoe fly", 11, "Did you mean `remove`?"),
        ("on hop do add 1 to scor", 20, "Did you mean `score`?"),
        ("on hop do remove flyy", 18, "Did you mean `fly`?"),
        (
            "on hop do remove goal",
            18,
            "nothing in this game has the role `goal`",
        ),
        (
            "on hop do add 1 score",
            17,
            "Write it as `add NUMBER to NAME`",
        ),
        (
            "on hop if score do block",
            11,
            "a number, where a test is needed",
        ),
        (
            "on hop do add depth > 1 to score",
            15,
            "a test, where a number is needed",
        ),
        ("on hop if frog > 1 do block", 11, "such as `frog.x`"),
        (
            "on hop do set depth to 1",
            15,
            "can be read but not changed",
        ),
        ("on hop do remove it", 18, "no thing for `it`"),
        ("on hop do remove new", 18, "nothing has been made"),
        ("on hop do croak loud", 17, "Did you mean `low`?"),
        ("on tick do block", 1, "nothing here for `block`"),
        ("on every 0 do croak low", 10, "from 0.01 to 3600"),
        ("on hop do block; block", 16, "`;` has no meaning"),
    ] {
        let error = read(&file(&format!("mechanic m\n{rule}"))).unwrap_err();
        assert_eq!(
            (error.at.line, error.at.column),
            (3, column),
            "{rule}: {error}"
        );
        assert!(error.to_string().contains(said), "{rule}: {error}");
    }
}

#[test]
fn a_report_marks_the_place() {
    let source = file("meter wind up to 3");
    assert_eq!(
        read(&source).unwrap_err().report("a.rules", &source),
        "a.rules:2:7: `wind` already means something\n    meter wind up to 3\n          ^\n\
         Choose another name."
    );
}

#[test]
fn other_hosts_versions_and_files_are_named() {
    for (source, said) in [
        ("rules 1 for arena\nend", "for `arena`, not `pond`"),
        ("rules 2 for pond\nend", "version 2"),
        ("{\"json\": true}", "not a rules file"),
        (" \n", "empty"),
    ] {
        assert!(read(source).unwrap_err().message.contains(said), "{source}");
    }
}

#[test]
fn limits_hold_from_both_sides() {
    let rules = |count| {
        file(&format!(
            "mechanic m\n{}",
            "on hop do block\n".repeat(count)
        ))
    };
    assert!(read(&rules(128)).is_ok());
    assert!(
        read(&rules(129))
            .unwrap_err()
            .message
            .contains("at most 128 rules")
    );
    let nested = |depth| {
        let (open, close) = ("(".repeat(depth), ")".repeat(depth));
        file(&format!(
            "mechanic m\non hop do add {open}1{close} to score"
        ))
    };
    assert!(read(&nested(120)).is_ok());
    assert!(
        read(&nested(50_000))
            .unwrap_err()
            .message
            .contains("more than 250")
    );
}

#[test]
fn a_mechanic_is_told_in_plain_words() {
    let document = read(FROZEN).unwrap();
    let told = |index| rules::describe(&document, &document.mechanics[index], &POND);
    assert_eq!(
        told(0),
        "Catch a fly in deep water to gain 1 Belly. \
         When Belly is full, calm the wind for 2 s and score 5."
    );
    assert_eq!(told(1), "Mind the heron.");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn a_jumbled_file_is_refused_or_survives_printing(from in 4..150usize, to in 4..150usize) {
        let mut words: Vec<_> = FROZEN.split(' ').collect();
        let count = words.len();
        words[to % count] = words[from % count];
        if let Ok(document) = read(&words.join(" ")) {
            prop_assert_eq!(read(&rules::print(&document, &POND)).unwrap(), document);
        }
    }
}
