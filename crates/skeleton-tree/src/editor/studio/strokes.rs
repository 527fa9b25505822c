//! Changing how segments are drawn.

use alloc::vec::Vec;

use super::sheet::Sheet;
use crate::{Actor, Scope, Stroke};

impl Sheet {
    /// `change` is also told whether the stroke is a circle's.
    pub(super) fn restyle(&mut self, scope: Scope, change: impl Fn(&mut Stroke, bool)) {
        let within = self.within(scope);
        let Actor { segments, strokes } = self.actor_mut();
        for index in (0..within.len()).filter(|&index| within[index]) {
            change(&mut strokes[index], segments[index].length < 0.0);
        }
    }

    /// Takes a part to the front or the back. It keeps its own order, and so does the rest.
    pub(super) fn restack(&mut self, scope: Scope, to_front: bool) {
        let within = self.within(scope);
        let strokes = &mut self.actor_mut().strokes;
        let mut order: Vec<usize> = (0..strokes.len()).collect();
        order.sort_by_key(|&index| (within[index] == to_front, strokes[index].layer));
        // The fewest layers that give this order, so that the first order has none.
        let (mut layer, mut last) = (0, 0);
        for index in order {
            layer += i32::from(index < last);
            (strokes[index].layer, last) = (layer, index);
        }
    }
}
