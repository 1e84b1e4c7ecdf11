//! A toy put together from its recipe.

use toy_recipe::Recipe;
use toy_recipe::parts::Paint;
use toys::kit::*;

pub struct Assembly(Toy);

impl Assembly {
    pub fn of(recipe: &Recipe) -> Self {
        let skin = recipe.colour(Paint::Skin);
        let body = egg(0.6, 0.55, 0.55).at(0.0, 0.8, 0.0);
        Self(Toy::all([
            vinyl(skin, body.clone()).mark(INK, smile(0.68, 0.14, 0.06, 0.02)),
            Eye::bead(0.11, TEAL).pair(&body, 0.22, 0.9),
            legs(
                vinyl(RED, boot(0.16, 0.4)).at(0.22, 0.0, 0.0),
                [0.22, 0.4, 0.0],
            ),
        ]))
    }

    pub fn toy(self) -> Toy {
        self.0
    }
}
