//! Draws that do not repeat an entry until the others that fit have had their turn.

use std::collections::VecDeque;

use rng::Dice;

/// How an entry suits a world's premise.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Unfit,
    Plain,
    Favoured,
}

/// The positions of those that fit, shuffled, with `gap` plain ones between each two favoured.
fn dealt(fits: &[Fit], gap: u32, dice: &mut Dice) -> Vec<usize> {
    let [mut cards, favoured] = [Fit::Plain, Fit::Favoured].map(|wanted| {
        let mut positions = Vec::from_iter((0..fits.len()).filter(|&at| fits[at] == wanted));
        dice.shuffle(&mut positions);
        positions
    });
    if !favoured.is_empty() {
        let places = (dice.between(0..=gap) as usize..).step_by(gap as usize + 1);
        for (at, card) in places.zip(favoured) {
            cards.insert(at.min(cards.len()), card);
        }
    }
    cards
}

pub struct Deck<'a, T> {
    cards: VecDeque<&'a T>,
    /// How many cards at the front have never been drawn.
    fresh: usize,
    dice: Dice,
}

impl<'a, T> Deck<'a, T> {
    pub fn new(entries: &'a [T], dice: Dice) -> Self {
        Self::themed(entries, 0, dice, &|_| Fit::Plain)
    }

    pub fn themed(entries: &'a [T], gap: u32, mut dice: Dice, fit: &dyn Fn(&T) -> Fit) -> Self {
        let order = dealt(&Vec::from_iter(entries.iter().map(fit)), gap, &mut dice);
        Self {
            fresh: order.len(),
            cards: order.into_iter().map(|at| &entries[at]).collect(),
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
