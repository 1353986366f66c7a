//! The picture, the picker and the exported model show one and the same thing.

use std::{io::Cursor, sync::Arc};

use glam::{DVec2, DVec3, Vec3};
use gltf::{Gltf, Semantic};
use image::{ImageFormat, Rgba, RgbaImage};
use wadscope_geometry::{Picker, Ray, World};
use wadscope_sketch::{Sketch, rectangle};
use wadscope_wad::Textures;

use crate::rig::Home;

/// The model has the light that is seen from this far, and at this distance a pixel is one unit wide.
const EYE: DVec3 = DVec3::new(-192.0, 0.0, 32.0);
const SHOT: &str = "--camera=-192,0,32,0,0 --size 384x16 --fov 90 --stretch 1 --filter nearest";

/// White, with four bars of these alphas.
fn bars(alphas: [u8; 4]) -> Vec<u8> {
    let picture = RgbaImage::from_fn(64, 64, |x, _| Rgba([255, 255, 255, alphas[x as usize / 16]]));
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// A scrolling, animated grating in a sector whose light glows, with a red wall behind it.
fn grating() -> Sketch {
    let mut sketch = Sketch::new("doom");
    let near = sketch.room(&rectangle([-256, -512], [0, 512]), 0, 64);
    let far = sketch.room(&rectangle([0, -512], [64, 512]), 0, 64);
    sketch.sector(near, "lightlevel = 192; special = 8;");
    sketch.sector(far, "lightlevel = 96;");
    sketch.side([[64, -512], [64, 512]], far, r#"texturemiddle = "RED";"#);
    sketch.side([[0, -512], [0, 512]], near, r#"texturemiddle = "BARS1";"#);
    sketch.line([[0, -512], [0, 512]], "special = 48;");
    sketch.lump("ANIMDEFS", "texture BARS1 range BARS2 tics 8");
    sketch.lump("TX_START", []);
    sketch.lump("BARS1", bars([255, 0, 0, 255]));
    // These lie on both sides of the alpha cut.
    sketch.lump("BARS2", bars([90, 255, 115, 0]));
    sketch.lump("TX_END", []);
    sketch
}

/// What a model says of the grating.
struct ExportedGrating {
    picture: RgbaImage,
    alpha_cut: f32,
    /// At two corners that lie apart: the map's y, and the picture's u.
    corners: [DVec2; 2],
    linear_colour: Vec3,
}

impl ExportedGrating {
    fn read(glb: &[u8]) -> Self {
        let model = Gltf::from_slice(glb).unwrap();
        let bytes_of = |view: gltf::buffer::View| &model.blob.as_ref().unwrap()[view.offset()..][..view.length()];
        let mut primitives = model.meshes().next().unwrap().primitives();
        let primitive = primitives.find(|primitive| primitive.material().name() == Some("BARS1")).unwrap();
        let floats = |semantic| -> Vec<f32> {
            let bytes = bytes_of(primitive.get(&semantic).unwrap().view().unwrap());
            bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
        };
        let positions = floats(Semantic::Positions);
        let uvs = floats(Semantic::TexCoords(0));
        let texture = primitive.material().pbr_metallic_roughness().base_color_texture().unwrap().texture();
        let gltf::image::Source::View { view, .. } = texture.source().source() else { panic!("it is in another file") };
        Self {
            picture: image::load_from_memory(bytes_of(view)).unwrap().into_rgba8(),
            alpha_cut: primitive.material().alpha_cutoff().unwrap(),
            corners: [0, 1].map(|index| DVec2::new((-positions[3 * index + 2]).into(), uvs[2 * index].into())),
            linear_colour: Vec3::from_slice(&floats(Semantic::Colors(0))),
        }
    }

    fn covers(&self, y: f64) -> bool {
        let [first, second] = self.corners;
        let u = first.y + (second.y - first.y) * (y - first.x) / (second.x - first.x);
        let alpha = self.picture.get_pixel((u.rem_euclid(1.0) * 64.0) as u32, 0)[3];
        f32::from(alpha) / 255.0 >= self.alpha_cut
    }
}

#[test]
fn picture_picker_and_model_agree_on_a_scrolling_animated_grating() {
    let sketch = grating();
    let home = Home::with(&sketch);
    let stack = sketch.stack();
    let map = stack.read_map(&stack.choose_map(None).unwrap(), None).unwrap();
    let textures = Arc::new(Textures::new(&stack, map.game));
    let world = World::new(map, textures, Default::default());

    let mut seen = Vec::new();
    for tic in [0, 5, 11] {
        home.run(&format!("shot map.wad --tics {tic} {SHOT} -o a.png"), 0);
        home.run(&format!("export map.wad --tics {tic} -o a.glb"), 0);
        let picture = image::open(home.path("a.png")).unwrap().into_rgb8();
        let exported = ExportedGrating::read(&home.read("a.glb"));
        let appearance = world.appearance(tic);
        let mut greens = Vec::new();
        for column in 0..picture.width() {
            let on_grating = DVec3::new(0.0, 191.5 - f64::from(column), 31.5);
            let ray = Ray { origin: EYE, direction: (on_grating - EYE).normalize() };
            let picked = Picker::new(appearance).surface(&ray, |_| true).unwrap().surface;
            let is_grating = picked.name.as_deref() == Some("BARS1");
            let green = picture.get_pixel(column, 8)[1];
            assert_eq!(green > 0, is_grating, "the picture, at tic {tic} in column {column}");
            assert_eq!(exported.covers(on_grating.y), is_grating, "the model, at tic {tic} in column {column}");
            if is_grating {
                let expected = 255.0 * appearance.shade(picked, Vec3::ONE, 192.0).y;
                assert!((f32::from(green) - expected).abs() <= 1.0, "{green} is not {expected}");
                assert!((255.0 * exported.linear_colour.y.powf(1.0 / 2.2) - expected).abs() <= 1.0);
            }
            greens.push(green);
        }
        assert_eq!(greens.iter().filter(|green| **green > 0).count(), greens.len() / 2);
        seen.push(greens);
    }
    let brightest: Vec<_> = seen.iter().map(|greens| greens.iter().max()).collect();
    assert!(brightest[0] > brightest[1] && brightest[1] > brightest[2], "{brightest:?}");
    // By tic 5 the first frame has moved five units. By tic 11 the second shows.
    let bars_of = |greens: &[u8]| greens.iter().map(|green| *green > 0).collect::<Vec<_>>();
    assert_eq!(bars_of(&seen[1][..100]), bars_of(&seen[0][5..105]));
    assert_eq!(bars_of(&seen[2][..64]), (11..75).map(|u| (16..48).contains(&(u % 64))).collect::<Vec<_>>());
}
