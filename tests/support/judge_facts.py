"""What the statements say of each judge."""

import io
from copy import copy

from coinsrow._checker.judges.named import JUDGES

TWENDS = "In game {}, the greedy strategy might lose by as many as {} points.\n"
CASES = {
    "cses-1097": ("5\n-4 6\n2 3 -9\n", "-11\n"),
    "atcoder-dp-l": ("5\r\n2 1 4 2 2\r\n", "-1\n"),
    "usaco-game1": ("4\n4 6 2\n3", "9 6\n"),
    "usaco-treasure": ("3\n1\n3\n1\n", "2\n"),
    "baekjoon-11062": ("2\n1\n7\n4\n1 0 1 2\n", "7\n3\n"),
    "beecrowd-1224": ("2\n-1 -2\n4\n2147483647 0 2147483647 0\n", "-1\n4294967294\n"),
    "gfg": ("arr[] = [6, 1, 4, 9, 8, 5]", "18\n"),
    "leetcode-486": ("nums = [1,1]\nnums = [1,3,1]\n", "true\nfalse\n"),
    "leetcode-877": ("```text\nInput: [1,2]\n[2,2]\n```", "true\nfalse\n"),
    "leetcode-1690": ("Input: stones = [1,\n2,3]", "2\n"),
    "spoj-twends": ("2 1 5\n4 1 1 9 2\n0\n", TWENDS.format(1, 4) + TWENDS.format(2, 7)),
    "joi-cake2": ("3\n1\n9\n2\n", "10\n"),
    "codeforces-381a": ("4\n4 6 2 3\n", "7 8\n"),
    "leetcode-198": ("[50,2,3,60]", "110\n"),
    "leetcode-213": ("[200,3,140,20,10]", "340\n"),
    "spoj-farida": ("2\n0\n\n3\n4 9 4\n", "Case 1: 0\nCase 2: 9\n"),
    "dmoj-dp1p2": ("4\n4\n6\n2\n3\n", "9\n"),
    "interviewbit-coins": ("A = [4, 6, 2, 3]", "9\n"),
    "ninjas-optimal-strategy": ("2\n2\n0 5\n4\n4 6 2 3\n", "5\n9\n"),
    "lintcode-396": ("[1,1]\n[1,2]\n[1,3,1]\n", "false\ntrue\nfalse\n"),
    "gfg-stickler": ("2\n4\n50 2 3 60\n1\n7\n", "110\n7\n"),
    "hackerrank-max-array-sum": ("5\n-1 4 -9 -2 3\n", "7\n"),
    "acwing-1049": ("2\n3\n4 9 4\n3\n5 9 5\n", "9\n10\n"),
    "lintcode-392": ("[5,9,5]", "10\n"),
    "lintcode-534": ("[5,9,5]", "9\n"),
    "ninjas-house-robber-2": ("2\n1\n4\n3\n5 9 5\n", "4\n9\n"),
    "topcoder-badneighbors": ("[50,2,3,60]", "62\n"),
    "gfg-pots-of-gold": ("1\n3\n1 9 2\n", "3\n"),
    "leetcode-lcci-17.16": ("[5,9,5]", "10\n"),
    "ninjas-non-adjacent": ("2\n3\n5 9 5\n1\n0\n", "10\n0\n"),
    "gfg-stickler-2": ("[5,9,5]", "9\n"),
    "programmers-42897": ("[50,2,3,60]", "62\n"),
    "luogu-p1484": ("6 3\n100 1 -1 100 1 -1\n", "200\n"),
    "atcoder-abc162-f": ("5\n-9 7 -1 -8 -2\n", "5\n"),
    "leetcode-1388": ("[9,1,8,1,7,1]", "17\n"),
    "leetcode-740": ("[2,5,3,2,7]", "16\n"),
    "codeforces-455a": ("4\n1 2 2 3\n", "4\n"),
    "leetcode-3186": ("[1,3,3,4,6]", "12\n"),
}

# Written out again, so that a slip in the table cannot hide: sizes, then values.
LIMITS = {
    "cses-1097": (range(1, 5001), -(10**9), 10**9),
    "atcoder-dp-l": (range(1, 3001), 1, 10**9),
    "usaco-game1": (range(2, 101), 1, 200),
    "usaco-treasure": (range(1, 5001), 1, 5000),
    "baekjoon-11062": (range(1, 1001), 1, 10**4),
    "beecrowd-1224": (range(2, 10_001, 2), -(2**31), 2**31 - 1),
    "gfg": (range(2, 1001, 2), 1, 10**6),
    "leetcode-486": (range(1, 21), 0, 10**7),
    "leetcode-877": (range(2, 501, 2), 1, 500),
    "leetcode-1690": (range(2, 1001), 1, 1000),
    "spoj-twends": (range(2, 1001, 2), 1, 10**6),
    "joi-cake2": (range(1, 2001), 1, 10**9),
    "codeforces-381a": (range(1, 1001), 1, 1000),
    "leetcode-198": (range(1, 101), 0, 400),
    "leetcode-213": (range(1, 101), 0, 1000),
    "spoj-farida": (range(10_001), 0, 10**9),
    "dmoj-dp1p2": (range(1, 1001), 1, 1000),
    "interviewbit-coins": (range(2, 501, 2), 1, 10**5),
    "ninjas-optimal-strategy": (range(2, 1001, 2), 0, 10**5),
    "lintcode-396": (range(1, 21), 0, 10**7),
    "gfg-stickler": (range(1, 100_001), 1, 10**4),
    "hackerrank-max-array-sum": (range(1, 100_001), -(10**4), 10**4),
    "acwing-1049": (range(1, 100_001), 1, 1000),
    "lintcode-392": (range(1, 101), 0, 400),
    "lintcode-534": (range(1, 101), 0, 400),
    "ninjas-house-robber-2": (range(1, 5001), 0, 10**9),
    "topcoder-badneighbors": (range(2, 41), 1, 1000),
    "gfg-pots-of-gold": (range(1, 501), 1, 1000),
    "leetcode-lcci-17.16": (range(1, 101), 0, 400),
    "ninjas-non-adjacent": (range(1, 1001), 0, 10**5),
    "gfg-stickler-2": (range(2, 100_001), 0, 10**4),
    "programmers-42897": (range(3, 1_000_001), 0, 1000),
    "luogu-p1484": (range(2, 300_001), -(10**6), 10**6),
    "atcoder-abc162-f": (range(2, 200_001), -(10**9), 10**9),
    "leetcode-1388": (range(3, 499, 3), 1, 1000),
    "leetcode-740": (range(1, 20_001), 1, 10**4),
    "codeforces-455a": (range(1, 100_001), 1, 10**5),
    "leetcode-3186": (range(1, 100_001), 1, 10**9),
}

RESOURCES = {
    "ninjas-non-adjacent": "1 s -",
    "codeforces-455a": "1 s 256 MB",
    "baekjoon-11062": "1 s 256 MB",
    "cses-1097": "1 s 512 MB",
    "atcoder-dp-l": "2 s 1024 MB",
    "usaco-treasure": "1 s 128 MB",
    "beecrowd-1224": "2 s 512 MB",
    "spoj-twends": "1 s 1536 MB",
    "joi-cake2": "2 s -",
    "codeforces-381a": "1 s 256 MB",
    "luogu-p1484": "1 s 125 MB",
    "spoj-farida": "1.237 s 1536 MB",
    "dmoj-dp1p2": "2 s 16 MB",
    "ninjas-optimal-strategy": "1 s -",
    "acwing-1049": "1 s 64 MB",
    "ninjas-house-robber-2": "1 s -",
    "topcoder-badneighbors": "- 64 MB",
}

MOST_GAMES = {
    "ninjas-non-adjacent": 500,
    "baekjoon-11062": 50,
    "ninjas-optimal-strategy": 10,
    "acwing-1049": 50,
    "ninjas-house-robber-2": 10,
}


def shortened(judge, sizes=200):
    """The judge with rows of a few hundred coins at most, for tests that make many."""
    short = copy(judge)
    vars(short).pop("for_function", None)
    short.bounds = copy(judge.bounds)
    short.bounds.sizes = judge.bounds.sizes[:sizes]
    return short


def assert_valid(name, text):
    """The games in the text, which must keep the judge's promises."""
    games = JUDGES[name].form.games(io.StringIO(text))
    assert len(games) <= MOST_GAMES.get(name, len(games))
    return assert_valid_rows(name, games)


def assert_valid_rows(name, games):
    sizes, low, high = LIMITS[name]
    for row in games:
        assert len(row) in sizes
        assert low <= min(row, default=low) <= max(row, default=low) <= high
        assert name != "luogu-p1484" or 1 <= row.k <= len(row) // 2
        assert name != "leetcode-877" or sum(row) % 2
        assert name != "spoj-twends" or sum(row) <= 10**6
        assert name not in ("joi-cake2", "codeforces-381a") or len(set(row)) == len(row)
    return games
