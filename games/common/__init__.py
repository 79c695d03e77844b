"""What every other layer uses: errors, limits, tokens, queues for costly work, metrics and Redis."""
