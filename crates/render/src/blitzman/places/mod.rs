//! The places where the troupe dances. Each act has the next place, at another time of evening.

mod built;
mod sketch;
mod wild;

use raster::View;
use raster::colour::{Tone, mix_tones};
use sim_kit::Rng;

use super::lens::Lens;
use super::scenery::Scenery;
use crate::daylight::{DAY, Daylight};
use sketch::Sketch;

const PLACES: [fn(&mut Sketch); 6] =
    [wild::lake, built::rooftop, wild::grove, built::arcade, wild::volcano, built::fair];
/// Each a time of day, and how far it has gone towards night.
const EVENINGS: [(usize, f32); 5] = [(4, 0.22), (0, 0.5), (0, 0.18), (4, 0.57), (0, 0.86)];

pub(super) fn scenery(seed: u64, act: u64, lens: &Lens, view: View) -> Scenery {
    let mut rng = Rng::new(seed, 20);
    // The two lists differ in length, so it is thirty acts before a pair comes again.
    let [place, evening] = [PLACES.len(), EVENINGS.len()]
        .map(|count| ((u64::from(rng.below(count as u32)) + act) % count as u64) as usize);
    let mut sketch = Sketch::new(light(evening), Rng::new(seed, 21 + act), lens, view);
    PLACES[place](&mut sketch);
    // Nothing behind the dancers may be as dark as they are.
    sketch.mist(0.6, 0.3);
    sketch.scenery
}

fn light(evening: usize) -> Daylight {
    let (time, lateness) = EVENINGS[evening];
    let light = DAY[time].towards(&DAY[5], lateness);
    // Night falls from above, and the horizon has to stay bright enough to see a dancer against.
    let low = DAY[time].towards(&DAY[5], lateness * lateness * 0.85);
    // Mixing two skies greys them.
    let deepened =
        |tone: Tone| mix_tones(Tone::splat(tone.element_sum() / 3.0), tone, 1.0 + 0.55 * lateness);
    Daylight {
        horizon: deepened(low.horizon),
        glow: deepened(low.glow),
        mid_sky: deepened(light.mid_sky),
        is_night: lateness > 0.55,
        ..light
    }
}
