//! The places where the troupe dances. Each act has the next place, at another time of evening.

mod built;
mod wild;

use raster::View;
use sim_kit::Rng;

use super::lens::Lens;
use crate::landscape::{Backdrop, Sketch, evening, in_turn};

const PLACES: [fn(&mut Sketch); 6] =
    [wild::lake, built::rooftop, wild::grove, built::arcade, wild::volcano, built::fair];
/// Each a time of day, and how far it has gone towards night.
const EVENINGS: [(usize, f32); 5] = [(4, 0.22), (0, 0.5), (0, 0.18), (4, 0.57), (0, 0.86)];

pub(super) fn backdrop(seed: u64, act: u64, lens: &Lens, view: View) -> Backdrop {
    let [place, time] = in_turn([PLACES.len(), EVENINGS.len()], act, Rng::new(seed, 20));
    let light = evening(EVENINGS[time]);
    let sun = if light.is_night { (0.33, 0.062) } else { (0.17, 0.085) };
    let mut sketch = Sketch::new(light, sun, Rng::new(seed, 21 + act), lens.centre, view);
    PLACES[place](&mut sketch);
    // Nothing behind the dancers may be as dark as they are.
    sketch.mist(0.6, 0.3);
    Backdrop::new(act, sketch.scenery, view)
}
