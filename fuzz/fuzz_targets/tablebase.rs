//! The reader of tablebases.
#![no_main]

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/suite/tablebase/forge.rs"]
mod forge;

use std::sync::LazyLock;

use treeplay::games::Quixo;

static GAME: LazyLock<Quixo> = LazyLock::new(|| Quixo::new(3).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| forge::check(&GAME, bytes));
