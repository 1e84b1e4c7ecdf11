//! The atlas page as a picture.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree, fontdb};

/// Pixels in a unit of the drawing: a default map comes out as an A4 page at about 280 dpi.
const SHARPNESS: f32 = 2.0;
const WIDEST: f32 = 6000.0;

#[derive(Debug, thiserror::Error)]
#[error("the map could not be drawn as a PNG ({0}). Export it as SVG instead.")]
pub struct PngError(String);

/// Libertinus Serif (OFL): regular, bold and italic.
fn fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    for face in typst_assets::fonts().take(3) {
        fonts.load_font_data(face.to_vec());
    }
    fonts
}

/// Draws the result of [`svg`](super::svg).
pub fn png(svg: &str) -> Result<Vec<u8>, PngError> {
    let options = Options {
        fontdb: fonts().into(),
        ..Options::default()
    };
    let tree = Tree::from_str(svg, &options).map_err(|error| PngError(error.to_string()))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SHARPNESS.min(WIDEST / width.max(height));
    let picture = Pixmap::new((width * scale) as u32, (height * scale) as u32);
    let mut picture = picture.ok_or_else(|| PngError("it has no size".into()))?;
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut picture.as_mut(),
    );
    picture
        .encode_png()
        .map_err(|error| PngError(error.to_string()))
}

#[test]
fn the_fonts_are_the_three_faces_that_maps_use() {
    let fonts = fonts();
    let names: Vec<_> = fonts.faces().map(|it| &it.post_script_name).collect();
    let faces = ["Regular", "Bold", "Italic"].map(|it| format!("LibertinusSerif-{it}"));
    assert_eq!(names, faces.each_ref());
}
