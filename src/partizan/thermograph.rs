//! Temperature: how much it is worth to move first.

use super::atom::Atom;
use super::conway::{Conway, Held};
use super::layout::{Entry, Layout};
use super::wall::Wall;
use super::{Dyadic, Side};
use crate::error::{Error, Result};
use crate::limits::{Limits, Meter};
use crate::store::DeepList;

/// The two stops of a value as it is [cooled](Conway::cooled) by 0 and more.
///
/// They close in until they meet at the [`temperature`](Self::temperature), and from there rise as
/// one mast at the [`mean`](Self::mean). [`draw::thermograph`](crate::draw::thermograph) draws them.
///
/// ```
/// use treeplay::partizan::{Conway, Dyadic, Side};
///
/// let thermograph = "{4|1||-1}".parse::<Conway>()?.thermograph()?;
/// assert_eq!(thermograph.temperature(), Dyadic::new(7, 2)?);
/// assert_eq!(thermograph.mean(), Dyadic::new(3, 2)?);
/// assert_eq!(thermograph.wall(Side::Left).count(), 3);
/// # Ok::<(), treeplay::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    temperature: Dyadic,
    walls: [Wall; 2],
}

impl Thermograph {
    /// The tax on moves at which neither side wants to move any more.
    ///
    /// It is 0 for a number plus an infinitesimal. By convention a number with denominator *d* has
    /// temperature -1/*d*, so an integer has -1.
    pub fn temperature(&self) -> Dyadic {
        self.temperature
    }

    /// What one of many copies of the game is worth.
    pub fn mean(&self) -> Dyadic {
        let corners = self.walls[Side::Left as usize].corners();
        corners[corners.len() - 1].1
    }

    /// The corners of a side's wall, each a temperature and the stop there, from temperature 0 up.
    ///
    /// The wall is straight between them, and goes straight up from the last.
    pub fn wall(&self, side: Side) -> impl Iterator<Item = (Dyadic, Dyadic)> + '_ {
        let corners = self.walls[side as usize].corners().iter();
        corners.map(move |&(temperature, stop)| match side {
            Side::Left => (temperature, stop),
            Side::Right => (temperature, -stop),
        })
    }

    fn of_atom(atom: &Atom) -> Self {
        Self {
            temperature: (atom.as_number()).map_or(Dyadic::ZERO, |number| -number.grain()),
            walls: [Wall::level(atom.number), Wall::level(-atom.number)],
        }
    }

    /// The thermograph of each value of a layout.
    fn of_all(layout: &Layout, meter: &mut Meter) -> Result<DeepList<Self>> {
        let mut all = DeepList::<Self>::new(meter.budget());
        for entry in layout.entries() {
            let thermograph = match entry {
                Entry::Atom(atom) => Self::of_atom(atom),
                Entry::Form(options) => {
                    let mut best_reply = |side: Side| -> Result<Wall> {
                        let reply = |&p: &u32| &all[p as usize].walls[side.opponent() as usize];
                        let options = options[side as usize];
                        let mut lowest = reply(&options[0]).clone();
                        for wall in options[1..].iter().map(reply) {
                            meter.advance(wall.corners().len() as u64)?;
                            lowest = lowest.lowest(wall)?;
                        }
                        Ok(lowest)
                    };
                    let replies = [&best_reply(Side::Left)?, &best_reply(Side::Right)?];
                    let (temperature, walls) = Wall::of_game(replies)?;
                    Self { temperature, walls }
                }
            };
            for wall in &thermograph.walls {
                meter.advance(wall.corners().len() as u64)?;
            }
            all.push(thermograph)?;
        }
        Ok(all)
    }
}

impl Conway {
    /// The value's thermograph, which holds its temperature and its mean.
    ///
    /// # Errors
    /// If a number overflows, or a limit is met.
    pub fn thermograph(&self) -> Result<Thermograph> {
        self.thermograph_within(&Limits::new())
    }

    /// [`thermograph`](Self::thermograph) under limits.
    ///
    /// # Errors
    /// If a number overflows, or a limit is met.
    pub fn thermograph_within(&self, limits: &Limits) -> Result<Thermograph> {
        match &self.0 {
            Held::Atom(atom) => Ok(Thermograph::of_atom(atom)),
            Held::Form(layout) => {
                let all = Thermograph::of_all(layout, &mut Meter::start(limits))?;
                Ok(all[layout.root() as usize].clone())
            }
        }
    }

    /// The [`temperature`](Thermograph::temperature) of the value's thermograph.
    ///
    /// # Errors
    /// As [`thermograph`](Self::thermograph).
    pub fn temperature(&self) -> Result<Dyadic> {
        Ok(self.thermograph()?.temperature())
    }

    /// The [`mean`](Thermograph::mean) of the value's thermograph.
    ///
    /// # Errors
    /// As [`thermograph`](Self::thermograph).
    pub fn mean(&self) -> Result<Dyadic> {
        Ok(self.thermograph()?.mean())
    }

    /// The value when every move costs `tax`. Above its temperature a game freezes to its mean.
    ///
    /// ```
    /// use treeplay::partizan::Conway;
    ///
    /// let hot: Conway = "{5|1}".parse()?;
    /// assert_eq!(hot.cooled(1.into())?.to_string(), "{4|2}");
    /// assert_eq!(hot.cooled(2.into())?.to_string(), "3*");
    /// assert_eq!(hot.cooled(3.into())?.to_string(), "3");
    /// # Ok::<(), treeplay::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the tax is negative, a number overflows, or a limit is met.
    pub fn cooled(&self, tax: Dyadic) -> Result<Self> {
        self.cooled_within(tax, &Limits::new())
    }

    /// [`cooled`](Self::cooled) under limits.
    ///
    /// # Errors
    /// If the tax is negative, a number overflows, or a limit is met.
    pub fn cooled_within(&self, tax: Dyadic, limits: &Limits) -> Result<Self> {
        let layout = match &self.0 {
            _ if tax < Dyadic::ZERO => {
                let reason = format!("a value cannot be cooled by {tax}, which is below 0");
                return Err(Error::invalid_parameter("tax", reason));
            }
            _ if tax == Dyadic::ZERO => return Ok(self.clone()),
            Held::Atom(atom) => return Ok(atom.number.into()),
            Held::Form(layout) => layout,
        };
        Self::compute(limits, |arena| {
            let thermographs = Thermograph::of_all(layout, &mut arena.meter)?;
            let shifts = [arena.number(-tax)?, arena.number(tax)?];
            let cooled = layout.rebuild(
                arena,
                |atom| Atom::number(atom.number),
                |arena, place, options| match &thermographs[place] {
                    frozen if frozen.temperature < tax => arena.number(frozen.mean()),
                    _ => arena.shifted_form(options, shifts),
                },
            )?;
            Ok(cooled[layout.root() as usize])
        })
    }
}
