//! Checks a document's declarations and limits, and builds its [`Program`].

mod scope;

use scope::Scope;

use crate::syntax::{Action, Arg, Document, Name, Trigger};
use crate::vocabulary::{find_property, find_word};
use crate::{KindSet, Program, ROLES, RuleError, TICKS_PER_SECOND, Vocabulary, limits, program};

const KEYWORDS: [&str; 15] = [
    "on", "if", "do", "and", "or", "not", "to", "from", "by", "for", "where", "it", "new",
    "amount", "end",
];

/// Resolves every name and checks every type. Stops at the first fault.
pub fn check(document: &Document, words: &'static Vocabulary) -> Result<Program, RuleError> {
    declarations(document, words)?;
    let mut scope = Scope::new(document, words);
    let of_kinds = document.kinds.iter().flat_map(|kind| &kind.settings);
    let of_levels = document.levels.iter().flat_map(|level| &level.settings);
    for setting in document.settings.iter().chain(of_kinds).chain(of_levels) {
        for arg in &setting.args {
            if let Arg::Kind(name) = arg {
                scope.kinds(name)?;
            }
        }
    }
    let meters = document.meters.iter().map(|meter| program::Meter {
        max: meter.max,
        start: meter.start,
        kept: meter.kept,
        on_full: Vec::new(),
        on_empty: Vec::new(),
    });
    let drains = (0..)
        .zip(&document.meters)
        .filter(|(_, it)| it.drain != 0.0);
    let drains = drains.map(|(index, meter)| (index, meter.drain / TICKS_PER_SECOND as f32));
    let mut program = Program {
        rules: Vec::new(),
        meters: meters.collect(),
        boosts: Vec::new(),
        on_event: vec![Vec::new(); words.events.len()],
        on_start: Vec::new(),
        on_clock: Vec::new(),
        drains: drains.collect(),
        roles: ROLES.map(|role| scope.named(role)),
    };
    let mut blockers = vec![0; words.events.len()];
    for (index, (mechanic, rule)) in (0..).zip(document.rules()) {
        let mut checked = program::Rule {
            mechanic: mechanic as u8,
            subjects: [KindSet(u64::MAX); 2],
            choice: 0,
            condition: None,
            actions: Vec::new(),
        };
        scope.enter(rule);
        match &rule.trigger {
            Trigger::Start => program.on_start.push(index),
            Trigger::Tick => program.on_clock.push((index, 1)),
            Trigger::Every(seconds) => {
                let period = (seconds * TICKS_PER_SECOND as f32).round() as u32;
                program.on_clock.push((index, period.max(1)));
            }
            Trigger::Full(name) => program.meters[scope.meter(name)?].on_full.push(index),
            Trigger::Empty(name) => program.meters[scope.meter(name)?].on_empty.push(index),
            Trigger::Host(phrase) => {
                let event = scope.event(phrase, &mut checked)?;
                if rule.actions.contains(&Action::Block) {
                    program.on_event[event].insert(blockers[event], index);
                    blockers[event] += 1;
                } else {
                    program.on_event[event].push(index);
                }
            }
        }
        checked.condition = rule
            .condition
            .as_ref()
            .map(|it| scope.test(it))
            .transpose()?;
        for action in &rule.actions {
            checked
                .actions
                .push(scope.action(action, &mut program.boosts)?);
        }
        program.rules.push(checked);
    }
    Ok(program)
}

/// Whether the language or the host already has a use for a name.
pub(crate) fn is_reserved(name: &str, words: &Vocabulary) -> bool {
    KEYWORDS.contains(&name)
        || ROLES.contains(&name)
        || words.kinds.iter().any(|kind| kind.name == name)
        || find_property(words.globals, name).is_some_and(|it| !it.1.yielding)
        || find_word(words.pickers, name).is_some()
}

fn declarations(document: &Document, words: &Vocabulary) -> Result<(), RuleError> {
    let kinds: Vec<_> = document.kinds.iter().map(|it| &it.name).collect();
    let meters: Vec<_> = document.meters.iter().map(|it| &it.name).collect();
    let mechanics: Vec<_> = document.mechanics.iter().map(|it| &it.name).collect();
    let excess = |names: &[&Name], limit| names.get(limit).map(|name: &&Name| name.at);
    let kind_limit = limits::KINDS - words.kinds.len();
    let last_rule = document.rules().nth(limits::RULES).map(|(_, rule)| rule.at);
    for (what, limit, at) in [
        ("kinds", kind_limit, excess(&kinds, kind_limit)),
        ("meters", limits::METERS, excess(&meters, limits::METERS)),
        (
            "mechanics",
            limits::MECHANICS,
            excess(&mechanics, limits::MECHANICS),
        ),
        ("rules", limits::RULES, last_rule),
    ] {
        if let Some(at) = at {
            let message = format!("a file can have at most {limit} {what}");
            return Err(RuleError::new(at, message, "Remove or merge some."));
        }
    }
    let nouns = [kinds, meters].concat();
    if let Some(name) = nouns.iter().find(|name| is_reserved(&name.text, words)) {
        let message = format!("`{}` already means something", name.text);
        return Err(RuleError::new(name.at, message, "Choose another name."));
    }
    for names in [&nouns, &mechanics] {
        for (index, name) in names.iter().enumerate() {
            if names[..index].contains(name) {
                let message = format!("`{}` is declared twice", name.text);
                return Err(RuleError::new(name.at, message, "Rename one of them."));
            }
        }
    }
    let mut roles = document.kinds.iter().flat_map(|kind| &kind.roles);
    if let Some(role) = roles.find(|role| !ROLES.contains(&role.text.as_str())) {
        return Err(RuleError::unknown(role.at, "role", &role.text, ROLES));
    }
    match document.mechanics.iter().find(|it| it.rules.is_empty()) {
        None => Ok(()),
        Some(empty) => Err(RuleError::new(
            empty.name.at,
            format!("mechanic `{}` has no rules", empty.name.text),
            "Add a line `on EVENT do ACTION` under it.",
        )),
    }
}
