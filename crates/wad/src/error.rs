use std::fmt::Display;

/// A file that cannot be used, and why.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct Error {
    file: String,
    cause: String,
}

impl Error {
    pub(crate) fn new(file: impl Display, cause: impl Display) -> Self {
        Self { file: file.to_string(), cause: cause.to_string() }
    }
}

/// Why something could not be read, before it is known whether that ends the load or is only a problem.
pub(crate) type Cause = String;
