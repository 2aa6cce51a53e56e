//! Red-blue-green Hackenbush.

mod graph;
mod principles;

use std::iter::from_fn;

pub use graph::{EdgeColour, Hackenbush, HackenbushPosition};

use crate::partizan::{Conway, Partizan, Side};
use graph::members;

impl Partizan for Hackenbush {
    type Position = HackenbushPosition;
    type Move = u8;

    fn start(&self) -> Self::Position {
        HackenbushPosition(self.all_edges())
    }

    fn moves(&self, position: &Self::Position, side: Side) -> impl IntoIterator<Item = u8> {
        let forbidden = match side {
            Side::Left => self.red,
            Side::Right => self.blue,
        };
        HackenbushPosition(position.0 & !forbidden).edges()
    }

    fn play(&self, position: &Self::Position, _: Side, edge: &u8) -> Self::Position {
        HackenbushPosition(self.grounded(position.0 & !(1 << (edge - 1))))
    }

    fn split(&self, position: &Self::Position) -> Option<impl IntoIterator<Item = Self::Position>> {
        let mut rest = position.0;
        Some(from_fn(move || {
            let part = self.joined_to(1 << members(rest).next()?, rest);
            rest ^= part;
            Some(HackenbushPosition(part))
        }))
    }

    fn value(&self, position: &Self::Position) -> Option<Conway> {
        let coloured = position.0 & (self.blue | self.red);
        if coloured == 0 {
            Some(self.green_graph(position.0).into())
        } else if coloured == position.0 {
            self.red_blue_forest(position.0).map(Conway::from)
        } else {
            None
        }
    }

    fn key(&self, position: &Self::Position) -> Option<u128> {
        Some(position.0)
    }

    fn key_bits(&self) -> u32 {
        self.ends.len() as u32
    }

    fn position_of(&self, key: u128) -> Option<Self::Position> {
        (self.grounded(key) == key).then_some(HackenbushPosition(key))
    }

    /// The edges that are gone.
    fn stage(&self, position: &Self::Position) -> Option<u32> {
        Some((self.all_edges() & !position.0).count_ones())
    }

    fn position_name(&self, position: &Self::Position) -> String {
        let name = |edge| match self.colour(edge) {
            EdgeColour::Blue => format!("B{}", edge + 1),
            EdgeColour::Red => format!("R{}", edge + 1),
            EdgeColour::Green => format!("G{}", edge + 1),
        };
        let names: Vec<String> = members(position.0).map(name).collect();
        format!("[{}]", names.join(" "))
    }
}
