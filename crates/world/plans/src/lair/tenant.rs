//! Keeps what a plan says of a lair's monster true, as that is slain or replaced.

use party::Encounter;
use world::model::{Collection, Monster, Nature, Part, PartKind, Quest, SitePlan};
use world::{Lore, World};

use super::site::Site;
use super::slot;
use super::writer::{Writer, with_writer};

/// How many of `monster` a party of `level` meets, and whether each is a chief.
pub fn tenants(world: &World, monster: &Monster, level: u32) -> (u32, bool) {
    let mut quests = world
        .quests
        .iter()
        .filter(|it| it.is_open() && it.threat == monster.name);
    let quest = Quest {
        threat: monster.name.clone(),
        level,
        alone: quests.any(|it| it.alone),
        ..Quest::default()
    };
    let foes = Encounter::of(world, Some(&quest)).foes;
    foes.first().map_or((1, false), |it| (it.count, it.chief))
}

/// The index of the room where the monster lives.
pub fn den(plan: &SitePlan) -> usize {
    plan.rooms
        .iter()
        .position(|it| slot(it) == "heart")
        .unwrap_or(0)
}

pub fn follow_tenant(world: &World, lore: &Lore, row: usize, plan: &mut SitePlan) {
    let now = &world.places[row].monster;
    if plan.tenant == *now || plan.rooms.is_empty() {
        return;
    }
    let was = std::mem::replace(&mut plan.tenant, now.clone());
    for parts in plan.rooms.iter_mut().map(|it| &mut it.parts) {
        parts.retain(|it| it.kind != PartKind::Tenant || it.typed);
        // The game master's own words stay, but no longer stand for that monster.
        for part in parts.iter_mut().filter(|it| it.kind == PartKind::Tenant) {
            (part.kind, part.monster, part.count) = (PartKind::Feature, None, 0);
        }
    }
    let site = Site::of(world, row, Some(plan.kind));
    with_writer(world, lore, row, &site, plan.rerolls, &mut |writer| {
        if let Some(monster) = now.as_ref().and_then(|id| world.monsters.get(id)) {
            move_in(plan, monster, writer);
        }
        if let Some(was) = was
            .as_ref()
            .and_then(|id| world.row_of(Collection::Monsters, id.as_ref()))
        {
            writer.passage.record("was", Collection::Monsters, was);
            let remains = writer.deal("remains", "").and_then(|mut it| it.1.pop());
            let den = den(plan);
            plan.rooms[den].parts.extend(remains.map(sign));
        }
    });
}

fn sign(text: String) -> Part {
    Part {
        kind: PartKind::Tenant,
        text,
        ..Part::default()
    }
}

fn move_in(plan: &mut SitePlan, monster: &Monster, writer: &mut Writer) -> Option<()> {
    let nature = match monster.nature {
        Nature::Cunning | Nature::Human => "cunning",
        Nature::Uncanny => "uncanny",
        _ => "beast",
    };
    let den = den(plan);
    let ways = plan
        .ways
        .iter()
        .filter(|it| it.from != 0 && super::is_known(it));
    let mut beside = ways.filter_map(|way| match den as u32 + 1 {
        own if way.to == own => Some(way.from),
        own => (way.from == own).then_some(way.to),
    });
    writer.give("next", beside.next().unwrap_or(1));
    writer.give("den", den as u32 + 1);
    // The decks of the earlier lairs do not know their monsters, so each lair cuts its own.
    let mut deal = |table: &str| {
        for _ in 0..writer.dice.below(8) {
            writer.draw_if(table, &|it| it.fits(&[nature]));
        }
        Some(writer.deal(table, nature)?.1)
    };
    let (doing, motive, spoor) = (deal("doing")?, deal("motive")?, deal("spoor")?);
    let tenant = Part {
        monster: Some(monster.id.clone()),
        count: tenants(writer.world, monster, plan.level).0,
        ..sign(writer.say("tenant", &[doing, motive].concat()))
    };
    for (room, part) in [(0, sign(spoor.concat())), (den, tenant)] {
        let parts = &mut plan.rooms[room].parts;
        parts.insert(parts.len().min(1), part);
    }
    Some(())
}
