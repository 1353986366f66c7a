//! The pictures that are painted into the atlas anew as time passes: warps, flames and the views of cameras. Only
//! those that a frame may show are worked out.

use std::collections::BTreeSet;

use anyhow::Result;
use wadscope_geometry::{Paint, World};
use wadscope_wad::TextureId;

use crate::{
    render::{Canvas, Cost, Frame, GpuScene, RenderTarget, Renderer, depth_buffers::DepthBuffers, plan::Plan},
    view::{
        camera::{Camera, FOV_RANGE, Lens},
        pictures::PictureSource,
        style::Layer,
    },
};

/// Whatever its own shape, a camera texture holds what a screen of 320 x 200 would show.
const SCREEN_SHAPE: f64 = 320.0 / 200.0;

/// Any more that are in sight keep the last picture that they showed.
const MOST_CAMERAS_IN_A_FRAME: usize = 8;

/// What one camera texture is drawn with.
pub(super) struct CameraTarget {
    target: RenderTarget,
    depth_buffers: DepthBuffers,
}

/// The frames of the textures that a plan may show, and of the skies.
fn textures_in_sight(world: &World, frame: &Frame, plan: &Plan) -> BTreeSet<TextureId> {
    let appearance = frame.appearance(world);
    let surfaces = plan.chunks().flat_map(|chunk| world.surfaces(chunk));
    let worn = surfaces.filter_map(|surface| if let Paint::Texture(id) = surface.paint { Some(id) } else { None });
    let skies = world.model().skies().iter().filter_map(|sky| sky.texture);
    worn.chain(skies).map(|id| appearance.frame(id)).collect()
}

impl Renderer {
    pub(super) fn paint_live_pictures(
        &mut self,
        scene: &mut GpuScene,
        world: &World,
        frame: &Frame,
        plan: &Plan,
    ) -> Result<Cost> {
        let mut cost = Cost::default();
        if !world.textures().has_motion() && !frame.simulation.has_cameras() && scene.camera_targets.is_empty() {
            return Ok(cost);
        }
        scene.add_in_sight(&self.gpu, world, frame, plan)?;
        let in_sight = textures_in_sight(world, frame, plan);
        for texture in in_sight.iter().filter(|texture| world.textures().moves(**texture)) {
            let tic = (!frame.style.hides(Layer::Warps)).then(|| frame.simulation.tic());
            if scene.painted_tics.insert(*texture, tic).flatten() != tic {
                self.repaint(scene, world, *texture, tic);
            }
        }
        let feed_of = |texture| {
            frame.simulation.camera_feed(world, texture).filter(|_| !frame.style.hides(Layer::CameraTextures))
        };
        let switched_off: Vec<_> = scene.camera_targets.extract_if(|texture, _| feed_of(*texture).is_none()).collect();
        for (texture, _) in switched_off {
            self.repaint(scene, world, texture, None);
        }
        let feeds = in_sight.into_iter().filter_map(|texture| Some((texture, feed_of(texture)?)));
        for (texture, feed) in feeds.take(MOST_CAMERAS_IN_A_FRAME) {
            let lens = Lens::Perspective { fov: feed.fov.clamp(*FOV_RANGE.start(), *FOV_RANGE.end()) };
            let camera = Camera { viewpoint: feed.viewpoint, lens, ..frame.camera };
            cost += self.film(scene, world, &Frame { camera, highlights: &[], ..*frame }, texture)?;
        }
        Ok(cost)
    }

    /// With no tic, it gets its still picture back.
    fn repaint(&self, scene: &GpuScene, world: &World, texture: TextureId, tic: Option<u32>) {
        let source = PictureSource::Texture(texture);
        match tic.and_then(|tic| world.textures().picture_at(texture, tic)) {
            Some(picture) => scene.atlas.repaint(&self.gpu, source, &picture),
            None => scene.atlas.repaint(&self.gpu, source, &source.as_drawn(world)),
        }
    }

    /// A camera that sees a camera texture sees what that showed last.
    fn film(&mut self, scene: &mut GpuScene, world: &World, frame: &Frame, texture: TextureId) -> Result<Cost> {
        let source = PictureSource::Texture(texture);
        let Some(size) = scene.atlas.table.size_of(source) else { return Ok(Cost::default()) };
        let camera = Camera { size, stretch: SCREEN_SHAPE * f64::from(size.y) / f64::from(size.x), ..frame.camera };
        let frame = Frame { camera, ..*frame };
        let mut filmed = scene.camera_targets.remove(&texture).unwrap_or_else(|| CameraTarget {
            target: RenderTarget::new(&self.gpu, size),
            depth_buffers: DepthBuffers::default(),
        });
        let mut plan = std::mem::take(&mut self.camera_plan);
        plan.make(world, &frame);
        let canvas =
            Canvas { tile: camera.whole(), target: &filmed.target.0, depth_buffers: &mut filmed.depth_buffers };
        let cost = self.draw_plan(scene, world, &frame, &plan, canvas)?;
        scene.atlas.copy_in(&self.gpu, source, &filmed.target.0);
        scene.camera_targets.insert(texture, filmed);
        self.camera_plan = plan;
        Ok(cost)
    }
}
