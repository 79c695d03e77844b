"""Makes the site that stands for release 0.1.0. making.py says how to run it."""

from datetime import timedelta

from making import clock, replies_to, save, start_site

if __name__ == "__main__":
    players, said = start_site()
    clock.now += timedelta(days=2)
    save("0.1.0", replies={**said, "players": {name: replies_to(player) for name, player in players.items()}})
