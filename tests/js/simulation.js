// A seeded simulation of sync: two devices, one of them with two tabs, and a server, with every kind of fault.
// Usage: node tests/js/call.js simulation.js simulate <<< '[FIRST_SEED, COUNT]'
import assert from "node:assert/strict";
import { contentOf, keyOf, readTicket } from "../../static/js/sync/game-copy.js";
import { copiesOf } from "../../static/js/sync/transitions.js";
import { isWon, legalMoves } from "../../static/js/table/play/rules.js";
import { BETWEEN_DEALS, createServer, RULES } from "./server-model.js";
import { openTab } from "./simulated-tab.js";

/** Each schedule has one of these numbers of steps. */
const LENGTHS = [15, 20, 25, 60];
const MOST_EVENTS_TO_SETTLE = 500;

/** Inside a promise's callback, Node runs `nextTick` only when no other such callback is waiting. */
const promisesSettled = () => new Promise(process.nextTick);

/** Returns a function that gives a whole number below its argument (Mulberry32). */
function seededRandom(seed) {
  let state = seed;
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let word = Math.imul(state ^ (state >>> 15), state | 1);
    word ^= word + Math.imul(word ^ (word >>> 7), word | 61);
    return Math.floor((((word ^ (word >>> 14)) >>> 0) / 2 ** 32) * below);
  };
}

/** A game and its forks have one origin. It takes a game of the server's or of a device's. */
const originOf = (game) => Math.ceil((game.parts ?? readTicket(game.ticket)).moment / BETWEEN_DEALS);

/** Names each action of a game by all that led to it. The start that a fork shares therefore has the same names. */
function actionNames(game) {
  let name = `${originOf(game)}:`;
  return game.log.map((action) => (name += `${contentOf(action)},`));
}

/** In an open daily, the table may turn out to have cleared itself. What the player did next is part of that win. */
function holding(games) {
  const ends = games.map((game) => [actionNames(game).at(-1) ?? "", isWon(game.state.layout)]);
  return (name) => ends.some(([end, won]) => end.startsWith(name) || (won && name.startsWith(end)));
}

async function runSchedule(seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[random(list.length)];
  let faultsPerHundred = pick([0, 5, 15, 30]);
  const isFaulty = () => random(100) < faultsPerHundred;
  const [events, lateRequests, errors] = [[], [], []];
  /** `made` has every action of a player's or the solver's. `drawn`, `wins` and `helped` must reach the server. */
  const [made, drawn, wins, helped, forked] = Array.from({ length: 5 }, () => new Set());
  const met = { fork: false, restore: false, win: false, help: false, join: false };
  let backup = [];

  // In a third of the schedules, the devices start as two players.
  const devices = [...pick(["11", "11", "11", "11", "12", "21"])].map((player, at) => {
    return { player, owner: `cookie ${at}`, records: {}, tabs: [], clock: 0, isOffline: false };
  });
  const tabs = () => [...devices[0].tabs, ...devices[1].tabs];
  const start = (work) => Promise.resolve(work).catch((error) => errors.push(error));
  const later = (tab, act) => events.push(() => tab.isClosed || start(act()));

  const server = createServer(random, (game, view) => {
    for (const tab of tabs())
      if (tab.copy?.facts.id === game.id && !tab.device.isOffline && !isFaulty()) later(tab, () => tab.receive(view));
  });

  const world = {
    server,
    later,
    isFaulty,
    request: (tab, handle) =>
      new Promise((resolve) => {
        const { player, isOffline } = tab.device;
        const deliver = () => handle(player);
        const answer = (reply) => later(tab, () => resolve(reply));
        if (isOffline) return answer({ error: { code: "unavailable" } });
        events.push(() => {
          const fault = isFaulty() && pick(["request lost", "reply lost", "late", "repeated", "500"]);
          if (fault === "late" || fault === "repeated") lateRequests.push(deliver);
          if (!fault || fault === "repeated") return answer(deliver());
          if (fault === "reply lost") deliver();
          answer({ error: { code: fault === "500" ? "internal" : "unavailable" } });
        });
      }),
    help(player, facts, isAutoPlay) {
      const game = server.help(player, facts, isAutoPlay);
      if (!game) return {};
      met.help = true;
      helped.add(game.key);
      for (const name of actionNames(game)) made.add(name);
      return { game: server.viewOf(game) };
    },
    told({ kind, key }) {
      if (kind !== "forked") errors.push(new Error("a legal action was refused"));
      forked.add(Math.ceil(key.split(".").at(-1) / BETWEEN_DEALS));
    },
  };

  const storedGames = ({ records }) => Object.values(records).filter((record) => record.ticket);
  const gamesAnywhere = () => [
    ...server.games(),
    ...devices.flatMap(storedGames),
    ...tabs().flatMap(({ store }) => Object.values(store.get().games)),
  ];

  /** Returns the actions and the marks of help that none of these games has. */
  function missingFrom(games) {
    const isHeld = holding(games);
    const marked = games.filter((game) => (game.facts ?? game).assisted).map((game) => game.key ?? keyOf(game));
    return [...[...drawn].filter((name) => !isHeld(name)), ...[...helped].filter((key) => !marked.includes(key))];
  }

  /** Causes a fault that may lose whatever it leaves no copy of. Nothing may have been lost before it. */
  function withLoss(fault) {
    assert.deepEqual(missingFrom(gamesAnywhere()), [], "lost on the way");
    fault();
    for (const lost of missingFrom(gamesAnywhere())) for (const set of [drawn, wins, helped]) set.delete(lost);
  }

  async function reload(tab) {
    // A write that has begun ends before the page does.
    while (tab.write) {
      tab.write();
      await promisesSettled();
    }
    const { device } = tab;
    const next = openTab(world, device);
    const replace = () => device.tabs.splice(device.tabs.indexOf(tab), 1, next);
    tab.isClosed = true;
    // Without storage, the page has told the player that the moves are not saved.
    if (tab.store.isDurable()) replace();
    else withLoss(replace);
    start(next.begin());
  }

  /** The origins of the games that each of the first device's two tabs has played. */
  const playedInTab = [new Set(), new Set()];
  /** The origins of the games that a tab played before it had managed to read its storage. */
  const playedUnread = new Set();

  function play(tab) {
    if (!tab.copy || isWon(tab.copy.state.layout)) return start(tab.seat(pick(["new", "daily", "latest"])));
    const legal = legalMoves(RULES, tab.copy.state.layout);
    const other = { type: pick(["undo", "undo", "redo", "restart", "recall"]), steps: undefined };
    if (other.type === "undo") other.steps = 1 + random(2);
    const after = tab.play(
      legal.length && random(4) ? { type: "move", move: random(2) ? legal[0] : pick(legal) } : other,
    );
    if (!after) return;
    const name = actionNames(after).at(-1);
    if (!tab.hasRead) playedUnread.add(originOf(after));
    made.add(name);
    drawn.add(name);
    if (isWon(after.state.layout)) wins.add(name);
    if (tab.device === devices[0]) playedInTab[tab.device.tabs.indexOf(tab)].add(originOf(after));
    assert.equal(copiesOf(tab.store.get()).at(-1), tab.copy, "the game that was played last does not come last");
  }

  function join() {
    const joining = devices.find(({ player }) => player === "2");
    if (!joining) return;
    met.join = true;
    server.join();
    Object.assign(joining, { player: "1", owner: "new cookie" });
  }

  function restore() {
    met.restore = true;
    withLoss(() => server.restore(backup));
  }

  const choices = [
    [48, play],
    [6, (tab) => void start(tab.seat(pick(["latest", "latest", "daily", "new"])))],
    [3, (tab) => tab.resume(pick(copiesOf(tab.store.get())))],
    [2, (tab) => void start(tab.fillReserve())],
    [4, (tab) => void start(tab.askForHelp(!random(3)))],
    [3, (tab) => void start(tab.flush())],
    [3, (tab) => void start(tab.retry?.())],
    [3, reload],
    [3, ({ device }) => (device.isOffline = !device.isOffline)],
    [1, (tab) => (tab.isStorageBroken = !tab.isStorageBroken)],
    [1, ({ device }) => (device.clock += (random(49) - 24) * 3_600_000)],
    [3, () => lateRequests.splice(random(lateRequests.length), 1)[0]?.()],
    [2, () => (backup = server.backUp())],
    [1, restore],
    [1, server.changeSecret],
    [2, join],
  ].flatMap(([weight, act]) => Array(weight).fill(act));

  /** Runs one waiting write or other event, chosen at random. Returns whether there was any. */
  async function runEvent() {
    const writing = tabs().filter((tab) => tab.write);
    if (writing.length && (!events.length || random(2))) pick(writing).write();
    else if (events.length) events.splice(random(events.length), 1)[0]();
    else return false;
    await promisesSettled();
    if (errors.length) throw errors[0];
    return true;
  }

  async function settle() {
    await promisesSettled();
    for (let count = 0; await runEvent(); count++) assert(count < MOST_EVENTS_TO_SETTLE, "sending does not end");
  }

  for (const device of [devices[0], ...devices]) device.tabs.push(openTab(world, device));
  for (const tab of tabs()) start(random(3) ? tab.begin() : tab.seat("daily"));
  await settle();
  const pace = pick([2, 5, 9]);
  for (let left = pick(LENGTHS); left; left--) {
    const act = pick(choices);
    const done = act(pick(tabs()));
    if (act === reload) await done;
    await promisesSettled();
    for (let count = random(pace + 1); count && (await runEvent()); count--);
  }

  // The faults end, and each device opens the table. It does so again if the server has changed in the meantime.
  faultsPerHundred = 0;
  join();
  for (const device of devices) device.isOffline = false;
  for (const tab of tabs()) {
    tab.isStorageBroken = false;
    start(tab.retry?.());
  }
  events.push(...lateRequests);
  await settle();
  const summary = () => String(server.games().map(({ state, assisted }) => [state.version, assisted]));
  for (let [round, before] = [0, ""]; before !== summary() || !round; round++) {
    assert(round < 6, "the devices keep changing the server");
    before = summary();
    for (const tab of tabs()) start(tab.begin());
    await settle();
  }

  const games = server.games();
  assert.deepEqual(missingFrom(games), [], "not on the server");
  const isWonOnServer = holding(games.filter(({ state }) => isWon(state.layout)));
  assert([...wins].every(isWonOnServer), "a win was lost");
  checkAgreement(games, [...devices.map(storedGames), ...tabs().map(({ store }) => Object.values(store.get().games))]);

  const counts = new Map();
  for (const game of games) {
    const isFork = game.parts.moment % BETWEEN_DEALS > 0;
    assert(!isFork || forked.has(originOf(game)), "the player was not told of a fork");
    met.fork ||= isFork;
    met.win ||= isWon(game.state.layout);
    for (const [at, name] of actionNames(game).entries()) {
      assert(made.has(name), `the server has an action that nobody made: ${name}`);
      counts.set(name, (counts.get(name) ?? 0) + Number(at >= game.shared));
    }
  }
  for (const [name, count] of counts) {
    if (count === 1) continue;
    // A log can end up in both a game and its fork, of which the player was told. That takes a restore, or a tab
    // that sends its log before it learns that the device's storage holds a different one.
    const origin = Number.parseInt(name, 10);
    const couldDiffer = playedUnread.has(origin) || playedInTab.every((origins) => origins.has(origin));
    assert(count > 1 || met.restore, `counted in no game: ${name}`);
    assert(met.restore || couldDiffer, `counted ${count} times: ${name}`);
    met[met.restore ? "miscountAfterRestore" : "miscountOnOneDevice"] = true;
  }
  return met;
}

/** @param games the server's @param holdings the copies in each device's storage and in each tab's memory */
function checkAgreement(games, holdings) {
  const describe = ({ log, state: { layout, line, kept, depth, version, moves } }, assisted) =>
    JSON.stringify([log.map(contentOf), layout, line, kept, depth, version, moves, assisted]);
  const expected = new Map(games.map((game) => [game.key, describe(game, game.assisted)]));
  for (const copy of new Set(holdings.flat())) {
    assert(["synced", "reserve"].includes(copy.status), `a game is still ${copy.status}`);
    if (copy.log.length || copy.facts.assisted)
      assert.equal(describe(copy, copy.facts.assisted), expected.get(keyOf(copy)), "a device and the server disagree");
  }
}

/** Returns how many schedules met each thing, how many failed, and the first few failures. */
export async function simulate(firstSeed, count) {
  let nextId = 0;
  // Ids come from a counter, so that a seed always gives the same run.
  Object.defineProperty(globalThis, "crypto", { value: { getRandomValues: () => [0, ++nextId] } });
  const [met, failures] = [{}, []];
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    nextId = 0;
    try {
      for (const [name, wasMet] of Object.entries(await runSchedule(seed))) met[name] = (met[name] ?? 0) + wasMet;
    } catch (error) {
      const values = error instanceof assert.AssertionError ? [error.actual, error.expected] : [error.stack];
      failures.push(`seed ${seed}: ${error.message.split("\n")[0]} ${values.join(" / ")}`);
    }
  }
  return { met, failed: failures.length, failures: failures.slice(0, 10) };
}
