//! `cargo xtask pictures`: the documentation's pictures, taken of the demo by the viewer itself.

use std::path::Path;

use anyhow::Result;
use color_quant::NeuQuant;
use image::{RgbaImage, imageops};
use xshell::{Shell, cmd};

use crate::indexed::encode_png;

const FOLDER: &str = "docs/images";
const VIEW: [u32; 2] = [800, 450];
/// For two rows of exhibits.
const STRIP: [u32; 2] = [1120, 360];
/// Each picture's name and size, and the arguments of `shot` that take it.
const STILLS: [(&str, [u32; 2], &str); 13] = [
    ("hall", VIEW, ""),
    ("dome", VIEW, "--camera 0,-250,40,90,33 --fov 100 --fire --tics 23"),
    ("mirror", VIEW, "--camera -300,-70,60,160,4 --fov 80"),
    ("crater", VIEW, "--camera 150,1270,210,257,-19 --fov 80"),
    ("ramps", VIEW, "--camera -210,410,120,133,-9 --fov 80"),
    ("water", VIEW, "--camera 420,960,50,285,-12 --fov 80"),
    ("steepness", VIEW, "--camera 300,1370,250,235,-19 --view steepness --no-things"),
    ("overhead", VIEW, "--iso"),
    ("gallery", VIEW, "--map MAP02 --camera 0,-160,64,90,2"),
    ("edges-off", VIEW, "--map MAP02 --camera 0,-160,64,90,2 --hide edges"),
    ("edge-settings", STRIP, "--map MAP02 --camera 200,-320,136,180,0 --fov 70"),
    ("edge-styles", STRIP, "--map MAP02 --camera -200,-320,136,0,0 --fov 70"),
    ("edge-objects", VIEW, "--map MAP02 --camera 60,-30,72,78,2 --fov 80"),
];

const FILM: &str = "--camera 0,-250,80,90,10 --fov 100";
/// A light passes outside the arches, from this far west to as far east, so that their shadows sweep over the floor.
const LIGHT_SWEEP: i64 = 220;
/// Long enough for the bolt to cross the hall and its burst to fade.
const FILM_TICS: u32 = 44;
/// In hundredths of a second: nearly a tic, and the rest before the loop starts again.
const FRAME_DELAY: u16 = 3;
const LAST_DELAY: u16 = 60;
/// The palette's last entry leaves a pixel as the frame before had it.
const UNCHANGED: u8 = u8::MAX;
/// How sparsely the pixels are sampled when a palette is chosen.
const EVERY_PIXEL: i32 = 1;

struct Camera<'a> {
    shell: &'a Shell,
    wadscope: &'a Path,
    scratch: &'a Path,
}

pub(crate) fn redraw(shell: &Shell, wadscope: &Path) -> Result<()> {
    let scratch = shell.create_temp_dir()?;
    let camera = Camera { shell, wadscope, scratch: scratch.path() };
    let save = |name: String, bytes: Vec<u8>| {
        println!("{FOLDER}/{name}: {} KB", bytes.len().div_ceil(1000));
        shell.write_file(Path::new(FOLDER).join(name), bytes)
    };
    for (name, size, arguments) in STILLS {
        let mut still = camera.take(arguments, size)?;
        let palette = NeuQuant::new(EVERY_PIXEL, 256, still.as_raw());
        still.pixels_mut().for_each(|pixel| palette.map_pixel(&mut pixel.0));
        save(format!("{name}.png"), encode_png(&still)?)?;
    }
    let frames = (1..=FILM_TICS).map(|tics| {
        let light_x = 2 * LIGHT_SWEEP * i64::from(tics) / i64::from(FILM_TICS) - LIGHT_SWEEP;
        camera.take(&format!("{FILM} --light {light_x},530,130,1000 --fire --tics {tics}"), VIEW)
    });
    Ok(save("bolt.gif".into(), encode_gif(&frames.collect::<Result<Vec<_>>>()?)?)?)
}

impl Camera<'_> {
    /// Draws at twice the size and scales down, which smooths the edges.
    fn take(&self, arguments: &str, [width, height]: [u32; 2]) -> Result<RgbaImage> {
        let wadscope = &self.wadscope;
        let file = self.scratch.join("shot.png");
        let arguments = arguments.split_whitespace();
        let size = format!("{}x{}", 2 * width, 2 * height);
        cmd!(self.shell, "{wadscope} shot {arguments...} --size {size} -o {file}").quiet().read()?;
        Ok(imageops::thumbnail(&image::open(file)?.into_rgba8(), width, height))
    }
}

/// All frames share one palette, and each stores only the pixels that differ from the last.
fn encode_gif(frames: &[RgbaImage]) -> Result<Vec<u8>> {
    // The palette learns from what changes, or the still background would leave no colours for the light.
    let changed = frames.array_windows().flat_map(|[before, after]| before.pixels().zip(after.pixels()));
    let changed = changed.filter(|(before, after)| before != after).map(|(_, after)| after);
    let samples: Vec<_> = frames[0].pixels().chain(changed).flat_map(|pixel| pixel.0).collect();
    let palette = NeuQuant::new(EVERY_PIXEL, UNCHANGED.into(), &samples);
    let width = frames[0].width().try_into()?;
    let height = frames[0].height().try_into()?;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for (number, picture) in (1..).zip(frames) {
        let change = |(pixel, shown): (&image::Rgba<u8>, &mut u8)| {
            let index = palette.index_of(&pixel.0) as u8;
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let changes: Vec<_> = picture.pixels().zip(&mut shown).map(change).collect();
        let frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(UNCHANGED));
        let delay = if number == frames.len() { LAST_DELAY } else { FRAME_DELAY };
        encoder.write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame })?;
    }
    Ok(encoder.into_inner()?)
}
