//! Bilinear scaling to just twice the size, in bytes. Each result is three parts of the nearer
//! pixel and one of the other, exactly as the general way gives.

use fearless_simd::{Level, dispatch};

use crate::Image;

#[inline(always)]
fn three_to_one(near: u8, far: u8) -> u8 {
    // Two means, the first rounded down and the second up, each of which is one instruction.
    let mean_up = |a: u8, b: u8| ((u16::from(a) + u16::from(b) + 1) >> 1) as u8;
    mean_up(near, !mean_up(!near, !far))
}

#[inline(always)]
fn mix_rows(near: &[u32], far: &[u32], output: &mut [u32]) {
    let [near, far]: [&[u8]; 2] = [bytemuck::must_cast_slice(near), bytemuck::must_cast_slice(far)];
    let output: &mut [u8] = bytemuck::must_cast_slice_mut(output);
    for ((output, &near), &far) in output.iter_mut().zip(near).zip(far) {
        *output = three_to_one(near, far);
    }
}

/// `spare` holds two rows of the source.
#[inline(always)]
fn widen(source: &[u32], spare: &mut [u32], output: &mut [u32]) {
    let (last, (rightward, leftward)) = (source.len() - 1, spare.split_at_mut(source.len()));
    mix_rows(source, &source[1..], rightward);
    mix_rows(&source[1..], source, leftward);
    let pairs = output[1..].as_chunks_mut().0.iter_mut().zip(rightward.iter().zip(&*leftward));
    pairs.for_each(|(pair, (&right, &left))| *pair = [right, left]);
    (output[0], output[2 * last + 1]) = (source[0], source[last]);
}

/// `spare` holds three rows of the output.
pub(super) fn double(source: &Image, spare: &mut [u32], output: &mut Image) {
    let width = output.width() as usize;
    let (spare, rest) = spare.split_at_mut(width);
    let (mut upper, mut lower) = rest.split_at_mut(width);
    let (top, mut rows) = output.words_mut().split_at_mut(width);
    dispatch!(Level::new(), _simd => for (y, row) in source.words().chunks_exact(width / 2).enumerate() {
        widen(row, spare, lower);
        if y == 0 {
            top.copy_from_slice(lower);
        } else {
            let two;
            (two, rows) = std::mem::take(&mut rows).split_at_mut(2 * width);
            mix_rows(upper, lower, &mut two[..width]);
            mix_rows(lower, upper, &mut two[width..]);
        }
        std::mem::swap(&mut upper, &mut lower);
    });
    rows.copy_from_slice(upper);
}
