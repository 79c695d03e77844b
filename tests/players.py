"""A player who uses the REST API, through Django's test client or httpx alike."""

import json
import uuid

from tests.lines import WINNING_LINE, winning_line


def action(view, kind="move", **fields):
    return {"action_id": str(uuid.uuid4()), "version": view["version"], "type": kind, **fields}


def any_action(view):
    """One that the rules allow, for as long as the caller likes. It never comes near a win."""
    return action(view, "undo") if view["can_undo"] else action(view, move=view["legal"][0])


class Script:
    def __init__(self, send, token=None):
        self.send = send
        self.headers = {}
        self.token = token or self.post("/api/players/").json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def get(self, path):
        return self.send("GET", path, b"", self.headers)

    def post(self, path, body=None):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
        return self.send("POST", path, content, self.headers)

    def patch(self, path, body):
        return self.send("PATCH", path, json.dumps(body).encode(), self.headers)

    def delete(self, path):
        return self.send("DELETE", path, b"", self.headers)

    def start(self, **order):
        response = self.post("/api/games/", order)
        assert response.status_code in (200, 201), response.content
        return response.json()

    def read(self, view):
        return self.get(f"/api/games/{view['id']}/").json()

    def submit(self, view, body):
        return self.post(f"/api/games/{view['id']}/actions/", body)

    def act(self, view, kind="move", **fields):
        response = self.submit(view, action(view, kind, **fields))
        assert response.status_code == 200, response.content
        return response.json()["game"]

    def play(self, view, moves):
        for move in moves:
            view = self.act(view, move=move)
        return view

    def finish(self, view, line=None):
        """Wins by a line worked out apart from the site, so the game stays unassisted."""
        return self.play(view, line or winning_line(view))

    def join(self, owner):
        return self.post("/api/claims/", {"code": owner.post("/api/transfers/").json()["code"]})

    def log(self, view):
        path = f"/api/games/{view['id']}/log/?page_size=500"
        pages = [self.get(path).json()]
        while pages[-1]["next"]:
            pages.append(self.get(f"{path}&page={len(pages) + 1}").json())
        return [entry for page in pages for entry in page["results"]]

    def record(self):
        return self.get("/api/stats/me/").json()

    def win(self):
        return self.play(self.start(deal="3"), WINNING_LINE)
