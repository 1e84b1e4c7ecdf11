//! A quest pays once, and a good name pays in the shops.

use world::model::Collection::*;

use super::*;

const QUEST: &str = "missao-001";

/// One hero, who all but always kills one of five harmless foes of level 1 in each round.
fn duel() -> Editor {
    let mut editor = with_party(20, Language::English);
    for absent in ["heroi-02", "heroi-03", "heroi-04"] {
        set(&mut editor, Heroes, absent, json!({ "ausente": true }));
    }
    set(
        &mut editor,
        Heroes,
        "heroi-01",
        json!({ "poderes": [], "itens": [] }),
    );
    let weak = json!({ "nivel": 1, "natureza": "", "estatisticas": { "vida": 1, "defesa": 1, "dano": "1" } });
    set(&mut editor, Monsters, "monstro-01", weak);
    let quest = json!({ "ameaca": editor.world().monsters[0].name, "nivel_recomendado": 1 });
    set(&mut editor, Quests, QUEST, quest);
    editor
}

/// Retreats once so many foes are down. Returns the experience and the coins gained.
fn fight(editor: &mut Editor, kills: usize) -> (u32, u32) {
    let before = editor.world().clone();
    let encounter = Encounter::of(&before, Some(&before.quests[0]));
    let mut fight = Fight::new(&before, &encounter).unwrap();
    while fight.outcome().is_none() {
        let fighters = fight.report(&before, lore()).fighters;
        let retreat = fighters.iter().filter(|it| !it.is_up).count() == kills;
        let orders = vec![Order {
            hero: 0,
            act: Act::Attack,
            target: None,
        }];
        fight.play(&Plan { orders, retreat });
    }
    let edit = fight.record(&before, lore()).unwrap();
    editor.apply(lore(), edit).unwrap();
    let after = editor.world();
    (
        after.heroes[0].experience - before.heroes[0].experience,
        after.party.coins - before.party.coins,
    )
}

#[test]
fn a_foe_gives_experience_once_however_often_the_party_retreats() {
    // A level of foes is worth 40 to a hero alone.
    let mut editor = duel();
    assert_eq!(fight(&mut editor, 2), (80, 0));
    assert_eq!(fight(&mut editor, 2), (0, 0));
    assert_eq!(fight(&mut editor, 1), (0, 0));
    assert_eq!(fight(&mut editor, 3), (40, 0));
    let (experience, coins) = fight(&mut editor, 5);
    assert!(experience == 80 && (15..=35).contains(&coins));
    assert_eq!(fight(&mut editor, 5), (0, 0));
}

#[test]
fn a_locked_quest_pays_once_and_its_record_stays_as_it_is() {
    let mut editor = duel();
    let lock = |locked| json!({ "mestre": { "travado": locked } });
    set(&mut editor, Quests, QUEST, lock(true));
    assert_eq!(fight(&mut editor, 5).0, 200);
    assert_eq!(fight(&mut editor, 5), (0, 0));
    let quest = &editor.world().quests[0];
    assert!(!quest.beaten && quest.state.token() == "disponível");
    assert!(quest_odds(editor.world()).iter().all(|it| it.id != QUEST));
    set(&mut editor, Quests, QUEST, lock(false));
    assert_eq!(fight(&mut editor, 5), (0, 0));
}

#[test]
fn the_partys_name_changes_what_it_pays() {
    let mut editor = with_party(1, Language::English);
    let gauges = json!({ "precos": 200, "alimento": 60, "seguranca": 60 });
    set(
        &mut editor,
        Cities,
        "cidade-001",
        json!({ "situacao": gauges }),
    );
    let paid = [-80, -20, 0, 20, 80].map(|reputation| {
        set(
            &mut editor,
            Cities,
            "cidade-001",
            json!({ "reputacao": reputation }),
        );
        let market = market(editor.world(), lore(), &editor.world().cities[0]);
        let mut wares = market.stalls.into_iter().flat_map(|it| it.wares);
        (
            wares.find(|it| it.key == "salve").unwrap().price,
            market.lodging,
        )
    });
    assert_eq!(
        paid,
        [
            (36, None),
            (32, Some(17)),
            (30, Some(16)),
            (29, Some(15)),
            (24, Some(0))
        ]
    );
}
