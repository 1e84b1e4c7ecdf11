// Where this copy of the app is served from.

/** False in the one-file build, which has no manifest and nothing to fetch. */
export const isHosted = document.querySelector("link[rel=manifest]") !== null;

/** Whether the page comes from loopback, and so may be served by `oddforge serve`. */
export const isOnThisComputer = ["127.0.0.1", "localhost"].includes(location.hostname);
