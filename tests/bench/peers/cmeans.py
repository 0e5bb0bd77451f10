"""Usage: cmeans.py FILE CLUSTERS STEPS"""

import sys

import skfuzzy
from timing import contend, read, write

rows, clusters, steps = read(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
# Like compute.c, it starts with the first rows as its prototypes.
start = skfuzzy.cmeans_predict(rows.T, rows[:clusters], 2, 0, 1)[0]

contend(
    lambda: skfuzzy.cmeans(rows.T, clusters, 2, 0, steps + 1, init=start)[4],
    lambda objectives: write(objective=objectives[-1:], iterations=[len(objectives) - 1]),
)
