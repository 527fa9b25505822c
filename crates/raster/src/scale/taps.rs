//! Which source pixels make each output pixel, along one axis.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filter {
    /// It widens as the image shrinks, so that every source pixel counts.
    Triangle,
    /// The two nearest pixels, by whole 256ths.
    Bilinear,
}

/// The weights of one output pixel's taps add up to this.
pub(super) const UNIT: u32 = 1 << 16;

/// The source pixels that one output pixel is made of.
pub(super) struct Taps {
    pub(super) first: usize,
    pub(super) weights: Vec<u32>,
}

/// Taps for `output` pixels, each `step` source pixels wide, centred on the `source` pixels.
pub(super) fn taps(source: u32, output: u32, step: f64, filter: Filter) -> Vec<Taps> {
    let margin = (f64::from(source) - f64::from(output) * step) / 2.0;
    // A whole margin keeps a crop at the same scale pixel for pixel.
    let margin = if step == 1.0 { margin.floor() } else { margin };
    let (reach, grain) = match filter {
        Filter::Triangle => (step.max(1.0), 1),
        Filter::Bilinear => (1.0, UNIT / 256),
    };
    let of_pixel = |index: u32| {
        let centre = margin + (f64::from(index) + 0.5) * step - 0.5;
        let centre = centre.clamp(0.0, f64::from(source - 1));
        let first = ((centre - reach).floor() + 1.0).max(0.0) as usize;
        let end = ((centre + reach).ceil() as usize).min(source as usize);
        let shape = |tap: usize| reach - (tap as f64 - centre).abs();
        let total: f64 = (first..end).map(shape).sum();
        // Rounding the running total, not each weight, makes them add up exactly.
        let (mut sum, mut given) = (0.0, 0);
        let weights = (first..end).map(|tap| {
            sum += shape(tap);
            let due = (sum / total * f64::from(UNIT / grain)).round() as u32 * grain;
            due - std::mem::replace(&mut given, due)
        });
        Taps { first, weights: weights.collect() }
    };
    (0..output).map(of_pixel).collect()
}
