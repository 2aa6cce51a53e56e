//! The reader and the writer of Newick files.
#![no_main]

mod files;

use treeplay::formats::FileGame;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| files::check(bytes, read));

/// The last tree. The reader of one tree must agree with the reader of all.
fn read(text: &str) -> treeplay::Result<FileGame> {
    let (one, all) = (FileGame::from_newick(text), FileGame::all_from_newick(text));
    let written = |game: &FileGame| game.newick().to_string();
    match all.as_deref() {
        Ok([only]) => assert_eq!(written(only), written(&one.unwrap())),
        _ => assert!(one.is_err()),
    }
    Ok(all?.pop().unwrap())
}
