//! What all the things of one kind share: their definition, with its sprites and lights looked up.

use glam::DVec2;
use smallvec::SmallVec;
use wadscope_wad::{
    ActorDef, ActorFlags, ActorFrame, Actors, GlDefs, LightDef, LightKind, ModelBudget, Name, SpriteView, Texture,
    TextureId, Textures,
};

use super::{billboard::MARKER_SIZE, models::KindModel, recolouring::ColourChange};
use crate::dialect::Source;

pub(super) struct KindFrame {
    /// `None` if the frame is blank, or the files lack its pictures.
    pub(super) views: Option<[SpriteView; 8]>,
    pub(super) lights: SmallVec<[LightDef; 1]>,
}

pub(crate) struct ThingKind {
    /// A blank one, if the kind is not known.
    pub(crate) actor: ActorDef,
    pub(super) is_known: bool,
    /// One for each of its animation.
    pub(super) frames: Vec<KindFrame>,
    /// The game shows it, if its files have the pictures.
    pub(super) has_sprite: bool,
    is_animated: bool,
    pub(super) colour_change: Option<ColourChange>,
    pub(super) model: Option<KindModel>,
    /// Why it has sprites instead.
    pub(super) model_flaw: Option<String>,
    /// The furthest that its pictures reach from its centre, before they are scaled.
    pub(super) picture_radius: f64,
}

impl ThingKind {
    pub(super) fn new(source: Source, actors: &Actors, actor: Option<ActorDef>) -> Self {
        let is_known = actor.is_some();
        let actor = actor.unwrap_or_default();
        let has_sprite = actor.has_sprite();
        let look_up = |frame: &ActorFrame| {
            let sprite = frame.sprite.as_ref().filter(|_| has_sprite);
            let views = sprite.and_then(|name| views_of(source.textures, actors, name));
            KindFrame { views, lights: lights_of(&source.info.gldefs, &actor, frame) }
        };
        let mut frames: Vec<_> = actor.animation.frames().iter().map(look_up).collect();
        // Where the files have only some of its sprites, a thing must not blink into a marker.
        let stand_in = frames.iter().find_map(|frame| frame.views);
        let mut stand_ins = 0;
        for (frame, defined) in frames.iter_mut().zip(actor.animation.frames()) {
            if frame.views.is_none() && defined.sprite.is_some() {
                frame.views = stand_in;
                stand_ins += 1;
            }
        }
        let has_one_picture = stand_ins > 0 && stand_ins + 1 == frames.len();
        let kind = Self {
            is_known,
            is_animated: !actor.animation.is_still() && !has_one_picture,
            frames,
            has_sprite,
            colour_change: ColourChange::of(&actor),
            model: None,
            model_flaw: None,
            picture_radius: 0.0,
            actor,
        };
        let is_upright = !kind.has(ActorFlags::FLATSPRITE | ActorFlags::ROLLSPRITE);
        let reach = |sprite: &Texture| {
            let furthest = sprite.origin.abs().max((sprite.size - sprite.origin).abs());
            (furthest * DVec2::new(1.0, f64::from(!is_upright))).length()
        };
        let reaches = kind.sprites().filter_map(|id| source.textures.get(id)).map(reach);
        Self { picture_radius: reaches.fold(MARKER_SIZE.x / 2.0, f64::max), ..kind }
    }

    pub(super) fn load_model(&mut self, textures: &Textures, actors: &Actors, budget: &mut ModelBudget) {
        match self.has_sprite.then(|| actors.model(&self.actor, textures, budget)).flatten() {
            Some(Ok(model)) => self.picture_radius = self.model.insert(KindModel::new(model)).radius,
            Some(Err(flaw)) => self.model_flaw = Some(flaw),
            None => {}
        }
    }

    /// Any of them.
    pub(super) fn has(&self, flags: ActorFlags) -> bool {
        self.actor.flags.intersects(flags)
    }

    /// With repeats, and with its model's skins.
    pub(super) fn sprites(&self) -> impl Iterator<Item = TextureId> {
        let skins = self.model.iter().flat_map(|kind| &kind.model.meshes).filter_map(|mesh| mesh.skin);
        self.frames.iter().flat_map(|frame| frame.views.iter().flatten()).map(|view| view.texture).chain(skins)
    }

    pub(super) fn gives_light(&self) -> bool {
        self.actor.light.is_some() || self.frames.iter().any(|frame| !frame.lights.is_empty())
    }

    pub(super) fn ever_changes(&self) -> bool {
        let moves = self.is_animated || self.has(ActorFlags::FLOATBOB);
        let attached = self.frames.iter().flat_map(|frame| &frame.lights).map(|light| light.kind);
        (moves && self.sprites().next().is_some())
            || (self.frames.len() > 1 && self.gives_light())
            || attached
                .chain(self.actor.light)
                .any(|kind| !matches!(kind, LightKind::Steady | LightKind::Sector { .. }))
    }
}

fn views_of(textures: &Textures, actors: &Actors, frame: &Name) -> Option<[SpriteView; 8]> {
    let views = textures.sprite(frame).or_else(|| textures.sprite(&actors.original_frame(frame)?))?;
    views.iter().all(|view| textures.get(view.texture).is_some()).then_some(views)
}

/// Those that a state names count only if GLDEFS attaches none.
fn lights_of(gldefs: &GlDefs, actor: &ActorDef, frame: &ActorFrame) -> SmallVec<[LightDef; 1]> {
    let (sprite, letter) = frame.sprite_and_letter();
    let class = actor.lineage.first();
    let attached: SmallVec<_> =
        class.into_iter().flat_map(|class| gldefs.lights_of(class, sprite, letter)).copied().collect();
    if attached.is_empty() {
        frame.lights.iter().filter_map(|name| gldefs.light(name)).copied().collect()
    } else {
        attached
    }
}
