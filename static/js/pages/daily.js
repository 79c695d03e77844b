/** The daily challenge's page: a countdown, and figures that follow the socket. */

import { backoff, openSocket } from "../shared/api.js";
import { drawCharts } from "../shared/charts.js";
import { byId, pageData } from "../shared/dom.js";
import { refresh } from "../shared/refresh.js";
import { shareResult } from "../shared/share.js";
import { duration } from "../shared/words.js";
import { catchUp } from "./catch-up.js";

const board = pageData("daily");

function countDown() {
  // The server says how long is left, so the device's clock does not matter.
  const closesAt = Date.now() + 1000 * Number(byId("countdown").dataset.seconds);
  const timer = setInterval(() => {
    const left = (closesAt - Date.now()) / 1000;
    byId("countdown").textContent = duration(Math.max(left, 0));
    if (left > -1) return;
    clearInterval(timer);
    location.reload();
  }, 500);
}

function follow(failures = 0) {
  const socket = openSocket(`daily/${board.date}/`);
  socket.onmessage = async ({ data }) => {
    const { daily } = JSON.parse(data);
    if (!daily) return;
    failures = 0;
    for (const name of ["played", "won"]) byId(name).textContent = daily[name].toLocaleString();
    if (JSON.stringify(daily.spread) === JSON.stringify(board.spread)) return;
    board.spread = daily.spread;
    await refresh(["standings", "my-result"], `/daily/${board.date}/`);
    drawCharts();
  };
  socket.onclose = () => setTimeout(follow, backoff(failures), failures + 1);
}

if (board.open) countDown();
byId("share")?.addEventListener("click", () => shareResult(board.date, board.me.result, byId("shared")));
drawCharts();
follow();
catchUp();
