/** Draws the dashboard's charts, and keeps today's figures fresh. */

import { drawCharts } from "../shared/charts.js";
import { refresh } from "../shared/refresh.js";

const REFRESH_MS = 10_000;

drawCharts();
setInterval(() => document.hidden || refresh(["today"], `today/${location.search}`), REFRESH_MS);
