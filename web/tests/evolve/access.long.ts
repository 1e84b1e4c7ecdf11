// The studio's accessibility in a wide window. `access.spec.ts` has the phone.

import { testAccessibility } from "./access.ts";

testAccessibility("en", 1440, 900);
