// One tab of simulation.js: the real store, outbox and transitions, driven as game.js and game-loader.js drive them.
import { copyFrom, isSameDeal, keyOf, logStartsWith, randomId, withAction } from "../../static/js/sync/game-copy.js";
import { createOutbox } from "../../static/js/sync/outbox.js";
import { createStore } from "../../static/js/sync/store.js";
import * as transitions from "../../static/js/sync/transitions.js";

const { copiesOf, opened, played, pruned, reserved, seated, unverified, viewed } = transitions;
const STORAGE_ERROR = new Error("The transaction failed");

/** @param world the network, the server and the queue of events @param device its cookie, storage and tabs */
export function openTab(world, device) {
  const { server, later } = world;
  let key = "";

  /** The transaction runs when the simulation calls `tab.write`. It may fail before or after it has written. */
  const transact = (revision, change) =>
    new Promise((resolve, reject) => {
      tab.write = () => {
        tab.write = undefined;
        if (tab.isStorageBroken || world.isFaulty()) return reject(STORAGE_ERROR);
        const isCurrent = revision !== undefined && device.records.revision === revision;
        // Reading gives new objects, as IndexedDB does.
        const read = ([name, value]) => [name, name === "revision" ? value : { ...value }];
        const changes = change(isCurrent ? undefined : Object.fromEntries(Object.entries(device.records).map(read)));
        for (const [name, value] of Object.entries(changes))
          if (value === undefined) delete device.records[name];
          else device.records[name] = value;
        if (world.isFaulty()) return reject(STORAGE_ERROR);
        tab.hasRead = true;
        resolve();
      };
    });

  const store = createStore(transact, {
    changed() {
      const { player, games } = store.get();
      for (const notice of player?.notices ?? []) world.told(notice);
      // If the moves on the table have become a game of their own, the table stays with them.
      const { copy } = tab;
      if (copy && games[key] && games[key] !== copy && !logStartsWith(games[key].log, copy.log)) {
        const isFork = (each) => isSameDeal(each.facts, copy.facts) && logStartsWith(each.log, copy.log);
        key = keyOf(copiesOf(store.get()).findLast(isFork) ?? copy);
      }
      tab.copy = games[key];
    },
    written() {
      for (const other of device.tabs) if (other !== tab && !world.isFaulty()) later(other, other.load);
    },
    retryLater(retry) {
      tab.retry = retry;
    },
  });

  const owner = () => store.get().player?.owner;
  const isOwn = () => owner() === device.owner;
  const request = (handle) => world.request(tab, handle);
  const outbox = createOutbox(
    store,
    async (message) =>
      isOwn() ? request((player) => server.outbox(player, message)) : { error: { code: "unauthenticated" } },
    () => {},
  );

  function open(chosen, tellServer) {
    [key, tab.copy] = [chosen, undefined];
    store.update((data) => opened(data, chosen, tellServer));
    tab.copy = store.get().games[key];
    later(tab, tab.flush);
  }

  const tab = {
    device,
    store,
    isOwn,
    load: store.load,
    flush: outbox.flush,
    /** What opening the table does. */
    async begin() {
      await store.load();
      if (!isOwn()) return tab.seat("latest");
      const last = copiesOf(store.get()).findLast(({ touched }) => touched);
      store.update((data) => unverified(data));
      return last ? open(keyOf(last), false) : tab.seat("latest");
    },
    async seat(want) {
      const response = await request((player) => server.seat(player, want));
      if (response.error) return;
      await store.load();
      const cookie = device.owner;
      store.update((data) => seated(data, cookie, response));
      open(keyOf(response.copy), false);
    },
    async fillReserve() {
      const before = owner();
      const reply = isOwn() && (await request(server.reserve));
      if (!reply || reply.error) return;
      const [copies, onTable] = [[copyFrom(reply)], key];
      store.update((data) => pruned(reserved(data, before, copies), onTable));
    },
    resume(copy) {
      if (copy) open(keyOf(copy), true);
    },
    /** Returns the game as it was drawn, unless the rules refuse the action. */
    play(action) {
      const [before, player, now] = [tab.copy, owner(), device.clock];
      const after = withAction(before, { ...action, action_id: randomId() });
      if (!after) return;
      store.update((data) => played(data, player, before, after, now));
      later(tab, tab.flush);
      return after;
    },
    receive(view) {
      const shown = key;
      if (view.id !== tab.copy?.facts.id) return;
      store.update((data) => viewed(data, shown, view));
      return tab.flush();
    },
    async askForHelp(isAutoPlay) {
      if (!(await tab.flush()) || !tab.copy?.facts.id) return;
      const { facts } = tab.copy;
      const reply = await request((player) => world.help(player, facts, isAutoPlay));
      if (reply.game) await tab.receive(reply.game);
    },
  };
  return tab;
}
