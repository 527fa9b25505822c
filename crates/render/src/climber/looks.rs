//! The settings of the picture.

use sim_kit::settings::Colour;

use crate::Look;

sim_kit::settings! {
    /// How the climber and the crag look.
    pub struct Looks {
        /// The style of the picture.
        #[label("Look", first)]
        look: Look = Look::Modern => { Original: Look::Original };
        /// Whether the energy and effort gauges show.
        #[label("Gauges", first)]
        gauges: bool = true;
        /// The colour of the climber's skin.
        #[label("Skin")]
        skin: Colour = Colour(0xe0a070);
        /// The colour of the shirt.
        #[label("Shirt", first)]
        shirt: Colour = Colour(0xe8432e) => { Modern: Colour(0xff8a3d) };
        /// The colour of the legs above the knee.
        #[label("Upper legs")]
        upper_legs: Colour = Colour(0x2c5c94) => { Modern: Colour(0x2e3658) };
        /// The colour of the legs below the knee.
        #[label("Lower legs")]
        lower_legs: Colour = Colour(0x2c5c94) => { Modern: Colour(0x2e3658) };
        /// The colour of the shoes.
        #[label("Shoes")]
        shoes: Colour = Colour(0xf5cc2a) => { Modern: Colour(0xff8a3d) };
        /// The colour of the chalk bag.
        #[label("Chalk bag")]
        chalk_bag: Colour = Colour(0xf5b62a) => { Modern: Colour(0xffc880) };
        /// The colour of the rope.
        #[label("Rope")]
        rope: Colour = Colour(0x9fe83c) => { Modern: Colour(0xffc880) };
        /// The colour of the rock; automatic gives each crag its own.
        #[label("Rock")]
        rock: Option<Colour> = None;
        /// The colour of the holds; automatic is the rock's, worn pale.
        #[label("Holds")]
        holds: Option<Colour> = None;
        /// The colour of the sky; automatic follows the time of day.
        #[label("Sky")]
        sky: Option<Colour> = None;
    }
}

sim_kit::editions!(Looks);
