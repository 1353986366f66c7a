//! The command line. Its doc comments are the help text.

use std::{collections::BTreeSet, path::PathBuf, str::FromStr};

use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use glam::{DVec2, DVec3, UVec2};
use wadscope_geometry::{Light, Mode, problem_codes};
use wadscope_wad::{Assignment, Check, Game, LineId, Port};

use crate::{
    render::check_picture_size,
    scene::{Setup, resources::Sources, white_light},
    view::{
        camera::{FOV_RANGE, Pose, numbers},
        style::{AsGame, Filter, Layer, Shading, Style},
    },
};

/// An hour of play.
const MOST_TICS: i64 = 126_000;

/// A 3D viewer and inspector for Doom-engine maps.
///
/// Without a command it opens a window. Without a file, every command works on the built-in demo. An editor may
/// also start it as a game, with -iwad, -file and -warp.
#[derive(Parser)]
#[command(name = "wadscope", version)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) files: Files,
    #[command(flatten)]
    pub(super) options: Options,
}

#[derive(Args)]
pub(super) struct Files {
    /// WADs, PK3s, PK7s or unpacked folders; later ones override earlier ones
    #[arg(value_name = "FILE")]
    pub(super) paths: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// List the maps
    Maps(Files),
    /// Report the problems of every map, or of --map
    Check(CheckArgs),
    /// Describe lines, sectors or places
    Inspect(Inspect),
    /// Save a picture, without a window or a display
    Shot(Shot),
    /// Save the map as binary glTF
    Export(Export),
    /// Save a copy of the file that holds the map, with the changes of --set and of scripts
    Save(Save),
    /// List what has changed between two versions of a file's maps; exit with 1 if anything has
    Diff(Diff),
    /// Count the monsters, items and secrets of every map, or of --map, by skill
    Stats(Files),
    /// Write one HTML page with the pictures, counts and problems of every map, or of --map
    Report(Report),
    /// Write a Doom, Boom or Risen3D map as ZDoom UDMF, slopes included
    Convert(Convert),
    /// Time one full turn of the camera
    Bench(Bench),
    /// Print the man page, or a shell's completions
    #[command(hide = true)]
    Manual { shell: Option<clap_complete::Shell> },
}

#[derive(Args)]
pub(super) struct CheckArgs {
    #[command(flatten)]
    pub(super) files: Files,
    /// Exit with 1 if there is a problem with this code, or with `warnings` any warning (repeatable)
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true, value_parser = codes_and(&[EVERY_WARNING]))]
    pub(super) deny: Vec<String>,
    /// Leave out the problems with this code, even if it is denied (repeatable)
    #[arg(long, value_name = "CODE", value_delimiter = ',', hide_possible_values = true, value_parser = codes_and(&[]))]
    pub(super) ignore: Vec<String>,
    /// Leave out the problems that are in this output of an earlier `check --json`
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Also note where a texture jumps along a straight wall
    #[arg(long)]
    pub(super) alignment: bool,
    /// List every problem of a long run of one kind
    #[arg(long)]
    pub(super) all: bool,
}

pub(super) const EVERY_WARNING: &str = "warnings";
pub(super) const UNREADABLE_MAP: Check = Check::error("unreadable-map");

/// Takes the code of any problem, or one of `others`. For any other word, clap suggests the nearest.
fn codes_and(others: &[&'static str]) -> PossibleValuesParser {
    let mut words: BTreeSet<&str> = problem_codes().iter().copied().collect();
    words.insert(UNREADABLE_MAP.code);
    words.extend(others);
    PossibleValuesParser::new(words)
}

#[derive(Args)]
pub(super) struct Inspect {
    #[command(flatten)]
    pub(super) files: Files,
    #[command(flatten)]
    pub(super) subject: Subject,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub(super) struct Subject {
    /// A line's sides, walls and edges
    #[arg(long, value_name = "N|all")]
    pub(super) line: Option<Which>,
    /// A sector's planes and slopes
    #[arg(long, value_name = "N|all")]
    pub(super) sector: Option<Which>,
    /// A thing's kind and place
    #[arg(long, value_name = "N|all")]
    pub(super) thing: Option<Which>,
    /// The sector and real heights at a point (repeatable)
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    pub(super) at: Vec<DVec2>,
}

#[derive(Clone, Copy)]
pub(super) enum Which {
    One(usize),
    All,
}

impl FromStr for Which {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("all") {
            Ok(Self::All)
        } else {
            text.parse().map(Self::One).or(Err("expected a number or `all`"))
        }
    }
}

#[derive(Args)]
pub(super) struct Shot {
    #[command(flatten)]
    pub(super) files: Files,
    /// The PNG or JPEG to write; with --all, a folder
    #[arg(short, long, value_name = "OUT.png")]
    pub(super) output: PathBuf,
    /// A picture of every map
    #[arg(long, conflicts_with = "map")]
    pub(super) all: bool,
    /// The whole map from above
    #[arg(long, conflicts_with_all = ["iso", "camera"])]
    pub(super) top: bool,
    /// The whole map in isometric view
    #[arg(long, conflicts_with = "camera")]
    pub(super) iso: bool,
    /// Pixels per map unit. With --top or --iso it sets the picture's size; otherwise it makes the camera's view parallel
    #[arg(long, value_parser = within(1e-4..=64.0))]
    pub(super) scale: Option<f64>,
}

#[derive(Args)]
pub(super) struct Export {
    #[command(flatten)]
    pub(super) files: Files,
    /// The file to write
    #[arg(short, long, value_name = "OUT.glb")]
    pub(super) output: PathBuf,
}

#[derive(Args)]
pub(super) struct Save {
    #[command(flatten)]
    pub(super) files: Files,
    /// The WAD or PK3 to write, which is never one that is read
    #[arg(short, long, value_name = "OUT")]
    pub(super) output: PathBuf,
}

#[derive(Args)]
pub(super) struct Report {
    #[command(flatten)]
    pub(super) files: Files,
    /// The page to write
    #[arg(short, long, value_name = "OUT.html")]
    pub(super) output: PathBuf,
}

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    pub(super) files: Files,
    /// The port to write the map for
    #[arg(long, value_name = "PORT", ignore_case = true, value_parser = ["zdoom"])]
    to: String,
    /// The WAD to write, which is never one that is read
    #[arg(short, long, value_name = "OUT.wad")]
    pub(super) output: PathBuf,
}

#[derive(Args)]
pub(super) struct Diff {
    /// A WAD, PK3 or unpacked folder
    pub(super) old: PathBuf,
    /// Its later version, to which --set applies
    pub(super) new: PathBuf,
}

#[derive(Args)]
pub(super) struct Bench {
    #[command(flatten)]
    pub(super) files: Files,
    /// Frames in the turn
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(super) frames: u32,
    /// Keep this many plasma bolts in view
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=1024))]
    pub(super) bolts: u32,
    /// Place this many still lights around the camera, and work them out in a turn that is not timed
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=65_536))]
    pub(super) lamps: u32,
    /// Instead of frames, time the doors of every map that uncover a new picture
    #[arg(long, conflicts_with_all = ["frames", "bolts", "lamps"])]
    pub(super) doors: bool,
}

#[derive(Args, Clone)]
pub(super) struct Options {
    /// The map, in any letter case [default: the first map of the last file that has one]
    #[arg(long, global = true, value_name = "NAME")]
    pub(super) map: Option<String>,
    /// The base game's resources [default: searched for, if the files lack pictures]
    #[arg(long, global = true, value_name = "FILE")]
    iwad: Option<PathBuf>,
    /// The game that the map is for [default: told from the map and its resources]
    #[arg(long, global = true, ignore_case = true, value_parser = named(Game::ALL, Game::name))]
    game: Option<Game>,
    /// The source port that the map is for [default: told from the map and its resources]
    #[arg(long, global = true, ignore_case = true, value_parser = named(Port::ALL.iter().copied(), Port::name))]
    port: Option<Port>,
    /// Show only what a player sees, by the game's own rules. The value picks SRB2's renderer
    #[arg(long, global = true, value_name = "RENDERER", num_args = 0..=1, require_equals = true, default_missing_value = "opengl")]
    as_game: Option<AsGame>,
    /// Change a field, by its UDMF name, of a sector, line, side or thing of the map (repeatable)
    #[arg(long, global = true, value_name = "KIND:N:FIELD=VALUE")]
    set: Vec<Assignment>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub(super) json: bool,

    /// Run a Lua script against the map (repeatable)
    #[arg(long, global = true, value_name = "FILE.lua", help_heading = "Motion")]
    script: Vec<PathBuf>,
    /// Also run the Lua inside the files
    #[arg(long, global = true, help_heading = "Motion")]
    run_scripts: bool,
    /// Run none of the map's ACS scripts
    #[arg(long, global = true, help_heading = "Motion")]
    no_acs: bool,
    /// Trigger a line's special (repeatable)
    #[arg(long, global = true, value_name = "LINE", help_heading = "Motion")]
    activate: Vec<u32>,
    /// Fire one plasma bolt from the camera
    #[arg(long, global = true, help_heading = "Motion")]
    fire: bool,
    /// Then advance this many tics of 1/35 s
    #[arg(long, global = true, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=MOST_TICS), help_heading = "Motion")]
    tics: u32,
    /// Place a white light (repeatable)
    #[arg(long, global = true, value_name = "X,Y,Z,RADIUS", allow_hyphen_values = true, value_parser = light, help_heading = "Motion")]
    light: Vec<Light>,

    /// The eye in map units, and degrees: yaw 0 is east and 90 north, pitch is up [default: player 1's eyes]
    #[arg(long, global = true, value_name = "X,Y,Z,YAW,PITCH", allow_hyphen_values = true, help_heading = "Picture")]
    camera: Option<Pose>,
    /// Of the picture or the window [default: 1280x720]
    #[arg(long, global = true, value_name = "WxH", value_parser = size, help_heading = "Picture")]
    pub(super) size: Option<UVec2>,
    /// The horizontal field of view [default: 90]
    #[arg(long, global = true, value_name = "DEG", value_parser = within(FOV_RANGE), help_heading = "Picture")]
    pub(super) fov: Option<f64>,
    /// How much taller than wide a unit looks [default: 1.2, or 1 for SRB2]
    #[arg(long, global = true, value_name = "F", value_parser = within(0.1..=10.0), help_heading = "Picture")]
    pub(super) stretch: Option<f64>,
    /// Show texture colours exactly as stored
    #[arg(long, global = true, help_heading = "Picture")]
    fullbright: bool,
    /// Show no sprites or markers
    #[arg(long, global = true, help_heading = "Picture")]
    no_things: bool,
    /// Show only the things of this skill, from 1 to 5
    #[arg(long, global = true, value_parser = value_parser!(u8).range(1..=5), help_heading = "Picture")]
    skill: Option<u8>,
    /// Show only the things of this mode
    #[arg(long, global = true, ignore_case = true, value_parser = named(Mode::ALL, Mode::name), help_heading = "Picture")]
    mode: Option<Mode>,
    /// Leave something out (repeatable)
    #[arg(long, global = true, value_delimiter = ',', value_name = "WHAT", help_heading = "Picture")]
    hide: Vec<Layer>,
    /// How surfaces are shaded [default: textured]
    #[arg(long, global = true, help_heading = "Picture")]
    view: Option<Shading>,
    /// How textures are filtered [default: smooth, but fast for motion without a GPU]
    #[arg(long, global = true, help_heading = "Picture")]
    filter: Option<Filter>,
    /// Where F12 saves [default: wadscope in your pictures folder]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Picture")]
    pub(super) shot_dir: Option<PathBuf>,
}

impl Options {
    pub(super) fn sources(&self, files: &[PathBuf]) -> Sources {
        Sources { files: files.into(), iwad: self.iwad.clone(), game: self.game, port: self.port }
    }

    pub(super) fn setup(&self) -> Setup {
        Setup {
            assignments: self.set.clone(),
            scripts: self.script.clone(),
            run_archive_scripts: self.run_scripts,
            skips_acs: self.no_acs,
            things: self.style().things,
            as_game: self.as_game,
            camera: self.camera.map(|pose| pose.0),
            activate: self.activate.iter().map(|line| LineId(*line)).collect(),
            lights: self.light.clone(),
            fire: self.fire,
            tics: self.tics,
        }
    }

    pub(super) fn style(&self) -> Style {
        let mut style = Style::default();
        style.shading = self.view.unwrap_or_default();
        style.filter = self.filter;
        style.full_bright = self.fullbright;
        style.as_game = self.as_game;
        style.things.skill = self.skill;
        style.things.mode = self.mode;
        for layer in &self.hide {
            style.hide(*layer);
        }
        if self.no_things {
            style.hide(Layer::Things);
        }
        style
    }
}

fn named<T: Copy + Send + Sync + 'static>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let all: Vec<_> = all.into_iter().collect();
    PossibleValuesParser::new(all.iter().copied().map(name))
        .map(move |word| all.iter().copied().find(|value| name(*value).eq_ignore_ascii_case(&word)).unwrap_or(all[0]))
}

fn within(range: std::ops::RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

fn point(text: &str) -> Result<DVec2, String> {
    numbers(text, "X,Y").map(DVec2::from)
}

fn light(text: &str) -> Result<Light, String> {
    let [x, y, z, radius] = numbers(text, "X,Y,Z,RADIUS")?;
    if radius > 0.0 {
        Ok(white_light(DVec3::new(x, y, z), radius))
    } else {
        Err("the radius must be above zero".into())
    }
}

fn size(text: &str) -> Result<UVec2, String> {
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(UVec2::new(width.parse().ok()?, height.parse().ok()?)));
    let size = size.ok_or("expected WIDTHxHEIGHT, such as 1920x1080")?;
    check_picture_size(size).map(|()| size).map_err(|error| error.to_string())
}
