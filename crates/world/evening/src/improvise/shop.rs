//! A shop: a general store, and then each stall of the city's market this week.

use super::Improviser;
use crate::content::{joined, sentence, told};
use crate::outline::Topic;
use crate::pack::portrayal;

const GOODS: u32 = 6;
const MAX_WARES: usize = 8;

impl Improviser<'_> {
    pub(super) fn shop(&mut self) -> Vec<Topic> {
        let market = party::market(self.world, self.lore, self.city);
        let stall = (self.variant as usize % (market.stalls.len() + 1)).checked_sub(1);
        let stall = stall.map(|it| &market.stalls[it]);
        let coins = |price: u32| {
            self.say(
                if price == 1 { "coin" } else { "coins" },
                &[&price.to_string()],
            )
        };
        let mut stock = Topic::new(&self.word("for_sale"), &market.reasons.join(" "));
        let wares = stall.iter().flat_map(|it| &it.wares);
        let mut wares: Vec<_> = wares.filter(|it| it.left > 0).collect();
        wares.sort_by_key(|it| it.price);
        for ware in wares.into_iter().take(MAX_WARES) {
            let held = &ware.held;
            let name = sentence(&joined(&[&held.name, &held.summary], ": "));
            stock.plain(
                &coins(ware.price),
                &joined(&[&name, &held.description], " "),
            );
        }
        let mut narrator = self.narrator(GOODS);
        for _ in stock.lines.len()..GOODS as usize {
            let mut passage = self.passage(&mut narrator);
            let (good, usual) = (
                told(&mut passage, "shop_good"),
                told(&mut passage, "shop_good.price"),
            );
            stock.plain(&coins(self.price(usual.parse().unwrap_or(1))), &good);
        }
        let mut narrator = self.narrator(1);
        let mut passage = self.passage(&mut narrator);
        let oddity = [
            told(&mut passage, "prize"),
            told(&mut passage, "prize.effect"),
        ];
        let price = coins(self.price(40 + 20 * self.roster.heroes.level));
        stock.plain(
            &price,
            &self.say("under_the_counter", &[&oddity[0], &oddity[1]]),
        );

        let (flag, trade) = match stall.map(|it| it.key) {
            Some("stall_smith") => ("smith", "smith"),
            Some("stall_apothecary") => ("cures", "herbalist"),
            Some(_) => ("curios", "magic"),
            None => ("general", "pedlar"),
        };
        passage.flag(flag);
        let (name, room) = (
            told(&mut passage, "shop_name"),
            told(&mut passage, "shop_room"),
        );
        let mut topics = vec![self.found(&name, &room, &stock)];
        for npc in self.invent(&[trade]) {
            let mut keeper = portrayal(self.world, &npc, &self.word("keeps_it"));
            keeper.plain(&self.word("haggling"), &told(&mut passage, "haggle"));
            topics.push(keeper);
        }
        topics.push(stock);
        topics
    }
}
