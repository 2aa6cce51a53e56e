//! The men of an ending, and all the ways to place them.

use std::str::FromStr;

use cozy_chess::{Color, Piece, Square};

use crate::position::{MOST_MEN, Man, Position};

#[derive(Clone)]
pub struct Material(Vec<(Color, Piece)>);

impl FromStr for Material {
    type Err = &'static str;

    /// Reads a name such as `KQKR`. Black's men begin at the second king.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected K and White's other men, then K and Black's, from Q R B N P";
        let (mut men, mut colors, mut owner) = (Vec::new(), Color::ALL.into_iter(), None);
        for letter in name.chars() {
            let piece = Piece::try_from(letter.to_ascii_lowercase()).map_err(|_| FORM)?;
            if piece == Piece::King {
                owner = colors.next();
            }
            men.push((owner.ok_or(FORM)?, piece));
        }
        match men.len() {
            _ if owner != Some(Color::Black) => Err(FORM),
            3..=MOST_MEN => Ok(Self(men)),
            _ => Err("expected three or four men, kings included"),
        }
    }
}

impl Material {
    /// The legal positions with either side to move, without their mirror images.
    pub fn positions(&self) -> impl Iterator<Item = Position> + Clone {
        // In the order of their keys, so that one probe of a table after another finds its block cached.
        let mut men = self.0.clone();
        men.sort_by_key(|&(color, piece)| (color as u8, piece));
        let placements = 0..Square::NUM.pow(men.len() as u32);
        let turns = Color::ALL.into_iter();
        let all = turns.flat_map(move |turn| placements.clone().map(move |it| (turn, it)));
        all.map(move |(to_move, placement)| place(&men, placement, to_move))
            .filter(|position| position.is_legal() && *position == position.canonical())
    }
}

/// Puts each man on the square that one digit of `placement` names, in base 64.
fn place(men: &[(Color, Piece)], mut placement: usize, to_move: Color) -> Position {
    let mut placed = [None; MOST_MEN];
    for (slot, &(color, piece)) in placed.iter_mut().zip(men).rev() {
        let square = Square::index(placement % Square::NUM);
        *slot = Some(Man {
            color,
            piece,
            square,
        });
        placement /= Square::NUM;
    }
    Position::new(placed, to_move, None)
}
