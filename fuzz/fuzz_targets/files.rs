//! What both file formats promise.

use treeplay::draw::{Drawing, Options};
use treeplay::formats::{FileGame, decode};
use treeplay::{Error, Result, iso};

/// Any bytes are refused with a place, or are a game that reads back from both formats.
pub fn check(bytes: &[u8], read: fn(&str) -> Result<FileGame>) {
    let game = match decode(bytes).and_then(|text| read(&text)) {
        Ok(game) => game,
        Err(error) => return assert!(matches!(error, Error::Parse(_)), "{error}"),
    };
    let (efg, newick) = (game.efg().to_string(), game.newick().to_string());
    let from_efg = FileGame::from_efg(&efg).unwrap();
    let from_newick = FileGame::from_newick(&newick).unwrap();
    assert!(!efg.contains("\\\""));
    assert_eq!(from_efg.efg().to_string(), efg);
    assert_eq!(from_newick.newick().to_string(), newick);
    for copy in [from_efg, from_newick] {
        assert!(iso::compare(&game, &copy).unwrap().renaming().is_some());
    }
    let svg = Drawing::of(&game, &Options::new())
        .unwrap()
        .svg()
        .to_string();
    assert!(!svg.contains("<script"));
}
