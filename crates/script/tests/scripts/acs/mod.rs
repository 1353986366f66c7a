//! ACS, from bytecode that the tests assemble.

mod language;
mod limits;
mod reading;
mod rig;
mod scheduling;
mod survey;
