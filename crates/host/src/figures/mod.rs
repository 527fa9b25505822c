use stage::outside::Figures;

use crate::Machine;

impl Figures for Machine {}
