//! A whole host: a frog and some flies on a line.

use std::collections::VecDeque;
use std::sync::Arc;

use rng::Dice;
use rules::{
    Document, Event, Host, HostKind, KindSet, Machine, Property, RuleError, Thing, Value,
    Vocabulary, Word,
};

rules::words! {
    pub enum PondEvent: Word {
        Hop => Word::new("hop", "when you hop").deed("hop").input(),
        Meet => Word::new("meet {thing} {thing}", "when {0} meets {1}").deed("catch {1}"),
        Hatch => Word::new("hatch {thing}", "when {0} hatches"),
    }
}

rules::words! {
    enum Verb: Word {
        Spawn => Word::new("spawn {kind} at {number}", "hatch {0}"),
        Remove => Word::new("remove {thing}", "remove {0}").tidying(),
        Croak => Word::new("croak {low|high}", "croak").cosmetic(),
    }
}

pub static POND: Vocabulary = Vocabulary {
    host: "pond",
    kinds: &[
        HostKind {
            name: "frog",
            roles: &["avatar"],
        },
        HostKind {
            name: "fly",
            roles: &["pickup"],
        },
    ],
    events: PondEvent::WORDS,
    verbs: Verb::WORDS,
    globals: &[
        Property::new("score", "the score").writable("score {n}", "lose {n}"),
        Property::new("wind", "the wind").writable("raise the wind", "calm the wind"),
        Property::new("depth", "the depth").tested("in deep water", "in the shallows"),
    ],
    properties: &[Property::new("x", "the place of {0}").writable("push {0} on", "pull {0} back")],
    pickers: &[Word::new("first", "first")],
    game_settings: &[],
    kind_settings: &[Word::new("size {1..9}", "how big it is")],
    level_settings: &[],
};

pub const FROG: Thing = Thing { id: 0, kind: 0 };

#[derive(Clone)]
pub struct Pond {
    /// Kind and place, by id. `None` once removed.
    pub things: Vec<Option<(u8, f32)>>,
    pub globals: [f32; 3],
    pub events: VecDeque<Event>,
}

impl Host for Pond {
    fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
    fn each(&self, kinds: KindSet, mut visit: impl FnMut(Thing)) {
        for (id, thing) in (0..).zip(&self.things) {
            if let Some((kind, _)) = thing.filter(|it| kinds.has(it.0)) {
                visit(Thing { id, kind });
            }
        }
    }
    fn pick(&self, _: u16, kinds: KindSet) -> Option<Thing> {
        let mut first = None;
        self.each(kinds, |thing| first = first.or(Some(thing)));
        first
    }
    fn global(&self, global: u16) -> f32 {
        self.globals[usize::from(global)]
    }
    fn set_global(&mut self, global: u16, value: f32) {
        self.globals[usize::from(global)] = value;
    }
    fn property(&self, thing: Thing, _: u16) -> Option<f32> {
        self.things[thing.id as usize].map(|(_, x)| x)
    }
    fn set_property(&mut self, thing: Thing, _: u16, value: f32) {
        self.things[thing.id as usize] = Some((thing.kind, value));
    }
    fn distance(&self, from: Thing, to: Thing) -> Option<f32> {
        Some((self.property(from, 0)? - self.property(to, 0)?).abs())
    }
    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing> {
        match (Verb::at(verb), values) {
            (Verb::Spawn, &[Value::Kind(kind), Value::Number(x)]) => {
                let thing = Thing {
                    id: self.things.len() as u32,
                    kind,
                };
                self.things.push(Some((kind, x)));
                self.events
                    .push_back(Event::new(PondEvent::Hatch as u16, &[thing]));
                return Some(thing);
            }
            (Verb::Remove, &[Value::Thing(thing)]) => self.things[thing.id as usize] = None,
            _ => {}
        }
        None
    }
}

pub fn file(body: &str) -> String {
    format!("rules 1 for pond\n{body}\nend\n")
}

pub fn read(source: &str) -> Result<Document, RuleError> {
    let document = rules::parse(source, &POND)?;
    rules::check(&document, &POND).map(|_| document)
}

pub fn start(body: &str) -> (Machine, Pond) {
    let program = rules::check(&read(&file(body)).unwrap(), &POND).unwrap();
    let pond = Pond {
        things: vec![Some((FROG.kind, 0.0))],
        globals: [0.0, 4.0, 1.0],
        events: VecDeque::new(),
    };
    (Machine::new(Arc::new(program), Dice::new(1)), pond)
}
