import copy
import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import nimfield as nf
import numpy as np
import pytest


def kayles(rows):
    for index, pins in enumerate(rows):
        for taken in (1, 2):
            for left in range(pins - taken + 1):
                yield tuple(
                    sorted(
                        filter(None, (*rows[:index], *rows[index + 1 :], left, pins - taken - left))
                    )
                )


def test_mex_takes_any_ints():
    assert [nf.mex(values) for values in [[], {1, 2}, np.arange(5), iter([1, 0, 10**30])]] == [
        0,
        0,
        5,
        2,
    ]
    with pytest.raises(ValueError, match="negative"):
        nf.mex([0, -1])
    with pytest.raises(TypeError):
        nf.mex([0.0])


def test_own_rules_a_game_and_a_sequence_give_the_published_values_of_kayles():
    # OEIS A002186.
    published = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]
    sequence = nf.Sequence("octal 0.77")
    assert sequence.period() is None and sequence.values(0).size == 0
    assert sequence.values(13).tolist() == published
    assert [nf.grundy((pins,), kayles) for pins in range(13)] == published
    assert [nf.Game(f"octal 0.77 {pins}").grundy() for pins in range(13)] == published
    assert sequence.values(10**6)[-1] == sequence.grundy(10**6 - 1 + 12 * 10**17)
    assert sequence.period() == nf.Period(length=12, preperiod=71)


def test_a_game_agrees_with_the_definition_on_its_own_moves():
    @cache
    def value(game):
        return nf.mex(value(game.play(move)) for move in game.moves())

    game = nf.Game("nim 1 2 + cram 2x3")
    winning = [move for move in game.moves() if value(game.play(move)) == 0]
    analysis = game.analyse()
    assert analysis[:2] == (value(game), True) and sorted(analysis.winning_moves) == sorted(winning)
    assert game.best_move() in winning
    assert nf.grundy(game, lambda it: map(it.play, it.moves())) == value(game)


def test_a_game_describes_itself():
    game = nf.Game("nim 3 4 5")
    assert game.describe(game.parse_move(" 1  2")) == "take 2 from heap 1, leaving 1 4 5"
    assert game.board() == {"heaps": [3, 4, 5]} and game.play("1 2") == nf.Game("nim 1 4 5")
    assert [part.grundy() for part in nf.Game("nim 3 + nim 4 + nim 5").parts()] == [3, 4, 5]
    assert all([game.explain(), game.how_to_play(), game.move_help(), str(game)])
    assert len(set(itertools.islice(nf.Game(f"nim {2**64 - 1}").moves(), 1000))) == 1000
    assert nf.Game("nim 1 1 --misere").analyse()[:2] == (None, True)
    for bad in [lambda: nf.Game("chess"), lambda: game.play("9 9"), lambda: nf.Sequence("0.8")]:
        with pytest.raises(ValueError):
            bad()


def test_games_are_copied_and_sequences_shared_between_threads():
    game, sequence = nf.Game("nim 3"), nf.Sequence("octal 0.6")
    assert copy.copy(game) == copy.deepcopy(game) == game
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(sequence.values, [3000, 3000])
    assert first.tolist() == second.tolist()


@pytest.mark.parametrize(
    "text", ["northcott W..B + cram 3x1", "hackenbush 0-1 --misere", "grundy 5"]
)
def test_a_played_position_reads_back_from_its_text_its_repr_and_its_pickle(text):
    start = nf.Game(text)
    for game in map(start.play, start.moves()):
        assert game == nf.Game(game.text()) == eval(repr(game), vars(nf)) != start
        assert game == pickle.loads(pickle.dumps(game))


def test_a_sequence_pickles_with_its_rules_and_its_period():
    for rules in ["octal 0.77", "subtract 1,3,4", "grundy"]:
        sequence = nf.Sequence(rules)
        assert pickle.loads(pickle.dumps(sequence)).period() is None
        values, again = sequence.values(400), pickle.loads(pickle.dumps(sequence))
        assert again.period() == sequence.period() and repr(again) == f"Sequence({rules!r})"
        assert again.values(400).tolist() == values.tolist()


def test_a_period_is_searched_for_on_request():
    assert nf.Sequence("octal 0.137").period(search=True) == (34, 52)
    with pytest.raises(nf.BudgetError, match="positions=999;"):
        nf.Sequence("octal 0.6").period(search=True, positions=999)
    with pytest.raises(ValueError, match="Grundy's game"):
        nf.Sequence("grundy").period(search=True)


def test_own_rules_have_no_recursion_limit_and_are_asked_once():
    asked = []
    assert nf.grundy(100_000, lambda n: asked.append(n) or [n - 1, n - 2][:n]) == 100_000 % 3
    assert len(asked) == len(set(asked))


@pytest.mark.parametrize(
    ("error", "cause", "call"),
    [
        (ValueError, "cycle", lambda: nf.grundy(0, lambda n: [(n + 1) % 3])),
        (ZeroDivisionError, "zero", lambda: nf.grundy(5, lambda n: [n - n // n])),
        (TypeError, "unhashable", lambda: nf.grundy(1, lambda n: [[]])),
        (TypeError, "not iterable", lambda: nf.grundy(1, lambda n: None)),
        (nf.BudgetError, "positions=99;", lambda: nf.grundy(0, lambda n: [n + 1], positions=99)),
        (nf.BudgetError, "positions=99;", lambda: nf.grundy(0, itertools.repeat, positions=99)),
        (nf.BudgetError, "memory=99999;", lambda: nf.grundy(0, itertools.count, memory=99_999)),
        (nf.BudgetError, "positions=9;", lambda: nf.Game("cram 5x7").grundy(positions=9)),
        (nf.BudgetError, "memory=9;", lambda: nf.Sequence("grundy").values(999, memory=9)),
    ],
)
def test_a_search_that_cannot_answer_says_why(error, cause, call):
    with pytest.raises(error, match=cause):
        call()
