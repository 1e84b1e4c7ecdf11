//! Picks a version by one of npm's ranges.

use semver::{Version, VersionReq};

/// The highest version in a range. Among versions whose tags are not known, `latest` is any release.
pub fn highest(range: &str, versions: impl IntoIterator<Item = Version>) -> Option<Version> {
    let alternatives: Vec<_> = range.split("||").filter_map(requirement).collect();
    let is_allowed = |version: &Version| alternatives.iter().any(|it| it.matches(version));
    versions.into_iter().filter(is_allowed).max()
}

/// npm parts comparisons by spaces where Cargo has commas, and reads a bare `1.2` as `=1.2`.
fn requirement(range: &str) -> Option<VersionReq> {
    let range = match range.split_once(" - ") {
        Some((low, high)) => format!(">={low} <={high}"),
        None => range.replace("latest", "*"),
    };
    let (mut comparisons, mut operator) = (Vec::new(), "");
    for word in range.split_whitespace() {
        let version = word.trim_start_matches(['<', '>', '=', '^', '~']);
        if version.len() < word.len() {
            operator = &word[..word.len() - version.len()];
        }
        if !version.is_empty() {
            let is_bare = operator.is_empty() && !version.starts_with(['*', 'x', 'X']);
            comparisons.push(format!("{}{version}", if is_bare { "=" } else { operator }));
            operator = "";
        }
    }
    VersionReq::parse(&comparisons.join(", ")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_mean_what_they_mean_to_npm() {
        let versions = "0.1.5 0.2.0 1.0.0 1.2.0 1.2.7 1.9.0 2.0.0 2.1.0-beta.1";
        for (range, expected) in [
            ("1", "1.9.0"),
            ("1.2", "1.2.7"),
            ("1.2.x", "1.2.7"),
            ("^0.1.0", "0.1.5"),
            ("~1.2.0", "1.2.7"),
            (">= 1.0.0 <1.2.5", "1.2.0"),
            ("0.1 || 1.0", "1.0.0"),
            ("0.2.0 - 1.2", "1.2.7"),
            ("*", "2.0.0"),
            ("latest", "2.0.0"),
            ("^2.1.0-alpha", "2.1.0-beta.1"),
            ("3", ""),
            ("next", ""),
        ] {
            let found = highest(range, versions.split(' ').map(|it| it.parse().unwrap()));
            let found = found.map(|it| it.to_string()).unwrap_or_default();
            assert_eq!(found, expected, "{range}");
        }
    }
}
