"""A Herc bot that plays its most valuable legal card.

cardlab herc tournament 'exec:python3 highest.py' random
"""

import sys

RANKS = "23456789TJQKA"

for line in sys.stdin:
    kind, *words = line.split()
    if kind == "herc":
        answer = "ready highest"
    elif kind == "turn":
        legal = words[1].split(",")
        answer = "play " + max(legal, key=lambda card: RANKS.index(card[1]))
    else:
        answer = "ok"
    print(answer, flush=True)
