use pixel_bugs::State;
use raster::colour::{Colour, hex};
use raster::{Canvas, Ink, View};

const SAMPLES: usize = 120;
const BUGS: Colour = hex(0xff_d27a);
const FOOD: Colour = hex(0x7c_d6a0);

/// The round so far, as population and food left.
pub(super) struct Chart {
    samples: Vec<[f32; 2]>,
    /// How many times the samples have been thinned by half, to make room.
    thinnings: u32,
    ticks: u64,
}

impl Chart {
    pub(super) fn new() -> Self {
        Self { samples: Vec::with_capacity(SAMPLES + 1), thinnings: 0, ticks: 0 }
    }

    pub(super) fn note(&mut self, state: &State<'_>) {
        if self.ticks.is_multiple_of(15 << self.thinnings) && state.fade < 1.0 {
            self.samples.push([state.population as f32, 1.0 - state.eaten_fraction as f32]);
        }
        if self.samples.len() > SAMPLES {
            let mut keep = false;
            self.samples.retain(|_| {
                keep = !keep;
                keep
            });
            self.thinnings += 1;
        }
        self.ticks += 1;
    }

    pub(super) fn draw(&self, state: &State<'_>, view: View, canvas: &mut Canvas<'_>) {
        let unit = if view.is_coarse() { 2.0 } else { (view.height as f32 / 54.0).max(11.0) };
        let [width, height] = [12.0 * unit, if view.is_coarse() { 8.0 } else { 6.0 } * unit];
        // A new corner each round, so that nothing burns in.
        let far = [state.round & 1 == 0, state.round & 2 == 0];
        let left = if far[0] { view.width as f32 - width - unit } else { unit };
        let top = if far[1] { view.height as f32 - height - unit } else { unit };
        let pad = unit / 2.0;
        let [plot_width, plot_height] = [width - unit, height - 3.0 * unit];
        let most = self.samples.iter().map(|sample| sample[0]).fold(1.0, f32::max);

        canvas.paths(|pen| {
            pen.rounded([left, top, width, height], pad, Ink::faint(hex(0x14_1822), 0.9));
            for (series, full, colour) in [(1, 1.0, FOOD), (0, most, BUGS)] {
                let point = |(index, sample): (usize, &[f32; 2])| {
                    let x = left + pad + plot_width * index as f32 / SAMPLES as f32;
                    [x, top + height - pad - plot_height * sample[series] / full]
                };
                let points: Vec<_> = self.samples.iter().enumerate().map(point).collect();
                pen.line(&points, (unit / 10.0).max(1.0), colour);
            }
        });
        let food = format!("{:.0}% left", (1.0 - state.eaten_fraction) * 100.0);
        let captions = [(BUGS, format!("{} bugs", state.population)), (FOOD, food)];
        for (line, (colour, caption)) in captions.iter().enumerate() {
            let at = [left + pad, top + unit * (0.2 + line as f32)];
            canvas.text(at, unit * 0.85, *colour, caption);
        }
    }
}
