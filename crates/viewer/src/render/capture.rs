//! Drawing without a window.

use anyhow::{Result, ensure};
use glam::UVec2;
use image::RgbImage;
use wadscope_geometry::World;

use super::{Frame, Gpu, GpuScene, Renderer};
use crate::view::camera::Tile;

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
        Self(gpu.texture("canvas", size.extend(1), Self::FORMAT, usage))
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

        let (bytes, width) = (buffer.get_mapped_range(..)?, picture.width() as usize);
        let rows = picture.as_chunks_mut::<3>().0.chunks_mut(width).skip(corner.y as usize);
        for (target, source) in rows.zip(bytes.chunks(stride as usize)) {
            for (pixel, &[red, green, blue, _]) in
                target[corner.x as usize..][..self.0.width() as usize].iter_mut().zip(source.as_chunks().0)
            {
                *pixel = [red, green, blue];
            }
        }
        Ok(())
    }
}

impl Renderer {
    pub(crate) fn capture(&mut self, stage: &mut GpuScene, world: &World, frame: &Frame) -> Result<RgbImage> {
        let (size, frame) = (frame.camera.size, Frame { style: frame.style.for_a_still(), ..*frame });
        check_picture_size(size)?;
        let mut picture = RgbImage::new(size.x, size.y);
        let starts = |length| (0..length).step_by(TILE_SIDE as usize);
        for corner in starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y))) {
            let tile = Tile { corner, size: (size - corner).min(UVec2::splat(TILE_SIDE)) };
            let canvas = RenderTarget::new(&self.gpu, tile.size);
            self.draw(stage, world, &frame, tile, &canvas.0);
            canvas.copy_into(&self.gpu, &mut picture, corner)?;
        }
        Ok(picture)
    }
}
