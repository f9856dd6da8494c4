import os
import re
import subprocess
import sys

from analytics import __version__
from analytics.cli.app import app


def test_version(cli):
    assert cli("--version").out == f"sackson-analytics {__version__}\n"


def test_help_lists_every_command(cli):
    listed = [line.split()[0] for line in cli("--help").out.split("Commands:\n")[1].splitlines()]
    assert sorted(listed) == sorted(entry.name for entry in app.registered_commands + app.registered_groups)


def test_the_shell_completes_commands():
    asking = {"_ANALYTICS_COMPLETE": "complete_bash", "COMP_WORDS": "analytics simulate b", "COMP_CWORD": "2"}
    done = subprocess.run([sys.executable, "-m", "analytics"], env=os.environ | asking, capture_output=True)
    assert done.stdout.split() == [b"bowling"]


def test_an_empty_file_gets_only_our_own_message(cli, caplog, tmp_path):
    (tmp_path / "empty.txt").touch()
    assert cli("review", "bowling", "empty.txt").err == "Error: The record is empty.\n"
    assert not caplog.records


def test_help_names_no_python_type(cli):
    commands = [[entry.name] for entry in app.registered_commands] + [["solve", "check"]]
    commands += [[verb, "bowling"] for verb in ("evaluate", "score", "drill")] + [["advise", "lastword"]]
    for command in commands:
        shown = cli(*command, "--help").out
        assert "Options:" in shown and not re.search(r"<[\w\[\]]+>", shown), command
