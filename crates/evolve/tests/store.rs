//! The store's format, and the page's.

use std::path::Path;

use evolve::{Archive, Entry, Store, page};

/// A store as format 1 wrote it. It must always open whole.
const FROZEN: &str = include_str!("fixtures/store-v1.sql");
const FLYER: &str = include_str!("../../../content/games/flyer.rules");
const TEMPLATE: &str = r#"<script type="application/json" id="cartridge"></script></html>"#;

/// And as format 2 did, with a lineage that a model wrote.
const FROZEN_2: &str = include_str!("fixtures/store-v2.sql");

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
    for version in store.versions("mothlight-1").unwrap() {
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
    assert_eq!(layout(old.path()), (2, layout(new.path()).1));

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
    frozen(folder.path(), "PRAGMA user_version = 3;");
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
