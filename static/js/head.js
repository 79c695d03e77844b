/** The scripts that every page runs before its first paint. */

import "./look.js";
import "./taps.js";
