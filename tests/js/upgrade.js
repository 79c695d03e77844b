// The JavaScript half of the test of upgrade.js in test_sync.py.
import { copyFrom, withAction } from "../../static/js/sync/game-copy.js";
import { answered, nextRuns } from "../../static/js/sync/transitions.js";
import { deviceFrom } from "../../static/js/sync/upgrade.js";
import { createServer } from "./server-model.js";

/** @param {string} words such as "AC-F undo" @param {number} first the version before them */
const actionsFrom = (words, first, author) =>
  (words.match(/\S+/g) ?? []).map((word, at) => ({
    ...(word.includes("-") ? { type: "move", move: word } : { type: word }),
    action_id: `${author} ${first + at}`,
    version: first + at,
  }));

/**
 * Builds the records that 0.2.0 stored for one game, converts them and syncs. Returns the logs that the server then has.
 * `base`, `saved`, `unsent` and `noted` follow one another. `elsewhere` was played on another device after `saved`.
 * `twin` holds the unsent actions of a second record of the game.
 */
function logsAfterUpgrade({ base = "", saved = "", unsent = "", noted = "", elsewhere = "", rival, twin }) {
  // This deal has the Ace of clubs on the Two, and the Two on the Three.
  const server = createServer(
    (below) => below - 1,
    () => {},
  );
  const { ticket } = server.seat("1", "new").copy;
  function store(words, author) {
    const { version } = server.games()[0].state;
    const run = { ticket, version, actions: actionsFrom(words, version, author), copy: true };
    return server.outbox("1", { outbox: [run] }).outbox[0].copy;
  }
  const start = copyFrom(store(base, "base"));
  const facts = { ...store(saved, "here").game, fingerprint: undefined };
  const theirs = store(elsewhere, "elsewhere");

  const records = { player: { owner: "cookie", news: [], usual: {}, wins: {} } };
  function addRecord(text, words, author) {
    const log = [...actionsFrom(saved, start.state.version, "here"), ...actionsFrom(words, facts.version, author)];
    const { rules, cards, state } = log.reduce((copy, action) => withAction(copy, action), start);
    const key = `game ${text.split(":")[0]}`;
    records[key] = {
      ticket: text,
      rules,
      cards,
      facts,
      base: start.state,
      log,
      state,
      saved: facts.version,
      touched: 1,
    };
    return key;
  }
  if (twin) addRecord(ticket.replace("normal.dealt", "classic.chosen"), twin, "twin");
  const key = addRecord(ticket, unsent, "here");
  if (rival) Object.assign(records[key], { rival: theirs, facts: theirs.game });
  for (const action of actionsFrom(noted, records[key].state.version, "here").reverse())
    records[`note ${1e6 + action.version} ${action.action_id}`] = { key, action };

  let device = deviceFrom(records);
  for (let round = 0; nextRuns(device).length; round++) {
    if (round > 10) throw new Error("Sending does not end");
    for (const sending of nextRuns(device))
      device = answered(device, sending, server.outbox("1", { outbox: [sending.run] }).outbox[0]);
  }
  const texts = (games) => games.map(({ log }) => log.map((action) => action.move ?? action.type).join(" ")).sort();
  return { server: texts(server.games()), device: texts(Object.values(device.games)) };
}

export const logsAfterUpgrades = (cases) => cases.map(logsAfterUpgrade);
