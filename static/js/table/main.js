/** Puts the table together. */

import { byId } from "../shared/dom.js";
import { wireChallenge } from "./dialogs/challenge.js";
import { wireRivals } from "./draw/rivals.js";
import { wireMenu } from "./dialogs/menu.js";
import { wireMoves } from "./dialogs/moves.js";
import { wireNewGame } from "./dialogs/new-game.js";
import { wirePause } from "./dialogs/pause.js";
import { wireSettings } from "./dialogs/settings.js";
import { wireWelcome } from "./draw/welcome.js";
import { wireDeal } from "./dialogs/this-deal.js";
import { wireTwoLines } from "./dialogs/two-lines.js";
import { wireUnfinished } from "./dialogs/unfinished.js";
import { wireWin } from "./dialogs/win.js";
import { wireBar } from "./draw/bar.js";
import { createBoard } from "./draw/board.js";
import { wireFelt } from "./draw/felt.js";
import { wireNews } from "./draw/news.js";
import { notify } from "./draw/messages.js";
import { wireSound } from "./draw/sound.js";
import { wireSpeech } from "./draw/speech.js";
import { wireAids } from "./input/aids.js";
import { createHand } from "./input/hand.js";
import { wireHelp } from "./input/help.js";
import { watchKeyboard } from "./input/keyboard.js";
import { watchPointer } from "./input/pointer.js";
import { wireTools } from "./input/tools.js";
import { createDealer } from "./play/dealer.js";
import { createGame } from "./play/game.js";

const board = createBoard(byId("board"));
const game = createGame();
const dealer = createDealer(game, ({ code, message }) => {
  const elsewhere = code !== "cookies" && location.pathname !== "/";
  if (!game.view()) byId("level").textContent = gettext("No game");
  notify("no game", message, elsewhere ? [[gettext("Go to the table"), () => location.assign("/")]] : []);
});
game.on("opened", () => notify("no game"));
const newGame = wireNewGame(game, dealer);

wireTools(game, dealer);
wireWelcome(game);
wireWin(game, newGame);
wireFelt(game, board);
const hand = createHand(game, board, wireHelp(game, board, newGame, dealer).hintFor);
watchPointer(board, hand);
watchKeyboard(board, hand);
wireAids(game, board);
wireChallenge(game, dealer, wireRivals(game));
wireBar(game);
wireNews(game);
wireMenu();
wirePause(game);
wireUnfinished(game, dealer);
wireSettings(board);
wireMoves(game);
wireDeal(game);
wireTwoLines(game);
wireSpeech(game);
wireSound(game);

// Only once there are cards, so that keeping the pages takes nothing from a first visit.
game.on("opened", () => navigator.serviceWorker?.register("/worker.js").catch(() => {}));
dealer.begin();
