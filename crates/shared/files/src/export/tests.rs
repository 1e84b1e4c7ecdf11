use tempfile::TempDir;

use super::*;

struct Desk {
    root: TempDir,
    receipts: Receipts,
}

impl Desk {
    fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let receipts = Receipts::in_folder(root.path().join("receipts"));
        Self { root, receipts }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("desk").join(name)
    }

    fn edit(&self, name: &str, text: &str) {
        crate::overwrite(&self.path(name), text).unwrap();
    }

    fn export(&self, text: &str, source: &str) -> Option<PathBuf> {
        let (path, bytes) = (self.path("map"), text.as_bytes());
        (self
            .receipts
            .export(&path, bytes, source, |it| it == source))
        .unwrap()
    }

    /// `files` are written as `NAME=TEXT`, between spaces.
    fn export_folder(&self, files: &str, source: &str, sharing: Sharing) -> Result<(), String> {
        let files = files.split(' ').filter_map(|it| it.split_once('='));
        let files: Vec<_> = files.map(|(name, text)| (name, text.as_bytes())).collect();
        let written = (self.receipts).export_folder(&self.path("v"), &files, source, sharing);
        written.map(drop).map_err(|it| it.to_string())
    }

    /// Every file in the same form, and every empty folder.
    fn listing(&self) -> String {
        let (mut found, mut unvisited) = (Vec::new(), vec![self.path("")]);
        while let Some(path) = unvisited.pop() {
            let name = path.strip_prefix(self.path("")).unwrap();
            let name = name.to_string_lossy().replace('\\', "/");
            if path.is_file() {
                found.push(format!("{name}={}", fs::read_to_string(&path).unwrap()));
                continue;
            }
            let before = unvisited.len();
            unvisited.extend(fs::read_dir(&path).unwrap().map(|it| it.unwrap().path()));
            found.extend((unvisited.len() == before).then_some(name));
        }
        found.sort();
        found.join(" ")
    }
}

#[test]
fn a_file_is_copied_only_if_it_cannot_be_made_again() {
    let desk = Desk::new();
    for text in ["1", "2", "3"] {
        assert_eq!(desk.export(text, "a"), None);
    }
    assert_eq!(desk.listing(), "map=3");
    desk.edit("map", "mine");
    assert_eq!(desk.export("4", "a"), Some(desk.path("map.1.bak")));
    desk.export("5", "another source");
    assert_eq!(desk.listing(), "map.1.bak=mine map.2.bak=4 map=5");
}

#[test]
fn without_receipts_an_export_works_and_loses_nothing() {
    let desk = Desk::new();
    fs::write(desk.root.path().join("receipts"), "in the way").unwrap();
    for text in ["1", "1", "2"] {
        desk.export(text, "a");
    }
    for _ in 0..2 {
        desk.export_folder("a=1", "", Sharing::Alone).unwrap();
    }
    assert_eq!(desk.listing(), "map.1.bak=1 map=2 v/a=1");
}

#[test]
fn only_our_own_output_is_removed() {
    let desk = Desk::new();
    let remove = |known: &str| (desk.receipts).remove(&desk.path("map"), || Some(known.into()));
    desk.export("ours", "a");
    desk.edit("map", "mine");
    assert!(!remove("ours") && desk.listing() == "map=mine");
    assert!(remove("mine") && desk.listing().is_empty());
    desk.export("ours", "a");
    assert!(remove("unknown") && desk.listing().is_empty());
}

#[test]
fn a_folder_exported_again_holds_the_new_export_alone() {
    let desk = Desk::new();
    for files in ["a=1 b=1 lairs/deep/c=1 x/d=1", "a=1 b=2 x/e=2"] {
        desk.export_folder(files, "gm", Sharing::Alone).unwrap();
    }
    assert_eq!(desk.listing(), "v/a=1 v/b=2 v/x/e=2");
}

#[test]
fn edited_files_of_a_folder_are_kept_beside_it() {
    let desk = Desk::new();
    let export = |files| desk.export_folder(files, "gm", Sharing::Alone).unwrap();
    export("a=1 b=1 x/c=1");
    desk.edit("v/a", "mine");
    desk.edit("v/x/c", "also");
    export("a=2 b=2");
    export("a=3 b=3");
    assert_eq!(
        desk.listing(),
        "v.1.bak/a=mine v.1.bak/x/c=also v/a=3 v/b=3"
    );
}

#[test]
fn a_folder_with_anothers_file_is_refused_whole() {
    let desk = Desk::new();
    let export = |files, source| desk.export_folder(files, source, Sharing::Alone);
    export("a=1", "gm").unwrap();
    desk.edit("v/.obsidian/recent", "secret");
    export("a=2", "gm").unwrap();
    assert!(export("a=3", "players").unwrap_err().contains(".obsidian"));
    desk.edit("v/x/notes", "mine");
    assert!(export("a=3", "gm").unwrap_err().contains("x/notes"));
    assert_eq!(
        desk.listing(),
        "v/.obsidian/recent=secret v/a=2 v/x/notes=mine"
    );
}

#[test]
fn a_shared_folder_keeps_all_else_that_is_in_it() {
    let desk = Desk::new();
    desk.edit("v/a", "mine");
    desk.edit("v/other", "mine");
    for files in ["a=1 b=1", "a=2", "a=3 b=3 c=3", "a=4"] {
        desk.export_folder(files, "", Sharing::WithOthers).unwrap();
    }
    assert_eq!(
        desk.listing(),
        "v.1.bak/a=mine v/a=4 v/b=3 v/c=3 v/other=mine"
    );
}

#[test]
fn a_folder_that_cannot_be_written_whole_stays_as_it_was() {
    let desk = Desk::new();
    let export = |files| desk.export_folder(files, "", Sharing::WithOthers);
    export("a=1 b=1").unwrap();
    let refusal = export("a=2 b/c=2").unwrap_err();
    assert!(refusal.contains("is a file, not a folder"), "{refusal}");
    assert_eq!(desk.listing(), "v/a=1 v/b=1");
}
