//! Writes the benchmarks' landscape as a WAD: `cargo run -p wadscope-sketch --example landscape -- CELLS FILE`.

use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let [cells, file] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("give the cells along one side, and the file to write".into());
    };
    Ok(fs::write(file, wadscope_sketch::landscape("doom", cells.parse()?).wad())?)
}
