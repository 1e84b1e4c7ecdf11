//! Each kind of unusable file gets its own refusal.

use glb_check::{MAX_BYTES, Refusal, check};
use serde_json::{Value, json};

/// One triangle, after `change`.
fn triangle(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "count": 3, "type": "VEC3", "componentType": 5126}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    });
    change(&mut document);
    let json = document.to_string().into_bytes();
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [
        *b"glTF",
        word(2),
        word(28 + json.len() + 36),
        word(json.len()),
        *b"JSON",
    ];
    [header.as_flattened(), &json, &word(36), b"BIN\0", &[0; 36]].concat()
}

fn refusal(change: impl FnOnce(&mut Value)) -> Refusal {
    check(&triangle(change)).unwrap_err()
}

#[test]
fn an_unknown_extension_that_is_optional_passes() {
    let file = triangle(|d| d["extensionsUsed"] = json!(["KHR_texture_basisu", "ACME_glitter"]));
    assert_eq!(check(&file), Ok(()));
}

#[test]
fn a_file_cut_anywhere_is_truncated() {
    let file = triangle(|_| {});
    for length in 4..file.len() {
        assert_eq!(check(&file[..length]), Err(Refusal::Truncated), "{length}");
    }
}

#[test]
fn other_kinds_of_file_are_told_apart() {
    assert_eq!(check(b""), Err(Refusal::NotGlb));
    assert_eq!(check(b"\x89PNG\r\n"), Err(Refusal::NotGlb));
    assert_eq!(
        check("\u{FEFF} {\"asset\": {}}".as_bytes()),
        Err(Refusal::TextGltf)
    );
    assert_eq!(
        check(b"glTF\x01\0\0\0"),
        Err(Refusal::Version("1.0".into()))
    );
}

#[test]
fn the_size_limit_holds_from_both_sides() {
    let mut file = triangle(|_| {});
    file.resize(MAX_BYTES as usize, 0);
    assert_eq!(check(&file), Ok(()));
    file.push(0);
    assert_eq!(check(&file), Err(Refusal::TooLarge));
}

#[test]
fn an_unknown_required_extension_is_named() {
    let found = refusal(|d| d["extensionsRequired"] = json!(["ACME_glitter"]));
    assert_eq!(found, Refusal::Extension("ACME_glitter".into()));
}

#[test]
fn nothing_may_point_outside_the_file() {
    for uri in ["skin.png", "/skin.png", "data:skin.png", "blob:skin"] {
        let texture = refusal(|d| d["images"] = json!([{"uri": uri}]));
        assert_eq!(texture, Refusal::ExternalTexture(uri.into()));
        assert_eq!(
            refusal(|d| d["buffers"][0]["uri"] = json!(uri)),
            Refusal::ExternalData(uri.into())
        );
    }
    let embedded = triangle(|d| d["images"] = json!([{"uri": "data:image/png;base64,AAAA"}]));
    assert_eq!(check(&embedded), Ok(()));
}

#[test]
fn points_and_empty_scenes_have_no_triangles() {
    assert_eq!(
        refusal(|d| d["meshes"][0]["primitives"][0]["mode"] = json!(0)),
        Refusal::NoTriangles
    );
    assert_eq!(refusal(|d| d["scenes"] = json!([{}])), Refusal::NoTriangles);
}

#[test]
fn a_file_that_contradicts_itself_names_the_place() {
    let damaged = |place: &str| Refusal::Damaged(place.into());
    assert_eq!(
        refusal(|d| d["nodes"][0]["children"] = json!([0])),
        damaged("nodes[0]")
    );
    assert_eq!(
        refusal(|d| d["nodes"][0]["mesh"] = json!(5)),
        damaged("meshes[5]")
    );
    assert_eq!(
        refusal(|d| d["bufferViews"][0]["byteOffset"] = json!(4)),
        damaged("bufferViews[0]")
    );
}

#[test]
fn a_small_file_cannot_claim_a_huge_model() {
    assert_eq!(
        refusal(|d| d["accessors"][0]["count"] = json!(u32::MAX)),
        Refusal::TooComplex
    );
    let instanced = refusal(|d| {
        d["accessors"] = json!([{"count": 30_000}, {"count": 10_000}]);
        d["nodes"][0]["extensions"] =
            json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}});
    });
    assert_eq!(instanced, Refusal::TooComplex);
}
