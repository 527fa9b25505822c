use crate::{Controls, View};

sim_kit::input! {
    /// The controls during one tick. The flags are keys that are held.
    pub struct Input {
        /// Walk forward.
        pub forward: bool,
        /// Walk backward.
        pub back: bool,
        /// Turn left.
        pub left: bool,
        /// Turn right.
        pub right: bool,
        /// Move and turn faster.
        pub fast: bool,
        /// Stretch out both hands.
        pub grab: bool,
        /// Jump.
        pub jump: bool,
        /// Kick.
        pub kick: bool,
        /// Do a back flip.
        pub flip: bool,
        /// Look further to the left and further up, in radians, without turning the hero.
        pub look: [f32; 2],
        /// Keep to this viewpoint from now on.
        pub fix_view: Option<View>,
        /// Let the camera choose its viewpoint again.
        pub free_view: bool,
        /// Step to the left without turning, with [`Controls::Assisted`].
        pub step_left: bool,
        /// Step to the right likewise.
        pub step_right: bool,
    }
}

impl Input {
    /// The part of it that these controls have.
    pub(crate) fn within(&self, controls: Controls) -> Self {
        let Self { forward, back, left, right, fast, grab, jump, .. } = *self;
        match controls {
            Controls::Assisted => self.clone(),
            Controls::Full => Self { step_left: false, step_right: false, ..*self },
            Controls::Basic => {
                Self { forward, back, left, right, fast, grab, jump, ..Self::default() }
            }
        }
    }

    /// Whether this tells the hero to do anything. The camera's controls do not count.
    pub(crate) fn moves_hero(&self) -> bool {
        let Self { forward, back, left, right, grab, jump, kick, flip, .. } = *self;
        let steps_aside = self.step_left || self.step_right;
        forward || back || left || right || steps_aside || grab || jump || kick || flip
    }
}
