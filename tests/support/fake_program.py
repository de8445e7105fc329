"""A submission that needs no process."""

import io

from coinsrow._checker.checking.examiner import Examiner
from coinsrow._checker.checking.searching import Search
from coinsrow._checker.checking.submission import Submission
from coinsrow._checker.verdict import Verdict


def games_in(judge, text):
    return judge.form.games(io.StringIO(text))


class Fake(Submission):
    """`respond` takes the games, which must be valid, and gives an output or a verdict."""

    def __init__(self, judge, respond, is_function=False):
        self.judge, self.form, self.respond = judge, judge.form, respond
        self.is_function = is_function

    def run(self, case, _most_output):
        assert all(map(self.judge.bounds.admit, case.games))
        response = self.respond(case.games)
        return Verdict(output=response) if isinstance(response, str) else response


def examining(judge, respond, is_function=False, enforce_limits=False):
    return Examiner(Fake(judge, respond, is_function), enforce_limits)


def hunt(judge, respond, runs=200, jobs=1):
    """The shrunk failure, if there is one, and all that is said of its cause."""
    search = Search(examining(judge, respond), 1, runs, jobs)
    verdict = search.run()
    assert verdict.failed or search.runs == runs
    return verdict if verdict.failed else None, "\n".join(verdict.causes)
