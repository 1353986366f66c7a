//! Colours and sizes. The panels are dark and quiet, so that the picture comes first.

use egui::{Color32, Context, FontId, Stroke, TextStyle, Theme, vec2};
use wadscope_wad::Severity;

pub(super) const PANEL: Color32 = Color32::from_rgb(24, 27, 33);
pub(super) const INSET: Color32 = Color32::from_rgb(15, 17, 21);
pub(super) const TEXT: Color32 = Color32::from_rgb(214, 219, 227);
pub(super) const DIM: Color32 = Color32::from_rgb(138, 146, 160);
pub(super) const LINK: Color32 = Color32::from_rgb(116, 184, 255);
pub(super) const SELECTED: Color32 = Color32::from_rgb(255, 184, 77);
pub(super) const SLOPE: Color32 = Color32::from_rgb(110, 224, 160);
/// What a special acts on.
pub(super) const TARGET: Color32 = Color32::from_rgb(96, 226, 232);
pub(super) const SAVED: Color32 = Color32::from_rgb(140, 240, 90);
pub(super) const EDGE: Color32 = Color32::from_rgb(214, 150, 255);
pub(super) const ERROR: Color32 = Color32::from_rgb(255, 112, 112);
pub(super) const WARNING: Color32 = Color32::from_rgb(240, 200, 96);

pub(super) fn of_severity(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
        _ => DIM,
    }
}

pub(crate) fn apply_theme(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(7.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        // An animation or a blinking cursor would keep an idle window drawing.
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.text_cursor.blink = false;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = INSET;
        visuals.hyperlink_color = LINK;
        visuals.weak_text_color = Some(DIM);
        visuals.selection.bg_fill = Color32::from_rgb(44, 76, 112);
        visuals.selection.stroke.color = Color32::WHITE;
        let border = Stroke::new(1.0, Color32::from_rgb(48, 53, 63));
        visuals.window_stroke = border;
        visuals.widgets.noninteractive.bg_stroke = border;
        visuals.widgets.noninteractive.fg_stroke.color = TEXT;
        let controls = &mut visuals.widgets.inactive;
        controls.fg_stroke.color = TEXT;
        controls.bg_fill = Color32::from_rgb(46, 52, 63);
        controls.weak_bg_fill = Color32::from_rgb(40, 45, 55);
    });
}
