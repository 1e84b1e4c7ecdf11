// For whoever hosts this copy of WorldForge. Whatever is left empty stays off.
// Everyone can read this file: never put a secret or service_role key in it.
window.WORLDFORGE_CONFIG = {
  // The Project URL and the publishable (or legacy anon) key of a Supabase project.
  supabaseUrl: "",
  supabaseKey: "",
  // A web page, such as the repository's issues, or a mailto: address.
  contact: "",
  // A Pix key for voluntary contributions.
  pix: "",
};
