//! A stack of dilated convolutions over time, run two frames at a step. It must match
//! training/train.py, which makes its weights.

use std::collections::VecDeque;

use super::features::FEATURES;
use super::opinion::{OUTPUTS, Opinion};

const WIDTH: usize = 32;
const HIDDEN: usize = 40;
/// How many steps apart each block's three taps are.
const PROMPT: [usize; 8] = [1, 2, 4, 8, 16, 32, 3, 12];
const HINDSIGHT: [usize; 5] = [2, 4, 8, 16, 32];

type First = Layer<{ 2 * FEATURES }, WIDTH>;
type Mix = Layer<{ 3 * WIDTH }, HIDDEN>;
type Back = Layer<HIDDEN, WIDTH>;
type Head = Layer<WIDTH, { 2 * OUTPUTS }>;

/// The type makes weights of another shape fail to build.
static WEIGHTS: &[u8; First::BYTES
     + (PROMPT.len() + HINDSIGHT.len()) * (Mix::BYTES + Back::BYTES)
     + 2 * Head::BYTES] = include_bytes!("weights.bin");

/// When the opinion of a frame is given.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::beat) enum Timing {
    /// At once.
    Prompt,
    /// Two seconds later, knowing what came next.
    Hindsight,
}

pub(super) struct Network {
    first: First,
    prompt: [Block; PROMPT.len()],
    hindsight: [Block; HINDSIGHT.len()],
    heads: [Head; 2],
    /// The first frame of a step, while it waits for the second.
    waiting: Option<[f32; FEATURES]>,
    /// The steps still to come whose hindsight is of the time before the sound began.
    too_early: usize,
}

impl Network {
    pub(super) fn new() -> Self {
        let bytes = &mut WEIGHTS.as_slice();
        Self {
            first: Layer::read(bytes),
            prompt: PROMPT.map(|spacing| Block::read(bytes, spacing, 0)),
            hindsight: HINDSIGHT.map(|spacing| Block::read(bytes, spacing, spacing)),
            heads: [Layer::read(bytes), Layer::read(bytes)],
            waiting: None,
            too_early: HINDSIGHT.iter().sum(),
        }
    }

    /// Opinions of each timing come in order, from that of the first frame on.
    pub(super) fn hear(
        &mut self,
        frame: [f32; FEATURES],
        mut on_opinion: impl FnMut(Timing, Opinion),
    ) {
        let Some(before) = self.waiting.take() else {
            self.waiting = Some(frame);
            return;
        };
        let input = self.first.apply([before, frame].as_flattened());
        let prompt = self.prompt.iter_mut().fold(input, |state, block| block.step(state));
        let late = self.hindsight.iter_mut().fold(prompt, |state, block| block.step(state));
        let mut give = |timing: Timing, state: [f32; WIDTH]| {
            for &outputs in self.heads[timing as usize].apply(&state).as_chunks().0 {
                on_opinion(timing, Opinion::from_outputs(outputs));
            }
        };
        give(Timing::Prompt, prompt);
        match self.too_early {
            0 => give(Timing::Hindsight, late),
            _ => self.too_early -= 1,
        }
    }
}

struct Block {
    mix: Mix,
    back: Back,
    /// The inputs from the newest tap to the oldest.
    past: VecDeque<[f32; WIDTH]>,
    /// How many steps old the input is that this block refines.
    delay: usize,
}

impl Block {
    fn read(bytes: &mut &[u8], spacing: usize, delay: usize) -> Self {
        let past = vec![[0.0; WIDTH]; 2 * spacing + 1].into();
        Self { mix: Layer::read(bytes), back: Layer::read(bytes), past, delay }
    }

    fn step(&mut self, input: [f32; WIDTH]) -> [f32; WIDTH] {
        self.past.pop_back();
        self.past.push_front(input);
        let taps = [0, 1, 2].map(|tap| self.past[tap * (self.past.len() / 2)]);
        let change = self.back.apply(&self.mix.apply(taps.as_flattened()).map(|x| x.max(0.0)));
        std::array::from_fn(|i| self.past[self.delay][i] + change[i])
    }
}

struct Layer<const IN: usize, const OUT: usize> {
    biases: [f32; OUT],
    /// A row for each input.
    weights: Vec<[f32; OUT]>,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    /// A bias and a scale for each output, as `f32`, then the weights as `i8`.
    const BYTES: usize = (8 + IN) * OUT;

    fn read(bytes: &mut &[u8]) -> Self {
        let (floats, rows) = bytes[..Self::BYTES].split_at(8 * OUT);
        *bytes = &bytes[Self::BYTES..];
        let float = |index: usize| f32::from_le_bytes(floats.as_chunks().0[index]);
        let row = |row: &[u8]| std::array::from_fn(|i| f32::from(row[i] as i8) * float(OUT + i));
        Self { biases: std::array::from_fn(float), weights: rows.chunks(OUT).map(row).collect() }
    }

    /// Each output is summed in order, so vector instructions of any width give the same bits.
    fn apply(&self, inputs: &[f32]) -> [f32; OUT] {
        let mut outputs = self.biases;
        for (input, row) in inputs.iter().zip(&self.weights) {
            for (output, weight) in outputs.iter_mut().zip(row) {
                *output += input * weight;
            }
        }
        outputs
    }
}
