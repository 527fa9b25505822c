//! The light between a time of day and the night.

use raster::colour::{Tone, mix_tones};

use crate::daylight::{DAY, Daylight};

/// One of [`DAY`]'s times, and how far it has gone towards night, from 0 to 1.
pub(crate) fn evening((time, lateness): (usize, f32)) -> Daylight {
    let light = DAY[time].towards(&DAY[5], lateness);
    // Night falls from above, and the horizon has to stay bright enough to see a silhouette against.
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
