//! Where each avatar can stand in a level, and the routes between those footholds.

use rng::Vec2;

use crate::Body;

#[derive(Debug)]
pub struct NavigationMap {
    /// The solids that rules name, and so may open. Routes are found as if these were absent.
    pub gates: Vec<Body>,
    /// One graph for each avatar that the level starts with, in order.
    pub graphs: Vec<RouteGraph>,
}

#[derive(Debug)]
pub struct RouteGraph {
    /// The places where the avatar can stand.
    pub footholds: Vec<Vec2>,
    pub tile: Vec2,
    /// The route from each foothold to each other, if there is one.
    routes: Vec<Option<Route>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub ticks: u16,
    /// A bit for each gate on the way.
    pub gates: u64,
    /// The x to steer toward in the route's first hop, which is one step or one jump.
    pub aim: f32,
    pub jump: bool,
}

impl RouteGraph {
    pub fn new(tile: Vec2) -> Self {
        Self {
            footholds: Vec::new(),
            tile,
            routes: Vec::new(),
        }
    }

    /// Finds the quickest route between every two footholds, by relaxing hops until none helps.
    pub fn join(&mut self, hops: &[(usize, usize, Route)]) {
        let count = self.footholds.len();
        self.routes = vec![None; count * count];
        for (goal, routes) in self.routes.chunks_mut(count.max(1)).enumerate() {
            routes[goal] = Some(Route {
                ticks: 0,
                gates: 0,
                aim: self.footholds[goal].x,
                jump: false,
            });
            let mut improved = true;
            while std::mem::take(&mut improved) {
                for &(from, to, first) in hops {
                    let Some(rest) = routes[to] else { continue };
                    let ticks = rest.ticks.saturating_add(first.ticks);
                    if routes[from].is_none_or(|it| ticks < it.ticks) {
                        let gates = first.gates | rest.gates;
                        (routes[from], improved) = (
                            Some(Route {
                                ticks,
                                gates,
                                ..first
                            }),
                            true,
                        );
                    }
                }
            }
        }
    }

    pub fn route(&self, from: usize, to: usize) -> Option<Route> {
        self.routes[to * self.footholds.len() + from]
    }

    /// The foothold at a point, or else the nearest one below it within `reach`.
    pub fn foothold(&self, at: Vec2, reach: f32) -> Option<usize> {
        let mut best = (f32::MAX, None);
        for (index, foothold) in self.footholds.iter().enumerate() {
            let (aside, below) = ((foothold.x - at.x).abs(), foothold.y - at.y);
            let cost = 3.0 * aside + below.abs();
            if aside < self.tile.x && (-self.tile.y / 2.0..reach).contains(&below) && cost < best.0
            {
                best = (cost, Some(index));
            }
        }
        best.1
    }
}
