//! Drawings of games.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use treeplay::adapters::StartAt;
use treeplay::draw::{Drawing, Options};
use treeplay::formats::FileGame;
use treeplay::games::{ConnectFour, LineGame, Nim, NumberGame};
use treeplay::{Error, Game, Limit, Limits, Outcome, Tree, census};

use crate::common;
use crate::common::erased::{Plain, erase};
use crate::common::random::{self, TableGame};
use crate::common::reference;
use crate::files::{assert_written_within_limits, path};

fn within<G>(game: &G, options: &Options, limits: &Limits) -> treeplay::Result<Drawing>
where
    G: Game<Position: Plain, Move: Plain> + Sync,
{
    Drawing::within(&erase(game), options, limits)
}

fn draw(game: &(impl Game<Position: Plain, Move: Plain> + Sync), options: Options) -> Drawing {
    within(game, &options, &Limits::new()).unwrap()
}

fn attribute(tag: &str, name: &str) -> i64 {
    let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap();
    rest.split('"').next().unwrap().parse().unwrap()
}

/// The left, top, right and bottom of every card and label.
fn boxes(svg: &str) -> Vec<[i64; 4]> {
    let rectangles = svg
        .split("<rect")
        .skip(1)
        .filter(|tag| !tag.starts_with(" class=\"paper"));
    let corners = |tag| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| attribute(tag, name));
        [x, y, x + width, y + height]
    };
    rectangles.map(corners).collect()
}

/// The straight and the curved pieces of every branch, each from x, y to x, y.
fn pieces(svg: &str) -> Vec<[i64; 4]> {
    let mut pieces = Vec::new();
    for line in svg
        .lines()
        .filter(|line| line.starts_with("<path class=\"branch"))
    {
        let data = line
            .split('"')
            .nth(3)
            .unwrap()
            .replace('V', "|V ")
            .replace('C', "|C ")
            .replace('M', "|M ");
        let mut here = [0, 0];
        for (command, numbers) in data.split('|').filter_map(|step| step.split_once(' ')) {
            let numbers: Vec<i64> = numbers
                .split(' ')
                .map(|number| number.parse().unwrap())
                .collect();
            let next = match numbers[..] {
                [y] => [here[0], y],
                [.., x, y] => [x, y],
                [] => unreachable!(),
            };
            if command != "M" {
                pieces.push([here[0], here[1], next[0], next[1]]);
            }
            here = next;
        }
    }
    pieces
}

/// No boxes overlap or leave the image, and no branch touches a box but head on.
fn assert_tidy(drawing: &Drawing, is_tree: bool) {
    let svg = drawing.svg().to_string();
    let (boxes, pieces) = (boxes(&svg), pieces(&svg));
    let meet = |a: [i64; 4], b: [i64; 4]| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
    for (index, &a) in boxes.iter().enumerate() {
        assert!(
            a[0] >= 0
                && a[1] >= 0
                && a[2] <= attribute(&svg, "width")
                && a[3] <= attribute(&svg, "height")
        );
        assert!(boxes[..index].iter().all(|&b| !meet(a, b)), "{svg}");
        for &[x0, y0, x1, y1] in &pieces {
            let head_on = x0 == x1 && (2 * x0 - a[0] - a[2]).abs() <= 12;
            assert!(
                head_on || !meet(a, [x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]),
                "{svg}"
            );
        }
    }
    for (a, b) in pieces
        .iter()
        .flat_map(|a| pieces.iter().map(move |b| (a, b)))
    {
        let share_a_gap = (a[1], a[3]) == (b[1], b[3]);
        assert!(
            !(is_tree && share_a_gap && a[0] < b[0] && a[2] >= b[2]),
            "{svg}"
        );
    }
}

#[test]
fn the_number_game_at_12_reads_as_an_outline() {
    let text = draw(&NumberGame::new(12).unwrap(), Options::new().depth(1))
        .text()
        .to_string();
    let expected = "\
12  ▲ first wins in 3
├* 2  → 6  ▲ first wins in 2  +4 nodes
├─ 4  → 3  ▼ second wins in 1  +1 node
└─ 3  → 4  ▼ second wins in 1  +3 nodes
* best move
";
    assert_eq!(text, expected);
}

#[test]
fn without_cut_marks_a_game_that_goes_on_still_does_not_look_finished() {
    let marks = |show| {
        let options = Options::new().depth(1).cut_marks(show);
        let it = draw(&NumberGame::new(12).unwrap(), options);
        let forms = [
            it.svg().to_string(),
            it.dot().to_string(),
            it.text().to_string(),
        ];
        assert!(!forms[0].contains(" final\""));
        forms.map(|form| form.matches('+').count())
    };
    assert_eq!((marks(true), marks(false)), ([3; 3], [0; 3]));
}

#[test]
fn the_name_of_an_image_stays_text() {
    let options = Options::new().alt_text(r#"X's "win" <in> 3"#);
    let svg = draw(&Nim::new([1]), options).svg().to_string();
    assert!(svg.contains(r#" aria-label="X&#39;s &quot;win&quot; &lt;in&gt; 3" "#));
}

#[test]
fn a_tree_that_grows_upwards_keeps_its_boards_upright() {
    let options = Options::new()
        .depth(1)
        .fold_symmetry(true)
        .root_at_bottom(true)
        .legend(false);
    let drawing = draw(&LineGame::mnk(2, 2, 2).unwrap(), options.players("X", "O"));
    let expected =
        "      X .\n      . .\n┌* a1 ×4  ▲ X wins in 2  +9 nodes\n│  . .\n│  . .\n▲ X wins in 3\n";
    assert_eq!(drawing.text().to_string(), expected);
    let [_, root, child] = boxes(&drawing.svg().to_string())[..] else {
        panic!("a label and two cards");
    };
    assert!(child[3] < root[1]);
    assert!(drawing.dot().to_string().contains("rankdir=BT"));
}

#[test]
fn merged_tic_tac_toe_has_each_position_once() {
    let (game, merged) = (
        LineGame::tic_tac_toe(),
        Options::new().merge_positions(true),
    );
    assert_eq!(draw(&game, merged.clone()).nodes(), 5478);
    let folded = treeplay::iso::Folded::new(treeplay::adapters::WithoutHints::new(&game)).unwrap();
    assert_eq!(draw(&folded, merged.fold_symmetry(true)).nodes(), 765);
}

#[test]
fn results_are_for_the_mover_where_either_player_can_meet_a_position() {
    let merged = || Options::new().merge_positions(true);
    let legend = |drawing: Drawing| drawing.svg().to_string().contains(">mover wins<");
    assert!(legend(draw(&Nim::new([2]), merged())));
    assert!(!legend(draw(&Nim::new([1, 1]), merged())));
}

#[test]
fn a_strategy_has_one_move_of_the_winner_and_every_reply() {
    let strategy = || Options::new().strategy_only(true);
    assert_eq!(
        draw(&LineGame::mnk(2, 2, 2).unwrap(), strategy()).nodes(),
        1 + 1 + 3 + 3
    );
    assert_eq!(draw(&Nim::new([1, 1]), strategy()).nodes(), 1 + 2 + 2);
}

#[test]
fn a_game_too_large_to_count_marks_the_moves_that_are_cut_off() {
    let options = Options::new().depth(1).values(false);
    let drawing = within(
        &ConnectFour::new(7, 6).unwrap(),
        &options,
        &Limits::new().memory(1 << 20),
    );
    assert_eq!(
        drawing
            .unwrap()
            .text()
            .to_string()
            .matches("+7 moves")
            .count(),
        7
    );
}

#[test]
fn a_move_to_the_same_position_is_a_loop_or_an_endless_tree() {
    let game = TableGame::from_targets(&[&[0]]);
    let merged = draw(&game, Options::new().merge_positions(true));
    assert_eq!(
        merged.text().to_string(),
        "0  ● draw  #1\n└* 0  → #1\n* best move\n"
    );
    assert!(
        draw(&game, Options::new().depth(2))
            .text()
            .to_string()
            .contains("+1 move\n")
    );
    assert!(matches!(
        Drawing::of(&game, &Options::new()),
        Err(Error::Limit(Limit::Picture(_)))
    ));
}

#[test]
fn a_deep_subtree_a_leaf_and_a_wide_subtree_do_not_cross() {
    let game = FileGame::from_newick("((((((a,b,c,d,e,f))))),leaf,(g,h,i,j,k,l,m,n));").unwrap();
    assert_tidy(&draw(&game, Options::new()), true);
}

#[test]
fn a_picture_past_the_limit_is_refused_with_advice() {
    let deepest = draw(&path(Drawing::MOST_NODES - 1), Options::new());
    for output in [
        deepest.svg().to_string(),
        deepest.dot().to_string(),
        deepest.text().to_string(),
    ] {
        assert!(output.len() < 1000 * Drawing::MOST_NODES);
    }
    for error in [
        within(&path(Drawing::MOST_NODES), &Options::new(), &Limits::new()),
        within(
            &ConnectFour::new(7, 6).unwrap(),
            &Options::new(),
            &Limits::new(),
        ),
    ] {
        assert!(error.unwrap_err().to_string().contains("limit its depth"));
    }
    let error = within(
        &Nim::new([150]),
        &Options::new().merge_positions(true),
        &Limits::new(),
    );
    assert!(matches!(error, Err(Error::Limit(Limit::Size { .. }))));
}

#[test]
fn a_drawing_answers_to_the_limits_that_were_set() {
    let (game, options) = (ConnectFour::new(9, 9).unwrap(), Options::new().depth(1));
    let cancelled = Limits::new().cancel_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(
        within(&game, &options, &cancelled).unwrap_err(),
        Limit::Cancelled.into()
    );
    let time = std::time::Duration::from_millis(20);
    let error = within(&game, &options, &Limits::new().time(time)).unwrap_err();
    assert_eq!(error, Limit::Time(time).into());
}

type Write = fn(&Drawing, &mut dyn io::Write, &Limits) -> treeplay::Result<()>;
const WRITERS: [Write; 3] = [
    Drawing::write_svg_within,
    Drawing::write_dot_within,
    Drawing::write_text_within,
];

#[test]
fn a_picture_is_written_whole_or_until_a_limit_or_a_full_disk() {
    let drawing = draw(&path(1000), Options::new());
    let texts = [
        drawing.svg().to_string(),
        drawing.dot().to_string(),
        drawing.text().to_string(),
    ];
    for (write, text) in WRITERS.into_iter().zip(texts) {
        assert_written_within_limits(&text, &|out, limits| write(&drawing, out, limits));
    }
}

#[test]
fn laying_out_counts_towards_the_memory_limit() {
    // Its branches pass by nearly half a million rows of nodes.
    let limits = Limits::new().memory(16 << 20).shared();
    let merged = Options::new().merge_positions(true);
    let drawing = within(&Nim::new([140]), &merged, &limits).unwrap();
    let [svg, dot, text] = WRITERS.map(|write| write(&drawing, &mut io::sink(), &limits));
    assert_eq!(svg, Err(Limit::Memory(16 << 20).into()));
    assert_eq!((dot, text), (Ok(()), Ok(())));
}

#[test]
fn a_picture_counts_against_shared_limits_while_it_lives() {
    let (game, limits) = (path(2000), Limits::new().memory(2 << 20).shared());
    let another = || within(&game, &Options::new(), &limits);
    let kept = Vec::from_iter((0..20).map_while(|_| another().ok()));
    assert!((1..20).contains(&kept.len()));
    drop(kept);
    assert!(another().is_ok());
}

#[test]
fn a_name_takes_the_room_of_its_columns() {
    let width = |name: &str| {
        let game = FileGame::from_newick(&format!("{name};")).unwrap();
        let [left, _, right, _] = boxes(&draw(&game, Options::new()).svg().to_string())[0];
        right - left
    };
    assert_eq!(width("三目並べ"), width("abcdefgh"));
    assert_eq!(width("աբգդ"), width("abcd"));
    assert_eq!(width("cafe\u{301}"), width("abcd"));
    assert_eq!(width(&"三".repeat(15)), width(&"a".repeat(29)));
}

#[test]
fn labels_stay_text_in_every_output() {
    let game = FileGame::from_newick("('<script>&\"\\N\n\u{1b}\u{ffff}');").unwrap();
    let drawing = draw(&game, Options::new().players("</text>", "\""));
    let svg = drawing.svg().to_string();
    assert!(
        svg.contains(">&lt;script&gt;&amp;&quot;\\N\\n\\u{1b}\u{fffd}<"),
        "{svg}"
    );
    assert!(svg.contains(">&lt;/text&gt; wins<") && !svg.contains("<script"));
    assert!(
        drawing
            .dot()
            .to_string()
            .contains(r#"[label="<script>&amp;\"\\N\\n\\u{1b}"#)
    );
    let text = drawing.text().to_string();
    assert_eq!((text.lines().count(), text.contains('\u{1b}')), (3, false));
}

#[test]
fn a_name_that_a_node_shares_with_its_branch_is_shown_once() {
    let tree = FileGame::from_newick("((twig,)limb,leaf);").unwrap();
    let text = draw(&tree, Options::new()).text().to_string();
    for name in ["twig", "limb", "leaf", "* 2 "] {
        assert_eq!(text.matches(name).count(), 1, "{text}");
    }
    // Dividing 4 by 2 leaves 2 only by chance.
    let text = draw(&NumberGame::new(4).unwrap(), Options::new())
        .text()
        .to_string();
    assert!(text.contains("2  → 2"), "{text}");
}

#[test]
fn a_tree_is_drawn_like_any_game() {
    let tree = Tree::of(&NumberGame::new(12).unwrap()).unwrap();
    assert_eq!(draw(&tree, Options::new().positions(false)).nodes(), 12);
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn no_tree_has_crossings_or_overlaps(game in random::any_game(12, true), upwards: bool, named: bool) {
        let options = Options::new().depth(4).root_at_bottom(upwards).move_names(named);
        assert_tidy(&draw(&game, options), true);
    }

    #[test]
    fn no_merged_picture_has_overlaps(game in random::any_game(12, true), upwards: bool) {
        let drawing = draw(&game, Options::new().merge_positions(true).root_at_bottom(upwards));
        prop_assert_eq!(drawing.nodes() as u64, census(&game).unwrap().positions());
        assert_tidy(&drawing, false);
    }

    #[test]
    fn what_is_drawn_and_what_is_cut_off_add_up_to_the_tree(game in random::any_game(12, false), depth in 0..4_u32) {
        let drawing = draw(&game, Options::new().depth(depth));
        let text = drawing.text().to_string();
        let counts = text.split('+').skip(1).map(|rest| rest.split(' ').next().unwrap().parse::<u64>().unwrap());
        let nodes = drawing.nodes() as u64 + counts.sum::<u64>();
        prop_assert_eq!(census(&game).unwrap().nodes().to_u64(), Some(nodes));
    }

    #[test]
    fn marks_and_best_moves_agree_with_plain_search(game in random::any_game(10, true), start in 0..10_usize) {
        let start = start % game.nodes.len();
        let values = reference::values(&game, &start);
        let mark = |outcome| match outcome {
            Outcome::Win => '▲',
            Outcome::Loss => '▼',
            Outcome::Draw => '●',
        };
        let text = draw(&StartAt::new(&game, start), Options::new().depth(2)).text().to_string();
        prop_assert!(text.lines().next().unwrap().contains(mark(values[&start].outcome())));
        let lines = Vec::from_iter(text.lines().filter(|line| line.starts_with(['├', '└'])));
        let moves = reference::move_values(&game, &values, &start);
        prop_assert_eq!(lines.len(), moves.len());
        for (line, (_, value)) in lines.iter().zip(moves) {
            prop_assert!(line.contains(mark(value.outcome())));
            prop_assert_eq!(line.contains('*'), value == values[&start]);
        }
    }
}
