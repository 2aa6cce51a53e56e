//! The laws of `stage`.

use super::listing::CHANGES;
use super::report::{Reach, Report};
use crate::error::{Result, quote};
use crate::game::{Game, broken, describe};
use crate::limits::Meter;

/// Holds a position's stage against that of its canonical one, and those after its `moves`.
pub(super) fn inspect_stage<G: Game>(
    game: &G,
    start_has_stage: bool,
    position: &G::Position,
    moves: &[G::Move],
    report: &mut Report,
    meter: &mut Meter,
) -> Result<()> {
    let stage_of = |position: &G::Position| {
        let reason = match (game.stage(position), start_has_stage) {
            (stage, _) if stage != game.stage(position) => CHANGES,
            (None, true) => "it has no stage, and the start has one",
            (Some(_), false) => "it has a stage, and the start has none",
            (stage, _) => return Ok(stage),
        };
        Err(broken(game, "stage", position, reason))
    };
    let Some(stage) = stage_of(position)? else {
        return Ok(());
    };
    // No law of stages looks further than one move.
    report.note("stage", Reach::EndOfPlay);
    if let Some(canonical) = game.canonical(position)
        && let Some(other) = stage_of(&canonical)?.filter(|&other| other != stage)
    {
        let name = describe(game, &canonical);
        let reason = format!("it has stage {stage}, and its canonical position {name} has {other}");
        return Err(broken(game, "stage", position, reason));
    }
    for mv in moves {
        meter.tick()?;
        if let Some(next) = stage_of(&game.play(position, mv))?.filter(|&next| next < stage) {
            let reason = format!("the move {} lowers it from {stage} to {next}", quote(mv));
            return Err(broken(game, "stage", position, reason));
        }
    }
    Ok(())
}
