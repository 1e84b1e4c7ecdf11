//! A fight in progress, while the world around it changes.

use world::model::Collection::*;

use super::*;

/// A fight screen: the world, and the text that it has stored.
struct Screen {
    editor: Editor,
    quest: String,
    stored: String,
}

impl Screen {
    fn new() -> Self {
        let editor = with_party(4, Language::English);
        Self {
            quest: easiest(editor.world()).id.to_string(),
            editor,
            stored: String::new(),
        }
    }

    fn look(&self) -> ResumedFight {
        SavedFights::read(&self.stored).resume(self.editor.world(), &self.quest, lore())
    }

    fn report(&self) -> Report {
        self.look().report.unwrap()
    }

    fn foes(&self) -> Vec<String> {
        let ResumedFight { kept, current, .. } = self.look();
        let bands = kept.fights[current].encounter.foes.iter();
        bands.map(|band| band.monster.clone()).collect()
    }

    fn change(&mut self, change: impl FnOnce(&mut SavedFight)) {
        let mut shown = self.look();
        change(&mut shown.kept.fights[shown.current]);
        self.stored = serde_json::to_string(&shown.kept).unwrap();
    }

    fn play(&mut self, hero: usize, act: Act) {
        let (target, retreat) = (None, false);
        let orders = vec![Order { hero, act, target }];
        self.change(|saved_fight| saved_fight.plans.push(Plan { orders, retreat }));
    }

    fn record(&mut self) {
        self.change(|saved_fight| saved_fight.to_the_end = true);
        let ResumedFight { kept, current, .. } = self.look();
        let edit = kept.record(current, self.editor.world(), lore()).unwrap();
        self.editor.apply(lore(), edit).unwrap();
    }

    fn delete(&mut self, list: Collection, id: &str) {
        let id = id.into();
        (self.editor.apply(lore(), Edit::Delete { list, id })).unwrap();
    }

    /// Gives the quest a monster that is not among the foes, and returns its id.
    fn change_threat(&mut self) -> String {
        let (foes, world) = (self.foes(), self.editor.world().clone());
        let mut monsters = world.monsters.iter();
        let other = monsters.find(|it| !foes.contains(&it.id.to_string()));
        let threat = json!({ "ameaca": other.unwrap().name });
        set(&mut self.editor, Quests, &self.quest, threat);
        other.unwrap().id.to_string()
    }
}

#[test]
fn played_rounds_stay_put_and_recording_keeps_what_was_done_meanwhile() {
    let mut screen = Screen::new();
    screen.play(1, Act::Guard);
    let (played, before) = (screen.report(), screen.editor.world().clone());
    let guard = format!("{} stands on guard.", before.heroes[1].name);
    assert!(played.rounds[0].iter().any(|line| line.text == guard));
    assert!(!screen.look().is_outdated);

    let mut items = json!(before.heroes[1].items);
    let maul = json!({ "nome": "maul", "tipo": "arma", "dados": "9d9", "bonus": 9 });
    items.as_array_mut().unwrap().push(maul);
    let given = json!({ "itens": items, "nome": "Renamed", "experiencia": 7 });
    set(&mut screen.editor, Heroes, "heroi-02", given);
    set(
        &mut screen.editor,
        Heroes,
        "heroi-01",
        json!({ "ausente": true }),
    );
    does(&mut screen.editor, PartyAction::Purse { coins: 5000 }).unwrap();
    screen.delete(Heroes, "heroi-04");
    screen.delete(Monsters, &screen.foes()[0]);
    assert_eq!(screen.report(), played);
    assert!(screen.look().is_outdated);

    screen.record();
    let after = screen.editor.world();
    assert!(after.heroes.len() == 3 && after.heroes[0].absent && after.party.coins > 5000);
    assert!(after.heroes[1].items.iter().any(|it| it.name == "maul"));
    assert_eq!(after.heroes[1].experience, after.heroes[0].experience + 7);
    let event = after.events.iter().last().unwrap();
    assert!(event.description.contains("Renamed") && event.marks.notes.contains(&guard));
}

#[test]
fn an_item_that_was_used_is_gone_even_if_it_was_handed_on_meanwhile() {
    let mut screen = Screen::new();
    let tonic = json!({ "nome": "tonic", "tipo": "consumível", "efeito": "cura", "dados": "1" });
    let kit = json!({ "itens": [tonic], "poderes": [], "estatisticas": { "vida": 500, "deslocamento": 900 } });
    set(&mut screen.editor, Heroes, "heroi-01", kit);
    screen.play(0, Act::Use(0));
    let (hero, to) = ("heroi-01".into(), "heroi-02".into());
    does(&mut screen.editor, PartyAction::Give { hero, item: 0, to }).unwrap();
    screen.record();
    let mut items = screen.editor.world().heroes.iter().flat_map(|it| &it.items);
    assert!(items.all(|it| it.name != "tonic"));
}

#[test]
fn a_rest_in_mid_fight_heals_the_old_wounds_and_not_the_new() {
    let mut screen = Screen::new();
    let hurt = json!({ "ferimentos": 9, "cansaco": 1 });
    set(&mut screen.editor, Heroes, "heroi-01", hurt);
    screen.change(|saved_fight| saved_fight.encounter.foes[0].count = 12);
    screen.play(0, Act::Guard);
    screen.change(|saved_fight| saved_fight.plans[0].retreat = true);
    let [left, max_health] = screen.report().fighters[0].health;
    assert!((1..max_health - 9).contains(&left));
    (screen.editor.apply(lore(), Edit::Advance { turns: 1 })).unwrap();
    screen.record();
    let hero = &screen.editor.world().heroes[0];
    assert_eq!(
        (hero.wounds as i32, hero.fatigue),
        (max_health - 9 - left, 0)
    );
}

#[test]
fn a_line_up_follows_its_quest_until_the_first_round() {
    let mut screen = Screen::new();
    screen.change(|saved_fight| saved_fight.encounter.weakness = true);
    let second = screen.change_threat();
    assert_eq!(screen.foes(), [second.as_str()]);

    screen.play(0, Act::Guard);
    let third = screen.change_threat();
    assert_eq!(screen.foes(), [second]);
    screen.change(|saved_fight| saved_fight.plans.clear());
    assert_eq!(screen.foes(), [third.as_str()]);

    screen.change(|saved_fight| saved_fight.encounter.foes[0].count = 1);
    screen.delete(Monsters, &third);
    assert!(screen.foes().is_empty());
}

#[test]
fn beating_a_former_threat_leaves_the_new_one_to_be_beaten() {
    let mut screen = Screen::new();
    screen.play(0, Act::Attack);
    screen.change_threat();
    screen.record();
    let world = screen.editor.world();
    let quest = world.quests.get(&screen.quest.clone().into()).unwrap();
    assert!(
        world
            .events
            .iter()
            .last()
            .unwrap()
            .title
            .starts_with("Victory")
    );
    assert!(!world.party.has_beaten(quest));
}

#[test]
fn a_fight_is_recorded_once_and_undoing_that_brings_its_rounds_back() {
    let mut screen = Screen::new();
    screen.play(1, Act::Guard);
    screen.change(|saved_fight| saved_fight.to_the_end = true);
    let fought = screen.report();
    screen.record();
    assert!(screen.report().rounds.is_empty());
    let again = SavedFights::read(&screen.stored).record(0, screen.editor.world(), lore());
    assert!(again.unwrap_err().to_string().contains("already"));

    screen.play(0, Act::Guard);
    let next = screen.report();
    assert!(screen.editor.undo());
    assert_eq!(screen.report(), fought);
    assert!(screen.editor.redo());
    assert_eq!(screen.report(), next);
}

#[test]
fn a_fight_that_was_stored_in_either_version_opens() {
    for stored in [
        include_str!("../fixtures/fights-1.json"),
        include_str!("../fixtures/fights-2.json"),
    ] {
        let mut screen = Screen::new();
        (screen.quest, screen.stored) = ("missao-001".into(), stored.into());
        let played = screen.report();
        let guard = format!("{} stands on guard.", played.fighters[1].name);
        assert_eq!((played.rounds.len(), played.fighters.len()), (1, 4 + 9));
        assert!(played.rounds[0].iter().any(|line| line.text == guard));
        screen.change(|_| {});
        screen.delete(Monsters, "monstro-01");
        assert_eq!(screen.report(), played);
    }
}

#[test]
fn a_fight_tells_players_nothing_that_is_hidden() {
    let told = |hide: &dyn Fn(&mut Screen)| {
        let mut screen = Screen::new();
        screen.change(|saved_fight| saved_fight.encounter.weakness = true);
        hide(&mut screen);
        screen.record();
        let view = screen.editor.world().view(Audience::Players);
        let mut events = view.world().events.iter();
        let event = events.find(|it| it.title.starts_with("Victory"));
        event.map(|it| json!(it).to_string())
    };
    let plain = told(&|screen| screen.play(0, Act::Attack)).unwrap();
    assert!(plain.contains("experience each") && !plain.contains("weakness"));
    let private = told(&|screen| {
        screen.play(0, Act::Attack);
        let marks = json!({ "mestre": { "campos_ocultos": ["itens"] } });
        set(&mut screen.editor, Heroes, "heroi-01", marks);
    });
    assert!(!private.unwrap().contains("experience each"));
    let gone = told(&|screen| {
        let foe = screen.foes().remove(0);
        let marks = json!({ "mestre": { "oculto": true } });
        set(&mut screen.editor, Monsters, &foe, marks);
        screen.play(0, Act::Attack);
        screen.delete(Monsters, &foe);
    });
    assert_eq!(gone, None);
}

#[test]
fn recording_a_fight_reveals_its_quest_monster_and_lair_unless_they_are_hidden() {
    for is_lair_hidden in [false, true] {
        let mut screen = Screen::new();
        let quests = screen.editor.world().quests.iter();
        let in_lairs = quests.filter(|it| it.kind == world::model::QuestKind::Lair);
        let quest = in_lairs.min_by_key(|it| it.level).unwrap().clone();
        screen.quest = quest.id.to_string();
        let (lair, foe) = (quest.place.unwrap(), screen.foes().remove(0).into());
        let marks = json!({ "mestre": { "oculto": is_lair_hidden } });
        set(&mut screen.editor, Places, lair.as_ref(), marks);
        let known = |screen: &Screen| {
            let view = screen.editor.world().view(Audience::Players);
            let (seen, monster) = (view.world(), view.world().monsters.get(&foe));
            assert!(monster.is_none_or(|it| it.weakness.is_empty()));
            [
                seen.quests.get(&quest.id).is_some(),
                seen.npcs.get(quest.giver.as_ref().unwrap()).is_some() && !seen.quests.is_empty(),
                monster.is_some_and(|it| it.statistics.is_some()),
                seen.places.get(&lair).is_some(),
            ]
        };
        screen.play(0, Act::Attack);
        assert_eq!(known(&screen), [false; 4]);
        screen.record();
        assert_eq!(known(&screen), [true, true, true, !is_lair_hidden]);
    }
}
