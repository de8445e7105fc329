"""The judges that have a name. Adding one is adding an entry here."""

import re

from coinsrow._checker.judges.judge import Judge
from coinsrow._input.messages import short_repr

# Each entry starts with its rule, input, output, size and values.
# fmt: off
JUDGES = {
    "cses-1097": Judge("game", "row", "{first}", [1, 5000], [-(10**9), 10**9],
        seconds=1, megabytes=512),
    "atcoder-dp-l": Judge("game", "row", "{margin}", [1, 3000], [1, 10**9],
        seconds=2, megabytes=1024),
    "usaco-game1": Judge("game", "wrapped-row", "{first} {second}", [2, 100], [1, 200],
        files=["game1.in", "game1.out"]),
    "usaco-treasure": Judge("game", "column", "{first}", [1, 5000], [1, 5000],
        seconds=1, megabytes=128),
    "baekjoon-11062": Judge("game", "tests", "{first}", [1, 1000], [1, 10**4],
        games=50, seconds=1, megabytes=256),
    "beecrowd-1224": Judge("game", "until-end", "{first}", [2, 10**4], [-(2**31), 2**31 - 1],
        even_size=True, seconds=2, megabytes=512),
    "dmoj-dp1p2": Judge("game", "column", "{first}", [1, 1000], [1, 1000], seconds=2, megabytes=16),
    "gfg": Judge("game", "array-or-tests", "{first}", [2, 1000], [1, 10**6],
        even_size=True, functions=["maximumAmount", "countMaximum", "optimalStrategyOfGame"]),
    "gfg-pots-of-gold": Judge("game", "array-or-tests", "{first}", [1, 500], [1, 1000],
        functions=["maxCoins"]),
    "interviewbit-coins": Judge("game", "array", "{first}", [2, 500], [1, 10**5],
        even_size=True, functions=["maxcoin"]),
    "ninjas-optimal-strategy": Judge("game", "tests", "{first}", [2, 1000], [0, 10**5],
        games=10, even_size=True, seconds=1, functions=["optimalStrategyOfGame"]),
    "leetcode-486": Judge("game", "array", "{wins_or_ties}", [1, 20], [0, 10**7],
        functions=["predictTheWinner", "PredictTheWinner"]),
    "leetcode-877": Judge("game", "array", "{wins}", [2, 500], [1, 500],
        even_size=True, odd_sum=True, functions=["stoneGame"]),
    "lintcode-396": Judge("game", "array", "{wins}", [1, 20], [0, 10**7],
        functions=["firstWillWin"]),
    "leetcode-1690": Judge("remainder", "array", "{score}", [2, 1000], [1, 1000],
        functions=["stoneGameVII"]),
    "spoj-twends": Judge(
        "game", "until-zero",
        "In game {k}, the greedy strategy might lose by as many as {margin} points.",
        [2, 1000], [1, 10**6],
        opponent="greedy", even_size=True, largest_sum=10**6, seconds=1, megabytes=1536,
    ),
    "joi-cake2": Judge("game", "column", "{first}", [1, 2000], [1, 10**9],
        opponent="greedy", circular=True, distinct=True, seconds=2),
    "codeforces-381a": Judge("both-greedy", "row", "{first} {second}", [1, 1000], [1, 1000],
        distinct=True, seconds=1, megabytes=256),
    "leetcode-198": Judge("robber", "array", "{score}", [1, 100], [0, 400], functions=["rob"]),
    "lintcode-392": Judge("robber", "array", "{score}", [1, 100], [0, 400],
        functions=["houseRobber"]),
    "spoj-farida": Judge("robber", "tests", "Case {k}: {score}", [0, 10**4], [0, 10**9],
        seconds=1.237, megabytes=1536),
    "gfg-stickler": Judge("robber", "array-or-tests", "{score}", [1, 10**5], [1, 10**4],
        functions=["findMaxSum", "FindMaxSum"]),
    "hackerrank-max-array-sum": Judge("robber", "row", "{score}", [1, 10**5], [-(10**4), 10**4],
        functions=["maxSubsetSum"]),
    "acwing-1049": Judge("robber", "tests", "{score}", [1, 10**5], [1, 1000],
        games=50, seconds=1, megabytes=64),
    "leetcode-213": Judge("robber", "array", "{score}", [1, 100], [0, 1000],
        circular=True, functions=["rob"]),
    "lintcode-534": Judge("robber", "array", "{score}", [1, 100], [0, 400],
        circular=True, functions=["houseRobber2"]),
    "ninjas-house-robber-2": Judge("robber", "tests", "{score}", [1, 5000], [0, 10**9],
        circular=True, games=10, seconds=1, functions=["houseRobber"]),
    "topcoder-badneighbors": Judge("robber", "array", "{score}", [2, 40], [1, 1000],
        circular=True, megabytes=64, functions=["maxDonations"]),
    "leetcode-lcci-17.16": Judge("robber", "array", "{score}", [1, 100], [0, 400],
        functions=["massage"]),
    "ninjas-non-adjacent": Judge("robber", "tests", "{score}", [1, 1000], [0, 10**5],
        games=500, seconds=1, functions=["maximumNonAdjacentSum"]),
    "gfg-stickler-2": Judge("robber", "array-or-tests", "{score}", [2, 10**5], [0, 10**4],
        circular=True, functions=["maxValue"]),
    "programmers-42897": Judge("robber", "array", "{score}", [3, 10**6], [0, 1000],
        circular=True, functions=["solution"]),
    "atcoder-abc162-f": Judge("robber", "row", "{score}", [2, 2 * 10**5], [-(10**9), 10**9],
        count="n/2"),
    "luogu-p1484": Judge("robber", "row", "{score}", [2, 3 * 10**5], [-(10**6), 10**6],
        at_most="k", k=[1, "n/2"], seconds=1, megabytes=125),
    "leetcode-1388": Judge("robber", "array", "{score}", [3, 498], [1, 1000],
        circular=True, count="n/3", size_step=3, functions=["maxSizeSlices"]),
    "leetcode-740": Judge("robber-on-values", "array", "{score}", [1, 20_000], [1, 10**4],
        functions=["deleteAndEarn"]),
    "codeforces-455a": Judge("robber-on-values", "row", "{score}", [1, 10**5], [1, 10**5],
        seconds=1, megabytes=256),
    "leetcode-3186": Judge("robber-on-values", "array", "{score}", [1, 10**5], [1, 10**9],
        gap=2, functions=["maximumTotalDamage"]),
}
# fmt: on

for _name, _judge in JUDGES.items():
    _judge.name = _name

# No statement of their limits was found, so they have those of a like problem.
BORROWED_LIMITS = {
    "lintcode-396": "leetcode-486",
    "lintcode-392": "leetcode-198",
    "lintcode-534": "leetcode-198",
    "leetcode-lcci-17.16": "leetcode-198",
}
# The time and memory given here are those of Baekjoon's copies of these problems.
BAEKJOON_LIMITS = ("beecrowd-1224", "usaco-treasure")

# Other words by which people and addresses call the sites and the problems.
_SITES = {"baekjoon": "acmicpc boj", "gfg": "geeksforgeeks", "ninjas": "naukri codingninjas"}
_TITLES = {
    "cses-1097": "removal game",
    "atcoder-dp-l": "deque",
    "gfg": "optimal strategy",
    "joi-cake2": "atcoder 2015 ho",
    "leetcode-486": "predict winner",
    "leetcode-877": "stone game",
    "leetcode-1690": "stone game vii",
    "leetcode-198": "house robber",
    "leetcode-213": "house robber ii",
    "leetcode-lcci-17.16": "masseuse",
    "leetcode-1388": "pizza slices",
    "luogu-p1484": "planting trees",
    "leetcode-740": "delete earn",
    "leetcode-3186": "damage spell casting",
    "gfg-stickler-2": "house robber ii",
    "ninjas-house-robber-2": "ii",
}


def find_judge(name: str) -> Judge:
    if name.lower().endswith(".toml"):
        from coinsrow._checker.judges.judge_file import read_judge  # tomllib is slow to load

        return read_judge(name)
    if name.lower() not in JUDGES:
        guess = f" did you mean {' or '.join(meant)}?" if (meant := _meant_by(name)) else ""
        raise ValueError(
            f"no judge is named {short_repr(name)};{guess}"
            " `coinsrow judges` lists them, and the name of a judge file ends in .toml"
        )
    return JUDGES[name.lower()]


def _meant_by(text: str) -> list[str]:
    """The judges that share the most words with a number, a site, a title or an address."""
    known = {
        name: _words(f"{name} {_SITES.get(name.split('-')[0], '')} {_TITLES.get(name, '')}")
        for name in JUDGES
    }
    shared = {name: words & _words(text) for name, words in known.items()}
    # A lone letter or digit tells two problems apart, but is no sign by itself.
    counts = {name: len(words) for name, words in shared.items() if any(w[1:] for w in words)}
    return [name for name, count in counts.items() if count == max(counts.values())]


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]+", text.lower()))
