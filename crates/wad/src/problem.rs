use glam::DVec2;

use crate::{LineId, PlaneKind, SectorId, ThingId};

/// How much a problem matters. The worst sorts first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Note];

    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A kind of problem. Each is declared beside the code that finds it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Check {
    pub severity: Severity,
    pub code: &'static str,
}

impl Check {
    /// The game shows something here that wadscope does not.
    pub const NOT_DRAWN: Self = Self::note("not-drawn");

    pub const fn error(code: &'static str) -> Self {
        Self { severity: Severity::Error, code }
    }

    pub const fn warning(code: &'static str) -> Self {
        Self { severity: Severity::Warning, code }
    }

    pub const fn note(code: &'static str) -> Self {
        Self { severity: Severity::Note, code }
    }

    pub fn found(self, message: impl Into<String>) -> Problem {
        Problem {
            check: self,
            message: message.into(),
            remedy: None,
            lines: Vec::new(),
            sectors: Vec::new(),
            things: Vec::new(),
            at: None,
            ceilings: Vec::new(),
        }
    }
}

/// Something wrong or worth knowing in a map or its resources.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    pub check: Check,
    pub message: String,
    pub remedy: Option<String>,
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
    pub things: Vec<ThingId>,
    pub at: Option<DVec2>,
    /// Those of its sectors in which the ceiling is meant, sorted.
    ceilings: Vec<SectorId>,
}

impl Problem {
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub fn lines(mut self, lines: impl IntoIterator<Item = LineId>) -> Self {
        self.lines.extend(lines);
        self
    }

    pub fn sectors(mut self, sectors: impl IntoIterator<Item = SectorId>) -> Self {
        self.sectors.extend(sectors);
        self
    }

    /// Like [`Self::sectors`], for a problem of their floors or of their ceilings.
    pub fn planes(mut self, planes: impl IntoIterator<Item = (SectorId, PlaneKind)>) -> Self {
        for (sector, kind) in planes {
            self.sectors.push(sector);
            self.ceilings.extend((kind == PlaneKind::Ceiling).then_some(sector));
        }
        self.ceilings.sort_unstable();
        self
    }

    /// Where to look in one of its sectors.
    pub fn plane_in(&self, sector: SectorId) -> PlaneKind {
        if self.ceilings.binary_search(&sector).is_ok() { PlaneKind::Ceiling } else { PlaneKind::Floor }
    }

    pub fn things(mut self, things: impl IntoIterator<Item = ThingId>) -> Self {
        self.things.extend(things);
        self
    }

    pub fn at(self, at: DVec2) -> Self {
        Self { at: Some(at), ..self }
    }
}

/// "1 byte" or "3 bytes".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
