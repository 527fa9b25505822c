//! Times of day: the one family of palettes, for every scene.

use raster::colour::{Colour, Tone, from_tone, mix_tones, tone};

/// The one warm colour, kept for whoever a scene is about.
pub(crate) const ACCENT: Tone = tone(0xff_8a3d);
/// The light that they carry.
pub(crate) const LAMPLIGHT: Tone = tone(0xff_c880);

/// The colours of one time of day.
#[derive(Clone, Copy)]
pub(crate) struct Daylight {
    pub zenith: Tone,
    pub mid_sky: Tone,
    pub horizon: Tone,
    /// The glow around the sun or the moon.
    pub glow: Tone,
    pub cloud: Tone,
    pub cloud_shade: Tone,
    /// The colour of the nearest hills. Farther ones fade from it to the horizon's.
    pub hills: Tone,
    /// Direct light, and the light in the shade. A lit face gets their sum.
    pub sun: Tone,
    pub ambient: Tone,
    /// How far above the horizon the sun or the moon is.
    pub sun_height: f32,
    pub is_night: bool,
}

const fn light(sky: [u32; 7], sun: u32, ambient: u32, sun_height: f32) -> Daylight {
    Daylight {
        zenith: tone(sky[0]),
        mid_sky: tone(sky[1]),
        horizon: tone(sky[2]),
        glow: tone(sky[3]),
        cloud: tone(sky[4]),
        cloud_shade: tone(sky[5]),
        hills: tone(sky[6]),
        sun: tone(sun),
        ambient: tone(ambient),
        sun_height,
        is_night: false,
    }
}

/// Dawn, morning, noon, afternoon, sunset and night, so that a day passes as crags do.
#[rustfmt::skip]
pub(crate) const DAY: [Daylight; 6] = [
    light([0x4a5f9e, 0xb59ac0, 0xffcdb0, 0xffe2b8, 0xffd9c8, 0x9c88b4, 0x353f6b], 0xb08462, 0x75739a, 125.0),
    light([0x3f86cf, 0x8fc3e8, 0xf0eedd, 0xfff6d8, 0xffffff, 0xb5c8e0, 0x2c5a62], 0xa89a78, 0x73809c, 265.0),
    light([0x1f62bd, 0x5ba3e3, 0xcfe6f2, 0xf2f8ff, 0xffffff, 0xa9c2e0, 0x27555a], 0xa8a088, 0x707e98, 520.0),
    light([0x3d79a8, 0x9cc0c0, 0xffe0a0, 0xffefbd, 0xfff0d0, 0xb0a8a8, 0x3d5550], 0xc09a58, 0x6e7488, 190.0),
    light([0x2b2d69, 0xb4587c, 0xffa552, 0xffd98a, 0xffb080, 0x70457a, 0x33244f], 0xd07c3c, 0x665a86, 112.0),
    Daylight {
        is_night: true,
        ..light([0x070c26, 0x16275a, 0x41609a, 0x9db4e0, 0x6f86b8, 0x1e2c58, 0x0c1530], 0x4c6898, 0x30407a, 270.0)
    },
];

impl Daylight {
    /// The light a share of the way from this one to another.
    pub(crate) fn towards(&self, other: &Self, share: f32) -> Self {
        let mix = |part: fn(&Self) -> Tone| mix_tones(part(self), part(other), share);
        Self {
            zenith: mix(|it| it.zenith),
            mid_sky: mix(|it| it.mid_sky),
            horizon: mix(|it| it.horizon),
            glow: mix(|it| it.glow),
            cloud: mix(|it| it.cloud),
            cloud_shade: mix(|it| it.cloud_shade),
            hills: mix(|it| it.hills),
            sun: mix(|it| it.sun),
            ambient: mix(|it| it.ambient),
            sun_height: sim_kit::math::lerp(self.sun_height, other.sun_height, share),
            is_night: if share < 0.5 { self.is_night } else { other.is_night },
        }
    }

    /// The same light under a sky of the user's colour.
    pub(crate) fn under(self, sky: Tone) -> Self {
        let pale = |share: f32| sky.lerp(Tone::ONE, share * sky.max_element());
        Self {
            zenith: sky * 0.8,
            mid_sky: sky,
            horizon: pale(0.55),
            cloud: pale(0.85),
            cloud_shade: pale(0.25),
            hills: sky.lerp(self.hills, 0.4) * 0.45,
            ..self
        }
    }

    /// A surface's colour when it gets a share of the direct light.
    pub(crate) fn on(&self, surface: Colour, direct: f32) -> Colour {
        from_tone(surface.tone() * (self.ambient + self.sun * direct))
    }
}
