//! What the network makes of one frame.

/// The parts into which a beat is divided. The first is centred on the beat itself.
pub(super) const PHASES: usize = 16;
/// The four beats of a bar of four, then the three of a bar of three.
pub(super) const PLACES: usize = 7;
pub(super) const OUTPUTS: usize = PHASES + 1 + PLACES;

/// Probabilities. `phases` and `beatless` add up to 1, and so do `places`.
pub(super) struct Opinion {
    pub(super) phases: [f32; PHASES],
    pub(super) beatless: f32,
    pub(super) places: [f32; PLACES],
}

impl Opinion {
    pub(super) fn from_outputs(mut outputs: [f32; OUTPUTS]) -> Self {
        let (phases, places) = outputs.split_at_mut(PHASES + 1);
        softmax(phases);
        softmax(places);
        Self {
            phases: std::array::from_fn(|phase| phases[phase]),
            beatless: phases[PHASES],
            places: std::array::from_fn(|place| places[place]),
        }
    }
}

fn softmax(values: &mut [f32]) {
    let most = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = libm::expf((*value - most).max(-30.0)));
    let sum: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
}
