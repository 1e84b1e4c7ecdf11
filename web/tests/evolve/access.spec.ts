// The studio's accessibility on a phone. `access.long.ts` has the wide window.

import { testAccessibility } from "./access.ts";

testAccessibility("pt", 360, 740);
