//! Draws that do not repeat an entry until the others that fit have had their turn.

use std::collections::VecDeque;

use rng::Dice;

pub struct Deck<'a, T> {
    cards: VecDeque<&'a T>,
    /// How many cards at the front have never been drawn.
    fresh: usize,
    dice: Dice,
}

impl<'a, T> Deck<'a, T> {
    pub fn new(entries: &'a [T], mut dice: Dice) -> Self {
        let mut cards: Vec<_> = entries.iter().collect();
        dice.shuffle(&mut cards);
        Self {
            fresh: cards.len(),
            cards: cards.into(),
            dice,
        }
    }

    pub fn draw(&mut self, fits: impl Fn(&T) -> bool) -> Option<&'a T> {
        let found = self.cards.iter().position(|card| fits(card))?;
        let card = self.cards.remove(found)?;
        self.fresh -= usize::from(found < self.fresh);
        // The card goes back at a random place near the end, so that two decks do not pair the same
        // cards again.
        let slack = ((self.cards.len() - self.fresh) / 4) as u32;
        self.cards.insert(
            self.cards.len() - self.dice.between(0..=slack) as usize,
            card,
        );
        Some(card)
    }
}
