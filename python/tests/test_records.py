import csv
import html
import json
import pickle
import re
import tempfile

import numpy as np
import pytest
from test_runs import first_closed, last_closed, rows, words

import sweeplab

BOARD, GAMES = "5x5_3", 30


@pytest.fixture
def stored(tmp_path):
    sweeplab.evaluate(last_closed, BOARD, "safe", games=GAMES, label="<last>", out=tmp_path / "run")
    return tmp_path / "run"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The temporary folder of Python and of the program."""
    (tmp_path / "scratch").mkdir()
    for variable in "TMPDIR", "TMP":
        monkeypatch.setenv(variable, str(tmp_path / "scratch"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return tmp_path / "scratch"


def test_cells_are_the_policys_actions_and_play_the_game_again():
    def noting(views):
        actions.extend(last_closed(views))
        return last_closed(views)

    actions = []
    games = sweeplab.evaluate(noting, BOARD, "safe", games=GAMES, batch=1).games
    assert " ".join(games["cells"]) == " ".join(map(str, actions))
    with sweeplab.MinesweeperEnv(BOARD, "safe") as env:
        for seed, cells, outcome in zip(games["seed"], games["cells"], games["outcome"], strict=True):
            env.reset(seed=int(seed))
            *_, info = [env.step(int(cell)) for cell in cells.split()][-1]
            assert info["outcome"] == outcome


def test_cells_keep_a_forfeit_and_a_very_long_game():
    assert list(sweeplab.evaluate(lambda views: [81] * len(views), games=2).games["cells"]) == ["-1", "-1"]
    limit = csv.field_size_limit()
    games = sweeplab.run("csp", "250x250_11000", "opening", games=3, moves=True).games
    assert max(map(len, games["cells"])) > limit == csv.field_size_limit()


def test_moves_says_whose_are_kept(tmp_path):
    def kept(name):
        return all(sweeplab.load(tmp_path / name).games.get("cells", [""]))

    for moves in None, True, False:
        sweeplab.evaluate(last_closed, games=5, out=tmp_path / f"policy-{moves}", moves=moves)
        sweeplab.bench(last_closed, "modern", quick=True, out=tmp_path / f"bench-{moves}", moves=moves)
        sweeplab.run("prob", games=5, out=tmp_path / f"prob-{moves}", moves=moves)
        assert kept(f"policy-{moves}") == kept(f"bench-{moves}/modern") == (moves is not False)
        assert kept(f"prob-{moves}") == (moves is True)
    both = sweeplab.load(tmp_path / "prob-None", tmp_path / "policy-None").games
    assert [bool(cells) for cells in both["cells"]] == [False] * 5 + [True] * 5
    with pytest.raises(TypeError, match="moves must be True or False"):
        sweeplab.evaluate(last_closed, moves="no")


def test_a_review_is_the_commands(command, stored, tmp_path):
    flags = ["-n", 20, "--top", 2, "--objective", "score"]
    for source in stored, sweeplab.load(stored):
        found = sweeplab.review(source, "<last>", BOARD, games=20, top=2, objective="score", out=tmp_path / "mistakes")
        assert found.report == json.loads(command("review", stored, *flags, "--format", "json"))
        assert str(found) == command("review", stored, *flags).rstrip()
    assert 0 < found.regret.low < found.regret.value == found.report["regret"]["value"]
    assert len(list((tmp_path / "mistakes").glob("*.mine"))) == 2
    assert "<table" in found._repr_html_()
    assert "<last>" not in found._repr_html_()
    assert f"<last> has a regret of {100 * found.regret.value:+.2f} points" in words(found._repr_html_())


def test_a_replay_is_the_commands(command, stored, tmp_path):
    seed = sweeplab.load(stored).games["seed"][3]
    for arguments, flags in [
        ({"top": 2}, ["--top", 2]),
        ({"seed": seed, "move": "last"}, ["-s", seed, "--move", "last"]),
    ]:
        shown = sweeplab.replay(stored, **arguments)
        page = command("replay", stored, *flags, "--format", "html")
        assert str(shown) == command("replay", stored, *flags).rstrip()
        shown.save(tmp_path / "games.html")
        assert (tmp_path / "games.html").read_text(encoding="utf-8") == page
        (framed,) = re.findall(r'srcdoc="([^"<]*)"', shown._repr_html_())
        assert html.unescape(framed).replace('<base href="about:srcdoc">', "") == page
    with pytest.raises(ValueError, match=r"end it in \.html"):
        shown.save(stored / "games.csv")


def test_a_result_without_a_folder_has_its_games_and_leaves_no_file(stored, scratch):
    result = sweeplab.evaluate(last_closed, BOARD, "safe", games=GAMES, label="<last>")
    result = pickle.loads(pickle.dumps(result))
    assert rows(result) == rows(sweeplab.load(stored))
    assert str(sweeplab.replay(result)) == str(sweeplab.replay(stored))
    found = sweeplab.review(result, top=1)
    assert found.regret == sweeplab.review(stored, top=1).regret
    assert not re.search("scratch|sweeplab-|temporary", f"{result.tables} {result.report} {found} {found.report}")
    with pytest.raises(ZeroDivisionError):
        sweeplab.evaluate(lambda views: 1 / 0)
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("count", [1, 20])
def test_games_have_the_columns_of_a_file_that_a_spreadsheet_saved(tmp_path, count):
    sweeplab.evaluate(first_closed, "noguess:beginner", games=count, label='#1, "é"', audit=True, out=tmp_path)
    file = tmp_path / "games.csv"
    with file.open(encoding="utf-8", newline="") as text:
        names, *rows = csv.reader(text)
    with file.open("w", encoding="utf-8-sig", newline="") as text:
        csv.writer(text).writerows([names, [""] * len(names), [], *rows])
    games = sweeplab.load(tmp_path).games
    assert list(games) == names
    for name, fields in zip(names, zip(*rows, strict=True), strict=True):
        assert [str(value) for value in games[name]] == [field or "nan" for field in fields]
    assert (games["seed"].dtype, games["win_luck"].dtype) == (np.int64, np.float64)


def test_a_csv_file_is_as_good_as_a_run(stored, tmp_path):
    games = sweeplab.load(stored).games
    with (tmp_path / "games.csv").open("w", newline="") as file:
        names = ["solver", "board", "start", "seed", "cells"]
        csv.writer(file).writerows([names, *zip(*(games[name] for name in names), strict=True)])
    expected = sweeplab.review(stored, top=0).report
    for source in tmp_path / "games.csv", sweeplab.load(tmp_path / "games.csv"):
        kinds = sweeplab.review(source, top=0).report["kinds"]
        assert [kind["decisions"] for kind in kinds] == [kind["decisions"] for kind in expected["kinds"]]
        assert str(games["seed"][3]) in str(sweeplab.replay(source, seed=games["seed"][3]))


@pytest.mark.parametrize("look", [sweeplab.review, sweeplab.replay])
def test_what_cannot_be_looked_at_says_why(stored, tmp_path, look):
    sweeplab.evaluate(first_closed, games=5, out=tmp_path / "bare", moves=False)
    for source, kind, message in [
        (sweeplab.evaluate(first_closed, games=5, moves=False), ValueError, "did not keep its games"),
        (sweeplab.load(stored, tmp_path / "bare"), ValueError, "several runs"),
        (tmp_path / "bare", sweeplab.Error, "policy in Python"),
        (tmp_path / "missing", sweeplab.Error, "missing does not exist"),
        (np.zeros(3), TypeError, "must be a path"),
    ]:
        with pytest.raises(kind, match=message):
            look(source)
    with pytest.raises(ValueError, match="nobody"):
        look(stored, "nobody")
