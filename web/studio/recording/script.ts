// The recorder and the modules that it shares with the validator, as one script for a game's frame.

import animations from "../../html-check/animations.js?raw";
import clock from "../../html-check/clock.js?raw";
import confine from "../../html-check/confine.js?raw";
import inputs from "../../html-check/inputs.js?raw";
import recorder from "../../html-check/recorder.js?raw";
import sound from "../../html-check/sound.js?raw";

const joined = [animations, clock, sound, confine, inputs, recorder].join("\n");

export const RECORDER = `<script>(() => {\n${joined.replace(/^(import [^;]*;|export )/gm, "")}\n})();</script>`;
