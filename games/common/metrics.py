from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)

ACTION_SECONDS = Histogram("alaska_action_seconds", "From an action to its stored answer", ["via"], buckets=_BUCKETS)
OPEN_SOCKETS = Gauge("alaska_open_sockets", "WebSockets that are open")
VERDICTS = Counter("alaska_solver_verdicts", "Searches made for players", ["verdict"])
FAILED_WRITES = Counter("alaska_failed_writes", "Writes that could not be stored")
