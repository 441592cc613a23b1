//! The pictures in a result.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use didcall_diagnose::Call;
use didcall_diagnose::ledger::Reply;
use serde::Deserialize;

use crate::pen::Pen;

/// SVG is not among them: it is markup, and stays text.
const MEDIA_TYPES: [&str; 5] = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif"];
const MOST_IMAGES: usize = 12;

pub struct Image<'r> {
    pub media_type: &'static str,
    base64: Cow<'r, str>,
}

/// A message, its result, one block of that, or the resource in a block.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Part<'r> {
    #[serde(borrow, alias = "resource")]
    result: Option<Box<Part<'r>>>,
    #[serde(borrow)]
    content: Vec<Part<'r>>,
    #[serde(borrow, alias = "blob")]
    data: Cow<'r, str>,
    mime_type: String,
}

pub fn images<'l>(call: &Call<'l>) -> Vec<Image<'l>> {
    let mut images = Vec::new();
    if let Some(answer) = call.answer()
        && let Reply::Output(output) = &answer.reply
        && output.blocks.iter().any(|block| block.text.is_none())
        && let Ok(message) = serde_json::from_str::<Part<'_>>(answer.raw.trim_start_matches('\u{feff}'))
    {
        message.gather(&mut images);
    }
    images.truncate(MOST_IMAGES);
    images
}

/// What an `img` element loads each from.
pub fn sources(pen: &Pen<'_>, call: &Call<'_>) -> Vec<String> {
    let source = |(number, image): (usize, Image<'_>)| {
        let embedded = || Some(format!("data:{};base64,{}", image.media_type, BASE64_STANDARD.encode(image.bytes()?)));
        pen.live_url(&format!("/calls/{}/images/{number}", call.id)).or_else(embedded)
    };
    let shown = if pen.veil.hides_content() { Vec::new() } else { images(call) };
    shown.into_iter().enumerate().filter_map(source).collect()
}

impl<'r> Part<'r> {
    fn gather(self, images: &mut Vec<Image<'r>>) {
        let media_type = MEDIA_TYPES.into_iter().find(|known| known.eq_ignore_ascii_case(&self.mime_type));
        images.extend(media_type.map(|media_type| Image { media_type, base64: self.data }));
        self.result.map(|inner| *inner).into_iter().chain(self.content).for_each(|part| part.gather(images));
    }
}

impl Image<'_> {
    pub fn bytes(&self) -> Option<Vec<u8>> {
        BASE64_STANDARD.decode(&*self.base64).ok()
    }
}
