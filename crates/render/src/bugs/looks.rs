use crate::Look;

sim_kit::settings! {
    /// How the bugs are shown.
    pub struct Looks {
        /// The style of the picture.
        #[label("Look", first)]
        look: Look = Look::Modern => { Original: Look::Original };
        /// Whether living bugs show.
        #[label("Show the bugs")]
        show_bugs: bool = true => { Original: false };
        /// Whether a birth shows in green for a moment.
        #[label("Show births")]
        show_babies: bool = true => { Original: false };
        /// Whether a death shows in red for a moment, and a cull as a wave.
        #[label("Show deaths")]
        show_dead: bool = true => { Original: false };
        /// Whether a corner holds a chart of population and food left.
        #[label("Population chart", first)]
        chart: bool = false;
    }
}

sim_kit::editions!(Looks);
