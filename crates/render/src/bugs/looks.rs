use crate::Look;

sim_kit::settings! {
    /// How the bugs are shown.
    pub struct Looks {
        /// The style of the picture.
        look: Look = Look::Modern => { Original: Look::Original };
        /// Whether living bugs show, as bright specks.
        show_bugs: bool = true;
        /// Whether a birth leaves a fading green mark.
        show_babies: bool = true;
        /// Whether a death leaves a fading red mark.
        show_dead: bool = true;
        /// Whether a corner holds a chart of population and food left.
        chart: bool = false;
    }
}

sim_kit::editions!(Looks);
