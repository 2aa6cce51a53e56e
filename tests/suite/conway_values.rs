//! Canonical forms against the definitions, and against published values.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use treeplay::partizan::{
    self, Alternating, Conway, Dyadic, OutcomeClass, Partizan, Side, Thermograph,
};
use treeplay::{Nimber, Outcome, solve};

use crate::common::{self, erased::erase};

fn value(text: &str) -> Conway {
    text.parse().unwrap()
}

/// A game as it is written down, with nothing simplified.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Written([Vec<Written>; 2]);

impl Written {
    fn of(value: &Conway) -> Self {
        Self(Side::BOTH.map(|side| value.options(side).map(|o| Self::of(&o)).collect()))
    }

    fn value(&self) -> Conway {
        let [left, right] = [0, 1].map(|side| Vec::from_iter(self.0[side].iter().map(Self::value)));
        Conway::from_options(&left, &right).unwrap()
    }

    fn negative(&self) -> Self {
        Self([1, 0].map(|side| self.0[side].iter().map(Self::negative).collect()))
    }

    fn at_least(&self, other: &Self) -> bool {
        !self.0[1].iter().any(|right| other.at_least(right))
            && !other.0[0].iter().any(|left| left.at_least(self))
    }

    fn height(&self) -> u128 {
        let options = self.0.iter().flatten();
        options.map(|o| o.height() + 1).max().unwrap_or(0)
    }

    fn left_options_are_canonical(&self) -> bool {
        let left = &self.0[0];
        left.iter().all(|option| {
            left.iter().filter(|rival| rival.at_least(option)).count() == 1
                && !option.0[1].iter().any(|answer| self.at_least(answer))
        })
    }
}

/// Written games side by side, with no hints.
struct Sum<'a>(Vec<&'a Written>);

impl<'a> Partizan for Sum<'a> {
    type Position = Vec<&'a Written>;
    type Move = (usize, usize);

    fn start(&self) -> Self::Position {
        self.0.clone()
    }
    fn moves(&self, parts: &Self::Position, side: Side) -> impl IntoIterator<Item = Self::Move> {
        let counts = parts.iter().map(move |part| part.0[side as usize].len());
        (counts.enumerate()).flat_map(|(part, count)| (0..count).map(move |option| (part, option)))
    }
    fn play(&self, parts: &Self::Position, side: Side, mv: &Self::Move) -> Self::Position {
        let mut after = parts.clone();
        after[mv.0] = &parts[mv.0].0[side as usize][mv.1];
        after
    }
}

fn written_from(leaves: &'static [&str], fewest: usize) -> BoxedStrategy<Written> {
    let leaf = prop::sample::select(leaves).prop_map(|text| Written::of(&value(text)));
    leaf.prop_recursive(3, 14, 3, move |inner| {
        let side = prop::collection::vec(inner, fewest..=2);
        [side.clone(), side].prop_map(Written)
    })
    .boxed()
}

fn small() -> BoxedStrategy<Written> {
    written_from(
        &["0", "0", "*", "*", "*2", "*3", "^", "v", "^*", "v*", "^^"],
        1,
    )
}

fn hot() -> BoxedStrategy<Written> {
    let leaves = &[
        "0", "3", "-3", "{2|0}", "{0|-1}", "+-2", "{3|1/2}", "{-1*|-4}", "1/4", "*",
    ];
    written_from(leaves, 1)
}

fn written() -> BoxedStrategy<Written> {
    let mixed = written_from(&["0", "1", "-1", "1/2", "-3/4", "2", "*", "1*", "^"], 0);
    prop_oneof![small(), hot(), mixed].boxed()
}

fn game() -> BoxedStrategy<Conway> {
    written().prop_map(|game| game.value()).boxed()
}

fn quarters(count: i128) -> Dyadic {
    Dyadic::new(count, 2).unwrap()
}

/// A wall's stop at a temperature. Small dyadic numbers are exact as `f64`.
fn stop_at(thermograph: &Thermograph, side: Side, tax: f64) -> f64 {
    let corners = Vec::from_iter(
        thermograph
            .wall(side)
            .map(|(t, x)| (t.to_f64(), x.to_f64())),
    );
    match corners[corners.partition_point(|corner| corner.0 <= tax) - 1..] {
        [(t, x), (next_t, next_x), ..] => x + (next_x - x) / (next_t - t) * (tax - t),
        _ => thermograph.mean().to_f64(),
    }
}

proptest! {
    #![proptest_config(common::seeded(400))]

    #[test]
    fn values_form_an_ordered_group(g in game(), h in game(), k in game()) {
        prop_assert_eq!(&g + &h, &h + &g);
        prop_assert_eq!((&g + &h) + &k, &g + (&h + &k));
        prop_assert_eq!(&g + Conway::ZERO, g.clone());
        prop_assert_eq!(&g + -&g, Conway::ZERO);
        prop_assert_eq!(&g + &h - &h, g.clone());
        prop_assert_eq!(-(&g + &h), -&g - &h);
        prop_assert_eq!((&g + &k).partial_cmp(&(&h + &k)), g.partial_cmp(&h));
    }

    #[test]
    fn g_is_at_least_h_when_left_wins_the_difference_moving_second(g in written(), h in written()) {
        // The positions of an erased game may borrow only what lives for ever.
        let difference = Sum(Vec::from_iter(&*vec![g.clone(), h.negative()].leak()));
        let loses = |first| {
            let game = erase(Alternating::new(&difference, first));
            solve(&game).unwrap().value().outcome() == Outcome::Loss
        };
        let (at_least, at_most) = (loses(Side::Right), loses(Side::Left));
        let (g, h) = (g.value(), h.value());
        prop_assert_eq!((g >= h, g <= h, g == h), (at_least, at_most, at_least && at_most));
        let class = match (at_least, at_most) {
            (true, true) => OutcomeClass::SecondWins,
            (true, false) => OutcomeClass::LeftWins,
            (false, true) => OutcomeClass::RightWins,
            (false, false) => OutcomeClass::FirstWins,
        };
        prop_assert_eq!((&g - &h).outcome_class(), class);
        prop_assert_eq!(partizan::value(&difference).unwrap(), g - h);
    }

    #[test]
    fn a_canonical_form_is_the_same_game_with_no_dominated_or_reversible_option(g in written()) {
        let canonical = Written::of(&g.value());
        prop_assert!(canonical.at_least(&g) && g.at_least(&canonical));
        prop_assert!(canonical.left_options_are_canonical());
        prop_assert!(canonical.negative().left_options_are_canonical());
        prop_assert_eq!(g.value().birthday(), canonical.height());
        prop_assert_eq!(canonical.value(), g.value());
    }

    #[test]
    fn many_ups_and_far_stars_compare_as_their_difference_says(
        g in game(), ups in -12..=12, star in 0..12_u64, side in 0..2_usize,
    ) {
        let atom = Conway::number_up_star(g.stop(Side::BOTH[side]), ups, Nimber::new(star));
        prop_assert_eq!(g.partial_cmp(&atom), (&g - &atom).partial_cmp(&Conway::ZERO));
    }

    #[test]
    fn a_value_lies_between_its_stops_and_is_confused_with_what_lies_within(g in game()) {
        let (step, [left, right]) = (value("1/1024"), Side::BOTH.map(|s| Conway::from(g.stop(s))));
        let (game, near) = (Written::of(&g), |number: Conway| Written::of(&number));
        prop_assert!(near(&left + &step).at_least(&game) && !near(&left - &step).at_least(&game));
        prop_assert!(game.at_least(&near(&right - &step)) && !game.at_least(&near(&right + &step)));
    }

    #[test]
    fn cooling_is_additive_and_follows_the_thermograph(g in game(), h in game(), tax in 0..16_i128) {
        let cool = |g: &Conway| g.cooled(quarters(tax)).unwrap();
        prop_assert_eq!(cool(&(&g + &h)), cool(&g) + cool(&h));
        let sum = &g + &h;
        let thermograph = sum.thermograph().unwrap();
        for side in Side::BOTH {
            for (tax, stop) in thermograph.wall(side) {
                prop_assert_eq!(sum.cooled(tax).unwrap().stop(side), stop);
            }
        }
        let means = g.mean().unwrap().checked_add(h.mean().unwrap());
        prop_assert_eq!(Ok(thermograph.mean()), means);
        if sum.as_number().is_none() {
            let tepid = sum.cooled(thermograph.temperature()).unwrap() - Conway::from(thermograph.mean());
            prop_assert!(tepid.is_infinitesimal() && tepid != Conway::ZERO);
        }
    }

    #[test]
    fn a_wall_is_the_best_taxed_stop_among_the_options_until_it_meets_the_other(
        g in hot(), h in hot(),
    ) {
        let game = g.value() + h.value();
        let thermograph = game.thermograph().unwrap();
        for side in Side::BOTH {
            let corners = Vec::from_iter(thermograph.wall(side));
            prop_assert!(corners.windows(3).all(|it| (it[0].1 == it[1].1) != (it[1].1 == it[2].1)));
        }
        let options = Side::BOTH.map(|side| Vec::from_iter(game.options(side).map(|it| it.thermograph().unwrap())));
        let taxes = (0..).map(|eighths| f64::from(eighths) / 8.0);
        for tax in taxes.take_while(|&tax| tax <= thermograph.temperature().to_f64()) {
            let after = |side: Side| options[side as usize].iter().map(move |it| stop_at(it, side.opponent(), tax));
            let best = [after(Side::Left).fold(f64::MIN, f64::max) - tax, after(Side::Right).fold(f64::MAX, f64::min) + tax];
            prop_assert_eq!(Side::BOTH.map(|side| stop_at(&thermograph, side, tax)), best);
            prop_assert_eq!(best[0] == best[1], tax == thermograph.temperature().to_f64());
        }
    }

    #[test]
    fn atomic_weights_add_and_are_ups_beside_a_far_star(g in small(), h in small()) {
        let (g, h) = (g.value(), h.value());
        let weight = |g: &Conway| g.atomic_weight().unwrap().unwrap();
        prop_assert_eq!(weight(&(&g + &h)), weight(&g) + weight(&h));
        if let Some(ups) = weight(&g).as_number().filter(|ups| ups.exponent() == 0) {
            let ups = Conway::number_up_star(Dyadic::ZERO, ups.numerator() as i32, Nimber::ZERO);
            let rest = &g - ups;
            prop_assert!(value("v*32") < rest && rest < value("^*32"));
        }
    }

    #[test]
    fn the_reduced_form_is_the_same_for_all_infinitesimally_close_values(g in game(), e in small()) {
        let reduced = g.reduced().unwrap();
        prop_assert!((&g - &reduced).is_infinitesimal());
        prop_assert!(reduced.birthday() <= g.birthday());
        prop_assert_eq!((&g + e.value()).reduced().unwrap(), reduced.clone());
        prop_assert_eq!((&g + value("Tiny(1)")).reduced().unwrap(), reduced.clone());
        let mut parts = vec![reduced];
        while let Some(part) = parts.pop() {
            prop_assert!(part.as_number().is_some() || part.stop(Side::Left) > part.stop(Side::Right));
            parts.extend(Side::BOTH.into_iter().flat_map(|side| part.options(side)));
        }
    }
}

#[test]
fn by_days_0_to_3_are_born_1_4_22_and_1474_values() {
    let mut born = vec![Conway::ZERO];
    let mut counts = vec![born.len()];
    for day in 1..=3 {
        // Other sets of options hold a dominated one.
        let mut antichains = vec![Vec::<Conway>::new()];
        for next in &born {
            let fits = |set: &&Vec<Conway>| set.iter().all(|old| old.partial_cmp(next).is_none());
            let grown = |set: &Vec<Conway>| [&set[..], std::slice::from_ref(next)].concat();
            antichains.extend(Vec::from_iter(antichains.iter().filter(fits).map(grown)));
        }
        let games = antichains.iter().flat_map(|left| {
            (antichains.iter()).map(|right| Conway::from_options(left, right).unwrap())
        });
        born = Vec::from_iter(games.collect::<HashSet<_>>());
        counts.push(born.len());
        let today = born.iter().filter(|value| value.birthday() == day).count();
        assert_eq!(today, born.len() - counts[day as usize - 1]);
    }
    assert_eq!(counts, [1, 4, 22, 1474]);
}

#[test]
fn numbers_ups_and_nimbers_are_what_their_options_make_them() {
    for number in [0, 1, -3, 4, -8] {
        for (ups, star) in (-4..=4).flat_map(|ups| (0..5).map(move |star| (ups, star))) {
            let atom = Conway::number_up_star(quarters(number), ups, Nimber::new(star));
            let written = Written::of(&atom);
            assert!(written.left_options_are_canonical(), "{atom}");
            assert_eq!(
                (written.value(), written.height()),
                (atom.clone(), atom.birthday())
            );
        }
    }
    let (up, star) = (Written::of(&Conway::UP), Written::of(&value("*2")));
    let played = partizan::value(&Sum(vec![&up, &up, &star, &up])).unwrap();
    assert_eq!(
        played.as_number_up_star(),
        Some((Dyadic::ZERO, 3, Nimber::new(2)))
    );
}

#[test]
#[ignore = "needs published data"]
fn published_sums_comparisons_temperatures_and_means_are_reproduced() {
    let orders = HashMap::from([
        ("<", Some(Ordering::Less)),
        ("=", Some(Ordering::Equal)),
        (">", Some(Ordering::Greater)),
        ("||", None),
    ]);
    for row in common::data_rows("theory/values.tsv") {
        let (a, b) = (value(&row[0]), value(&row[1]));
        let sum = &a + &b;
        assert_eq!(sum, value(&row[2]), "{row:?}");
        assert_eq!(a.partial_cmp(&b), orders[row[3].as_str()], "{row:?}");
        assert_eq!(sum.temperature().unwrap().to_string(), row[4], "{row:?}");
        assert_eq!(sum.mean().unwrap().to_string(), row[5], "{row:?}");
    }
}

#[test]
fn only_all_small_games_have_an_atomic_weight() {
    let weight = |text| value(text).atomic_weight().unwrap();
    for text in ["+-1", "1", "1^", "Tiny(2)"] {
        assert_eq!(weight(text), None, "{text}");
    }
    for (text, ups) in [("*5", "0"), ("^*", "1"), ("{0|v*}", "0"), ("{^3|^^*}", "3")] {
        assert_eq!(weight(text), Some(value(ups)), "{text}");
    }
}

#[test]
fn a_far_star_beside_an_up_is_cold_and_reduces_to_zero() {
    let game = value("^*21");
    assert_eq!(game.temperature(), Ok(Dyadic::ZERO));
    assert!(game.is_infinitesimal());
    assert_eq!(game.reduced(), Ok(Conway::ZERO));
}

#[test]
fn values_are_shared_between_threads() {
    let switch = value("{2|1||-1}");
    let sums = std::thread::scope(|scope| {
        let threads = [(); 3].map(|()| scope.spawn(|| &switch + &switch));
        threads.map(|thread| thread.join().unwrap())
    });
    assert!(sums.iter().all(|sum| sum - &switch == switch));
}

#[test]
fn a_thermograph_is_drawn_with_its_corners_and_its_title_as_text() {
    let thermograph = value("{4|1||-1}").thermograph().unwrap();
    let corners = |side| Vec::from_iter(thermograph.wall(side).map(|(t, x)| format!("{t}: {x}")));
    assert_eq!(corners(Side::Left), ["0: 1", "3/2: 1", "7/4: 3/4"]);
    assert_eq!(corners(Side::Right), ["0: -1", "7/4: 3/4"]);
    let svg = treeplay::draw::thermograph(&thermograph, "<script>").to_string();
    assert!(svg.contains("&lt;script&gt;") && !svg.contains("<script>"));
    assert!(
        ["7/4", "3/2", "3/4", "-1"]
            .iter()
            .all(|mark| svg.contains(&format!(">{mark}<")))
    );
    for text in [
        "0",
        "1/2^",
        "+-9223372036854775807",
        "{1/1024|0} + 4611686018427387904",
    ] {
        let svg =
            treeplay::draw::thermograph(&value(text).thermograph().unwrap(), text).to_string();
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{text}");
    }
}
