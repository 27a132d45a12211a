import html
import json
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

import sweeplab

# The bot plays as last_closed does.
BOT = """
import sys
for line in sys.stdin:
    kind, *words = line.split()
    answer = "ok"
    if kind == "sweeplab":
        answer = " ".join(["ready", "last", *sys.argv[1:]])
    elif kind == "game":
        assert (words[-1] == "any") == (words[3] != "contest")
        width, closed = int(words[1]), set(range(int(words[0]) * int(words[1])))
    elif kind == "turn":
        closed -= {int(row) * width + int(col) for row, col in zip(words[1::3], words[2::3])}
        answer = "open %d %d" % divmod(max(closed), width)
    elif kind == "guess":
        answer = "open %d %d" % divmod(words[1].replace("/", "").rindex("?"), width)
    print(answer, flush=True)
"""


def last_closed(views):
    closed = views.reshape(len(views), -1) == -1
    return closed.shape[1] - 1 - closed[:, ::-1].argmax(1)


def first_closed(views):
    return views.reshape(len(views), -1).argmin(axis=1)


def words(page):
    return " ".join(html.unescape(re.sub("<.*?>", " ", page)).split())


def shown(result):
    """What a result prints, shows unfolded in a notebook, and has as tables, each on one line."""
    notebook = words(result._repr_html_().partition("<details>")[0])
    return " ".join(str(result).split()), notebook, " ".join(result.tables.split())


def rows(result):
    return {name: column.tolist() for name, column in result.games.items() if name != "micros"}


@pytest.mark.parametrize("guesses", [False, True])
@pytest.mark.parametrize("start", ["safe", "opening", "contest"])
def test_a_policy_and_the_same_bot_give_the_same_rows(command, tmp_path, start, guesses):
    (tmp_path / "bot.py").write_text(BOT)
    bot = shlex.join([sys.executable, str(tmp_path / "bot.py"), *["guesses"] * guesses])
    boards = ["5x7_4", "beginner"]
    flags = f"--board 5x7_4 --board beginner --start {start} -n 100 -s 3 -t 0 --audit".split()
    command("run", *flags, "--solver", f"last=exec:{bot}", "-o", tmp_path / "bot")
    for batch in 1, 16, 1000:
        sizes = []

        def policy(views, sizes=sizes):
            sizes.append(len(views))
            return last_closed(views)

        settings = {"games": 100, "seed": 3, "label": "last", "guesses": guesses, "audit": True, "batch": batch}
        result = sweeplab.evaluate(policy, boards, start, out=tmp_path / str(batch), **settings)
        assert rows(result) == rows(sweeplab.load(tmp_path / "bot"))
        assert max(sizes) <= batch
        if not guesses:  # or so few games ask that no two may do so at once
            assert max(sizes) >= min(batch, 2)
        assert result.report["solvers"][0]["referee_deduced"] == guesses


def test_a_policy_that_raises_keeps_its_games_and_can_resume(tmp_path):
    asked = []

    def failing(views):
        asked.append(len(views))
        if sum(asked) > 3000:
            raise ZeroDivisionError("in the policy")
        return last_closed(views)

    with pytest.raises(ZeroDivisionError, match="in the policy"):
        sweeplab.evaluate(failing, games=2000, batch=8, out=tmp_path / "cut")
    kept = sweeplab.load(tmp_path / "cut").games
    assert 100 < len(kept["seed"]) < 2000
    assert "crash" not in kept["outcome"]
    resumed, whole = (sweeplab.evaluate(last_closed, games=2000, out=tmp_path / name) for name in ("cut", "whole"))
    assert rows(resumed) == rows(whole)
    verify = subprocess.run(["sweeplab", "verify", tmp_path / "cut"], capture_output=True, text=True, check=False)
    assert "is a policy in Python" in verify.stderr
    for change in {"revision": 2}, {"guesses": True}, {"seed": 2}:
        with pytest.raises(sweeplab.Error, match="cut"):
            sweeplab.evaluate(last_closed, games=2000, out=tmp_path / "cut", **change)


@pytest.mark.parametrize(
    "play",
    [
        lambda policy, **more: sweeplab.evaluate(policy, games=100, **more),
        lambda policy, **more: sweeplab.bench(policy, "classic", quick=True, **more),
    ],
    ids=["evaluate", "bench"],
)
def test_a_folder_refuses_another_policy(tmp_path, play):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.*")}

    play(last_closed, out=tmp_path)
    stored = files()
    with pytest.raises(sweeplab.Error, match="the solver has changed.* give same_solver=True if"):
        play(first_closed, out=tmp_path)
    assert files() == stored
    play(last_closed, out=tmp_path)


def test_a_benchmarks_tracks_have_one_policy(tmp_path):
    sweeplab.bench(last_closed, "classic", quick=True, out=tmp_path)
    with pytest.raises(sweeplab.Error, match="the solver has changed.* give same_solver=True if"):
        sweeplab.bench(first_closed, "modern", quick=True, out=tmp_path)


def test_an_unchanged_policy_extends_its_run(tmp_path, capsys):
    sweeplab.evaluate(last_closed, games=50, out=tmp_path / "grown")
    grown, whole = (sweeplab.evaluate(last_closed, games=80, out=tmp_path / name) for name in ("grown", "whole"))
    assert "resumed 50 games" in capsys.readouterr().err
    assert rows(grown) == rows(whole)


def test_a_random_policy_resumes_with_same_solver(tmp_path):
    random = np.random.default_rng(1)

    def any_closed(views):
        return (random.random(views.shape) * (views == -1)).reshape(len(views), -1).argmax(axis=1)

    first = rows(sweeplab.evaluate(any_closed, games=50, out=tmp_path))
    with pytest.raises(sweeplab.Error, match="same_solver=True"):
        sweeplab.evaluate(any_closed, games=80, out=tmp_path)
    grown = rows(sweeplab.evaluate(any_closed, games=80, out=tmp_path, same_solver=True))
    assert len(grown["seed"]) == 80
    assert {name: column[:50] for name, column in grown.items()} == first


def sampling(views, seeds):
    """Open any closed cell, as its seed says."""
    closed = views.reshape(len(views), -1) == -1
    return (closed.cumsum(axis=1) > (seeds % closed.sum(axis=1))[:, None]).argmax(axis=1)


@pytest.mark.parametrize("guesses", [False, True])
def test_a_policy_with_seeds_plays_the_same_games_in_any_batches(tmp_path, guesses):
    def play(folder, games, batch):
        boards = ["6x6_8", "beginner"]
        return rows(
            sweeplab.evaluate(sampling, boards, games=games, batch=batch, guesses=guesses, out=tmp_path / folder)
        )

    whole = play("whole", 120, 256)
    assert play("singly", 120, 1) == whole
    play("grown", 50, 7)
    assert play("grown", 120, 32) == whole


def test_a_policy_with_seeds_resumes_a_benchmark(tmp_path):
    asked = []

    def failing(views, *, seeds):
        asked.append(len(views))
        if sum(asked) > 3000:
            raise ZeroDivisionError
        return sampling(views, seeds)

    with pytest.raises(ZeroDivisionError):
        sweeplab.bench(failing, "classic", quick=True, batch=5, out=tmp_path / "cut")
    assert 0 < len(sweeplab.load(tmp_path / "cut/classic").games["seed"]) < 1500
    for name, batch in ("cut", 64), ("whole", 256):
        sweeplab.bench(sampling, "classic", quick=True, batch=batch, out=tmp_path / name)
    assert rows(sweeplab.load(tmp_path / "cut/classic")) == rows(sweeplab.load(tmp_path / "whole/classic"))


def test_seeds_are_a_hash_of_a_bots_seed_and_the_moves_number(command, tmp_path):
    def splitmix(*words):
        state = 0
        for word in words:
            state = ((state ^ word) + 0x9E3779B97F4A7C15) % 2**64
            state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
            state = (state ^ state >> 27) * 0x94D049BB133111EB % 2**64
            state ^= state >> 31
        return state

    def noting(views, seeds):
        given.extend(seeds.tolist())
        return last_closed(views)

    given, told = [], tmp_path / "told"
    note = f"print(words[6], file=open({str(told)!r}, 'a'))"
    (tmp_path / "bot.py").write_text(BOT.replace("width, closed =", f"{note}; width, closed ="))
    bot = shlex.join([sys.executable, str(tmp_path / "bot.py")])
    command("run", "--board", "beginner", "-n", 20, "-j", 1, "-t", 0, "--solver", f"exec:{bot}")
    games = sweeplab.evaluate(noting, games=20, batch=1, out=tmp_path / "run").games
    bots = zip(map(int, told.read_text().split()), games["moves"], strict=True)
    assert given == [splitmix(seed, move + 1) >> 33 for seed, moves in bots for move in range(moves)]


@pytest.mark.parametrize("action", [81, -1, -9, 2**32 + 40, -(2**32) + 40, np.uint64(2**63 + 40), np.int8(-1)])
def test_an_action_off_the_board_forfeits_only_its_game(tmp_path, action):
    def straying(views):
        """Stray at the second move, if the first showed a 1."""
        strays = ((views >= 0).sum(axis=(1, 2)) == 1) & (views[:, -1, -1] == 1)
        return np.where(strays, action, last_closed(views).astype(np.asarray(action).dtype))

    games, sound = (
        sweeplab.evaluate(policy, games=60, out=tmp_path / policy.__name__).games for policy in (straying, last_closed)
    )
    invalid = games["outcome"] == "invalid"
    assert 0 < invalid.sum() < 60
    assert set(games["opened"][invalid]) == {1}
    assert np.array_equal(games["opened"][~invalid], sound["opened"][~invalid])


@pytest.mark.parametrize(
    ("policy", "kind", "message"),
    [
        (lambda views: np.zeros(len(views)), TypeError, "integer"),
        (lambda views: np.zeros((len(views), 2), int), ValueError, "shape"),
        ("prob", TypeError, "function"),
    ],
)
def test_a_wrong_answer_is_named(policy, kind, message):
    with pytest.raises(kind, match=message):
        sweeplab.evaluate(policy, games=10)


def test_a_result_has_its_figures_and_keeps_labels_as_text(tmp_path, need):
    for n, label in enumerate(["=<b>é, 1", "'quoted'"]):
        result = sweeplab.evaluate(last_closed, games=300, guesses=True, label=label, out=tmp_path / str(n))
        games = need("pandas").DataFrame(result.games)
        assert set(games.solver) == {label}
        assert result.win_rate.low < result.win_rate.value == (games.outcome == "win").mean() < result.win_rate.high
        assert label in str(result)
        assert "<b>é" not in result._repr_html_()
        assert label in words(result._repr_html_())

    solvers = sweeplab.run(["prob", "csp"], games=300, out=tmp_path / "solvers")
    assert set(solvers.games["seed"]) == set(games.seed)
    both = sweeplab.load(tmp_path / "1", tmp_path / "solvers", baseline=label)
    assert "Paired differences in win rate" in both.tables
    assert both.win_rates[label, "9x9_10 safe"] == result.win_rate
    with pytest.raises(ValueError, match="win_rates"):
        _ = both.win_rate
    with pytest.raises(sweeplab.Error, match="missing"):
        sweeplab.load(tmp_path / "missing")


@pytest.mark.parametrize(
    "making",
    [
        "run --solver simple --solver prob --solver csp -n 40",
        "run --solver random --solver prob --solver csp --board beginner --board 6x6_7 -n 40 --audit --shard 1/2",
        "compare csp prob --board beginner -n 40",
    ],
)
def test_a_result_has_the_commands_order_verdict_and_caveats(command, tmp_path, making):
    command(*making.split(), "-o", tmp_path)
    result = sweeplab.load(tmp_path)
    assert result.report == json.loads(command("report", tmp_path, "--format", "json"))
    assert result.tables == command("report", tmp_path, "--full")
    order = [solver["label"] for solver in result.report["solvers"]]
    assert bool(result.report["caveats"]) == ("--shard" in making or "compare" in making)
    for text in shown(result):
        for sentence in result.report["verdict"], *result.report["caveats"]:
            assert sentence in text
        assert re.findall(rf"\b({'|'.join(order)}) \*?\d", text)[: len(order)] == order


@pytest.mark.parametrize(("board", "start"), [("8x8_10", "contest"), ("30x16x99", "contest"), ("expert", "safe")])
def test_a_rate_is_shown_with_its_start_rule(board, start):
    result = sweeplab.evaluate(first_closed, board, games=5)
    assert result.report["boards"][0]["start"] == start
    for text in shown(result):
        assert f"start {start}" in text


def test_runs_under_different_start_rules_say_why_nothing_is_paired(tmp_path):
    sweeplab.evaluate(first_closed, "30x16x99", games=5, out=tmp_path / "ours")
    sweeplab.run("simple", "expert", games=5, out=tmp_path / "theirs")
    for text in shown(sweeplab.load(tmp_path / "ours", tmp_path / "theirs")):
        assert "start rules differ" in text


def test_numpy_reads_a_dataset_whose_labels_are_exact(command, tmp_path):
    for positions in "all", "guesses":
        command(
            "dataset",
            "--board",
            "7x9_12",
            "--start",
            "safe",
            "-n",
            200,
            "--positions",
            positions,
            "-o",
            tmp_path / positions,
        )
    with np.load(tmp_path / "all") as file, np.load(tmp_path / "guesses") as other:
        data, guesses = dict(file), dict(other)
    count = len(data["move"])
    assert {name: (array.dtype.name, array.shape) for name, array in data.items()} == {
        "view": ("int8", (count, 7, 9)),
        "probability": ("float32", (count, 7, 9)),
        "exact": ("bool", (count,)),
        "mine": ("bool", (count, 7, 9)),
        "move": ("int32", (count,)),
        "seed": ("int64", (count,)),
        "won": ("bool", (count,)),
    }
    begun = (data["view"] >= 0).any(axis=(1, 2))
    np.testing.assert_allclose(data["probability"][begun], sweeplab.probabilities(data["view"][begun], 12), atol=1e-6)
    assert data["mine"][data["probability"] == 1].all()
    assert not data["mine"][data["probability"] == 0].any()

    games = sweeplab.run("prob", "7x9_12", "safe", games=200, out=tmp_path / "run").games
    assert data["exact"].all()
    assert len(set(data["seed"]) - set(games["seed"])) == 200
    with sweeplab.MinesweeperEnv("7x9_12", "safe") as env:
        for first in np.flatnonzero(~begun[:-1] & begun[1:]):
            env.reset(seed=int(data["seed"][first]))
            assert np.array_equal(env.step(data["move"][first])[0], data["view"][first + 1])
    fatal = data["mine"].reshape(count, -1)[np.arange(count), data["move"]]
    assert np.array_equal(data["seed"][fatal], data["seed"][~begun & ~data["won"]])

    forced = ~((data["view"] == -1) & (data["probability"] == 0)).any(axis=(1, 2))
    for name, array in guesses.items():
        assert np.array_equal(array, data[name][forced])


def test_policies_without_a_label_are_not_pooled(tmp_path):
    for seed in 1, 2:
        sweeplab.evaluate(last_closed, games=5, seed=seed, out=tmp_path / str(seed))
    both = sweeplab.load(tmp_path / "1", tmp_path / "2")
    assert {label for label, _ in both.win_rates} == {"policy", "policy (2)"}


def test_two_policies_on_the_same_games_keep_their_own_win_rates(tmp_path):
    def safest(views):
        return np.where(views == -1, sweeplab.probabilities(views, 10), 2).reshape(len(views), -1).argmin(axis=1)

    good = sweeplab.evaluate(safest, games=30, out=tmp_path / "good").win_rate
    poor = sweeplab.evaluate(first_closed, games=30, out=tmp_path / "poor").win_rate
    assert poor.high < good.low
    assert set(sweeplab.load(tmp_path / "good", tmp_path / "poor").win_rates.values()) == {good, poor}


def test_a_result_holds_no_key_and_no_absolute_path(tmp_path):
    (tmp_path / "bot.py").write_text(BOT.replace("*sys.argv[1:]", ""))
    bot = "exec:" + shlex.join([sys.executable, str(tmp_path / "bot.py"), "API_KEY=sk-1"])
    played = sweeplab.run(bot, "4x4_2", "safe", games=3, out=tmp_path / "run")
    for result in played, sweeplab.load(tmp_path / "run"):
        text = f"{result} {result.tables} {result.report} {result._repr_html_()} {result.games}"
        assert "API_KEY=***" in text
        assert "sk-1" not in text
        assert str(tmp_path) not in text


def test_the_games_of_several_runs_are_those_of_their_tables(tmp_path):
    for games in 5, 9:
        sweeplab.evaluate(last_closed, games=games, label="net", out=tmp_path / str(games))
    assert len(sweeplab.load(tmp_path / "5", tmp_path / "9").games["seed"]) == 9
    sweeplab.evaluate(last_closed, games=5, label="net", revision=2, out=tmp_path / "other")
    with pytest.raises(ValueError, match="one label"):
        _ = sweeplab.load(tmp_path / "5", tmp_path / "other").games


def test_bench_sets_a_policy_beside_the_references(tmp_path):
    card = sweeplab.bench(first_closed, ["contest", "modern"], quick=True, guesses=True, label="first", out=tmp_path)
    assert "The referee did the deducing" in str(card)
    assert card.report["tracks"]["modern"]["citation"] in str(card)
    citation = "Cite: sweeplab benchmark 1, modern, guesses only, start opening, quick, 500 games a board: first"
    assert citation in str(card)
    assert re.search(r"modern +expert +opening +\d", str(card))
    assert "search" in card.report["tracks"]["contest"]["figures"][0]["above"]
    assert card.report["tracks"]["contest"]["sources"][0]["run"]["clock_seconds"] == 5
    same = sweeplab.evaluate(first_closed, "expert", "modern", games=500, guesses=True)
    assert card.figures["modern", "expert"] == same.win_rate
    assert sweeplab.load(tmp_path / "modern").win_rates["first", "16x30_99 opening"] == same.win_rate
    with pytest.raises(ValueError, match="overlap"):
        sweeplab.bench(first_closed, seed=5)
    for misuse in sweeplab.load, lambda folder: sweeplab.evaluate(first_closed, out=folder):
        with pytest.raises(sweeplab.Error, match="holds a benchmark's runs.*contest"):
            misuse(tmp_path)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"start": "early"}, ValueError, "^start: unknown start rule"),
        ({"start": "--seed"}, ValueError, '^start: unknown start rule "--seed"'),
        ({"games": 0}, ValueError, "^games: "),
        ({"audit": "yes"}, TypeError, "^audit must be True or False, not 'yes'"),
        ({"seed": [1, 2]}, TypeError, "^seed must be one value"),
        ({"board": []}, ValueError, "^board is an empty list"),
        ({"out": 3}, TypeError, "^out must be a path"),
        ({"out": ""}, ValueError, "^out is empty"),
        ({"solver": last_closed}, TypeError, "^solver cannot be a function"),
        ({"solver": "exec:nothing --seed 3"}, sweeplab.Error, "exec:nothing --seed 3 cannot start"),
        ({"board": "file:layout", "start": "safe@0,0"}, sweeplab.Error, "use another rule, such as none$"),
    ],
)
def test_an_error_names_the_argument(tmp_path, monkeypatch, arguments, kind, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "layout").write_text("+--\n")
    with pytest.raises(kind, match=message):
        sweeplab.run(**arguments)


def test_a_warning_names_the_argument(capsys):
    sweeplab.run("random", 1, games=10, seed=5)
    assert "use seed=41" in capsys.readouterr().err


def test_a_results_games_are_never_those_of_a_later_run(tmp_path):
    first, second = (sweeplab.run("prob", games=games, out=tmp_path) for games in (5, 10))
    assert len(first.games["seed"]) == 5
    sweeplab.run(["prob", "csp"], games=10, out=tmp_path)
    with pytest.raises(ValueError, match="has changed"):
        _ = second.games
