use tempfile::TempDir;

use super::*;

/// A document that was saved as "first", and then as "second".
fn saved_twice() -> (TempDir, PathBuf) {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("w");
    for text in ["first", "second"] {
        save(&path, text).unwrap();
    }
    (root, path)
}

fn save(path: &Path, text: &str) -> Result<bool, FileError> {
    let mut document = Document::lock(path)?;
    if document.exists() {
        document.read(1)?;
    }
    document.save(text.as_bytes())
}

fn undo(path: &Path) -> bool {
    Document::lock(path).unwrap().undo(1).unwrap()
}

/// The file and its backup. Nothing else may be in their folder.
#[track_caller]
fn both(path: &Path) -> [String; 2] {
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
    [path, &path.with_added_extension("bak")].map(|it| fs::read_to_string(it).unwrap())
}

#[test]
fn writers_at_once_lose_no_change() {
    let (_root, path) = saved_twice();
    let append = || {
        let mut document = Document::lock(&path).unwrap();
        let bytes = document.read(1).unwrap();
        document.save(&[&bytes, &b"+"[..]].concat()).unwrap();
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..5).for_each(|_| append()));
        }
    });
    assert_eq!(
        both(&path),
        [20, 19].map(|it| format!("second{}", "+".repeat(it)))
    );
}

#[test]
fn only_what_was_read_is_replaced() {
    let (_root, path) = saved_twice();
    let mut document = Document::lock(&path).unwrap();
    let is_refused = |it: &Document| matches!(it.save(b"x"), Err(FileError::Changed { .. }));
    assert!(is_refused(&document));
    document.read(1).unwrap();
    fs::write(&path, "from an editor").unwrap();
    assert!(is_refused(&document));
    drop(document);
    assert_eq!(both(&path), ["from an editor", "first"]);
}

#[test]
fn a_save_that_changes_nothing_keeps_the_undo() {
    let (_root, path) = saved_twice();
    assert!(!save(&path, "second").unwrap());
    assert!(undo(&path));
    assert_eq!(both(&path), ["first", "second"]);
}

#[test]
fn a_backup_that_is_the_same_as_its_file_undoes_nothing() {
    let (_root, path) = saved_twice();
    fs::write(&path, "first").unwrap();
    assert!(!undo(&path));
}

#[test]
fn after_a_kill_an_undo_takes_back_the_last_change_that_was_made() {
    for (role, left, undone) in [
        (SAVING, "second", ["first", "second"]),
        (SAVING, "third", ["second", "third"]),
        (UNDOING, "second", ["first", "second"]),
        (UNDOING, "first", ["first", "second"]),
    ] {
        let (_root, path) = saved_twice();
        fs::write(lock::hidden_companion(&path, role), "second").unwrap();
        fs::write(&path, left).unwrap();
        assert!(undo(&path));
        assert_eq!(both(&path), undone, "{role}, {left}");
    }
}

#[test]
fn a_lasting_copy_replaces_nothing_and_is_made_once() {
    let (root, path) = saved_twice();
    fs::write(root.path().join("w.1.bak"), "theirs").unwrap();
    let document = Document::lock(&path).unwrap();
    for _ in 0..2 {
        assert_eq!(document.keep().unwrap(), Some(root.path().join("w.2.bak")));
    }
    let kept = [1, 2, 3].map(|it| fs::read_to_string(lasting::numbered(&path, it)).ok());
    assert_eq!(kept, [Some("theirs".into()), Some("second".into()), None]);
}

#[cfg(unix)]
#[test]
fn every_copy_is_as_private_as_its_file() {
    use std::os::unix::fs::PermissionsExt;

    let (_root, path) = saved_twice();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    save(&path, "third").unwrap();
    let document = Document::lock(&path).unwrap();
    let kept = document.keep().unwrap().unwrap();
    let aside = crate::keep_beside(&path, b"other").unwrap();
    for file in [&path, &document.backup(), &kept, &aside] {
        let mode = file.metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{file:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_and_its_file_share_one_lock_and_one_backup() {
    let (_root, path) = saved_twice();
    let elsewhere = tempfile::tempdir().unwrap();
    let link = elsewhere.path().join("link");
    std::os::unix::fs::symlink(&path, &link).unwrap();
    save(&link, "third").unwrap();
    assert_eq!(both(&path), ["third", "second"]);
    let _document = Document::lock(&link).unwrap();
    assert!(link.is_symlink() && lock::hidden_companion(&path, "lock").exists());
}
