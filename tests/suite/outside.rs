//! Three games that the library lacks, written as a user would: solved, audited, compared and drawn.

use treeplay::adapters::{DepthLimit, Misere};
use treeplay::draw::{Drawing, Options};
use treeplay::graph::{Cardinal, ValueTable};
use treeplay::iso::{self, Folded};
use treeplay::strategy::{self, Perfect, Strategy, Translated};
use treeplay::{
    Cell, Error, Game, Outcome, Picture, Player, Result, Score, Solver, Tree, Value, census, laws,
    record, solve,
};

use crate::common::erased::{Erased, Move, erase};
use crate::common::reference;

/// Points and extra turns. A row is a player's pits and then their store, the mover's row first.
struct Kalah {
    pits: usize,
    seeds: u8,
}

impl Game for Kalah {
    type Position = [Vec<u8>; 2];
    type Move = usize;

    fn start(&self) -> Self::Position {
        [0, 1].map(|_| [vec![self.seeds; self.pits], vec![0]].concat())
    }
    fn moves(&self, [mine, _]: &Self::Position) -> impl IntoIterator<Item = usize> {
        (0..self.pits).filter(|&pit| mine[pit] > 0)
    }
    fn play(&self, before: &Self::Position, &pit: &usize) -> Self::Position {
        let (mut rows, store) = (before.clone(), self.pits);
        let mut last = pit;
        for _ in 0..std::mem::take(&mut rows[0][pit]) {
            last = (last + 1) % (2 * store + 1);
            rows[last / (store + 1)][last % (store + 1)] += 1;
        }
        if last < store && rows[0][last] == 1 {
            rows[0][store] += 1 + std::mem::take(&mut rows[1][store - 1 - last]);
            rows[0][last] = 0;
        }
        if last != store {
            rows.reverse();
        }
        rows
    }
    fn keeps_turn(&self, [mine, _]: &Self::Position, &pit: &usize) -> bool {
        (pit + usize::from(mine[pit])) % (2 * self.pits + 1) == self.pits
    }
    fn ending(&self, rows: &Self::Position) -> Option<Score> {
        let is_bare = |row: &Vec<u8>| row[..self.pits].iter().all(|&seeds| seeds == 0);
        let seeds = |row: &[u8]| row.iter().map(|&seeds| i32::from(seeds)).sum::<i32>();
        (rows.iter().any(is_bare)).then(|| Score::new(seeds(&rows[0]) - seeds(&rows[1])))
    }
}

/// Passes. The discs of the mover and of the opponent are bits, in rows of five with one spare.
struct Othello;

impl Othello {
    const BOARD: u32 = 0b01111_01111_01111_01111;

    fn flips([mine, theirs]: [u32; 2], square: u32) -> u32 {
        let along = |step| {
            let (mut run, mut next) = (0, 1_u32.rotate_left(square + step));
            while next & theirs != 0 {
                (run, next) = (run | next, next.rotate_left(step));
            }
            if next & mine != 0 { run } else { 0 }
        };
        [1, 4, 5, 6, 26, 27, 28, 31].map(along).iter().sum()
    }

    fn squares(discs: [u32; 2]) -> impl Iterator<Item = u32> {
        let free = Self::BOARD & !discs[0] & !discs[1];
        (0..20).filter(move |&square| free >> square & 1 == 1 && Self::flips(discs, square) != 0)
    }
}

impl Game for Othello {
    type Position = [u32; 2];
    /// `None` is a pass.
    type Move = Option<u32>;

    fn start(&self) -> [u32; 2] {
        [1 << 7 | 1 << 11, 1 << 6 | 1 << 12]
    }
    fn moves(&self, &discs: &[u32; 2]) -> impl IntoIterator<Item = Option<u32>> {
        let mut squares = Self::squares(discs);
        std::iter::once(squares.next()).chain(squares.map(Some))
    }
    fn play(&self, &[mine, theirs]: &[u32; 2], mv: &Option<u32>) -> [u32; 2] {
        let gain = mv.map_or(0, |square| {
            1 << square | Self::flips([mine, theirs], square)
        });
        [theirs & !gain, mine | gain]
    }
    fn ending(&self, &[mine, theirs]: &[u32; 2]) -> Option<Score> {
        let mut squares = Self::squares([mine, theirs]).chain(Self::squares([theirs, mine]));
        let lead = mine.count_ones() as i32 - theirs.count_ones() as i32;
        squares.next().is_none().then_some(Score::new(lead))
    }
    fn move_name(&self, _: &[u32; 2], mv: &Option<u32>) -> String {
        let name = |at: u32| format!("{}{}", char::from(b'a' + at as u8 % 5), at / 5 + 1);
        mv.map_or("pass".into(), name)
    }
}

/// Cycles. Each player places three men, and then slides one along a line, until three are in a row.
struct Morris {
    lines: [[usize; 3]; 8],
}

const ROWS: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

impl Game for Morris {
    type Position = ([Option<Player>; 9], Player);
    /// Where a man comes from, if he is on the board, and where he goes.
    type Move = (Option<usize>, usize);

    fn start(&self) -> Self::Position {
        ([None; 9], Player::First)
    }
    fn moves(&self, &(men, mover): &Self::Position) -> impl IntoIterator<Item = Self::Move> {
        let steps = |&[a, b, c]: &[usize; 3]| [(a, b), (b, a), (b, c), (c, b)];
        let mut moves: Vec<_> = match men.iter().flatten().count() {
            ..6 => (0..9).map(|to| (None, to)).collect(),
            _ => (self.lines.iter().flat_map(steps))
                .filter_map(|(from, to)| (men[from] == Some(mover)).then_some((Some(from), to)))
                .collect(),
        };
        moves.retain(|&(_, to)| men[to].is_none());
        moves
    }
    fn play(&self, &(mut men, mover): &Self::Position, &(from, to): &Self::Move) -> Self::Position {
        men[from.unwrap_or(to)] = None;
        men[to] = Some(mover);
        (men, mover.opponent())
    }
    fn ending(&self, (men, mover): &Self::Position) -> Option<Score> {
        let is_theirs = |line: &[usize; 3]| line.map(|at| men[at]) == [Some(mover.opponent()); 3];
        self.lines.iter().any(is_theirs).then_some(Score::LOSS)
    }
    fn picture(&self, (men, _): &Self::Position) -> Option<Picture> {
        let cell = |column, row| Option::map_or(men[3 * row + column], Cell::Empty, Cell::Piece);
        Some(Picture::from_fn(3, 3, cell))
    }
}

/// Checks all that does not depend on the game, and returns its value.
fn try_everything(game: &Erased<'static>) -> Result<Value> {
    laws::check(game)?;
    let values = reference::values(game, &game.start());
    let (table, mut solver) = (ValueTable::of(game)?, Solver::new(game));
    assert_eq!(census(game)?.positions(), values.len() as u64);
    for (position, &value) in &values {
        assert_eq!(table.value(position), Some(value));
        assert_eq!(solver.value(position)?, value);
    }
    let value = solve(game)?.value();
    for (player, share) in [(Player::First, value), (Player::Second, -value)] {
        let audit = strategy::audit(game, &mut Perfect::new(game), player)?;
        assert_eq!(audit.guarantee(), share);
    }
    let line = solver.principal_line(&game.start())?;
    let text = record::format_moves(game, &game.start(), &line)?;
    assert_eq!(record::parse_moves(game, &game.start(), &text)?, line);
    assert!(strategy::annotate(game, &line)?.mistakes().is_empty());

    assert!(iso::compare(game, &erase(Folded::new(game)?))?.same_tree());
    assert!(!iso::compare(game, &erase(Misere::new(game)))?.same_choices());
    let drawing = Drawing::of(game, &Options::new().depth(2).values(true))?;
    assert_eq!(
        census(&DepthLimit::new(game, 2))?.nodes(),
        drawing.nodes() as u64
    );
    assert!(drawing.svg().to_string().contains("<svg"));
    Ok(value)
}

#[test]
fn kalah_is_solved_to_the_last_seed() -> Result<()> {
    let game = erase(Kalah { pits: 3, seeds: 2 });
    let score = try_everything(&game)?.score();
    let climb = |goal| Tree::of(&game).map(|tree| tree.climb_for(goal).expression().at_zero());
    assert_eq!((climb(score)?, climb(Score::new(score.get() + 1))?), (0, 1));
    Ok(())
}

#[test]
fn the_second_player_wins_othello_on_16_squares_by_8_discs() -> Result<()> {
    let game = erase(Othello);
    assert_eq!(try_everything(&game)?.score(), Score::new(-8));
    assert_eq!(*iso::symmetries(&game)?.count(), 4);
    Ok(())
}

#[test]
fn three_mens_morris_is_won_from_the_centre_and_can_go_on_for_ever() -> Result<()> {
    let game = erase(Morris { lines: ROWS });
    assert_eq!(try_everything(&game)?.outcome(), Outcome::Win);
    assert_eq!(
        solve(&game)?.best_moves(),
        [Move::new((None::<usize>, 4_usize))]
    );
    assert_eq!(*census(&game)?.nodes(), Cardinal::Infinite);
    assert!(matches!(Tree::of(&game), Err(Error::EndlessPlay { .. })));

    let lines = ROWS.map(|row| row.map(|point| [7, 0, 5, 2, 4, 6, 3, 8, 1][point]));
    assert_eq!(*iso::renamings(&game, &erase(Morris { lines }))?.count(), 8);
    Ok(())
}

/// A word from which each move takes the first letter. Its positions and moves borrow.
struct Letters<'a>(&'a [u8]);

impl<'a> Game for Letters<'a> {
    type Position = &'a [u8];
    type Move = &'a u8;

    fn start(&self) -> &'a [u8] {
        self.0
    }

    fn moves(&self, word: &&'a [u8]) -> impl IntoIterator<Item = &'a u8> {
        word.first()
    }

    fn play(&self, word: &&'a [u8], _: &&'a u8) -> &'a [u8] {
        &word[1..]
    }
}

#[test]
#[allow(clippy::needless_late_init, reason = "the order of drops is the point")]
fn a_result_may_be_declared_before_the_data_that_its_positions_borrow() {
    let (table, folded, mut translated);
    let word = b"ab".to_vec();
    let (game, renaming) = (Letters(&word), Vec::from_iter(word.iter().zip(&word)));
    table = ValueTable::of(&game).unwrap();
    folded = Folded::new(&game).unwrap();
    translated = Translated::new(&game, TakeFirst, &game, &renaming).unwrap();
    assert_eq!(table.value(&folded.start()), Some(Value::loss_in(2)));
    assert_eq!(translated.choices(&game, &game.start()), Ok(vec![&b'a']));
}

struct TakeFirst;

impl<'a> Strategy<Letters<'a>> for TakeFirst {
    fn choices(&mut self, _: &Letters<'a>, word: &&'a [u8]) -> Result<Vec<&'a u8>> {
        Ok(vec![&word[0]])
    }
}
