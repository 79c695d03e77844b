/** Puts the table together. */

import { byId, pageData } from "../shared/dom.js";
import { createBoard } from "./board.js";
import { wireControls } from "./controls.js";
import { createDealer } from "./dealer.js";
import { createGame } from "./game.js";
import { createHand } from "./hand.js";
import { wireHelp } from "./help.js";
import { watchPointer } from "./pointer.js";
import { wireWin } from "./win.js";

/** @type {{game: View | null, order: Order, known: boolean}} */
const start = pageData("start");
const board = createBoard(byId("board"));
const game = createGame(board);
const dealer = createDealer(game, start.known);

wireControls(game, dealer);
const { hintFor } = wireHelp(game, board, dealer);
watchPointer(board, createHand(game, board, hintFor));
wireWin(game, dealer);

if (start.game) game.open(start.game, "still");
else dealer.begin(start.order);
