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

pub(crate) fn png(name: &str, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let height = if name == "TRIM" { 16 } else { 64 };
    let pixel = |index: u32| [red, green, blue, if name == "GRATE" && index % 64 >= 32 { 0 } else { 255 }];
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 64, height);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&(0..64 * height).flat_map(pixel).collect::<Vec<_>>()));
    written.expect("memory can be written to");
    bytes
}
