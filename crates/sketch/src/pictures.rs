//! Pictures of one colour each, so that a test can tell them apart by a pixel.

/// Each is 64 x 64, except that `TRIM` is 16 high. The right half of `GRATE` is clear.
pub const COLOURS: [(&str, [u8; 3]); 9] = [
    ("WALL", [160, 120, 80]),
    ("FLOOR", [60, 90, 60]),
    ("CEIL", [90, 90, 110]),
    ("RED", [200, 0, 0]),
    ("BLUE", [0, 0, 200]),
    ("TRIM", [200, 200, 40]),
    ("GRATE", [0, 200, 200]),
    ("SKY1", [100, 160, 240]),
    ("NUKAGE1", [0, 220, 0]),
];

const WIDTH: u32 = 64;

pub(crate) fn png(name: &str, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let height = if name == "TRIM" { 16 } else { WIDTH };
    let alpha = |x: u32| if name == "GRATE" && x >= WIDTH / 2 { 0 } else { u8::MAX };
    let row: Vec<_> = (0..WIDTH).flat_map(|x| [red, green, blue, alpha(x)]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&row.repeat(height as usize)));
    written.expect("memory can be written to");
    bytes
}
