//! What the playable boards know: every position of the 15 game, solved. The script has no rules.

use std::collections::HashMap;

use treeplay::games::LineGame;
use treeplay::strategy::rank_moves;
use treeplay::{Game, Result};

use crate::lesson::joined;
use crate::strategies::won_lines;

/// The data that `boards.js` describes. `squares` are the magic square's numbers, row by row.
pub fn json(numbers: &LineGame, squares: &[u8]) -> Result<String> {
    let mut positions = vec![numbers.start()];
    let mut places = HashMap::from([(numbers.start(), 0)]);
    let (mut values, mut entries) = (Vec::new(), Vec::new());
    while let Some(&position) = positions.get(entries.len()) {
        let moves = rank_moves(numbers, &position)?.into_iter().map(|ranked| {
            let (number, value) = (*ranked.mv(), ranked.value());
            let next = *places
                .entry(numbers.play(&position, &number))
                .or_insert_with_key(|&next| {
                    positions.push(next);
                    positions.len() - 1
                });
            let worth = values
                .iter()
                .position(|&known| known == value)
                .unwrap_or_else(|| {
                    values.push(value);
                    values.len() - 1
                });
            format!("[{number},{worth},{next}]")
        });
        let triples = won_lines(numbers, &position).into_iter().map(array);
        entries.push(format!("[{},{}]", array(moves), array(triples)));
    }

    let values = values.iter().map(|value| {
        let plies = value.plies().unwrap_or(0);
        format!(r#"["{}",{plies}]"#, value.outcome())
    });
    let (squares, values, positions) = (array(squares), array(values), array(entries));
    Ok(format!(
        r#"{{"squares":{squares},"values":{values},"positions":{positions}}}"#
    ))
}

fn array(items: impl IntoIterator<Item: std::fmt::Display>) -> String {
    format!("[{}]", joined(items, ","))
}
