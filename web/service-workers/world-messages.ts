// What WorldForge's page posts to its service worker. An open page of one release sends these to
// the worker of the next, so their values must not change.

/** The user has asked for the release that is waiting. */
export const ACTIVATE = "take over";

/** A page has loaded under this worker, so the files of older releases may be unneeded. */
export const PAGE_LOADED = "running";
