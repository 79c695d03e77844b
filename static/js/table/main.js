/** The table's entry point: creates the board and the game, and initialises every feature. */

import { byId } from "../shared/dom.js";
import { withoutLanguage } from "../shared/language-prefix.js";
import { initChallenge } from "../circles/challenge-dialog.js";
import { initStandings } from "../circles/standings.js";
import { initMenu } from "./dialogs/menu.js";
import { initMoves } from "./dialogs/moves.js";
import { initNewGame } from "./dialogs/new-game.js";
import { initPause } from "./dialogs/pause.js";
import { initSettings } from "./dialogs/settings.js";
import { initWelcome } from "./draw/welcome.js";
import { initDeal } from "./dialogs/this-deal.js";
import { initUnfinished } from "./dialogs/unfinished.js";
import { initWin } from "./dialogs/win.js";
import { initStatusBar } from "./draw/status-bar.js";
import { createBoard } from "./draw/board.js";
import { initBoardUpdates } from "./draw/board-updates.js";
import { initSyncNotices } from "./draw/sync-notices.js";
import { setNotice } from "./draw/messages.js";
import { initSound } from "./draw/sound.js";
import { initAnnouncer } from "./draw/announcer.js";
import { initAids } from "./input/aids.js";
import { createController } from "./input/controller.js";
import { initHelp } from "./input/help.js";
import { initKeyboard } from "./input/keyboard.js";
import { initPointer } from "./input/pointer.js";
import { initToolbar } from "./input/toolbar.js";
import { createGameLoader } from "./play/game-loader.js";
import { createGame } from "./play/game.js";

const board = createBoard(byId("board"));
const game = createGame();
const loader = createGameLoader(game, ({ code, message }) => {
  const elsewhere = code !== "cookies" && withoutLanguage(location.pathname) !== "/";
  if (!game.view()) byId("level").textContent = gettext("No game");
  setNotice("no game", message, elsewhere ? [[gettext("Back to the game"), () => location.assign("/")]] : []);
});
game.on("opened", () => setNotice("no game"));
const newGame = initNewGame(game, loader);

initToolbar(game, loader);
initWelcome(game);
initWin(game, newGame);
initBoardUpdates(game, board);
const controller = createController(game, board, initHelp(game, board, newGame).hintFor);
initPointer(board, controller);
initKeyboard(board, controller);
initAids(game, board);
initChallenge(game, initStandings(game, loader));
initStatusBar(game);
initSyncNotices(game, loader);
initMenu(game);
initPause(game);
initUnfinished(game, loader);
initSettings(board);
initMoves(game);
initDeal(game);
initAnnouncer(game);
initSound(game);

// The service worker is registered after the deal, so that its downloads do not slow a first visit.
// Registering it from a page that it already controls could bring back a worker that has just removed itself.
if (!navigator.serviceWorker?.controller)
  game.on("opened", () => navigator.serviceWorker?.register("/worker.js").catch(() => {}));
loader.begin();
