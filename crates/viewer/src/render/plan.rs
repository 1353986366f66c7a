//! A frame as a plan of views: the camera's own, and one for each skybox, mirror or portal that a view looks into.

use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::{
    Aperture, Chunk, ClipPlane, EndlessFlat, Kept, Piece, PortalId, PortalKind, PortalView, Rect, Surface, Viewpoint,
    Visibility, World,
};
use wadscope_wad::PlaneKind;

use crate::{
    render::Frame,
    view::camera::{Camera, Tile},
};

const WHOLE_PICTURE: Rect = Rect { min: DVec2::NEG_ONE, max: DVec2::ONE };

pub(super) struct View {
    pub(super) camera: Camera,
    /// Its picture is shown with left and right swapped.
    pub(super) is_mirrored: bool,
    /// The part of its own picture that is wanted. That runs from -1 to 1, rightward and upward.
    bounds: Rect,
    pub(super) clip: Option<ClipPlane>,
    /// How many portals it is seen through.
    pub(super) depth: usize,
    pub(super) visibility: Visibility,
    pub(super) openings: Vec<Opening>,
    /// Those that it is inside of. There, their sky is the plain one.
    skyboxes: Vec<PortalId>,
}

/// A portal that is followed.
pub(super) struct Opening {
    pub(super) aperture: Aperture,
    /// An index into [`Plan::views`].
    pub(super) view: usize,
}

/// The half of a horizon's surface that lies below the eye, or above it.
pub(super) struct HorizonHalf<'a> {
    pub(super) endless: EndlessFlat<'a>,
    pub(super) pieces: Vec<Piece<()>>,
}

impl View {
    /// From outside the map, or in a parallel view, they would hide it.
    pub(super) fn shows_sky_surfaces(&self) -> bool {
        self.visibility.is_inside() && self.camera.is_perspective()
    }

    /// `vantage` is the camera's, which is too dear to work out for each surface.
    pub(super) fn keeps(&self, surface: &Surface, vantage: DVec3) -> Kept {
        match self.clip {
            _ if !surface.is_seen_from(vantage) => Kept::Nothing,
            Some(clip) => clip.keeps(surface),
            None => Kept::All,
        }
    }

    /// The convex parts of a surface that lie beyond the portal.
    pub(super) fn pieces<T: Copy>(&self, surface: &Surface, tag: T) -> impl Iterator<Item = Piece<T>> {
        Piece::of(surface, tag).filter_map(|piece| match &self.clip {
            Some(clip) => piece.clipped(clip),
            None => Some(piece),
        })
    }

    /// For what is drawn whole or not at all.
    pub(super) fn keeps_point(&self, point: DVec3) -> bool {
        self.clip.is_none_or(|clip| clip.keeps_sprite_at(point))
    }

    pub(super) fn is_open(&self, portal: PortalId) -> bool {
        self.openings.iter().any(|opening| opening.aperture.portal == portal)
    }

    pub(super) fn horizon_halves<'a>(
        &self,
        world: &'a World,
        opening: &Surface,
    ) -> impl Iterator<Item = HorizonHalf<'a>> {
        let eye = self.camera.viewpoint.eye;
        PlaneKind::BOTH.into_iter().filter_map(move |kind| {
            let half = ClipPlane::level(eye.z, -kind.inward());
            let pieces = self.pieces(opening, ()).filter_map(|piece| piece.clipped(&half)).collect();
            Some(HorizonHalf { endless: world.endless_flat(opening, kind, eye)?, pieces })
        })
    }

    /// The pixels of a tile that it may cover, from the tile's own corner.
    pub(super) fn scissor(&self, tile: Tile) -> Option<Tile> {
        let bounds = if self.is_mirrored { self.bounds.mirrored() } else { self.bounds };
        let to_tile = |point: DVec2| {
            (DVec2::new(1.0 + point.x, 1.0 - point.y) / 2.0 * self.camera.size.as_dvec2()) - tile.corner.as_dvec2()
        };
        // The margin is for the rounding of the rasteriser.
        let pixels = Rect::around(bounds.corners().map(to_tile)).grown(1.0);
        let corner = pixels.min.floor().as_uvec2();
        let size = pixels.max.ceil().as_uvec2().min(tile.size).saturating_sub(corner);
        size.cmpgt(UVec2::ZERO).all().then_some(Tile { corner, size })
    }

    /// The openings that it may see, by portal, nearest first.
    fn apertures(&self, world: &World, frame: &Frame, most: usize) -> Vec<Aperture> {
        let model = world.model();
        let eye = self.camera.viewpoint.eye;
        let follows =
            |portal: &PortalId| frame.style.opens(model.portal_kind(*portal)) && !self.skyboxes.contains(portal);
        let mut apertures = Vec::new();
        for surface in self.visibility.chunks().iter().flat_map(|chunk| world.surfaces(*chunk)) {
            let Some(portal) = model.portal_of(surface).filter(follows) else { continue };
            let is_unshown_sky = surface.is_sky() && !self.shows_sky_surfaces();
            if is_unshown_sky || self.keeps(surface, eye) == Kept::Nothing || !frame.style.shows(world, surface) {
                continue;
            }
            if model.portal_kind(portal) != PortalKind::Horizon {
                if let Some(aperture) = aperture_of(&mut apertures, most, world, portal, surface, eye) {
                    aperture.add(world, surface, eye, self.pieces(surface, ()));
                }
                continue;
            }
            for HorizonHalf { endless, pieces } in self.horizon_halves(world, surface) {
                if let Some(portal) = model.portal_of(endless.flat).filter(follows)
                    && let Some(aperture) = aperture_of(&mut apertures, most, world, portal, endless.flat, eye)
                {
                    aperture.add(world, endless.flat, eye, pieces.into_iter());
                }
            }
        }
        apertures
    }
}

/// Finds a portal's aperture, or starts it if there are fewer than `most`.
fn aperture_of<'a>(
    apertures: &'a mut Vec<Aperture>,
    most: usize,
    world: &World,
    portal: PortalId,
    opening: &Surface,
    eye: DVec3,
) -> Option<&'a mut Aperture> {
    let index = apertures.iter().position(|aperture| aperture.portal == portal).unwrap_or(apertures.len());
    if index == apertures.len() && index < most {
        apertures.extend(Aperture::new(world, portal, opening, eye));
    }
    apertures.get_mut(index)
}

/// The first view is the camera's. Shallow ones come before deep ones, so those are the last to be left out.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) views: Vec<View>,
    /// From earlier frames, to save allocating.
    spare: Vec<Visibility>,
}

impl Plan {
    pub(super) fn make(&mut self, world: &World, frame: &Frame) {
        self.spare.extend(self.views.drain(..).rev().map(|view| view.visibility));
        let mut visibility = self.spare.pop().unwrap_or_default();
        visibility.look(world, frame.camera.vantage(), frame.sight());
        self.views.push(View {
            camera: frame.camera,
            is_mirrored: false,
            bounds: WHOLE_PICTURE,
            clip: None,
            depth: 0,
            visibility,
            openings: Vec::new(),
            skyboxes: Vec::new(),
        });
        let mut next = 0;
        while world.model().has_portals() && self.views.get(next).is_some_and(|view| view.depth < PortalView::DEEPEST) {
            self.follow_portals(world, frame, next);
            next += 1;
        }
    }

    /// That of the deepest view.
    pub(super) fn depth(&self) -> usize {
        self.views.last().map_or(0, |view| view.depth)
    }

    /// What any view may see, with repeats.
    pub(super) fn chunks(&self) -> impl Iterator<Item = Chunk> {
        self.views.iter().flat_map(|view| view.visibility.chunks()).copied()
    }

    fn follow_portals(&mut self, world: &World, frame: &Frame, index: usize) {
        let Some(frustum) = self.views[index].camera.frustum() else { return };
        let most = PortalView::MOST_IN_A_FRAME - self.views.len();
        for aperture in self.views[index].apertures(world, frame, most) {
            let parent = &self.views[index];
            let Some(through) = aperture.view(world, &frustum, parent.bounds) else { continue };
            let viewpoint = Viewpoint {
                eye: through.frustum.eye,
                yaw: through.frustum.yaw.to_degrees(),
                ..parent.camera.viewpoint
            };
            let camera = Camera { viewpoint, ..parent.camera };
            let mut visibility = self.spare.pop().unwrap_or_default();
            visibility.look_through(world, &through, Frame { camera, ..*frame }.sight());
            let is_skybox = world.model().portal_kind(aperture.portal) == PortalKind::Skybox;
            let view = View {
                camera,
                is_mirrored: parent.is_mirrored != through.is_mirror,
                bounds: through.bounds,
                clip: through.clip,
                depth: parent.depth + 1,
                visibility,
                openings: Vec::new(),
                skyboxes: parent.skyboxes.iter().copied().chain(is_skybox.then_some(aperture.portal)).collect(),
            };
            let opening = Opening { aperture, view: self.views.len() };
            self.views[index].openings.push(opening);
            self.views.push(view);
        }
    }
}
