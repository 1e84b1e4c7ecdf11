//! The store: its frozen format, and what several runs and lineages may see of each other.

#![allow(clippy::disallowed_methods, reason = "tests set up their own files")]

use std::path::Path;

use lineage::catalogue::{MechanicCard, OriginKind, SearchQuery};
use lineage::run::Attachments;
use lineage::{
    Archive, ArchivedMechanic, Cause, Entry, Lineage, NewLineage, Order, Pace, Status, page,
    transfer,
};
use serde_json::Value;
use store::Store;

/// Stores in the released format. Each must always open whole.
const FROZEN: &str = include_str!("fixtures/store-v3.sql");
const FROZEN_WITH_NULLS: &str = include_str!("fixtures/store-v3-null-columns.sql");
const FROZEN_BY_MODEL: &str = include_str!("fixtures/store-v3-model.sql");
/// The lineage and the archive of `FROZEN`, as they were exported from it.
const LINEAGE_FILE: &str = include_str!("../../lineage/tests/fixtures/lineage-v1.json");
const ARCHIVE_FILE: &str = include_str!("../../lineage/tests/fixtures/archive-v1.json");
const TEMPLATE: &str = r#"<script type="application/json" id="cartridge"></script></html>"#;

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

fn search(store: &Store, words: &str, source: OriginKind) -> Vec<MechanicCard> {
    let query = SearchQuery {
        words: words.into(),
        source: Some(source),
        game: None,
        lineage: None,
        skip: 0,
        count: 100,
    };
    store.catalogue().unwrap().search(&query, None).mechanics
}

/// Adds a lineage with no version yet.
fn add(store: &Store, title: &str) -> Lineage {
    let request = NewLineage {
        prompt: "flappy".into(),
        source: None,
        seed: "1".into(),
        generations: 1,
        pace: Pace::Quick,
        choosing: false,
    };
    let mut lineage = request.for_composer().unwrap().0;
    lineage.title = title.into();
    store.add(&mut lineage).unwrap();
    lineage
}

fn thaw(folder: &Path, dump: &str) {
    let database = rusqlite::Connection::open(folder.join("store.sqlite")).unwrap();
    database
        .execute_batch(&format!("PRAGMA foreign_keys = OFF; {dump}"))
        .unwrap();
}

#[test]
fn the_frozen_store_with_null_columns_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    thaw(folder.path(), FROZEN_WITH_NULLS);
    let store = Store::open(folder.path()).unwrap().unwrap();
    let summary = &store.lineages().unwrap()[0];
    assert_eq!((summary.id.as_str(), summary.versions), ("mothlight-1", 2));
    assert!(
        !store
            .lineage("mothlight-1")
            .unwrap()
            .state
            .lessons
            .is_empty()
    );
    let lineage = store.lineage("mothlight-1").unwrap();
    assert_eq!(
        (lineage.status(), lineage.state.effort),
        (Status::Settled, Pace::Full)
    );
    let origin = search(&store, "", OriginKind::Invented)
        .remove(0)
        .origin
        .unwrap();
    let proof = lineage.state.versions[1].judgement.evidence[0].aware_against_blind;
    assert!(proof.is_some() && origin.proof == proof && origin.version == "mothlight-1-v2");
    for version in lineage.state.versions {
        let record = serde_json::to_string(&version).unwrap();
        assert!(
            FROZEN_WITH_NULLS.contains(&record.replace('\'', "''")),
            "{record}"
        );
        let html = page::write(TEMPLATE, &version).unwrap();
        assert_eq!(page::source_of(&html), Some(version.source));
    }
}

#[test]
fn a_new_store_has_the_released_tables_and_a_failure_to_make_them_changes_nothing() {
    let [released, new, blocked] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let layout = |folder: &Path| -> (u32, String) {
        let database = rusqlite::Connection::open(folder.join("store.sqlite")).unwrap();
        let sql = "SELECT user_version, group_concat(
            json_array(part.name, own.name, own.type, own.\"notnull\", own.dflt_value, own.pk)
            ORDER BY part.name, own.cid)
            FROM pragma_user_version, sqlite_schema AS part
            LEFT JOIN pragma_table_info(part.name) AS own";
        database.query_row(sql, [], |row| row.try_into()).unwrap()
    };
    thaw(released.path(), FROZEN);
    Store::create(new.path()).unwrap();
    assert_eq!(layout(new.path()), layout(released.path()));

    thaw(blocked.path(), "CREATE TABLE discoveries (mine);");
    let before = layout(blocked.path());
    assert!(Store::create(blocked.path()).is_err());
    assert_eq!(layout(blocked.path()), before);
}

#[test]
fn the_frozen_store_of_a_models_lineage_opens_whole() {
    fn assert_kept(record: &impl serde::Serialize) {
        let record = serde_json::to_string(record).unwrap();
        assert!(
            FROZEN_BY_MODEL.contains(&record.replace('\'', "''")),
            "{record}"
        );
    }
    let folder = tempfile::tempdir().unwrap();
    thaw(folder.path(), FROZEN_BY_MODEL);
    let (store, id) = (Store::open(folder.path()).unwrap().unwrap(), "sparks-1");
    let stored = store.lineage(id).unwrap();
    let (commission, versions) = (stored.commission.unwrap(), stored.state.versions);
    let exchanges = store.exchanges(id).unwrap();
    let mut later = Lineage::for_model("later", commission.clone());
    store.add(&mut later).unwrap();
    let discoveries = store.discoveries(&later.state.id).unwrap();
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

    let file = transfer::write_lineage(&store.lineage(id).unwrap());
    let mut copy = transfer::read_lineage(&file).unwrap();
    store.add(&mut copy).unwrap();
    let copy = store.lineage("lantern-3").unwrap();
    assert_eq!(copy.commission, Some(commission));
    assert_eq!(store.exchanges("lantern-3").unwrap(), exchanges);
    assert_eq!(
        copy.state.versions[1].parent.as_deref(),
        Some("lantern-3-v1")
    );
    assert_eq!(
        search(&store, "spark meets", OriginKind::Invented)[0].name,
        "catching"
    );
}

#[test]
fn the_frozen_store_of_format_3_and_the_frozen_files_open_whole() {
    let [old, new] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    thaw(old.path(), FROZEN);
    let [old, new] = [&old, &new].map(|it| Store::create(it.path()).unwrap());
    new.add(&mut transfer::read_lineage(LINEAGE_FILE).unwrap())
        .unwrap();
    let (listed, mechanics) = transfer::read_archive(ARCHIVE_FILE, "a.json").unwrap();
    assert_eq!(new.merge(listed, &mechanics).unwrap().added, 3);
    assert_eq!(old.merge(listed, &mechanics).unwrap().added, 1);

    for store in [&old, &new] {
        let lineage = store.lineage("mothlight-1").unwrap();
        assert_holds(&transfer::write_lineage(&lineage), LINEAGE_FILE);
        assert_eq!(
            (lineage.state.seed, lineage.overview().finalists.len()),
            (u64::MAX, 3)
        );
        assert_eq!(store.lineages().unwrap(), [lineage.summary()]);
        assert_holds(
            &transfer::write_archive(store.mechanics().unwrap()),
            ARCHIVE_FILE,
        );
        let found = search(store, "WHISKERS zest", OriginKind::Merged);
        assert_eq!(
            found[0].origin.as_ref().unwrap().merged_from.as_deref(),
            Some("a.json")
        );
    }
}

#[test]
fn of_two_runs_on_one_lineage_the_slower_is_refused_and_a_deleted_id_is_not_used_again() {
    let folder = tempfile::tempdir().unwrap();
    thaw(folder.path(), FROZEN);
    let stores = [(); 2].map(|()| Store::create(folder.path()).unwrap());
    let [mut quick, mut slow] = [0, 1].map(|it| stores[it].lineage("mothlight-1").unwrap());
    let archive = &|| Ok(Archive::shipped());

    let proposal = std::mem::take(&mut quick.pending.proposal).unwrap();
    quick.state.accept(proposal, 2).unwrap();
    stores[0]
        .save_version(&mut quick, "page", &Attachments::default())
        .unwrap();
    slow.apply(Order::Settle, archive).unwrap();
    let declined = slow.state.lessons.iter().filter_map(|it| it.chosen);
    assert_eq!(declined.collect::<Vec<_>>(), [false; 3]);
    assert_eq!(stores[1].save(&mut slow).unwrap_err().cause, Cause::Busy);

    let kept = stores[1].lineage("mothlight-1").unwrap();
    let choices = kept.state.lessons.iter().filter_map(|it| it.chosen);
    assert_eq!(choices.collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(
        (kept.version_count(), kept.status()),
        (3, Status::Unfinished)
    );

    stores[0].delete("mothlight-1", |_| None).unwrap();
    assert_eq!(stores[1].save(&mut quick).unwrap_err().cause, Cause::Busy);
    assert!(
        stores[0].lineages().unwrap().is_empty() && !folder.path().join("mothlight-1").exists()
    );
    assert_eq!(stores[0].mechanics().unwrap().len(), 2);
    assert_eq!(add(&stores[0], "Mothlight").state.id, "mothlight-2");
}

#[test]
fn a_lineage_sees_earlier_inventions_but_not_its_own_nor_anothers_memory() {
    let folder = tempfile::tempdir().unwrap();
    thaw(folder.path(), FROZEN_WITH_NULLS);
    let store = Store::create(folder.path()).unwrap();
    let (_, mut version) = store.version("mothlight-1-v2").unwrap().unwrap();
    let shipped = Archive::shipped().entries().len();
    let size = |lineage: &str| store.archive(lineage).unwrap().entries().len() - shipped;
    let mut lineage = add(&store, "../Água!");
    let second = lineage.state.id.clone();
    assert_eq!(
        (second.as_str(), size("mothlight-1"), size(&second)),
        ("agua-2", 0, 1)
    );
    let seen = ["mothlight-1", &second].map(|it| store.seen_by(it).unwrap());
    assert_eq!(seen, [0, 1]);
    assert!(store.lineage(&second).unwrap().state.lessons.is_empty());

    let source = "rules 1 for arcade\nmechanic m\non lift do lose\nend";
    for id in ["agua-2-v1", "agua-2-v2"] {
        version.id = id.into();
        lineage.state.versions.push(version.clone());
        let inventions = vec![ArchivedMechanic::from_entry(
            &Entry::read(source).unwrap(),
            None,
        )];
        store
            .save_version(
                &mut lineage,
                "",
                &Attachments {
                    inventions,
                    screenshot: None,
                },
            )
            .unwrap();
    }
    assert_eq!((size(&second), size(&add(&store, "").state.id)), (1, 2));
}

#[test]
fn a_newer_unreleased_or_damaged_store_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || Store::create(folder.path()).err().unwrap().to_string();
    let file = folder.path().join("store.sqlite");
    thaw(folder.path(), FROZEN);
    for (format, cause) in [
        (1, "never released"),
        (2, "never released"),
        (4, "newer Oddforge"),
    ] {
        thaw(folder.path(), &format!("PRAGMA user_version = {format};"));
        let before = std::fs::read(&file).unwrap();
        let said = refusal();
        assert!(
            said.contains(&format!("format {format}")) && said.contains(cause),
            "{said}"
        );
        assert!(std::fs::read(&file).unwrap() == before);
    }

    std::fs::write(&file, "my notes, which are no database").unwrap();
    assert!(refusal().contains("not a database"));
    assert_eq!(
        std::fs::read(file).unwrap(),
        b"my notes, which are no database"
    );
}

#[test]
fn measurements_are_kept_under_their_conditions_until_the_lineage_is_deleted() {
    use agents::Measurements;
    let folder = tempfile::tempdir().unwrap();
    let store = Store::create(folder.path()).unwrap();
    let commission = lineage::Commission::new("a", 1, lineage::authorship::Format::Html, None);
    let mut lineage = Lineage::for_model("moth", commission.unwrap());
    store.add(&mut lineage).unwrap();
    let [kept, other] = ["browser", "none"].map(|it| store.measurements("moth-1", it.into()));
    assert_eq!(kept.get("key"), None);
    kept.put("key", "1");
    assert_eq!(
        [kept.get("key"), other.get("key")],
        [Some("1".into()), None]
    );
    store.delete("moth-1", |_| None).unwrap();
    assert_eq!(kept.get("key"), None);
}
