//! Games of claiming points to complete a line.

mod analysis;
mod game;
mod mnk;
mod points;
mod position;
mod sum;
mod symmetry;
mod threats;

pub use game::LineGame;
pub use position::LinePosition;

use crate::{Bounds, Cell, Game, Picture, Player, Score, Value};
use game::Look;
use points::{members, single};

impl Game for LineGame {
    type Position = LinePosition;
    type Move = u8;

    fn start(&self) -> LinePosition {
        LinePosition {
            mine: 0,
            theirs: 0,
            lost: false,
        }
    }

    #[inline]
    fn moves(&self, position: &LinePosition) -> impl IntoIterator<Item = u8> {
        members(self.free(position))
    }

    #[inline]
    fn play(&self, position: &LinePosition, &point: &u8) -> LinePosition {
        let held = position.mine | single(point);
        LinePosition {
            mine: position.theirs,
            theirs: held,
            lost: self.has_line_through(held & !position.theirs, point),
        }
    }

    #[inline]
    fn ending(&self, position: &LinePosition) -> Option<Score> {
        if position.lost {
            Some(Score::LOSS)
        } else {
            (self.free(position) == 0).then_some(Score::DRAW)
        }
    }

    fn canonical(&self, position: &LinePosition) -> Option<LinePosition> {
        let useless = analysis::useless_points(self, position);
        let sets = (position.mine | useless, position.theirs | useless);
        let images = self
            .symmetries
            .iter()
            .map(|map| (map.apply(sets.0), map.apply(sets.1)));
        let (mine, theirs) = images.fold(sets, Ord::min);
        Some(LinePosition {
            mine,
            theirs,
            ..*position
        })
    }

    #[inline]
    fn key(&self, position: &LinePosition) -> Option<u128> {
        let points = u32::from(self.points());
        (2 * points < u128::BITS)
            .then(|| (position.mine << points | position.theirs) << 1 | u128::from(position.lost))
    }

    fn key_bits(&self) -> u32 {
        (2 * u32::from(self.points()) + 1).min(u128::BITS)
    }

    #[inline]
    fn position_of(&self, key: u128) -> Option<LinePosition> {
        let points = u32::from(self.points());
        (key.checked_shr(2 * points + 1)? == 0).then(|| LinePosition {
            mine: key >> (points + 1),
            theirs: key >> 1 & ((1 << points) - 1),
            lost: key & 1 == 1,
        })
    }

    /// The points that are claimed.
    #[inline]
    fn stage(&self, position: &LinePosition) -> Option<u32> {
        Some((position.mine | position.theirs).count_ones())
    }

    fn bounds(&self, position: &LinePosition, threshold: Value) -> Bounds {
        analysis::bounds(self, position, threshold)
    }

    fn shortlist(&self, position: &LinePosition) -> Option<impl IntoIterator<Item = u8>> {
        Some(analysis::shortlist(self, position))
    }

    fn move_name(&self, _: &LinePosition, &point: &u8) -> String {
        let index = usize::from(point).wrapping_sub(1);
        match self.look {
            Look::Grid { columns } if point > 0 => square_name(index % columns, index / columns),
            Look::Words(words) if index < words.len() => words[index].into(),
            _ => point.to_string(),
        }
    }

    fn has_one_letter_moves(&self) -> bool {
        matches!(self.look, Look::Numbers) && self.points() <= 9
    }

    fn position_name(&self, position: &LinePosition) -> String {
        let list = |points| {
            let names = members(points).map(|point| self.move_name(position, &point));
            names.collect::<Vec<_>>().join(" ")
        };
        let useless = position.mine & position.theirs;
        let [first, second] =
            [Player::First, Player::Second].map(|player| list(position.held_by(player) ^ useless));
        match useless {
            0 => format!("[{first}] against [{second}]"),
            _ => format!(
                "[{first}] against [{second}], with [{}] taken to no use",
                list(useless)
            ),
        }
    }

    fn picture(&self, position: &LinePosition) -> Option<Picture> {
        let points = usize::from(self.points());
        let columns = match self.look {
            Look::Grid { columns } => columns,
            Look::Numbers if points <= 9 => points,
            _ => return None,
        };
        Some(Picture::from_fn(
            columns,
            points / columns,
            |column, row| {
                let point = (row * columns + column + 1) as u8;
                match position.owner(point) {
                    Some(_) if position.mine & position.theirs & single(point) != 0 => Cell::Filled,
                    Some(player) => Cell::Piece(player),
                    None if self.has_one_letter_moves() => Cell::Symbol(char::from(b'0' + point)),
                    None => Cell::Empty,
                }
            },
        ))
    }
}

/// Columns are lettered as in a spreadsheet: `a` to `z`, then `aa`.
fn square_name(column: usize, row: usize) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    match column / 26 {
        0 => format!("{}{}", letter(column), row + 1),
        round => format!("{}{}{}", letter(round - 1), letter(column % 26), row + 1),
    }
}
