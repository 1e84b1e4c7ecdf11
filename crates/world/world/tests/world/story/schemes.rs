//! One scheme at a time: its clock, what players learn of it, and the game master's hand in it.

use serde_json::json;
use world::catalogue::{Catalogue, Query};
use world::model::Collection::*;
use world::model::*;
use world::{Audience, Edit, Ending, Language, Recipe, Reveal, SchemeAction, World, validate};

use super::contradictions::leaks;
use crate::worlds::*;

const FIRST: &str = "trama-01";

fn act(action: SchemeAction) -> Edit {
    let id = FIRST.to_owned().into();
    Edit::Scheme { id, action }
}

fn find_clue(step: usize, clue: usize) -> Edit {
    let scheme = FIRST.to_owned().into();
    let what = Reveal::Clue(ClueId { scheme, step, clue });
    Edit::Reveal { what }
}

fn name<'w>(world: &'w World, npc: &Option<NpcId>) -> &'w str {
    &world.npcs.get(npc.as_ref().unwrap()).unwrap().name
}

#[test]
fn a_forged_world_has_three_antagonists_with_three_ways_to_each_step() {
    let mut plots = std::collections::BTreeSet::new();
    for world in (0..20).flat_map(in_both_languages) {
        assert_eq!((world.schemes.len(), world.npcs.len()), (3, 48));
        for scheme in world.schemes.iter() {
            assert!(scheme.villain.is_some() && scheme.base.is_some() && !scheme.goal.is_empty());
            assert!(!scheme.lieutenants.is_empty() && scheme.steps.len() >= 4);
            for step in &scheme.steps {
                let sources = step.clues.iter().map(|it| (&it.npc, &it.place));
                let sources = std::collections::HashSet::<_>::from_iter(sources);
                assert!(
                    sources.len() >= 3 && !sources.contains(&(&None, &None)),
                    "{step:#?}"
                );
            }
            plots.insert(scheme.template.clone());
        }
        assert!(
            world
                .factions
                .iter()
                .all(|it| !it.aim.is_empty() && !it.enemies.is_empty())
        );
    }
    assert!(plots.len() >= 12, "{plots:?}");
}

#[test]
fn a_clue_gives_away_its_step_and_nothing_else() {
    let world = after(english(3), 2);
    assert!(seen(&world.with_all_revealed()).schemes.is_empty());
    let sign = &world.schemes[0].steps[0].events[0];
    assert!(seen(&world).events.get(sign).unwrap().end < world.events.get(sign).unwrap().end);
    let found = edited(&world, [find_clue(0, 1)]);
    let (whole, known) = (&found.schemes[0], seen(&found).schemes[0].clone());
    assert_eq!((known.steps.len(), known.steps[0].clues.len()), (1, 1));
    assert_eq!(known.steps[0].plan, whole.steps[0].plan);
    assert!(known.goal.is_empty() && known.lieutenants.is_empty() && known.clock == 0);
    assert_eq!(leaks(&found), [""; 0]);
    assert_eq!(
        prose(&found).to_string().replace(r#","revelado":true"#, ""),
        prose(&world).to_string()
    );
}

#[test]
fn a_schemes_title_reaches_players_only_with_its_goal() {
    let world = after(english(3), 2).with_all_revealed();
    let title = &world.schemes[0].title;
    let is_told = |world: &World| {
        let view = world.view(Audience::Players);
        let book = world::entries::EntryWriter::new(&view, lore()).gazetteer(&str::to_owned);
        let chronicle = view.chronicle(lore()).to_string();
        [seen_text(world), book, chronicle].map(|it| it.contains(title))
    };
    let found = edited(&world, [find_clue(0, 1), act(SchemeAction::Foil)]);
    assert_eq!(seen(&found).schemes.len(), 1);
    assert_eq!([is_told(&world), is_told(&found)], [[false; 3]; 2]);
    assert_eq!(
        is_told(&edited(&found, [act(SchemeAction::Defeat)])),
        [true; 3]
    );
}

#[test]
fn every_reprisal_and_every_victor_has_an_ending_and_no_fallen_ruler_turns_henchman() {
    let world = after(edited(&after(english(3), 1), [act(SchemeAction::Foil)]), 1);
    let reprisal = world
        .quests
        .iter()
        .find(|it| it.template.starts_with("reprisal/"));
    let id = reprisal.map(|it| it.id.clone());
    let chronicle = |world: &World| {
        world
            .view(Audience::GameMaster)
            .chronicle(lore())
            .to_string()
    };
    assert!(chronicle(&world).contains("The party still has a task: to"));
    let ended = edited(&world, [act(SchemeAction::Defeat)]);
    let ending = &ended
        .events
        .iter()
        .find(|it| it.quest == id)
        .unwrap()
        .description;
    assert!(!ending.contains("overtaken") && chronicle(&ended).contains(ending));

    let world = after(english(3), 600);
    let of = |npc: &Option<NpcId>, test: fn(&Change, &NpcId) -> bool| {
        let mut events = world.events.iter();
        events
            .find(|it| it.effects.iter().any(|it| test(it, npc.as_ref().unwrap())))
            .map(|it| it.start)
    };
    let won = world
        .schemes
        .iter()
        .filter(|it| it.state == SchemeState::Won && it.end < Some(540));
    assert!(won.clone().count() > 15);
    for scheme in won {
        let villain = world.npcs.get(scheme.villain.as_ref().unwrap()).unwrap();
        assert!(
            !villain.is_at_large(),
            "{}: {}",
            scheme.title,
            villain.trade
        );
        for step in &scheme.steps {
            let crowned = of(
                &step.agent,
                |it, id| matches!(it, Change::Ruler { heir, .. } if heir == id),
            );
            assert!(
                crowned.is_none_or(|turn| turn >= scheme.start),
                "{}",
                scheme.title
            );
        }
    }
}

#[test]
fn a_foiled_antagonist_strikes_back_naming_the_deed_and_a_beaten_one_has_a_successor() {
    for world in in_both_languages(3) {
        let world = after(world, 1);
        let step = world.schemes[0].steps[0].clone();
        let (quest, ending) = (step.quest.unwrap(), Ending::Choice(0));
        let world = after(edited(&world, [Edit::Resolve { quest, ending }]), 1);
        let scheme = &world.schemes[0];
        let agent = world.npcs.get(step.agent.as_ref().unwrap()).unwrap();
        assert!(agent.jailed.is_some() && !scheme.lieutenants.contains(&agent.id));
        assert!(scheme.steps[1..].iter().all(|it| it.agent != step.agent));
        let reprisal = world
            .events
            .iter()
            .find(|it| it.template.starts_with("reprisal/"));
        assert!(reprisal.unwrap().description.contains(&step.deed));

        let world = after(edited(&world, [act(SchemeAction::Defeat)]), 12);
        assert_eq!(world.schemes[0].state, SchemeState::Lost);
        assert!(
            world
                .schemes
                .iter()
                .any(|it| it.previous.as_ref() == Some(&scheme.id))
        );
    }
}

#[test]
fn a_paused_or_locked_scheme_stands_still_and_a_taken_quest_holds_its_step() {
    let world = after(english(3), 1);
    let paused = after(edited(&world, [act(SchemeAction::Pause)]), 30);
    assert_eq!(
        (paused.schemes[0].clock, paused.schemes[0].present()),
        (world.schemes[0].clock, Some(0))
    );
    let resumed = after(edited(&paused, [act(SchemeAction::Resume)]), 12);
    assert_eq!(resumed.schemes[0].steps[0].state, StepState::Done);

    let locked = edited(
        &world,
        [update(
            Schemes,
            FIRST,
            json!({ "mestre": { "travado": true } }),
        )],
    );
    assert_eq!(after(locked.clone(), 60).schemes[0], locked.schemes[0]);
    assert!(
        editor(locked)
            .apply(lore(), act(SchemeAction::Foil))
            .is_err()
    );

    let quest = world.schemes[0].steps[0].quest.clone().unwrap();
    let taken = edited(
        &world,
        [update(Quests, quest, json!({ "estado": "em andamento" }))],
    );
    assert_eq!(after(taken, 30).schemes[0].present(), Some(0));
}

#[test]
fn a_new_antagonist_takes_over_every_part_and_typed_words_stay() {
    let world = after(english(3), 1);
    let old = name(&world, &world.schemes[0].villain);
    let all = json(&world)["tramas"].to_string();
    let new = world
        .npcs
        .iter()
        .find(|it| !all.contains(it.id.as_ref()))
        .unwrap();
    let mut steps = json(&world)["tramas"][0]["passos"].take();
    steps[1]["sinal"] = "Mine.".into();
    steps.as_array_mut().unwrap().swap(1, 2);
    let edits = [json!({ "passos": steps }), json!({ "vilao_id": new.id })];
    let changed = edited(&world, edits.map(|it| update(Schemes, FIRST, it)));
    let scheme = &changed.schemes[0];
    let told = serde_json::to_string(scheme).unwrap();
    assert!(!told.contains(old) && told.contains(&new.name), "{told}");
    assert_eq!(
        scheme.steps[1].plan.replace(&new.name, old),
        world.schemes[0].steps[2].plan
    );
    let end = after(changed, 60);
    assert!(end.events.iter().any(|it| it.description == "Mine."));
    assert!(end.schemes[0].is_over() && validate(&end).is_empty());
}

#[test]
fn a_scheme_is_searched_and_survives_the_deletion_of_anything_that_it_names() {
    let world = after(english(3), 1);
    let scheme = &world.schemes[0];
    let query = Query {
        lists: vec![Schemes],
        words: scheme.steps[2].clues[0].text.clone(),
        ..Query::default()
    };
    let found = |audience| {
        Catalogue::new(world.view(audience), lore(), None)
            .search(lore(), &query)
            .total
    };
    assert_eq!(
        (found(Audience::GameMaster), found(Audience::Players)),
        (1, 0)
    );
    let mut named = vec![(Schemes, FIRST.to_owned())];
    scheme.links("", &mut |_, list, id| named.push((list, id.into())));
    named.sort_by_key(|it| it.1.clone());
    named.dedup();
    for (list, id) in named {
        let mut editor = editor(world.clone());
        editor.apply(lore(), delete(list, &id)).unwrap();
        assert_eq!(validate(&after(editor.world().clone(), 60)), [], "{id}");
        assert!(editor.undo() && *editor.world() == world);
    }
}

#[test]
fn a_stored_world_has_no_antagonists_until_it_asks_and_keeps_its_own_people() {
    let old = editor(World::from_json(OLD_WORLD).unwrap()).world().clone();
    assert!(old.lacks_antagonists() && after(old.clone(), 30).schemes.is_empty());
    let world = edited(&old, [Edit::Fill]);
    assert!(!world.lacks_antagonists() && world.schemes.len() >= 2);
    let end = after(world, 120);
    assert!(end.schemes[0].is_over() && validate(&end).is_empty());
    assert!(old.npcs.iter().eq(end.npcs.iter().take(old.npcs.len())));
}

#[test]
fn the_manuals_own_scheme_is_drawn_and_a_public_text_cannot_name_its_antagonist() {
    let manual = include_str!("../../../../../../docs/world/schemes.md");
    let file = manual
        .split("```toml\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let own = lore().extended([("own.toml", file)]).unwrap();
    let world = world::forge(&Recipe::new(3, Language::English), &own).unwrap();
    assert!(
        world
            .schemes
            .iter()
            .any(|it| it.template == "scheme/bell-thief")
    );
    assert!(
        after(world, 60)
            .events
            .iter()
            .any(|it| it.title.contains("falls silent"))
    );

    let leaky = file.replace("Somebody is measuring", "{$villain} is measuring");
    let fault = lore()
        .extended([("own.toml", &*leaky)])
        .err()
        .unwrap()
        .to_string();
    assert!(fault.contains("players would read it"), "{fault}");
}

#[test]
fn an_uprising_tells_how_its_own_scheme_holds_the_city_and_how_that_ends() {
    let world = after(english(3), 150);
    let uprisings = (world.quests.iter()).filter(|it| it.template.starts_with("uprising/"));
    let mut endings = std::collections::HashMap::new();
    for quest in uprisings {
        let scheme = world.schemes.get(quest.scheme.as_ref().unwrap()).unwrap();
        assert!(
            !["weak point", "was one thing"]
                .iter()
                .any(|it| quest.motive.contains(it))
        );
        let after_jail = |at: usize| {
            quest.choices[at]
                .result
                .split_once("ends the day in jail. ")
        };
        let freed = after_jail(0).unwrap().1;
        assert_eq!(freed, after_jail(1).unwrap().1);
        assert_eq!(
            *endings.entry(freed).or_insert(&scheme.template),
            &scheme.template
        );
    }
    assert!(endings.len() > 2);
}
