//! Drawing without a window.

use anyhow::{Result, ensure};
use glam::UVec2;
use image::RgbImage;
use wadscope_geometry::World;

use crate::{
    render::{Frame, Gpu, GpuScene, Renderer},
    view::camera::Tile,
};

/// A larger picture is drawn in tiles, so it needs no more of the GPU than this.
const TILE_SIDE: u32 = 2048;
const LARGEST_SIDE: u32 = 32_768;
const MOST_PIXELS: u64 = 1 << 28;

pub(crate) fn check_picture_size(size: UVec2) -> Result<()> {
    ensure!(
        size.min_element() > 0
            && size.max_element() <= LARGEST_SIDE
            && u64::from(size.x) * u64::from(size.y) <= MOST_PIXELS,
        "a picture of {} x {} is outside the limit of 1 to {LARGEST_SIDE} pixels a side and {} megapixels",
        size.x,
        size.y,
        MOST_PIXELS >> 20
    );
    Ok(())
}

/// A texture to draw into.
pub(crate) struct RenderTarget(pub(crate) wgpu::Texture);

impl RenderTarget {
    pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    pub(crate) fn new(gpu: &Gpu, size: UVec2) -> Self {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Self(gpu.texture("render target", size.extend(1), Self::FORMAT, usage))
    }

    fn copy_into(&self, gpu: &Gpu, picture: &mut RgbImage, corner: UVec2) -> Result<()> {
        let stride = (4 * self.0.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.buffer("read-back", wgpu::BufferUsages::MAP_READ, (stride * self.0.height()) as usize);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            self.0.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.0.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.wait()?;

        let bytes = buffer.get_mapped_range(..)?;
        let picture_width = picture.width() as usize;
        let picture_rows = picture.as_chunks_mut::<3>().0.chunks_mut(picture_width).skip(corner.y as usize);
        for (picture_row, tile_row) in picture_rows.zip(bytes.chunks(stride as usize)) {
            let pixels = &mut picture_row[corner.x as usize..][..self.0.width() as usize];
            for (pixel, &[red, green, blue, _]) in pixels.iter_mut().zip(tile_row.as_chunks().0) {
                *pixel = [red, green, blue];
            }
        }
        Ok(())
    }
}

impl Renderer {
    pub(crate) fn capture(&mut self, scene: &mut GpuScene, world: &World, frame: &Frame) -> Result<RgbImage> {
        let frame = Frame { style: frame.style.for_a_still(), ..*frame };
        let size = frame.camera.size;
        check_picture_size(size)?;
        let mut picture = RgbImage::new(size.x, size.y);
        let tile_starts = |length| (0..length).step_by(TILE_SIDE as usize);
        for y in tile_starts(size.y) {
            for x in tile_starts(size.x) {
                let corner = UVec2::new(x, y);
                let tile = Tile { corner, size: (size - corner).min(UVec2::splat(TILE_SIDE)) };
                let target = RenderTarget::new(&self.gpu, tile.size);
                self.draw(scene, world, &frame, tile, &target.0)?;
                target.copy_into(&self.gpu, &mut picture, corner)?;
            }
        }
        Ok(picture)
    }
}
