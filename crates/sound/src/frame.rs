//! Stereo sound, and mixing other numbers of channels to it and from it.

/// A left and a right sample.
pub type Frame = [i16; 2];

/// Channels are taken to cancel out when their mix has less than one part in this many of their power.
const CANCELLED: i64 = 16;

/// Appends interleaved samples. Channels past the first two are shared between left and right.
pub(crate) fn to_stereo(samples: &[i16], channels: usize, frames: &mut Vec<Frame>) {
    frames.extend(samples.chunks_exact(channels).map(|channels| match *channels {
        [] => [0; 2],
        [mono] => [mono; 2],
        [left, right] => [left, right],
        [left, right, ref others @ ..] => {
            let shared = others.iter().map(|&sample| i32::from(sample)).sum::<i32>() / 2;
            [left, right].map(|side| ((i32::from(side) + shared) / 2).clamp(-32768, 32767) as i16)
        }
    }));
}

/// Puts the loudest channel in place of a mix of surround sound that has cancelled out.
pub(crate) fn restore_cancelled(samples: &[i16], channels: usize, mix: &mut [Frame]) {
    let channel = |index: usize| samples[index..].iter().step_by(channels);
    let loudest = (0..channels).max_by_key(|&index| power(channel(index))).unwrap_or(0);
    // The mix has only a quarter of the level of most channels to begin with.
    if 8 * CANCELLED * power(mix.as_flattened().iter()) < power(channel(loudest)) {
        mix.iter_mut().zip(channel(loudest)).for_each(|(frame, &sample)| *frame = [sample / 2; 2]);
    }
}

fn power<'a>(samples: impl Iterator<Item = &'a i16>) -> i64 {
    samples.map(|&sample| i64::from(sample).pow(2)).sum()
}

/// Makes one channel of two: their sum, or their difference while one is the other upside down.
#[derive(Default)]
pub(crate) struct Mono {
    /// The recent power of the sum and of the difference.
    powers: [i64; 2],
}

impl Mono {
    /// What the right channel of these frames is to be multiplied by.
    pub(crate) fn sign(&mut self, frames: &[Frame]) -> f32 {
        for &[left, right] in frames {
            let [left, right] = [left, right].map(i64::from);
            for (power, mix) in self.powers.iter_mut().zip([left + right, left - right]) {
                *power += mix * mix - (*power >> 15);
            }
        }
        if self.powers[0] < self.powers[1] / CANCELLED { -1.0 } else { 1.0 }
    }
}

/// A frame as one sample between -1 and 1, with its right channel multiplied by `sign`.
pub(crate) fn sum([left, right]: Frame, sign: f32) -> f32 {
    (f32::from(left) + sign * f32::from(right)) / 65536.0
}
