use crate::Look;

sim_kit::settings! {
    /// How the bugs are shown.
    pub struct Looks {
        /// The style of the picture.
        look: Look = Look::Modern => { Original: Look::Original };
        /// Whether living bugs show, as bright specks.
        show_bugs: bool = true => { Original: false };
        /// Whether a birth leaves a green mark for a moment.
        show_babies: bool = true => { Original: false };
        /// Whether a death leaves a red mark for a moment.
        show_dead: bool = true => { Original: false };
        /// Whether a corner holds a chart of population and food left.
        chart: bool = false;
    }
}

sim_kit::editions!(Looks);
