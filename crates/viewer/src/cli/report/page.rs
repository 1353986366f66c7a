//! The report's HTML. The template escapes all that comes from a file.

use maud::{Markup, PreEscaped, html};
use wadscope_wad::{Problem, Severity};

use crate::{cli::stats::MapStats, export::printable};

const STYLE: &str = include_str!("page.css");
const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

/// Its pictures are `data:` URLs.
pub(super) struct MapSection {
    pub(super) stats: MapStats,
    pub(super) overview: String,
    pub(super) start: String,
    /// The gravest first.
    pub(super) problems: Vec<PicturedProblem>,
}

pub(super) struct PicturedProblem {
    pub(super) problem: Problem,
    pub(super) picture: Option<String>,
}

impl MapSection {
    fn of_severity(&self, severity: Severity) -> impl Iterator<Item = &PicturedProblem> {
        self.problems.iter().filter(move |pictured| pictured.problem.check.severity == severity)
    }
}

pub(super) fn page(title: &str, sections: &[MapSection]) -> String {
    let page = html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (printable(title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (printable(title)) }
                (contents(sections))
                @for (index, section) in sections.iter().enumerate() { (map(index, section)) }
                footer { "Made by wadscope " (env!("CARGO_PKG_VERSION")) }
            }
        }
    };
    page.into_string()
}

fn contents(sections: &[MapSection]) -> Markup {
    html! {
        table {
            tr { th { "map" } @for severity in SEVERITIES { td { (severity.name()) "s" } } }
            @for (index, section) in sections.iter().enumerate() {
                tr {
                    th { a href={ "#map" (index) } { (printable(section.stats.heading())) } }
                    @for severity in SEVERITIES { td { (section.of_severity(severity).count()) } }
                }
            }
        }
    }
}

fn map(index: usize, section: &MapSection) -> Markup {
    let notes = section.of_severity(Severity::Note).count();
    let (faults, noted) = section.problems.split_at(section.problems.len() - notes);
    html! {
        h2 id={ "map" (index) } { (printable(section.stats.heading())) }
        div.map {
            img src=(section.overview) alt="The whole map";
            div {
                img src=(section.start) alt="The view from the start";
                p { (section.stats.summary()) }
                table {
                    @for (name, cells) in section.stats.rows() { tr { th { (name) } @for cell in cells { td { (cell) } } } }
                }
            }
        }
        (problems(faults))
        @if notes > 0 { details { summary { "Notes: " (notes) } (problems(noted)) } }
    }
}

fn problems(problems: &[PicturedProblem]) -> Markup {
    html! {
        div.problems {
            @for PicturedProblem { problem, picture } in problems {
                figure class=(problem.check.severity.name()) {
                    @if let Some(picture) = picture { img src=(picture) alt="The place of the problem"; }
                    figcaption {
                        b { (problem.check.severity.name()) " " (problem.check.code) }
                        @if let Some(at) = problem.at { (format!(" at {:.0}, {:.0}", at.x, at.y)) }
                        p { (printable(&problem.message)) }
                        @if let Some(remedy) = &problem.remedy { p { "To mend it: " (printable(remedy)) } }
                    }
                }
            }
        }
    }
}
