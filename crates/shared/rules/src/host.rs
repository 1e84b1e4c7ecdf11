//! What a simulation provides so that rules can run over it.

/// A handle to something in the host. Rules may hold one for the rest of a tick, so a host must
/// cope with a handle to something that has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thing {
    /// Any number that lets the host find it again.
    pub id: u32,
    /// An index into the vocabulary's kinds, followed by those that the file declares.
    pub kind: u8,
}

/// A set of kind indices: one kind, or all that have a role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KindSet(pub u64);

impl KindSet {
    pub fn has(self, kind: u8) -> bool {
        self.0 >> kind & 1 == 1
    }
}

/// Something that happened in the host.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    /// An index into the vocabulary's events.
    pub id: u16,
    /// One thing for each `{thing}` slot of the event's pattern, in order.
    pub things: [Thing; 2],
    /// The index of the word in the pattern's `{this|that}` slot, if it has one.
    pub choice: u8,
    /// What rules read as `amount`.
    pub amount: f32,
}

impl Event {
    pub fn new(id: u16, things: &[Thing]) -> Self {
        let mut event = Self {
            id,
            ..Self::default()
        };
        event.things[..things.len()].copy_from_slice(things);
        event
    }

    pub fn with_amount(self, amount: f32) -> Self {
        Self { amount, ..self }
    }
}

/// An argument of a verb. It always has the type of its slot, and a number is always finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Thing(Thing),
    Kind(u8),
    /// The index of a word in a `{this|that}` slot.
    Choice(u8),
}

/// A simulation that rules can watch and change.
///
/// Rules may come from anyone, so a host clamps what it is given and caps what can be spawned.
/// The interpreter bounds its own work and passes on only finite numbers.
pub trait Host {
    /// Takes the oldest queued event. Verbs may queue more.
    fn next_event(&mut self) -> Option<Event>;

    /// Visits every living thing of these kinds, in an order that depends only on the state.
    fn each(&self, kinds: KindSet, visit: impl FnMut(Thing));

    /// Chooses one living thing of these kinds.
    fn pick(&self, picker: u16, kinds: KindSet) -> Option<Thing>;

    fn global(&self, global: u16) -> f32;

    /// Called only for writable globals.
    fn set_global(&mut self, global: u16, value: f32);

    /// Reads a thing's property. `None` if the thing has gone: a test on it is then false, and an
    /// action is skipped.
    fn property(&self, thing: Thing, property: u16) -> Option<f32>;

    /// Called only for writable properties.
    fn set_property(&mut self, thing: Thing, property: u16, value: f32);

    fn distance(&self, from: Thing, to: Thing) -> Option<f32>;

    /// Does a verb, given a value for each slot. Returns the thing that it made, if any, which
    /// the rest of the rule knows as `new`.
    fn act(&mut self, verb: u16, values: &[Value]) -> Option<Thing>;

    /// Tells the host that a rule has fired, so that it can show an effect. `subject` is the last
    /// thing that the rule acted on.
    fn fired(&mut self, _rule: usize, _subject: Option<Thing>) {}
}
