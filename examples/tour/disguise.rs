//! The 15 game is tic-tac-toe, and a game that looks just like it is not.

use treeplay::games::LineGame;
use treeplay::iso::{self, Meaning};
use treeplay::strategy::rank_moves;
use treeplay::{Game, census, solve};

use crate::common::Result;
use crate::lesson::{Block, Figure, Lesson, either, gathered, grouped, joined, verdict, yes_or_no};
use crate::page::boards;
use crate::square::MagicSquare;

pub fn teach(lesson: &mut Lesson) -> Result<MagicSquare> {
    let (squares, numbers) = (LineGame::tic_tac_toe(), LineGame::fifteen());
    let square = magic_square(lesson, &squares, &numbers)?;
    openings(lesson, &numbers, &square)?;
    near_miss(lesson, &squares)?;
    Ok(square)
}

fn magic_square(
    lesson: &mut Lesson,
    squares: &LineGame,
    numbers: &LineGame,
) -> Result<MagicSquare> {
    lesson.ask("Why is the 15 game tic-tac-toe?");
    lesson.say(
        "Two games are the same if renaming the moves of one turns its every line of play into one \
         of the other, with the same result. The library is handed both games, knows nothing of \
         boards or sums, and looks for a number to write on each square. It finds:",
    );
    let sameness = iso::compare(squares, numbers)?;
    let mut renaming = sameness.renaming().ok_or("the games differ")?.to_vec();
    renaming.sort_unstable();
    let magic: Vec<u8> = renaming.iter().map(|&(_, number)| number).collect();
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect();
    lesson.add(Block::Square(magic.chunks(3).map(row).collect()));

    let sum = |line: Vec<u8>| -> u8 { line.iter().map(|&at| magic[usize::from(at) - 1]).sum() };
    let sums = joined(squares.lines().map(sum), ", ");
    lesson.fact("sums of its rows, columns and diagonals", sums);
    lesson.fact("such renamings", iso::renamings(squares, numbers)?.count());
    lesson.say(
        "It is a magic square, and the other renamings are its turns and mirror images. Three \
         numbers that add up to 15 are three in a line.",
    );
    lesson.add(Block::Boards(boards::json(numbers, &magic)?));
    Ok(MagicSquare::new(squares.clone(), magic))
}

/// A picture for each kind of first move, with its replies.
fn openings(lesson: &mut Lesson, numbers: &LineGame, square: &MagicSquare) -> Result {
    let ranked = rank_moves(numbers, &numbers.start())?;
    let after = |number| square.play(&square.start(), number);
    let kinds = gathered(
        ranked
            .iter()
            .map(|it| (square.canonical(&after(it.mv())), it)),
    );
    let mut figures = Vec::new();
    for (_, alike) in kinds {
        let first = alike[0];
        let others = Vec::from_iter(alike[1..].iter().map(|it| it.mv()));
        let mut caption = format!(
            "{} of O's {} replies lose.",
            first.losing_replies(),
            first.replies()
        );
        if !others.is_empty() {
            caption += &format!(
                " An opening with {} is a mirror image of this.",
                either(&others)
            );
        }
        let opening = square.opened_with(*first.mv());
        let options = MagicSquare::options()
            .depth(2)
            .fold_symmetry(true)
            .cut_marks(false);
        figures.push(Figure::of(
            &opening,
            options,
            format!("X opens with {}", first.mv()),
            caption,
        )?);
    }
    lesson.show(
        "The pictures from here on are trees of moves. A box is a position, and its mark says who \
         wins from there with best play; “in 5” counts the moves of both players that are still to \
         come. A branch is a move, labelled with the number taken; with “×2” it stands for two \
         moves that are mirror images. A thick branch is a best move: it wins soonest, or keeps \
         the draw, or loses latest.",
        figures,
    );
    Ok(())
}

fn near_miss(lesson: &mut Lesson, squares: &LineGame) -> Result {
    lesson.ask("Would 14 do as well as 15?");
    lesson.say(
        "Counting is not enough to tell whether two games are the same. Here and below, the \
         length of a win counts the moves of both players.",
    );
    let game_of = |target| LineGame::sum(9, 3, target);
    let mut rows = Vec::new();
    for target in [14, 15, 16] {
        let game = game_of(target)?;
        rows.push(vec![
            target.to_string(),
            game.lines().len().to_string(),
            grouped(census(&game)?.positions()),
            verdict(solve(&game)?.value()),
        ]);
    }
    lesson.table(&["sum", "triples", "positions", "best play"], rows);
    let fourteen = game_of(14)?;
    for (name, other) in [("tic-tac-toe", squares), ("the 16 game", &game_of(16)?)] {
        let same = iso::compare(&fourteen, other)?.holds(Meaning::Renaming);
        lesson.fact(format!("the 14 game is {name}"), yes_or_no(same));
    }
    Ok(())
}
