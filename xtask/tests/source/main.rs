//! Rules of `docs/architecture.md` that the compiler cannot hold, checked on the source's tokens.

mod dialects;
mod files;
mod layers;
