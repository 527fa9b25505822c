use stage::outside::Models;

use crate::Machine;

impl Models for Machine {}
