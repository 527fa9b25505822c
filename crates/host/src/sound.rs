use stage::outside::Sound;

use crate::Machine;

impl Sound for Machine {}
