// The worker that holds the open world, off the page's thread.

import { expose } from "comlink";
import { calls } from "./calls.ts";

expose(calls);
