use serde::Serialize;

use crate::round::{FADE_TICKS, Round};

/// A colony as it is after a tick. The counts are from the start of the round.
#[derive(Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct State<'a> {
    /// Steps taken so far.
    pub tick: u64,
    /// Living bugs.
    pub population: u32,
    /// How many of those are scouts.
    pub scouts: u32,
    /// Babies born.
    pub born: u64,
    /// Bugs that ran out of calories.
    pub starved: u64,
    /// Bugs that were culled for eating least.
    pub culled: u64,
    /// Times that the last bug died and a new one appeared.
    pub reseeds: u64,
    /// Moves made by all bugs together.
    pub moves: u64,
    /// Calories taken from the picture.
    pub calories_eaten: u64,
    /// What a move costs now.
    pub sustenance: u32,
    /// The share of the coloured cells that have been eaten, from 0 to 1.
    pub eaten_fraction: f64,
    /// Which round this is, from 0.
    pub round: u32,
    /// How far the leftovers have faded: 0 until the round nears its end, and 1 when it is over.
    pub fade: f32,
    /// The picture's width and height, in cells.
    pub size: [u32; 2],
    /// The share of the last second's moves that kept their direction, from 0 to 1. It is known
    /// only with [`heredity`](crate::Config::heredity) or [`regrow`](crate::Config::regrow).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub straightness: Option<f64>,
    #[serde(skip)]
    inner: &'a Round,
}

/// A living bug.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bug {
    /// The column and row of its cell.
    pub position: [u32; 2],
    /// The calories that it has to live on.
    pub reserve: u32,
    /// Whether it seeks food and does not just wander.
    pub scout: bool,
    /// With heredity, the chance of each turn: straight on, and then clockwise by eighths.
    pub turns: Option<[f32; 8]>,
}

impl<'a> State<'a> {
    pub(crate) fn new(inner: &'a Round, round: u32, tick: u64) -> Self {
        let (eaten, coloured) = (inner.total.cells as f64, inner.coloured as f64);
        Self {
            tick,
            population: inner.swarm.population() as u32,
            scouts: inner.swarm.scouts() as u32,
            born: inner.born,
            starved: inner.starved,
            culled: inner.culled,
            reseeds: inner.reseeds,
            moves: inner.total.moves,
            calories_eaten: inner.total.calories,
            sustenance: inner.sustenance,
            eaten_fraction: if coloured > 0.0 { eaten / coloured } else { 1.0 },
            round,
            fade: inner.faded as f32 / FADE_TICKS as f32,
            size: [inner.field.width.into(), inner.field.height.into()],
            straightness: inner.config.has_turns().then(|| inner.straightness.share()),
            inner,
        }
    }

    /// Whether a cell still has its colour. One outside the picture has none.
    #[inline]
    pub fn has_colour(&self, [x, y]: [u32; 2]) -> bool {
        let field_view = self.inner.field.field_view();
        x < self.size[0]
            && y < self.size[1]
            && field_view.food(field_view.index([x as u16, y as u16])) != 0
    }

    /// A cell's red, green and blue: the picture's, or black once eaten. Whoever draws it should
    /// darken it by [`State::fade`].
    pub fn colour(&self, [x, y]: [u32; 2]) -> [u8; 3] {
        let colours = &self.inner.config.picture.colours;
        if self.has_colour([x, y]) { colours[(y * self.size[0] + x) as usize] } else { [0; 3] }
    }

    /// The living bugs, in no lasting order.
    pub fn bugs(&self) -> impl Iterator<Item = Bug> + use<'a> {
        let heredity = self.inner.config.heredity;
        let public = move |bug: crate::bug::Bug| Bug {
            position: [bug.x.into(), bug.y.into()],
            reserve: bug.reserve as u32,
            scout: bug.scout == 1,
            turns: heredity.then(|| bug.genes.odds()),
        };
        self.inner.swarm.iter().map(public)
    }

    /// Where babies were born in the last tick. Of many thousands, only some may be listed.
    pub fn births(&self) -> impl Iterator<Item = [u32; 2]> + use<'a> {
        cells(&self.inner.births.noted)
    }

    /// Where bugs died in the last tick. Of many thousands, only some may be listed.
    pub fn deaths(&self) -> impl Iterator<Item = [u32; 2]> + use<'a> {
        cells(&self.inner.deaths.noted)
    }

    /// The cells that got their colour back in the last tick. It is complete unless
    /// [`State::bites`] is `None`.
    pub fn regrown(&self) -> impl Iterator<Item = [u32; 2]> + use<'a> {
        cells(&self.inner.regrown.noted)
    }

    /// The cells that lost their colour in the last tick, so that only they and the
    /// [regrown](State::regrown) ones need drawing again. It is `None` when all must be drawn: as a round starts, or if the colony is too large to
    /// keep track.
    pub fn bites(&self) -> Option<impl Iterator<Item = [u32; 2]> + use<'a>> {
        Some(self.inner.bites()?.map(|at| at.map(u32::from)))
    }
}

fn cells(places: &[[u16; 2]]) -> impl Iterator<Item = [u32; 2]> {
    places.iter().map(|at| at.map(u32::from))
}

impl core::fmt::Debug for State<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("State")
            .field("tick", &self.tick)
            .field("round", &self.round)
            .field("population", &self.population)
            .field("eaten_fraction", &self.eaten_fraction)
            .finish_non_exhaustive()
    }
}
