//! The formats of the store, of the files that leave it, and of the page.

#![allow(clippy::disallowed_methods, reason = "tests set up their own files")]

use std::path::Path;

use evolve::studio::{Cause, Order, Query, Source, State, transfer};
use evolve::{Archive, Entry, Pace, Store, page};
use serde_json::Value;

/// A store as format 1 wrote it. It must always open whole.
const FROZEN: &str = include_str!("fixtures/store-v1.sql");
const FLYER: &str = include_str!("../../../../content/games/flyer.rules");
const TEMPLATE: &str = r#"<script type="application/json" id="cartridge"></script></html>"#;

/// And as format 2 did, with a lineage that a model wrote.
const FROZEN_2: &str = include_str!("fixtures/store-v2.sql");

/// And as format 3 did, with the lineage as it was exported from there.
const FROZEN_3: &str = include_str!("fixtures/store-v3.sql");
const LINEAGE_FILE: &str = include_str!("fixtures/lineage-v1.json");
const ARCHIVE_FILE: &str = include_str!("fixtures/archive-v1.json");

/// Later formats may add fields, but must keep every old one as it was.
#[track_caller]
fn assert_holds(new: &str, old: &str) {
    fn holds(new: &Value, old: &Value) -> bool {
        match (new, old) {
            (_, Value::Object(old)) => old.iter().all(|(key, it)| holds(&new[key], it)),
            (Value::Array(new), Value::Array(old)) => {
                new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
            }
            _ => new == old,
        }
    }
    let [new, old] = [new, old].map(|it| serde_json::from_str(it).unwrap());
    assert!(holds(&new, &old), "{new}");
}

fn search(store: &Store, words: &str, source: Source) -> Vec<evolve::studio::Card> {
    let query = Query {
        words: words.into(),
        source: Some(source),
        game: None,
        lineage: None,
        skip: 0,
        count: 100,
    };
    store.catalogue().unwrap().search(&query, None).mechanics
}

fn frozen(folder: &Path, then: &str) {
    thaw(folder, &format!("{FROZEN}{then}"));
}

fn thaw(folder: &Path, dump: &str) {
    let database = rusqlite::Connection::open(folder.join("store.sqlite")).unwrap();
    database
        .execute_batch(&format!("PRAGMA foreign_keys = OFF; {dump}"))
        .unwrap();
}

#[test]
fn the_frozen_store_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    frozen(folder.path(), "");
    let store = Store::open(folder.path()).unwrap().unwrap();
    let heading = &store.lineages().unwrap()[0];
    assert_eq!((heading.id.as_str(), heading.versions), ("mothlight-1", 2));
    assert!(!store.lessons("mothlight-1").unwrap().is_empty());
    let folio = store.folio("mothlight-1").unwrap();
    assert_eq!(
        (folio.state(), folio.notebook.effort),
        (State::Settled, Pace::Full)
    );
    let origin = search(&store, "", Source::Invented)
        .remove(0)
        .origin
        .unwrap();
    let proof = folio.notebook.versions[1].judgement.evidence[0].aware_against_blind;
    assert!(proof.is_some() && origin.proof == proof && origin.version == "mothlight-1-v2");
    for version in folio.notebook.versions {
        let record = serde_json::to_string(&version).unwrap();
        assert!(FROZEN.contains(&record.replace('\'', "''")), "{record}");
        let html = page::write(TEMPLATE, &version).unwrap();
        assert_eq!(page::source_of(&html), Some(version.source));
    }
}

#[test]
fn a_migrated_store_has_the_tables_of_a_new_one_and_a_failed_migration_changes_nothing() {
    let [old, new, blocked] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let layout = |folder: &Path| -> (u32, String) {
        let database = rusqlite::Connection::open(folder.join("store.sqlite")).unwrap();
        let sql = "SELECT user_version, group_concat(sql ORDER BY name)
            FROM sqlite_schema, pragma_user_version";
        database.query_row(sql, [], |row| row.try_into()).unwrap()
    };
    frozen(old.path(), "");
    for folder in [&old, &new] {
        Store::create(folder.path()).unwrap();
    }
    assert_eq!(layout(old.path()), (3, layout(new.path()).1));

    frozen(blocked.path(), "CREATE TABLE discoveries (mine);");
    let before = layout(blocked.path());
    assert!(Store::create(blocked.path()).is_err());
    assert_eq!(layout(blocked.path()), before);
}

#[test]
fn the_frozen_store_of_a_models_lineage_opens_whole() {
    fn assert_kept(record: &impl serde::Serialize) {
        let record = serde_json::to_string(record).unwrap();
        assert!(FROZEN_2.contains(&record.replace('\'', "''")), "{record}");
    }
    let folder = tempfile::tempdir().unwrap();
    thaw(folder.path(), FROZEN_2);
    let (store, id) = (Store::open(folder.path()).unwrap().unwrap(), "sparks-1");
    let commission = store.commission(id).unwrap().unwrap();
    let (versions, exchanges) = (store.versions(id).unwrap(), store.exchanges(id).unwrap());
    let later = store.begin("later", "", 1).unwrap();
    store.commit_to(&later, &commission).unwrap();
    let discoveries = store.discoveries(&later).unwrap();
    assert_eq!(
        (versions.len(), exchanges.len(), discoveries.len()),
        (2, 2, 2)
    );
    assert!(store.discoveries(id).unwrap().is_empty());
    assert_eq!(store.success(Some(id)).unwrap().rate, Some(0.5));
    assert_kept(&commission);
    versions.iter().for_each(assert_kept);
    exchanges.iter().for_each(assert_kept);
    discoveries.iter().for_each(assert_kept);

    let file = transfer::write_lineage(&store.folio(id).unwrap());
    let mut copy = transfer::read_lineage(&file).unwrap();
    store.admit(&mut copy).unwrap();
    assert_eq!(store.commission("lantern-3").unwrap(), Some(commission));
    assert_eq!(store.exchanges("lantern-3").unwrap(), exchanges);
    assert_eq!(
        store.versions("lantern-3").unwrap()[1].parent.as_deref(),
        Some("lantern-3-v1")
    );
    assert_eq!(
        search(&store, "spark meets", Source::Invented)[0].name,
        "catching"
    );
}

#[test]
fn the_frozen_store_of_format_3_and_the_frozen_files_open_whole() {
    let [old, new] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    thaw(old.path(), FROZEN_3);
    let [old, new] = [&old, &new].map(|it| Store::create(it.path()).unwrap());
    new.admit(&mut transfer::read_lineage(LINEAGE_FILE).unwrap())
        .unwrap();
    let (listed, holdings) = transfer::read_archive(ARCHIVE_FILE, "a.json").unwrap();
    assert_eq!(new.merge(listed, &holdings).unwrap().added, 3);
    assert_eq!(old.merge(listed, &holdings).unwrap().added, 1);

    for store in [&old, &new] {
        let folio = store.folio("mothlight-1").unwrap();
        assert_holds(&transfer::write_lineage(&folio), LINEAGE_FILE);
        assert_eq!(
            (folio.notebook.seed, folio.outline().finalists.len()),
            (u64::MAX, 3)
        );
        assert_eq!(store.lineages().unwrap(), [folio.heading()]);
        assert_holds(
            &transfer::write_archive(store.holdings().unwrap()),
            ARCHIVE_FILE,
        );
        let found = search(store, "WHISKERS zest", Source::Merged);
        assert_eq!(
            found[0].origin.as_ref().unwrap().merged_from.as_deref(),
            Some("a.json")
        );
    }
}

#[test]
fn of_two_runs_on_one_lineage_the_slower_is_refused_and_a_deleted_id_is_not_used_again() {
    let folder = tempfile::tempdir().unwrap();
    thaw(folder.path(), FROZEN_3);
    let stores = [(); 2].map(|()| Store::create(folder.path()).unwrap());
    let [mut quick, mut slow] = [0, 1].map(|it| stores[it].folio("mothlight-1").unwrap());
    let archive = || Ok(Archive::shipped());
    quick.order(Order::Choose { finalist: 2 }, archive).unwrap();
    quick
        .advance(Archive::shipped(), &|_| std::ops::ControlFlow::Continue(()))
        .unwrap();
    stores[0].revise(&mut quick, Some("page"), None).unwrap();
    slow.order(Order::Settle, archive).unwrap();
    let declined = slow.notebook.lessons.iter().filter_map(|it| it.chosen);
    assert_eq!(declined.collect::<Vec<_>>(), [false; 3]);
    assert_eq!(
        stores[1].revise(&mut slow, None, None).unwrap_err().cause,
        Cause::Busy
    );

    let kept = stores[1].folio("mothlight-1").unwrap();
    let choices = kept.notebook.lessons.iter().filter_map(|it| it.chosen);
    assert_eq!(choices.collect::<Vec<_>>(), [false, false, true]);
    assert_eq!((kept.count(), kept.state()), (3, State::Unfinished));

    stores[0].delete("mothlight-1", |_| None).unwrap();
    assert_eq!(
        stores[1].revise(&mut quick, None, None).unwrap_err().cause,
        Cause::Busy
    );
    assert!(
        stores[0].lineages().unwrap().is_empty() && !folder.path().join("mothlight-1").exists()
    );
    assert_eq!(stores[0].holdings().unwrap().len(), 2);
    assert_eq!(stores[0].begin("Mothlight", "", 1).unwrap(), "mothlight-2");
}

#[test]
fn a_file_with_any_fault_is_refused_by_its_cause() {
    let lineage = |old, new| transfer::read_lineage(&LINEAGE_FILE.replacen(old, new, 1)).map(drop);
    let archive =
        |old, new| transfer::read_archive(&ARCHIVE_FILE.replacen(old, new, 1), "").map(drop);
    for (result, cause) in [
        (lineage("\"format\":1", "\"format\":2"), "newer Oddforge"),
        (lineage("\"number\":2", "\"number\":7"), "version 2"),
        (lineage("\"since\":1", "\"since\":0"), "version 1"),
        (lineage("\"number\":3", "\"number\":9"), "version 3"),
        (lineage(":0.37142858", ":1e308"), "too large"),
        (lineage("on press", "on pres"), "Did you mean `press`?"),
        (
            lineage("\"wanted\":4", "\"wanted\":4000"),
            "unfinished work",
        ),
        (
            transfer::read_lineage(&LINEAGE_FILE[..999]).map(drop),
            "cut short",
        ),
        (
            transfer::read_lineage(ARCHIVE_FILE).map(drop),
            "it is an archive",
        ),
        (transfer::read_lineage("{}").map(drop), "not a .rules file"),
        (archive("add 1 to shine", "add 1 to shone"), "in mechanic 3"),
        (archive("on pass goal", "on pass gaol"), "in mechanic 3"),
        (archive("\"rules\": \"", "\"ruls\": \""), "damaged"),
    ] {
        let message = result.unwrap_err().message;
        assert!(message.contains(cause), "no {cause:?} in: {message}");
    }
}

#[test]
fn a_renamed_or_retuned_mechanic_is_no_newcomer_and_every_shipped_one_passes_the_check() {
    let shipped = Archive::shipped();
    let sources = shipped
        .entries()
        .iter()
        .map(|it| rules::print(&it.fragment, &arcade::WORDS));
    let own = "rules 1 for arcade\nmechanic m\non lift do add 1 to lives\nend";
    let twin = own
        .replace("mechanic m", "mechanic other")
        .replace("add 1", "add 2");
    let sources = sources.chain([own.into(), twin]);
    let listed: Vec<_> = sources.map(|it| serde_json::json!({"rules": it})).collect();
    let file = serde_json::json!({"oddforge": "archive", "format": 1, "mechanics": listed});
    let (count, fresh) = transfer::read_archive(&file.to_string(), "").unwrap();
    assert_eq!((count, fresh.len()), (shipped.entries().len() + 2, 1));
}

#[test]
fn a_lineage_sees_earlier_inventions_but_not_its_own_nor_anothers_memory() {
    let folder = tempfile::tempdir().unwrap();
    frozen(folder.path(), "");
    let store = Store::create(folder.path()).unwrap();
    let (_, mut version) = store.version("mothlight-1-v2").unwrap().unwrap();
    let shipped = Archive::shipped().entries().len();
    let size = |lineage: &str| store.archive(lineage).unwrap().entries().len() - shipped;
    let second = store.begin("../Água!", "", 1).unwrap();
    assert_eq!(
        (second.as_str(), size("mothlight-1"), size(&second)),
        ("agua-2", 0, 1)
    );
    let seen = ["mothlight-1", &second].map(|it| store.seen_by(it).unwrap());
    assert_eq!(seen, [0, 1]);
    assert!(store.lessons(&second).unwrap().is_empty());

    let source = "rules 1 for arcade\nmechanic m\non lift do lose\nend";
    for id in ["agua-2-v1", "agua-2-v2"] {
        version.id = id.into();
        let invention = Entry::new(rules::parse(source, &arcade::WORDS).unwrap());
        store.save(&second, &version, "", &[], invention).unwrap();
    }
    assert_eq!(
        (size(&second), size(&store.begin("", "", 1).unwrap())),
        (1, 2)
    );
}

#[test]
fn a_newer_or_damaged_store_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || Store::create(folder.path()).err().unwrap().to_string();
    frozen(folder.path(), "PRAGMA user_version = 4;");
    assert!(refusal().contains("newer Oddforge"));
    let file = folder.path().join("store.sqlite");
    std::fs::write(&file, "my notes, which are no database").unwrap();
    assert!(refusal().contains("not a database"));
    assert_eq!(
        std::fs::read(file).unwrap(),
        b"my notes, which are no database"
    );
}

#[test]
fn a_title_cannot_break_out_of_the_page() {
    let source = FLYER.replace("Mothlight", "</script><!--");
    let html = page::write_loose(TEMPLATE, &source).unwrap();
    assert_eq!(html.matches('<').count(), TEMPLATE.matches('<').count());
    assert_eq!(page::source_of(&html), Some(source));
}
