"""Plays on the page as a person does: by pointing at what can be seen."""

from playwright.sync_api import expect

from tests.players import action
from tests.services import eventually

SMALL_PHONE = {"width": 360, "height": 640}
SHORT_PHONE = {"width": 390, "height": 664}
PHONE = {"width": 390, "height": 844}
PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
TABLET = {"width": 820, "height": 1180}
LAPTOP = {"width": 1366, "height": 657}
DESKTOP = {"width": 1440, "height": 900}

# A key press between two taps stops them from counting as a double tap, however quick the test is.
STEADY = 'addEventListener("pointerdown", () => dispatchEvent(new KeyboardEvent("keydown", {key: "Shift"})), true)'
# A transaction waits for the write that the page has begun. The second waits for what was queued behind that write.
STORED = """async () => {
  window.kept = () => new Promise(resolve => {
    try {
      const opening = indexedDB.open("alaska");
      // The lesson stores nothing, so there may be no database, and looking for it must not create one.
      opening.onupgradeneeded = () => opening.transaction.abort();
      opening.onerror = event => { event.preventDefault(); resolve([]); };
      opening.onsuccess = () => {
        const reading = opening.result.transaction("alaska").objectStore("alaska").getAll();
        reading.onsuccess = () => { opening.result.close(); setTimeout(resolve, 0, reading.result); };
      };
    } catch { resolve([]); }
  });
  await kept();
  await kept();
}"""
SENT = """async () => {
  const saved = () => (document.getElementById("saved")?.dataset.state ?? "saved") === "saved";
  for (let tries = 0; !saved(); tries++) {
    if (tries > 2000) throw new Error("The moves were never saved");
    await new Promise(resolve => setTimeout(resolve, 10));
  }
}"""
AT_REST = """async () => {
  const board = document.getElementById("board");
  while (board.hasAttribute("data-moving")) await new Promise(resolve => setTimeout(resolve, 5));
  await Promise.allSettled(board.getAnimations({subtree: true}).map(animation => animation.finished));
}"""

expect.set_options(timeout=10_000)


class Table:
    def __init__(self, page, online=True):
        self.page, self.online = page, online
        self.settle()

    def settle(self):
        """Waits until what has been done so far is on the table, and also on the server unless that is away."""
        self.page.wait_for_selector("[data-card]", state="attached")
        self.page.evaluate(STORED)
        if self.online:
            self.page.evaluate(SENT)
        self.page.evaluate(AT_REST)

    def view(self):
        """The newest game, as the server has it."""
        return self.page.request.get("/api/games/").json()["results"][0]

    def card(self, name):
        return self.page.locator(f'[data-card="{name}"]')

    def columns(self):
        return self.page.evaluate(
            """[...document.querySelectorAll('#board > [role=group]')].slice(0, 7).map(
                   column => [...column.querySelectorAll('[data-card]')].map(card => card.dataset.card))"""
        )

    def point_on(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 6

    def place_for(self, move):
        target = move[3:]
        if target == "F":
            return self.page.locator(".slot").nth(7 + "CDHS".index(move[1]))
        return self.page.locator('.slot[aria-hidden="false"]').first if target == "E" else self.card(target)

    def tap(self, name):
        self.page.mouse.click(*self.point_on(self.card(name)))

    def drag(self, move):
        mouse = self.page.mouse
        start, (x, y) = self.point_on(self.card(move[:2])), self.point_on(self.place_for(move))
        felt = self.page.locator("#felt").bounding_box()
        mouse.move(*start)
        mouse.down()
        mouse.move(x, y if felt["y"] < y < felt["y"] + felt["height"] else start[1], steps=3)  # any height will do
        mouse.up()

    def play(self, moves):
        """Taps where a tap makes the move, and drags otherwise."""
        for move in moves:
            self.card(move[:2]).scroll_into_view_if_needed()
            if self.online and self.view()["taps"][move[:2]] == move:
                self.tap(move[:2])
            else:
                self.drag(move)
            self.settle()

    def cookie(self, name):
        return next(cookie["value"] for cookie in self.page.context.cookies() if cookie["name"] == name)

    def cut_off(self, network):
        network.cut()
        self.online = False

    def reconnect(self, network):
        network.mend()
        self.page.evaluate("dispatchEvent(new Event('online'))")  # as the device would, or the page waits to retry
        self.online = True
        self.settle()

    def kept(self):
        """All that the page has stored on the device."""
        return self.page.evaluate("kept()")

    def games_kept(self):
        return [each for each in self.kept() if "ticket" in each]

    def wait_for_reserve(self):
        """The page fetches it after the first move. Returns its deals."""
        return eventually(lambda: [each["facts"] for each in self.games_kept() if each["status"] == "reserve"])

    def new_game(self, level, variant=None):
        """Returns the number of the deal."""
        number = self.page.locator("#deal-number")
        last = number.text_content()
        self.ask_for(level, variant)
        expect(number).not_to_have_text(last)
        return number.text_content().strip("#")

    def ask_for(self, level, variant=None):
        self.page.locator("#new").click()
        if variant:
            self.page.locator(f"#variants label:has([value={variant}])").click()
        self.page.locator(f"#levels [value={level}]").click()

    def play_any_move(self):
        moves = self.page.locator("#moves")
        before = moves.text_content()
        self.page.keyboard.press("m")
        self.page.locator("#move-list button").first.click()
        expect(moves).not_to_have_text(before)
        self.settle()

    def games(self):
        """The player's games, as the server has them."""
        return self.page.request.get("/api/games/?page_size=100").json()["results"]

    def log(self, view=None):
        """The server's, as each action's move or type."""
        log = self.page.request.get(f"/api/games/{(view or self.view())['id']}/log/?page_size=500").json()
        return [entry["move"] or entry["type"] for entry in log["results"]]

    def expect_sign(self, text):
        expect(self.page.locator("#saved")).to_have_text(text, use_inner_text=True)

    def post(self, path, body=None):
        csrf = {"X-CSRFToken": self.cookie("csrftoken")}
        return self.page.request.post(path, data=body, headers=csrf).json()

    def play_elsewhere(self, moves=None, until=lambda view: view["status"] == "won"):
        """Gets to a position quickly, as if on another device: by the moves given, or else by hints."""
        view = self.view()
        ticket = self.post("/api/seat/", {"game": view["id"]})["copy"]["ticket"]

        def send(line):
            actions = [action({"version": at}, move=move) for at, move in enumerate(line, view["version"])]
            run = {"ticket": ticket, "version": view["version"], "actions": actions}
            (receipt,) = self.post("/api/outbox/", {"outbox": [run]})["outbox"]
            assert "error" not in receipt
            return receipt["game"]

        view = send(moves) if moves else view
        while not moves and not until(view):
            view = send([self.post(f"/api/games/{view['id']}/hint/")["move"]])
        self.expect_moves(view["moves"])
        self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def choose(self, *settings):
        if not self.page.get_by_role("button", name="Settings").count():
            self.press("Menu")
        self.press("Settings")
        for setting in settings:
            self.page.get_by_label(setting).click()
        self.page.keyboard.press("Escape")

    def marked(self, name):
        return set(self.page.locator(f".{name}").evaluate_all("nodes => nodes.map(node => node.dataset.card)"))

    def expect_moves(self, count):
        expect(self.page.locator("#moves")).to_have_text(str(count))

    def expect_notice(self, text):
        expect(self.page.locator("#messages")).to_contain_text(text, use_inner_text=True)

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()
        if self.online:
            self.settle()
            assert self.view()["status"] == "won"
