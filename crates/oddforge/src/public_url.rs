//! `--public-url`: the site's address in links that leave this device.

use axum::http::Uri;

use crate::site::Site;

/// The site's script that holds it.
pub const FILE: &str = "public-url.js";
/// The empty text that the address replaces. It comes last in that script.
const BLANK: &str = "\"\"";

#[derive(clap::Args)]
#[group(id = "public-address")]
pub struct Args {
    /// Where others can reach this site, for challenge and quest links [default: where it is open]
    #[arg(long, value_name = "URL", value_parser = parse)]
    public_url: Option<String>,
}

impl Args {
    pub fn write_into(&self, site: &mut Site) {
        let Some(url) = &self.public_url else {
            return;
        };
        warn_if_a_page(url);
        let embedded = Site::embedded();
        let script = String::from_utf8_lossy(embedded.file(FILE).map_or(&[], |bytes| bytes));
        if let Some((before, after)) = script.rsplit_once(BLANK) {
            let quoted = serde_json::Value::from(url.as_str());
            site.replace(FILE.into(), format!("{before}{quoted}{after}").into());
        }
    }
}

/// Tells the pages the address of `serve --lan`, for the links in QR codes.
pub fn write_lan_into(site: &mut Site, url: &str) {
    let script = String::from_utf8_lossy(site.file(FILE).map_or(&[], |bytes| bytes));
    let script = format!("{script}window.ODDFORGE_LAN_URL = {url:?};\n");
    site.replace(FILE.into(), script.into());
}

/// The address, with one `/` at its end.
pub fn parse(text: &str) -> Result<String, String> {
    let text = text.trim();
    let is_web = text.parse::<Uri>().is_ok_and(|uri| {
        let has_host = uri.host().is_some_and(|host| !host.is_empty());
        has_host && matches!(uri.scheme_str(), Some("http" | "https"))
    });
    if !is_web || text.contains(['?', '#']) {
        return Err("give the home page's address, such as https://example.org/oddforge/".into());
    }
    Ok(format!("{}/", text.trim_end_matches('/')))
}

/// A site may well be in a folder called `world`, so this is no error.
pub fn warn_if_a_page(url: &str) {
    let pages = ["arms/", "world/", "studio/", "index.html/"];
    let home = |page| url.strip_suffix(page).filter(|it| it.ends_with('/'));
    if let Some(home) = pages.into_iter().find_map(home) {
        eprintln!("{url} looks like one page of the site. If so, give its home page: {home}");
    }
}
