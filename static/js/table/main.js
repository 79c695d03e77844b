/** Puts the table together. */

import { byId } from "../shared/dom.js";
import { createBoard } from "./board.js";
import { wireControls } from "./controls.js";
import { wireDeal } from "./deal.js";
import { createDealer } from "./dealer.js";
import { start } from "./first.js";
import { createGame } from "./game.js";
import { createHand } from "./hand.js";
import { wireHelp } from "./help.js";
import { watchKeyboard } from "./keyboard.js";
import { wireMenu } from "./menu.js";
import { watchPointer } from "./pointer.js";
import { wireSound } from "./sound.js";
import { wireSpeech } from "./speech.js";
import { wireWin } from "./win.js";

const board = createBoard(byId("board"));
const game = createGame(board);
const dealer = createDealer(game);

wireControls(game, dealer);
const hand = createHand(game, board, wireHelp(game, board, dealer).hintFor);
watchPointer(board, hand);
watchKeyboard(board, hand);
wireMenu(game, board);
wireDeal(game);
wireSpeech(game);
wireSound(game);
wireWin(game, dealer);

if (start.game) game.open(start.game, "still");
else dealer.begin();
