//! Dialects end here. Each game has a module that lowers its names, specials and fields into [`MapEffects`], and
//! `rules.rs` says as data what else differs between the games.
//!
//! Lowering has three stages. The specials come first, and may reach any sector by its tag. They leave a list of
//! steps that make the slopes. Last comes what a sector gets from its own look and from its neighbours. After a
//! change, [`Lowered::update`] goes back only as far as that change can matter.
//!
//! [`MapEffects`]: crate::model::MapEffects

mod blanket_tags;
mod bleeding;
mod boom;
mod leaks;
mod light_curves;
mod lowering;
mod names;
mod polyobjects;
mod portals;
mod risen3d;
mod rules;
mod scrollers;
mod sector_looks;
mod shared_slopes;
mod sky;
mod slope_steps;
mod source;
mod srb2;
mod transfers;
mod update;
mod zdoom;

use wadscope_wad::{Dialect, Line, LineId, Problem};

pub use self::names::{line_flag_names, line_special_name, pictures_used, sector_type_name};
use self::{
    lowering::{ControlInputs, Lowering},
    slope_steps::SlopeSteps,
};
pub(crate) use self::{
    source::Source,
    srb2::for_scripts::{LineSpecial, line_specials},
    update::Affected,
};
use crate::model::MapEffects;

/// What lowering remembers, so that it can follow a change without starting again.
pub(crate) struct Lowered {
    inputs: ControlInputs,
    slope_steps: SlopeSteps,
    problems: Vec<Problem>,
}

impl Lowered {
    pub(crate) fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(self.slope_steps.problems())
    }
}

pub(crate) fn lower(source: Source) -> (MapEffects, Lowered) {
    let translated = translated_lines(source);
    let mut lowering = Lowering::new(source);
    // Heretic has some of these types, and MAPINFO may give any map its outside fog.
    zdoom::sector_types::lower(&mut lowering);
    match source.map.dialect() {
        Dialect::Boom if source.rules.specials.translation.is_some() => {
            let is_booms = |(_, line): &(_, &Line)| source.rules.specials.as_zdoom(line).is_none();
            lowering.read_specials_of(source.map.lines.entries().filter(is_booms));
            boom::lower(&mut lowering);
            lowering.read_specials_of(translated.iter().map(|(id, line)| (*id, line)));
            zdoom::lower(&mut lowering);
        }
        Dialect::Boom => boom::lower(&mut lowering),
        Dialect::ZDoom => zdoom::lower(&mut lowering),
        Dialect::Srb2 => srb2::lower(&mut lowering),
    }
    lowering.give_sectors_their_skies();
    risen3d::lower(&mut lowering);
    let (mut effects, lowered) = lowering.finish();

    leaks::mark(source, &mut effects);
    sector_looks::lower(source, &mut effects, source.map.sectors.ids());
    bleeding::find_everywhere(source, &mut effects);
    effects.sky_limits = sky::limits(source);
    (effects, lowered)
}

/// The lines whose numbers a later port has added to Doom's, as ZDoom's specials.
fn translated_lines(Source { map, rules, .. }: Source) -> Vec<(LineId, Line)> {
    if rules.specials.translation.is_none() {
        return Vec::new();
    }
    map.lines.entries().filter_map(|(id, line)| Some((id, rules.specials.as_zdoom(line)?.into_owned()))).collect()
}
