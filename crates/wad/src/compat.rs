//! Released names that have successors. Nothing in the workspace uses them.

// A type alias would not let its variants be imported.
#[deprecated(note = "use `PlaneKind`")]
pub use crate::PlaneKind as Level;
