//! Records of play: lists of moves, checked against the rules, read and written.
//!
//! ```
//! use treeplay::{Game, record};
//!
//! /// Take one or two matches; who cannot move loses.
//! struct Matches(u32);
//! # impl Game for Matches {
//! #     type Position = u32;
//! #     type Move = u32;
//! #     fn start(&self) -> u32 { self.0 }
//! #     fn moves(&self, left: &u32) -> impl IntoIterator<Item = u32> { 1..=(*left).min(2) }
//! #     fn play(&self, left: &u32, taken: &u32) -> u32 { left - taken }
//! # }
//!
//! let game = Matches(5);
//! let moves = record::parse_moves(&game, &5, "2, 2")?;
//! assert_eq!(record::play_moves(&game, &5, &moves)?, 1);
//! assert_eq!(record::format_moves(&game, &5, &moves)?, "2 2");
//!
//! let error = record::play_moves(&game, &5, &[2, 2, 2]).unwrap_err();
//! assert_eq!(error.to_string(), "move 3 (2) is illegal: the only legal move is 1");
//! # Ok::<(), treeplay::Error>(())
//! ```

mod word;

use std::slice::from_ref;

use crate::cursor::Cursor;
use crate::error::{Error, Limit, Result, excerpt, quote};
use crate::game::{Game, legal_moves};
use crate::limits::{Limits, Meter};
use crate::store::{DeepList, Interner, Map};
use word::{Word, is_separator, quoted};

/// How many legal moves an error message lists.
const MOST_MOVES_LISTED: usize = 12;

/// The position after `moves`, each of which is checked before it is played.
///
/// # Errors
///
/// [`Error::IllegalMove`] names the first move that cannot be played, and its place in the list.
pub fn play_moves<G: Game>(game: &G, from: &G::Position, moves: &[G::Move]) -> Result<G::Position> {
    play_moves_within(game, from, moves, &Limits::new())
}

/// [`play_moves`], within limits.
///
/// # Errors
///
/// As for [`play_moves`], and [`Error::Limit`] when one of `limits` is met.
pub fn play_moves_within<G: Game>(
    game: &G,
    from: &G::Position,
    moves: &[G::Move],
    limits: &Limits,
) -> Result<G::Position> {
    let (mut position, meter) = (from.clone(), &mut Meter::start(limits));
    for (mv, ply) in moves.iter().zip(1..) {
        position = play_checked(game, &position, mv, ply, meter)?;
    }
    Ok(position)
}

/// Reads a list of moves, each written as its [`move_name`](Game::move_name).
///
/// Commas or blanks separate the moves, and a game that
/// [has one-letter moves](Game::has_one_letter_moves) needs neither. Letter case matters only
/// between moves that differ in nothing else. A name may itself hold commas and blanks: the longest
/// one that fits is taken. To say where a name ends, put it in double quotes, with `""` for a quote.
///
/// # Errors
///
/// [`Error::Parse`] gives the line and column of the first move that cannot be played, its place in
/// the list, and the moves that are legal there.
pub fn parse_moves<G: Game>(game: &G, from: &G::Position, text: &str) -> Result<Vec<G::Move>> {
    parse_moves_within(game, from, text, &Limits::new())
}

/// [`parse_moves`], within limits.
///
/// # Errors
///
/// As for [`parse_moves`], and [`Error::Limit`] when one of `limits` is met.
pub fn parse_moves_within<G: Game>(
    game: &G,
    from: &G::Position,
    text: &str,
    limits: &Limits,
) -> Result<Vec<G::Move>> {
    let (mut position, meter) = (from.clone(), &mut Meter::start(limits));
    let (mut moves, mut cursor) = (DeepList::new(meter.budget()), Cursor::new(text));
    cursor.take_while(is_separator);
    while !cursor.rest().is_empty() {
        let mut word = Word::at(cursor.rest(), game.has_one_letter_moves());
        let mut chosen = None;
        find_move(game, &position, meter, &mut |mv, _| {
            if word.prefers(&game.move_name(&position, &mv)) {
                chosen = Some(mv);
            }
            Ok(false)
        })?;
        let (Some(mv), Some(length)) = (chosen, word.length()) else {
            let legal = first_names(game, &position);
            return Err(unreadable(&cursor, &word, moves.len() + 1, legal));
        };
        meter.tick()?;
        position = game.play(&position, &mv);
        moves.push(mv)?;
        cursor.eat_str(&cursor.rest()[..length]);
        cursor.take_while(is_separator);
    }
    Ok(moves.into_vec())
}

/// Writes a list of moves so that [`parse_moves`] reads it back.
///
/// Blanks separate the moves, or commas if a name holds a blank. Names are quoted only if the list
/// would otherwise be misread.
///
/// # Errors
///
/// [`Error::IllegalMove`] names the first move that cannot be played, and its place in the list.
pub fn format_moves<G: Game>(game: &G, from: &G::Position, moves: &[G::Move]) -> Result<String> {
    format_moves_within(game, from, moves, &Limits::new())
}

/// [`format_moves`], within limits.
///
/// # Errors
///
/// As for [`format_moves`], and [`Error::Limit`] when one of `limits` is met.
pub fn format_moves_within<G: Game>(
    game: &G,
    from: &G::Position,
    moves: &[G::Move],
    limits: &Limits,
) -> Result<String> {
    let (mut position, meter) = (from.clone(), &mut Meter::start(limits));
    let mut names = DeepList::new(meter.budget());
    for (mv, ply) in moves.iter().zip(1..) {
        let next = play_checked(game, &position, mv, ply, meter)?;
        names.push(game.move_name(&position, mv))?;
        position = next;
    }
    joined(&names, meter, &|text, limits| {
        Ok(parse_moves_within(game, from, text, limits)? == moves)
    })
}

/// Writes several moves of one position, each as [`format_moves`] would write it alone. The
/// position's moves are listed once, not once for each.
///
/// ```
/// use treeplay::games::LineGame;
/// use treeplay::{Game, Limits, record};
///
/// let game = LineGame::tic_tac_toe();
/// let names = record::format_each_within(&game, &game.start(), &[1, 5], &Limits::new())?;
/// assert_eq!(names, ["a1", "b2"]);
/// # Ok::<(), treeplay::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::IllegalMove`] names the first move that cannot be played, and its place in the list.
/// [`Error::Limit`] when one of `limits` is met.
pub fn format_each_within<G: Game>(
    game: &G,
    position: &G::Position,
    moves: &[G::Move],
    limits: &Limits,
) -> Result<Vec<String>> {
    let meter = &mut Meter::start(limits);
    let (mut legal, mut uses) = (Interner::new(meter.budget()), Map::new(meter.budget()));
    find_move(game, position, meter, &mut |mv, meter| {
        *uses.get_or_insert_with(game.move_name(position, &mv), || 0_u32, meter)? += 1;
        legal.add(mv, meter)?;
        Ok(false)
    })?;
    let mut texts = DeepList::new(meter.budget());
    for (mv, ply) in moves.iter().zip(1..) {
        meter.tick()?;
        if legal.find(mv).is_none() {
            return Err(illegal(ply, mv, first_names(game, position)));
        }
        let name = game.move_name(position, mv);
        // A name fits itself better than any other does, unless it begins like something else.
        let is_plain = name.starts_with(|letter| !is_separator(letter) && letter != '"');
        texts.push(match uses.get(&name) {
            Some(1) if is_plain => name,
            Some(_) if is_plain => quoted(&name),
            _ => format_moves_within(game, position, from_ref(mv), &meter.limits())?,
        })?;
    }
    Ok(texts.into_vec())
}

/// The names as one text, in quotes unless it `reads_back` without.
fn joined(
    names: &[String],
    meter: &mut Meter,
    reads_back: &dyn Fn(&str, &Limits) -> Result<bool>,
) -> Result<String> {
    let has_blanks = names.iter().any(|name| name.contains(char::is_whitespace));
    let plain = names.join(if has_blanks { ", " } else { " " });
    let _plain = meter.budget().charge(plain.len())?;
    match reads_back(&plain, &meter.limits()) {
        Ok(true) => Ok(plain),
        Ok(false) | Err(Error::Parse(_) | Error::Limit(Limit::Size { .. })) => {
            Ok(Vec::from_iter(names.iter().map(|name| quoted(name))).join(" "))
        }
        Err(error) => Err(error),
    }
}

/// Shows the legal moves to `is_wanted`, and says whether it wanted one.
fn find_move<G: Game>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter,
    is_wanted: &mut dyn FnMut(G::Move, &mut Meter) -> Result<bool>,
) -> Result<bool> {
    for (mv, count) in legal_moves(game, position).zip(1..) {
        meter.tick()?;
        Meter::allow_moves(count)?;
        if is_wanted(mv, meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn play_checked<G: Game>(
    game: &G,
    position: &G::Position,
    mv: &G::Move,
    ply: usize,
    meter: &mut Meter,
) -> Result<G::Position> {
    match find_move(game, position, meter, &mut |legal, _| Ok(legal == *mv))? {
        true => Ok(game.play(position, mv)),
        false => Err(illegal(ply, mv, first_names(game, position))),
    }
}

/// The names of as many legal moves as an error message lists, and one more.
#[cold]
fn first_names<G: Game>(game: &G, position: &G::Position) -> Vec<String> {
    let moves = legal_moves(game, position).take(MOST_MOVES_LISTED + 1);
    Vec::from_iter(moves.map(|mv| excerpt(&game.move_name(position, &mv))))
}

fn illegal(ply: usize, mv: &dyn std::fmt::Debug, legal: Vec<String>) -> Error {
    Error::IllegalMove {
        ply,
        // A game need not be able to name a move that is not legal.
        name: quote(mv),
        reason: legal_instead(legal),
    }
}

fn unreadable(cursor: &Cursor<'_>, word: &Word<'_>, ply: usize, legal: Vec<String>) -> Error {
    let error = Error::IllegalMove {
        ply,
        name: excerpt(word.as_written()),
        reason: match word.tied {
            true => "more than one move is written that way".to_owned(),
            false => legal_instead(legal),
        },
    };
    cursor.error_at(cursor.offset(), error.to_string()).into()
}

fn legal_instead(mut names: Vec<String>) -> String {
    if let Some(spare) = names.get_mut(MOST_MOVES_LISTED) {
        "…".clone_into(spare);
    }
    match names.as_slice() {
        [] => "the game is over".to_owned(),
        [name] => format!("the only legal move is {name}"),
        _ => format!("the legal moves are {}", names.join(", ")),
    }
}
