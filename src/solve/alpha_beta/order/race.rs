//! Finds the policy that suits a game, by trying them on the same positions.
//!
//! Now and then a position of the search is searched from nothing in a *heat*: by the policy in force
//! and by a rival. A rival that clearly takes fewer nodes takes over. The further one is behind, and
//! the more often it has been tried, the longer it waits for its next heat.

use super::Policy;

pub(super) const POLICIES: [Policy; 4] = [
    Policy::Listed,
    Policy::Greedy,
    Policy::Learned,
    Policy::Playouts,
];

/// Times are counts of nodes.
const FIRST_HEAT: u64 = 1000;
/// A heat is about one part in so many of the search so far, within these sizes.
const HEAT_SHARE: u64 = 128;
const SMALLEST_HEAT: u64 = 48;
const LARGEST_HEAT: u64 = 2048;
/// A rival waits for so many times the nodes of its heat, times this power of how far it is behind.
/// After so many heats it waits twice as long.
const PATIENCE: f32 = 8.0;
const STRICTNESS: f32 = 5.0;
const HEATS_TO_SETTLE: f32 = 8.0;
/// What is left of the earlier heats after each new one.
const MEMORY: f32 = 0.98;
/// The lead that a rival needs, as a logarithm: after one heat, and after many.
const FIRST_LEAD: f32 = 1.1;
const LEAST_LEAD: f32 = 0.2;

impl Policy {
    /// What its nodes count for. They take longer than that, but a saving compounds with the depth,
    /// so a whole search gains far more than a heat does.
    fn handicap(self, has_points: bool) -> f32 {
        match self {
            Self::Listed | Self::Greedy => 1.0,
            // A heat is too short to show what looking ahead gains.
            Self::Learned if has_points => 0.7,
            Self::Learned => 1.3,
            Self::Playouts => 1.45,
        }
    }
}

/// How a rival has done against the policy in force.
#[derive(Clone, Copy, Default)]
struct Record {
    /// Sums over the heats: of the logarithm of its nodes over the holder's, times the heat's weight;
    /// of the weights; and of their squares.
    lags: f32,
    weights: f32,
    squares: f32,
    due: u64,
}

#[derive(Clone)]
pub(in crate::solve::alpha_beta) struct Race {
    records: [Record; POLICIES.len()],
    /// When the next heat is due.
    due: u64,
}

impl Race {
    pub(in crate::solve::alpha_beta) fn new() -> Self {
        Self::starting_at(FIRST_HEAT)
    }

    fn starting_at(due: u64) -> Self {
        let record = Record {
            due,
            ..Record::default()
        };
        Self {
            records: [record; POLICIES.len()],
            due,
        }
    }

    /// Lets `visit` read or replace all that it holds. Times are rounded.
    pub(in crate::solve::alpha_beta) fn for_each_number(
        &mut self,
        visit: &mut dyn FnMut(&mut f32),
    ) {
        for record in &mut self.records {
            let mut due = record.due as f32;
            [
                &mut record.lags,
                &mut record.weights,
                &mut record.squares,
                &mut due,
            ]
            .into_iter()
            .for_each(&mut *visit);
            record.due = due as u64;
        }
        self.due = (self.records.iter().map(|it| it.due).min()).unwrap_or(0);
    }

    /// Whether a heat is due, and a search of about `effort` nodes is the right size for it.
    ///
    /// A position that was picked for the nodes that it really took would flatter every rival.
    #[inline(always)]
    pub(in crate::solve::alpha_beta) fn wants(&self, effort: f32, now: u64) -> bool {
        now >= self.due && (heat_size(now) / 2..2 * heat_size(now)).contains(&(effort as u64))
    }

    /// Runs the heats that are due, and returns the policy in force after them.
    ///
    /// `run` returns the nodes that a policy takes, and gives up at the count that it is passed.
    pub(in crate::solve::alpha_beta) fn run_heats(
        &mut self,
        holder: Policy,
        has_points: bool,
        now: u64,
        run: &mut dyn FnMut(Policy, u64) -> u64,
    ) -> Policy {
        let (least, most) = (heat_size(now) / 2, 8 * heat_size(now));
        // Neither can lose one heat by much, so a rival that is far behind costs little.
        let cap = |others: u64| most.min(3 * others + least);
        let taken = run(holder, most);
        let handicap =
            |rival: Policy| (rival.handicap(has_points) / holder.handicap(has_points)).ln();
        let (mut leader, mut least_lag, mut is_clear) = (holder, 0.0, false);
        for (record, rival) in self.records.iter_mut().zip(POLICIES) {
            if rival == holder {
                record.due = u64::MAX;
                continue;
            } else if record.due <= now {
                let own = run(rival, cap(taken));
                record.add(own, taken.min(cap(own)));
                let behind = (STRICTNESS * (record.lag() + handicap(rival))).exp();
                let wait = PATIENCE * behind * (1.0 + record.heats() / HEATS_TO_SETTLE);
                let spent = taken as f32 + own as f32 * rival.handicap(false).powi(2);
                record.due = now.saturating_add((wait * spent) as u64);
            }
            let lag = record.lag() + handicap(rival);
            if lag < least_lag {
                let needed = LEAST_LEAD.max(FIRST_LEAD / record.heats().sqrt());
                // A slower policy that takes over by chance is dear, so the way back is easier.
                let caution = if handicap(rival) > 0.0 { 1.2 } else { 0.7 };
                (leader, least_lag, is_clear) = (rival, lag, -lag > caution * needed);
            }
        }
        if is_clear {
            *self = Self::starting_at(now + now / 4);
            return leader;
        }
        self.due = (self.records.iter().map(|it| it.due).min()).unwrap_or(now);
        holder
    }
}

fn heat_size(now: u64) -> u64 {
    (now / HEAT_SHARE).clamp(SMALLEST_HEAT, LARGEST_HEAT)
}

impl Record {
    fn add(&mut self, own: u64, holders: u64) {
        // Long heats matter most, but a few of them must not decide alone.
        let weight = ((own + holders) as f32).sqrt();
        self.lags = MEMORY * self.lags + weight * (own as f32 / holders as f32).ln();
        self.weights = MEMORY * self.weights + weight;
        self.squares = MEMORY * MEMORY * self.squares + weight * weight;
    }

    /// How many heats of equal weight would tell as much.
    fn heats(&self) -> f32 {
        self.weights * self.weights / self.squares.max(1.0)
    }

    /// The mean logarithm of its nodes over the holder's. One tie is counted with the heats.
    fn lag(&self) -> f32 {
        self.lags / self.weights.max(1.0) * self.heats() / (self.heats() + 1.0)
    }
}
