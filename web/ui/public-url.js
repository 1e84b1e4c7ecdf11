// For whoever hosts this copy of Oddforge: the address of its home page as others reach it, such as
// https://example.org/oddforge/. Challenge, replay and quest links start with it. While it is empty
// they start with the address at which the site is open.
window.ODDFORGE_PUBLIC_URL = "";
