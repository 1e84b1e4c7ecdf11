//! How players come to know things.

use serde_json::json;
use world::model::Collection::*;
use world::{Edit, Ending, RecordId, Reveal};

use crate::worlds::*;

fn field(list: world::model::Collection, id: &str, field: &str) -> Edit {
    let record = RecordId {
        list,
        id: id.into(),
    };
    Edit::Reveal {
        what: Reveal::Field {
            record,
            field: field.into(),
        },
    }
}

#[test]
fn a_want_statistics_and_a_secret_each_need_a_reveal_of_their_own() {
    let whole = english(2026);
    let world = edited(
        &whole,
        [reveal(Npcs, "npc-0002"), reveal(Monsters, "monstro-01")],
    );
    let (npc, known) = (&whole.npcs[1], seen(&world));
    assert_eq!(
        (&*known.npcs[1].name, &*known.npcs[1].want),
        (&*npc.name, "")
    );
    assert_eq!(known.monsters[0].statistics, None);

    let world = edited(
        &world,
        [
            field(Npcs, "npc-0002", "objetivo_pessoal"),
            field(Monsters, "monstro-01", "estatisticas"),
        ],
    );
    let known = seen(&world);
    assert!(!known.npcs[1].want.is_empty() && known.npcs[1].secret.is_empty());
    assert_eq!(known.monsters[0].statistics, whole.monsters[0].statistics);
    assert_eq!(known.monsters[0].weakness, "");

    let world = edited(&world, [field(Monsters, "monstro-01", "fraqueza")]);
    assert_eq!(
        seen(&world).monsters[0].weakness,
        whole.monsters[0].weakness
    );
    assert!(world.npcs[1].marks.generated);
}

#[test]
fn notes_and_outcomes_cannot_be_revealed_and_a_rerolled_secret_is_secret_again() {
    let mut editor = editor(english(2026));
    for key in ["escolhas", "se_ignorada", "anotacoes"] {
        assert!(
            editor
                .apply(lore(), field(Quests, "missao-001", key))
                .is_err()
        );
    }
    let id = "npc-0002".to_owned();
    let world = edited(
        editor.world(),
        [field(Npcs, &id, "segredo"), Edit::Reroll { list: Npcs, id }],
    );
    assert_eq!(seen(&world).npcs[1].secret, "");
}

#[test]
fn a_town_is_revealed_with_its_people_and_places_but_not_its_lairs() {
    let whole = english(2026);
    let city = &whole.cities[0];
    let town = Edit::Reveal {
        what: Reveal::Towns(vec![city.id.clone()]),
    };
    let known = seen(&edited(&whole, [hide(Npcs, &city.npcs[3]), town]));
    assert_eq!(known.cities[0].npcs, city.npcs[..3]);
    let in_town = whole
        .places
        .iter()
        .filter(|it| it.city == city.id && it.cell.is_none());
    assert!(
        known
            .places
            .iter()
            .map(|it| &it.id)
            .eq(in_town.map(|it| &it.id))
    );
    assert_eq!(
        [Rumours, Factions, Monsters, Quests].map(|it| known.count(it)),
        [2, 1, 0, 0]
    );
    assert_eq!(known.npcs.len(), 3 + 3);
}

#[test]
fn a_record_is_revealed_with_what_it_needs_and_a_hidden_mark_always_wins() {
    let stranger = json!({ "mestre": { "revelado": false } });
    let world = edited(&english(2026), [update(Cities, "cidade-001", stranger)]);
    assert_eq!(seen(&world).cities.len(), 11);
    let known = seen(&edited(&world, [reveal(Relations, "relacao-0002")]));
    assert_eq!(
        (known.cities.len(), known.relations.len(), known.npcs.len()),
        (12, 1, 6)
    );

    let hidden = [
        hide(Npcs, "npc-0002"),
        hide_field(Npcs, "npc-0003", "objetivo_pessoal"),
    ];
    let reveals = [
        reveal(Npcs, "npc-0002"),
        field(Npcs, "npc-0003", "objetivo_pessoal"),
        REVEAL_ALL,
    ];
    let known = seen(&edited(&world, hidden.into_iter().chain(reveals)));
    assert_eq!(
        (known.npcs[1].id.as_ref(), &*known.npcs[1].want),
        ("npc-0003", "")
    );
}

#[test]
fn revealing_all_shows_every_text_as_written_but_no_secret() {
    for world in in_both_languages(2026) {
        let world = edited(&world, [Edit::Advance { turns: 40 }, REVEAL_ALL]);
        // It leaves schemes to be found out, but shows all that they have been seen to do.
        let known = seen(&world);
        assert!(known.schemes.iter().all(|it| it.is_over()));
        for event in world.events.iter().filter(|it| it.scheme.is_some()) {
            assert_eq!(
                known.events.get(&event.id).unwrap().description,
                event.description
            );
        }
        let world = edited(
            &world,
            world.schemes.iter().map(|it| delete(Schemes, &it.id)),
        );
        // The true end of a sign would give away its scheme's clock.
        let is_showing = |it: &&world::model::Event| it.template == "step/sign" && it.end > 40;
        let signs = world.events.iter().filter(is_showing);
        let end_now = |it: &world::model::Event| {
            update(Events, &it.id, json!({ "duracao_turnos": 40 - it.start }))
        };
        let world = edited(&world, signs.map(end_now).chain([REVEAL_ALL]));
        let mut expected = prose(&world);
        for record in expected
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .filter_map(|it| it.as_array_mut())
            .flatten()
        {
            for key in [
                "segredo",
                "fraqueza",
                "verdade",
                "complicacao",
                "escolhas",
                "se_ignorada",
                "envolvido_id",
                "relacao_id",
                "modelo",
                "modelo_cultura",
                "modelo_governo",
                "modelo_objetivo",
                "progresso",
                "variante",
                "pistas",
                "obstaculo",
                "figurantes",
                "ao_ar_livre",
            ] {
                record.as_object_mut().unwrap().remove(key);
            }
        }
        assert_same(&prose(&seen(&world)), &expected, "");
    }
}

#[test]
fn taking_ending_or_revealing_a_quest_reveals_all_that_its_words_name() {
    let whole = english(2026);
    for quest in whole.quests.iter() {
        let take = update(Quests, &quest.id, json!({ "estado": "em andamento" }));
        let end = Edit::Resolve {
            quest: quest.id.clone(),
            ending: Ending::Failed,
        };
        for edit in [take, end, reveal(Quests, &quest.id)] {
            let known = seen(&edited(&whole, [edit]));
            let told = &known.quests[0];
            assert_eq!(
                (
                    &told.title,
                    &told.motive,
                    &told.objective,
                    &told.giver,
                    &told.place
                ),
                (
                    &quest.title,
                    &quest.motive,
                    &quest.objective,
                    &quest.giver,
                    &quest.place
                )
            );
            let words = [&quest.title, &quest.motive, &quest.objective, &quest.reward];
            let names_it = words.iter().any(|it| it.contains(&quest.threat));
            assert_eq!(known.monsters.len(), usize::from(names_it));
            assert!(known.monsters.iter().all(|it| it.statistics.is_none()));
            assert_eq!((known.quests.len(), &*told.complication), (1, ""));
        }
    }
}

#[test]
fn a_fight_reveals_its_monster_with_its_statistics_and_its_lair() {
    let whole = english(2026);
    let quest = &whole.quests[0];
    let monster = whole
        .monsters
        .iter()
        .find(|it| it.name == quest.threat)
        .unwrap();
    let records = whole.learnt_in_fight(Some(&quest.id), std::slice::from_ref(&monster.id));
    let known = seen(&edited(
        &whole,
        [Edit::Put {
            records,
            party: None,
        }],
    ));
    assert_eq!(
        (known.monsters.len(), &known.monsters[0].statistics),
        (1, &monster.statistics)
    );
    let lair = known.places.get(quest.place.as_ref().unwrap()).unwrap();
    assert_eq!(
        (lair.monster.as_ref(), &known.quests[0].threat),
        (Some(&monster.id), &monster.name)
    );
}

#[test]
fn a_quest_that_was_sent_is_known_and_outlasts_its_deadline() {
    let what = Reveal::Sent("missao-001".to_owned().into());
    let known = seen(&edited(
        &english(2026),
        [Edit::Reveal { what }, Edit::Advance { turns: 60 }],
    ));
    assert!(known.quests[0].is_open() && !known.quests[0].threat.is_empty());
    assert_eq!(known.monsters[0].statistics, None);
}
