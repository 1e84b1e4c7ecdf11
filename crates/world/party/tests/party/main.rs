//! The party's rules, from recruiting heroes to recording their fights.

mod meanwhile;
mod rewards;

use party::*;
use serde_json::{Value, json};
use world::model::{Collection, Quest};
use world::{Audience, Edit, Editor, Language, Lore, Recipe, World};

fn lore() -> &'static Lore {
    Lore::built_in()
}

fn does(editor: &mut Editor, deed: PartyAction) -> Result<String, String> {
    let done = act(editor.world(), lore(), &deed).map_err(|it| it.to_string())?;
    editor.apply(lore(), done.edit).unwrap();
    Ok(done.told)
}

fn with_party(level: u32, language: Language) -> Editor {
    let world = world::forge(&Recipe::new(7, language), lore()).unwrap();
    let mut editor = Editor::open(world, lore()).unwrap();
    does(&mut editor, PartyAction::AddReadyParty { level }).unwrap();
    editor
}

fn set(editor: &mut Editor, list: Collection, id: &str, fields: Value) {
    let (id, fields) = (id.into(), serde_json::from_value(fields).unwrap());
    editor
        .apply(lore(), Edit::Update { list, id, fields })
        .unwrap();
}

fn easiest(world: &World) -> &Quest {
    world.quests.iter().min_by_key(|quest| quest.level).unwrap()
}

#[test]
fn a_fight_is_the_same_stepped_or_at_once_and_from_its_sides_alone_and_goes_on_the_timeline() {
    for language in [Language::Portuguese, Language::English] {
        let mut editor = with_party(4, language);
        let world = editor.world().clone();
        let encounter = Encounter::of(&world, Some(easiest(&world)));
        let mut whole = Fight::new(&world, &encounter).unwrap();
        assert!(whole.record(&world, lore()).is_err());
        whole.finish();
        let monsters = [encounter.foes[0].monster.clone().into()];
        let sides = world.sides(Some(easiest(&world)), &monsters);
        let mut stepped = Fight::new(&sides, &encounter).unwrap();
        (0..whole.rounds() + 2).for_each(|_| stepped.play(&Plan::default()));
        let report = whole.report(&world, lore());
        assert_eq!(report, stepped.report(&world, lore()));
        assert_eq!(report.outcome, Some(Outcome::Won));
        let lines = || report.rounds.iter().flatten().map(|line| &line.text);
        assert!(
            lines()
                .chain(&report.aftermath)
                .all(|it| !it.contains(['{', '|', '_']))
        );

        editor
            .apply(lore(), whole.record(&world, lore()).unwrap())
            .unwrap();
        let after = editor.world().clone();
        let event = after.events.iter().last().unwrap();
        assert_eq!(event.quest.as_ref(), Some(&easiest(&world).id));
        assert!(lines().all(|line| event.marks.notes.contains(line)));
        assert!(
            after
                .view(Audience::Players)
                .world()
                .events
                .iter()
                .all(|it| it.marks.notes.is_empty())
        );
        assert_eq!(easiest(&after).state.token(), "em andamento");
        let mut again = Fight::new(&after, &encounter).unwrap();
        again.finish();
        let mut repeated = Editor::open(after.clone(), lore()).unwrap();
        repeated
            .apply(lore(), again.record(&after, lore()).unwrap())
            .unwrap();
        let earned = |it: &World| (it.party.coins, it.heroes[0].experience);
        assert_eq!(earned(repeated.world()), earned(&after));
        assert_eq!(
            party::quest_odds(&after).len() + 1,
            party::quest_odds(&world).len()
        );
        assert!(after.party.coins > world.party.coins);
        for (hero, standing) in after.heroes.iter().zip(&report.fighters) {
            assert_eq!(
                hero.wounds as i32,
                standing.health[1] - standing.health[0].max(1)
            );
            assert!(hero.experience > 0);
        }
        assert_ne!(Encounter::of(&after, None).seed, encounter.seed);
        assert!(after.heroes.iter().any(|hero| hero.fatigue > 0));
        editor.apply(lore(), Edit::Advance { turns: 1 }).unwrap();
        assert!(
            editor
                .world()
                .heroes
                .iter()
                .all(|hero| hero.fatigue + hero.wounds == 0)
        );
        assert!(editor.undo() && editor.undo() && *editor.world() == world);
    }
}

#[test]
fn a_duel_follows_the_written_rule() {
    // The hero hits on 11 to 20 and kills with any hit. So does the monster, on a 20 only.
    let mut editor = with_party(1, Language::English);
    for absent in ["heroi-02", "heroi-03", "heroi-04"] {
        set(
            &mut editor,
            Collection::Heroes,
            absent,
            json!({ "ausente": true }),
        );
    }
    let numbers = |attack, defence| json!({ "vida": 1, "ataque": attack, "defesa": defence, "dano": "1", "deslocamento": 90 });
    set(
        &mut editor,
        Collection::Heroes,
        "heroi-01",
        json!({ "estatisticas": numbers(1, 99), "itens": [], "poderes": [] }),
    );
    let mut slow = numbers(1, 12);
    slow["deslocamento"] = 1.into();
    set(
        &mut editor,
        Collection::Monsters,
        "monstro-01",
        json!({ "estatisticas": slow, "natureza": "" }),
    );
    let foes = vec![FoeGroup {
        monster: "monstro-01".into(),
        count: 1,
        chief: false,
    }];
    let odds = estimate(
        editor.world(),
        &Encounter {
            foes,
            ..Encounter::default()
        },
    )
    .unwrap();
    // 0.5 / (1 - 0.5 × 0.95) is 95.2%, in 1 / 0.525 rounds.
    assert!(
        (92..=98).contains(&odds.won) && (1.7..2.1).contains(&odds.rounds),
        "{odds:?}"
    );
}

#[test]
fn orders_are_obeyed_and_impossible_ones_dropped() {
    let editor = with_party(1, Language::English);
    let world = editor.world();
    let encounter = Encounter::of(world, Some(easiest(world)));
    let order = |hero, act| Order {
        hero,
        act,
        target: Some(99),
    };
    let orders = vec![
        order(0, Act::Guard),
        order(1, Act::Use(77)),
        order(42, Act::Attack),
    ];
    let mut fight = Fight::new(world, &encounter).unwrap();
    fight.play(&Plan {
        orders,
        retreat: false,
    });
    fight.play(&Plan {
        retreat: true,
        ..Plan::default()
    });
    let report = fight.report(world, lore());
    let guard = format!("{} stands on guard.", world.heroes[0].name);
    assert!(report.rounds[0].iter().any(|line| line.text == guard));
    assert_eq!(report.outcome, Some(Outcome::Fled));
    assert!(!report.aftermath.concat().contains("coins"));
}

#[test]
fn a_quest_of_the_partys_level_is_a_real_fight_and_levels_and_weaknesses_tell() {
    let (mut parties, mut table) = (std::collections::HashMap::new(), Vec::new());
    let forged = with_party(1, Language::English);
    for monster in forged.world().monsters.iter() {
        let quest = Quest {
            threat: monster.name.clone(),
            level: monster.level,
            ..Quest::default()
        };
        let mut odds = |level: u32, weakness| {
            let party: &Editor = parties
                .entry(level)
                .or_insert_with(|| with_party(level, Language::English));
            let encounter = Encounter {
                weakness,
                ..Encounter::of(party.world(), Some(&quest))
            };
            estimate(party.world(), &encounter).unwrap()
        };
        let (level, even) = (monster.level, odds(monster.level, false));
        let (stronger, wiser) = (odds(level + 3, false), odds(level, true));
        table.push(format!("{level} {}: {even:?}", monster.name));
        let is_real = even.won >= 50 && even.health_lost >= 20;
        let tells = stronger.health_lost < even.health_lost && wiser.health_lost < even.health_lost;
        let is_beyond = level < 5 || odds(level - 4, false).verdict >= Verdict::Hard;
        assert!(is_real && tells && is_beyond, "{table:#?}");
    }
}

#[test]
fn shops_follow_the_city_and_a_purchase_leaves_the_shelf_until_next_week() {
    let mut editor = with_party(3, Language::English);
    let mut market_with = |population: u32, gauges: Value| {
        set(
            &mut editor,
            Collection::Cities,
            "cidade-001",
            json!({ "populacao": population, "situacao": gauges }),
        );
        market(editor.world(), lore(), &editor.world().cities[0])
    };
    let wares = |market: Market| market.stalls.into_iter().flat_map(|stall| stall.wares);
    let salve = |market| wares(market).find(|it| it.key == "salve").unwrap().price;
    assert_eq!(salve(market_with(500, json!({ "precos": 200 }))), 30);
    assert_eq!(
        salve(market_with(500, json!({ "precos": 200, "alimento": 10 }))),
        45
    );
    assert_eq!(
        market_with(30_000, json!({ "agitacao": 90 })).stalls.len(),
        1
    );
    assert!(wares(market_with(30_000, json!({ "prosperidade": 90 }))).any(|it| it.usual > 1000));
    assert!(wares(market_with(500, json!({}))).all(|it| it.usual <= 25));

    let (city, hero) = ("cidade-001".to_owned(), "heroi-03".to_owned());
    let buy = PartyAction::Buy {
        city: city.clone(),
        ware: "Healing Salve".into(),
        hero: hero.clone(),
    };
    let (coins, items) = (
        editor.world().party.coins,
        editor.world().heroes[2].items.len(),
    );
    let bought = (0..9)
        .take_while(|_| does(&mut editor, buy.clone()).is_ok())
        .count();
    assert!((1..=3).contains(&bought));
    does(
        &mut editor,
        PartyAction::Sell {
            city,
            hero: hero.clone(),
            item: items,
        },
    )
    .unwrap();
    assert_eq!(editor.world().party.coins, coins - 15 * bought as u32 + 8);
    assert_eq!(editor.world().heroes[2].items.len(), items + bought - 1);
    editor.apply(lore(), Edit::Advance { turns: 1 }).unwrap();
    does(&mut editor, PartyAction::Purse { coins: 3 }).unwrap();
    assert!(
        does(&mut editor, buy)
            .unwrap_err()
            .contains("the purse holds 3")
    );
}

#[test]
fn every_calling_grows_to_the_last_level_and_keeps_what_the_game_master_changed() {
    let mut editor = with_party(1, Language::Portuguese);
    for [calling, ..] in roster(editor.world(), lore()).callings {
        does(
            &mut editor,
            PartyAction::Recruit {
                name: String::new(),
                calling,
                level: 20,
            },
        )
        .unwrap();
        assert!(editor.world().heroes.iter().last().unwrap().powers.len() >= 4);
    }
    assert!(
        does(
            &mut editor,
            PartyAction::Promote {
                hero: "heroi-05".into()
            }
        )
        .is_err()
    );
    set(
        &mut editor,
        Collection::Heroes,
        "heroi-01",
        json!({ "estatisticas": { "vida": 100, "dano": "9d9" } }),
    );
    does(
        &mut editor,
        PartyAction::Promote {
            hero: "heroi-01".into(),
        },
    )
    .unwrap();
    let grown = &editor.world().heroes[0].statistics;
    assert_eq!((grown.health, grown.damage.as_str()), (107, "9d9"));
    let fields = serde_json::from_value(json!({ "itens": [{ "dados": "lots" }] })).unwrap();
    let refused = editor.apply(
        lore(),
        Edit::Update {
            list: Collection::Heroes,
            id: "heroi-01".into(),
            fields,
        },
    );
    assert!(refused.unwrap_err().to_string().contains("itens[0].dados"));
}

#[test]
fn among_many_quests_the_odds_are_listed_of_the_taken_and_the_nearest_in_level() {
    let mut recipe = Recipe::new(7, Language::English);
    recipe.counts.quests = 30;
    let mut editor = Editor::open(world::forge(&recipe, lore()).unwrap(), lore()).unwrap();
    does(&mut editor, PartyAction::AddReadyParty { level: 1 }).unwrap();
    let ids: Vec<String> = editor
        .world()
        .quests
        .iter()
        .map(|it| it.id.to_string())
        .collect();
    for (id, level) in ids.iter().zip((1..=30).rev()) {
        set(
            &mut editor,
            Collection::Quests,
            id,
            json!({ "nivel_recomendado": level }),
        );
    }
    set(
        &mut editor,
        Collection::Quests,
        &ids[0],
        json!({ "estado": "em andamento" }),
    );
    let listed: Vec<String> = quest_odds(editor.world())
        .into_iter()
        .map(|it| it.id)
        .collect();
    assert_eq!(listed, [&ids[..1], &ids[19..]].concat());
}

#[test]
fn a_monster_that_a_quest_speaks_of_as_one_creature_is_fought_alone() {
    let mut lone_weaklings = 0;
    for seed in 0..6 {
        let world = world::forge(&Recipe::new(seed, Language::English), lore()).unwrap();
        for quest in world.quests.iter() {
            let foes = Encounter::of(&world, Some(quest)).foes;
            let is_one = quest.alone || quest.level >= 5;
            assert_eq!((foes[0].count == 1, foes[0].chief), (is_one, is_one));
            lone_weaklings += usize::from(quest.alone && quest.level < 5);
        }
    }
    assert!(lone_weaklings > 0);
}
