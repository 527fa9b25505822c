//! The settings of the picture.

use crate::Look;

sim_kit::settings! {
    /// How the dancers and their stage look.
    pub struct Looks {
        /// The style of the picture.
        #[label("Look", first)]
        look: Look = Look::Modern => { Original: Look::Original };
    }
}

sim_kit::editions!(Looks);
