import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def python(folder, *args):
    return subprocess.run([sys.executable, *args], cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("page", ["README.md", "python/README.md", "docs/python/reference.md"])
def test_the_manuals_examples_run(tmp_path, page, need):
    need("pandas")
    code = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL))
    assert "95% interval" in python(tmp_path, "-c", code)


def test_the_tutorial_gives_a_paired_table_and_runs_that_need_no_python(tmp_path, need):
    need("torch")
    printed = python(tmp_path, ROOT / "examples/learning/train_cnn.py", "--scale", "0.002")
    assert re.search(r"Paired differences.*search +cnn", printed, re.DOTALL)

    guide = (ROOT / "docs/python/training.md").read_text(encoding="utf-8")
    printed = ""
    for command in re.findall(r"^sweeplab ([^#\n]*)", guide, re.MULTILINE):
        words = [shutil.which("sweeplab"), *command.split()]
        printed += subprocess.check_output(words, cwd=tmp_path, env={**os.environ, "PATH": ""}, encoding="utf-8")
    assert re.search(r"Checked 3 of 3 games from their moves.*Audit of the moves.*Regret of cnn", printed, re.DOTALL)
    assert (tmp_path / "losses.html").is_file()


def test_the_example_of_reinforcement_learning_runs(tmp_path, need):
    need("stable_baselines3")
    assert "ppo" in python(tmp_path, ROOT / "examples/learning/train_ppo.py", "--steps", "512", "--games", "50")
