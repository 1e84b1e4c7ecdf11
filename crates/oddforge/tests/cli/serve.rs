//! `oddforge serve` and `oddforge site`.

use std::fs;

use crate::desk::Desk;

#[test]
fn the_home_page_leads_to_the_three_products() {
    let desk = Desk::new();
    let home = desk.serve(&[]).get("/");
    assert!(home.starts_with("HTTP/1.1 200"), "{home}");
    for link in ["href=\"arms/\"", "href=\"world/\"", "href=\"studio/\""] {
        assert!(home.contains(link), "no {link}");
    }
}

#[test]
fn a_folder_without_its_slash_redirects_and_keeps_the_query() {
    let desk = Desk::new();
    let response = desk.serve(&[]).get("/arms?hero=frog");
    assert!(
        response.contains("location: /arms/?hero=frog"),
        "{response}"
    );
}

#[test]
fn nothing_outside_the_site_is_served() {
    let desk = Desk::new();
    fs::write(desk.path("notes.txt"), "mine").unwrap();
    let server = desk.serve(&[]);
    for path in ["/notes.txt", "/../notes.txt", "/assets/../../notes.txt"] {
        assert!(server.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_request_under_another_name_is_refused() {
    let desk = Desk::new();
    let server = desk.serve(&[]);
    assert!(
        server
            .get_as("localhost.example", "/")
            .starts_with("HTTP/1.1 403")
    );
    assert!(
        server
            .get_as("localhost:6330", "/")
            .starts_with("HTTP/1.1 200")
    );
}

#[test]
fn another_site_can_neither_change_nor_read_nor_frame_anything() {
    let desk = Desk::new();
    let server = desk.serve(&[]);
    let status = |request, header: &str| {
        let headers = format!("Host: localhost:6330\r\n{header}");
        server.send(request, &headers, "")[9..12].to_owned()
    };
    for header in [
        "Accept: */*",
        "Origin: null",
        "Origin: http://localhost:8000",
        "Origin: http://localhost:6330.example",
    ] {
        assert_eq!(status("POST /api/lineages", header), "403", "{header}");
        assert_eq!(status("DELETE /anything", header), "403", "{header}");
    }
    assert!(server.post("/anything", "").starts_with("HTTP/1.1 405"));
    let foreign = "Sec-Fetch-Site: same-site";
    assert_eq!(status("GET /api/lineages", foreign), "403");
    assert_eq!(status("GET /studio/", foreign), "200");
    assert!(server.get("/").contains("x-frame-options: SAMEORIGIN"));
}

#[test]
fn a_taken_port_is_an_error_and_never_a_silent_move() {
    let desk = Desk::new();
    let server = desk.serve(&[]);
    let port = server.port.to_string();
    desk.run(&["serve", "--no-open", "--port", &port])
        .assert_refused("is in use");
}

#[test]
fn the_site_is_written_beside_what_is_there() {
    let desk = Desk::new();
    fs::create_dir(desk.path("public")).unwrap();
    fs::write(desk.path("public/CNAME"), "mine").unwrap();
    assert_eq!(desk.run(&["site", "--out", "public"]).code, Some(0));
    assert!(desk.path("public/arms/index.html").is_file());
    assert_eq!(
        fs::read_to_string(desk.path("public/CNAME")).unwrap(),
        "mine"
    );
    desk.run(&["site", "--out", "public/CNAME"])
        .assert_refused("is a file, not a folder");
}

#[test]
fn the_site_replaces_itself_but_not_a_page_of_the_users() {
    let desk = Desk::new();
    for _ in 0..2 {
        assert_eq!(desk.run(&["site", "--out", "public"]).code, Some(0));
    }
    fs::write(desk.path("index.html"), "mine").unwrap();
    desk.run(&["site", "--out", "."])
        .assert_refused("index.html is not Oddforge's");
    assert_eq!(fs::read_to_string(desk.path("index.html")).unwrap(), "mine");
    assert!(!desk.path("arms").exists());
}

#[test]
fn a_later_copy_of_the_site_keeps_the_host_s_settings() {
    let desk = Desk::new();
    desk.run(&["site", "--out", "public"]);
    let settings = desk.path("public/world/cloud-config.js");
    assert!(settings.is_file());
    fs::write(&settings, "mine").unwrap();
    assert_eq!(desk.run(&["site", "--out", "public"]).code, Some(0));
    assert_eq!(fs::read_to_string(settings).unwrap(), "mine");
}
