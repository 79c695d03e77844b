/** The scripts that every page runs before its first paint. */

import "./theme.js";
import "./taps.js";
