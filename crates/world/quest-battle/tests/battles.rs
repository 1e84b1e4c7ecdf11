//! Turning a quest into a battle, and a replay into the quest's ending.

use arena::{Attack, Bot, Goal, Mod, Outcome, Recorder, Replay, Setup, Skill, link};
use quest_battle::{Rejection, battle_for, fragment, judge};
use serde_json::{Value, json};
use world::model::{Collection, QuestState};
use world::{Audience, Edit, Editor, Language, Lore, Recipe, World};

const QUEST: &str = "missao-001";

fn forged(seed: u64) -> Editor {
    let lore = Lore::built_in();
    let world = world::forge(&Recipe::new(seed, Language::English), lore).unwrap();
    Editor::open(world, lore).unwrap()
}

fn set(editor: &mut Editor, list: Collection, id: &str, fields: Value) {
    let (id, fields) = (id.into(), serde_json::from_value(fields).unwrap());
    let edit = Edit::Update { list, id, fields };
    editor.apply(Lore::built_in(), edit).unwrap();
}

fn monster_of(world: &World) -> String {
    let mut monsters = world.monsters.iter();
    let monster = monsters.find(|it| it.name == world.quests[0].threat);
    monster.unwrap().id.to_string()
}

fn play(quest: Option<arena::Quest>, skill: Skill, modded: Option<&str>) -> Replay {
    let mut setup = Setup::default();
    setup.quest = quest;
    setup.modded = modded.map(|source| Mod::parse(source).unwrap());
    Bot::new(skill, 7).record(Recorder::new(setup, 7))
}

fn fought(world: &World, id: &str, skill: Skill) -> Replay {
    play(Some(battle_for(world, id).unwrap()), skill, None)
}

#[track_caller]
fn assert_unfit(world: &World, asked: Option<&str>, replay: &Replay, reason: &str) {
    match judge(world, asked, replay) {
        Err(Rejection::Unfit(why)) => assert!(why.to_string().contains(reason), "{why}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_monster_and_the_level_set_the_battle() {
    let mut editor = forged(1);
    let monster = monster_of(editor.world());
    set(
        &mut editor,
        Collection::Quests,
        QUEST,
        json!({ "nivel_recomendado": 9 }),
    );
    for (level, health, speed, toy, chief) in [
        (2, 20, 15, "spring-rabbit", false),
        (4, 48, 6, "crown-bear", false),
        (5, 39, 9, "red-chomper", true),
    ] {
        let statistics = json!({ "vida": health, "deslocamento": speed });
        let fields = json!({ "nivel": level, "estatisticas": statistics });
        set(&mut editor, Collection::Monsters, &monster, fields);
        let quest = battle_for(editor.world(), QUEST).unwrap();
        let foe = quest.foe.unwrap();
        assert_eq!(foe.name, editor.world().quests[0].threat);
        assert_eq!(
            (quest.level, &*foe.toy.to_string(), foe.chief),
            (9, toy, chief)
        );
    }
}

#[test]
fn the_kind_sets_the_goal_and_the_nature_sets_the_boss_whose_weakness_must_be_known() {
    let mut editor = forged(1);
    let mission = |editor: &Editor| battle_for(editor.world(), QUEST).unwrap().mission.unwrap();
    for (kind, goal) in [
        ("escolta", Goal::Escort),
        ("roubo", Goal::Fetch),
        ("negociação", Goal::Hold),
        ("covil", Goal::Slay),
    ] {
        set(
            &mut editor,
            Collection::Quests,
            QUEST,
            json!({ "tipo": kind }),
        );
        assert_eq!(mission(&editor).goal, goal);
    }
    let monster = monster_of(editor.world());
    let fields = json!({
        "natureza": "sobrenatural", "nivel": 2, "estatisticas": { "vida": 20 }, "fraqueza": "Salt.",
    });
    set(&mut editor, Collection::Monsters, &monster, fields);
    let boss = mission(&editor).boss.unwrap();
    assert_eq!(
        (boss.attacks, boss.weakness),
        (vec![Attack::Ring, Attack::Snare], None)
    );

    let (secret, unaware) = (
        editor.world().clone(),
        fought(editor.world(), QUEST, Skill::Idle),
    );
    let reveal = json!({ "mestre": { "revelado": true, "campos_revelados": ["fraqueza"] } });
    set(&mut editor, Collection::Monsters, &monster, reveal);
    assert_eq!(mission(&editor).boss.unwrap().weakness.unwrap(), "Salt.");
    assert!(judge(editor.world(), None, &unaware).is_ok());
    let aware = fought(editor.world(), QUEST, Skill::Idle);
    assert_unfit(&secret, None, &aware, "other terms");
}

#[test]
fn a_monsters_toy_comes_only_from_what_players_know() {
    use toy_recipe::parts::{Back, Body, Hat};
    let mut editor = forged(1);
    let monster = monster_of(editor.world());
    let look = |editor: &Editor| {
        let code = battle_for(editor.world(), QUEST).unwrap().foe?.look?;
        Some(toy_recipe::Recipe::read(&code).unwrap())
    };
    let written = toy_recipe::written_monster(&editor.world().quests[0].threat);
    assert!(written.is_some() && look(&editor) == written);
    let before = fought(editor.world(), QUEST, Skill::Idle);

    let mut change = |fields: Value| {
        set(&mut editor, Collection::Monsters, &monster, fields);
        assert!(judge(editor.world(), None, &before).is_ok());
        look(&editor)
    };
    let own = change(json!({
        "nome": "Crypt Spider", "descricao": "It has wings.", "fraqueza": "Its crown.",
    }));
    let parts = own.map(|it| (it.body(), it.back(), it.hat()));
    assert_eq!(parts, Some((Body::Spider, Back::Feathers, Hat::None)));
    let hiding = |field| json!({ "mestre": { "campos_ocultos": [field] } });
    assert_eq!(change(hiding("descricao")).unwrap().back(), Back::None);
    set(&mut editor, Collection::Monsters, &monster, hiding("nome"));
    assert_eq!(look(&editor), None);
}

#[test]
fn a_link_holds_no_secret() {
    let mut editor = forged(987_654_321);
    let (monster, threat) = (
        monster_of(editor.world()),
        editor.world().quests[0].threat.clone(),
    );
    let fields = json!({
        "objetivo": format!("Slay [[{threat}]]."),
        "recompensa": "A hidden crown",
        "nivel_recomendado": 17,
        "complicacao": "The mayor did it",
        "mestre": { "anotacoes": "So did the priest", "campos_ocultos": ["recompensa", "nivel_recomendado"] },
    });
    set(&mut editor, Collection::Quests, QUEST, fields);
    let hide = json!({ "mestre": { "oculto": true } });
    set(&mut editor, Collection::Monsters, &monster, hide.clone());

    let link = fragment(editor.world(), QUEST).unwrap();
    let sent = link::unpack(link.strip_prefix("quest=").unwrap()).unwrap();
    let world = editor.world();
    let name = world
        .with_all_revealed()
        .view(Audience::Players)
        .world()
        .quests[0]
        .title
        .clone();
    let mut terms = serde_json::from_str::<Value>(&sent).unwrap();
    let mission = terms.as_object_mut().unwrap().remove("mission").unwrap();
    assert_eq!(mission.get("boss"), None);
    assert_eq!(
        terms,
        json!({ "world": world.metadata.name, "id": QUEST, "name": name, "stakes": "Slay […].", "level": 5 })
    );
    assert!(!sent.contains(&threat));

    set(&mut editor, Collection::Quests, QUEST, hide);
    let refusal = fragment(editor.world(), QUEST).unwrap_err();
    assert!(refusal.to_string().contains("Take off the hidden mark"));
}

#[test]
fn a_battle_ends_its_quest_as_the_game_masters_word_would_and_can_be_undone() {
    let lore = Lore::built_in();
    for (skill, outcome, ending, state) in [
        (
            Skill::Skilled,
            Outcome::Won,
            world::Ending::Choice(1),
            QuestState::Done,
        ),
        (
            Skill::Idle,
            Outcome::Lost,
            world::Ending::Failed,
            QuestState::Failed,
        ),
    ] {
        let (mut editor, mut by_word) = (forged(1), forged(1));
        let before = editor.world().clone();
        let replay = fought(&before, QUEST, skill);
        let verdict = judge(&before, None, &replay).unwrap();
        assert_eq!(verdict.result.outcome, outcome);
        let event = editor.apply(lore, verdict.edit(1)).unwrap().id.unwrap();
        let quest = QUEST.to_owned().into();
        by_word
            .apply(lore, Edit::Resolve { quest, ending })
            .unwrap();

        let world = World::from_json(&editor.world().to_json().unwrap()).unwrap();
        assert_eq!(world.quests[0].state, state);
        assert_ne!(world.cities, before.cities);
        assert_eq!(world.cities, by_word.world().cities);
        let mut expected = by_word.world().with_fight_revealed(&world.quests[0].id);
        expected.quests[0].beaten = outcome == Outcome::Won;
        assert_eq!(world.quests, expected.quests);
        let event = world.events.get(&event.into()).unwrap();
        assert!(event.description.starts_with("In the arena, "));
        let watch = fragment(&world, QUEST).unwrap();
        assert_eq!(
            quest_battle::read(watch.strip_prefix("watch=").unwrap()).unwrap(),
            replay
        );
        let seen = world.view(Audience::Players);
        assert!(seen.world().events.iter().all(|it| it.battle.is_none()));
        assert!(seen.world().monsters[0].statistics.is_some() && seen.world().quests.len() == 1);

        assert!(editor.undo());
        assert_eq!(editor.world(), &before);
        assert!(judge(editor.world(), None, &replay).is_ok());
    }
}

#[test]
fn a_result_counts_once_even_if_the_quest_is_opened_again() {
    let mut editor = forged(1);
    let [first, second] = [Skill::Idle, Skill::Novice].map(|it| fought(editor.world(), QUEST, it));
    let edit = judge(editor.world(), None, &first).unwrap().edit(0);
    editor.apply(Lore::built_in(), edit).unwrap();
    assert_unfit(editor.world(), None, &first, "already on the timeline");
    assert_unfit(editor.world(), None, &second, "has already ended");
    set(
        &mut editor,
        Collection::Quests,
        QUEST,
        json!({ "estado": "disponível" }),
    );
    assert_unfit(editor.world(), None, &first, "already on the timeline");
    assert!(judge(editor.world(), None, &second).is_ok());
}

#[test]
fn only_this_quests_own_battle_is_taken() {
    let mut editor = forged(1);
    let world = editor.world().clone();
    let replay = fought(&world, QUEST, Skill::Idle);
    assert_unfit(&world, Some("missao-002"), &replay, "another quest");
    assert_unfit(forged(2).world(), None, &replay, "another quest");
    assert_unfit(
        &world,
        None,
        &play(None, Skill::Idle, None),
        "not fought for a quest",
    );

    let mut eased = battle_for(&world, QUEST).unwrap();
    eased.level += 1;
    assert_unfit(
        &world,
        None,
        &play(Some(eased), Skill::Idle, None),
        "other terms",
    );

    set(
        &mut editor,
        Collection::Quests,
        QUEST,
        json!({ "titulo": "A mended title" }),
    );
    assert!(judge(editor.world(), None, &replay).is_ok());
}

#[test]
fn a_changed_replay_does_not_verify() {
    let editor = forged(1);
    let text = fought(editor.world(), QUEST, Skill::Idle).to_json();
    for (old, new) in [("\"lost\"", "\"won\""), (QUEST, "missao-002")] {
        let changed = Replay::from_json(&text.replace(old, new)).unwrap();
        let verdict = judge(editor.world(), None, &changed);
        assert!(matches!(verdict, Err(Rejection::Untrue(_))), "{verdict:?}");
    }
}

#[test]
fn a_mod_is_named_on_the_timeline() {
    let editor = forged(1);
    let source = "rules 1 for arena\nmechanic iron_skin\n  on hurt do shield for 1\nend\n";
    let replay = play(
        battle_for(editor.world(), QUEST).ok(),
        Skill::Idle,
        Some(source),
    );
    let account = judge(editor.world(), None, &replay).unwrap().account;
    assert!(
        account.ends_with("A mod changed the rules: Iron skin."),
        "{account}"
    );
}

#[test]
fn a_replay_that_comes_after_the_deadline_still_counts() {
    let lore = Lore::built_in();
    for (skill, state, effects) in [
        (Skill::Skilled, QuestState::Done, true),
        (Skill::Idle, QuestState::Failed, false),
    ] {
        let mut editor = forged(1);
        let replay = fought(editor.world(), QUEST, skill);
        editor.apply(lore, Edit::Advance { turns: 30 }).unwrap();
        assert_eq!(editor.world().quests[0].state, QuestState::Expired);
        assert!(battle_for(editor.world(), QUEST).is_err());

        let edit = judge(editor.world(), None, &replay).unwrap().edit(0);
        let event = editor.apply(lore, edit).unwrap().id.unwrap();
        let event = editor.world().events.get(&event.into()).unwrap();
        // Neglect has done its harm once already.
        assert_eq!(
            (&editor.world().quests[0].state, !event.effects.is_empty()),
            (&state, effects)
        );
    }
}

#[test]
fn a_replay_from_a_link_that_format_2_made_settles_its_quest() {
    let world = World::from_json(include_str!(
        "../../world/tests/fixtures/world-2-secrets.json"
    ))
    .unwrap();
    let mut editor = Editor::open(world, Lore::built_in()).unwrap();
    let replay = Replay::from_json(include_str!("fixtures/quest-of-format-2.json")).unwrap();
    let verdict = judge(editor.world(), None, &replay).unwrap();
    editor.apply(Lore::built_in(), verdict.edit(0)).unwrap();
    let quest = editor.world().quests.get(&verdict.quest.into()).unwrap();
    assert_eq!(quest.state, QuestState::Failed);
}
