"""A user's own policy: a Python function, or a file that holds one.

Loading a file runs it, so only the command line does that.
"""

from __future__ import annotations

import gc
import hashlib
import random
import re
import reprlib
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import pyarrow as pa

from analytics.bowling.engine.solver import deal
from analytics.bowling.game.cards import END, Deal, Play, mask_of
from analytics.bowling.game.position import Position
from analytics.bowling.game.rack import Rack
from analytics.bowling.game.rules import FRAMES
from analytics.bowling.game.scoring import Stage
from analytics.bowling.simulation.deals import letters
from analytics.bowling.simulation.experiment import Bowling
from analytics.bowling.simulation.settings import OWN
from analytics.errors import IllegalMoveError, InputError

_MODULE = "_analytics_policy"  # for a file whose own name is taken
_MOST_PLAYINGS = 10


@dataclass(frozen=True)
class FilePolicy:
    """A function from a file. Its errors name the line at fault, since a command prints no traceback."""

    path: Path
    name: str
    digest: str  # of the file's text
    function: Callable[[Position], Play]

    def __call__(self, position: Position) -> Play:
        try:
            return self.function(position)
        except (Exception, SystemExit) as error:
            raise InputError(f"The policy {self.name} raised {_describe_error(error, self.path)}") from error


def load_policy(typed: str) -> FilePolicy:
    """From FILE.py:FUNCTION. The file may import the modules beside it."""
    file, _, name = typed.strip().rpartition(":")
    if not file.lower().endswith(".py") or not name:
        raise InputError(f"Name the policy's function after its file, as in {typed.rstrip(':')}:choose.")
    path = Path(file).expanduser()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the policy's file {path}: {error.strerror}.") from None
    sys.path.append(str(path.resolve().parent))
    module = _module_for(path)
    try:
        with borrowing([]):
            reseed([], 0, 0)  # what a file draws as it loads is part of the policy, whatever the run's seed
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"Loading {path} raised {_describe_error(error, path)}") from error
    if not callable(function := getattr(module, name, None)):
        own = [
            key for key, item in vars(module).items() if getattr(item, "__module__", "") == module.__name__
        ]
        raise InputError(f"{path} has no function {name!r}; it defines {', '.join(own) or 'none'}.")
    return FilePolicy(path, name, hashlib.sha256(source).hexdigest()[:8], function)


def _module_for(path: Path) -> ModuleType:
    """An empty module, where pickle will find its classes: under the file's name, as if it were imported."""
    spec = find_spec(path.stem) if path.stem.isidentifier() and path.stem not in sys.modules else None
    module = ModuleType(path.stem if spec and spec.origin == str(path.resolve()) else _MODULE)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    with suppress(ImportError):
        import cloudpickle  # type: ignore[import-untyped]

        cloudpickle.register_pickle_by_value(module)  # so that a cluster is sent the code, and not its name
    return module


def _describe_error(error: BaseException, path: Path) -> str:
    lines = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
    ]
    where = f" ({path}, line {lines[-1]})" if lines else ""
    return f"{type(error).__name__}: {error}{where}."


@dataclass(frozen=True, kw_only=True)
class CustomBowling(Bowling):
    """The experiment played in plain Python, with `choose` making every decision."""

    choose: Callable[[Position], Play]
    on_cluster: bool = False

    @property
    def name(self) -> str:
        """Each edit of a policy's file has a folder of its own."""
        edition = f"-{self.choose.digest}" if isinstance(self.choose, FilePolicy) else ""
        return super().name.replace(":", "-") + edition

    @cached_property
    def _generators(self) -> list[Any]:
        """Found only where the games are played, since those of a module do not travel to a cluster."""
        return generators_of(self.choose)

    def prepare(self) -> None:
        deal(self.seed, 0, 1)

    def play(self, first: int, stop: int) -> dict[str, pa.Table]:
        with borrowing(self._generators):
            games = [self._game(game) for game in range(first, stop)]
        rows = {
            "frames": [row for game in games for row in game],
            "games": [_game_row(game) for game in games],
        }
        return {name: pa.Table.from_pylist(rows[name], schema) for name, schema in self.schemas.items()}

    def _game(self, game: int) -> list[dict[str, Any]]:
        """Dask's own threads draw on `random` now and then, so there a game that used it must repeat."""
        earlier = None
        for _ in range(_MOST_PLAYINGS if self.on_cluster else 1):
            reseed(self._generators, self.seed, game)
            start = random.getstate()
            rows = list(self._frames(game))
            if rows == earlier or random.getstate() == start:
                break
            earlier = rows
        return rows

    def _deal(self, game: int, frame: int) -> Deal:
        if self.given is not None and (cards := self.given[game, frame - 1]).any():
            return Deal.split(cards.tolist(), self.rules.piles)
        return deal(self.seed, game, frame, self.rules)

    def _frames(self, game: int) -> Iterator[dict[str, Any]]:
        stage = Stage()
        score = 0
        while stage.balls(self.rules):
            cards = self._deal(game, stage.frame)
            rack = Rack.start(cards, self.rules, stage, score)
            while not rack.over:
                rack = rack.play(self._choice(rack.position, game))
            score = rack.position.score
            yield {"game": game, "score": score, **_frame_row(stage, cards, rack)}
            stage = rack.next_stage

    def _choice(self, position: Position, game: int) -> Play:
        try:
            return _checked(self.choose(position), position)
        except InputError as error:
            raise type(error)(f"{error}\n\n{_describe_position(position, game)}") from error.__cause__
        except Exception as error:  # the function's author wants it as it is, with its traceback
            error.add_note(_describe_position(position, game))
            raise


def policy_name(choose: Callable[[Position], Play]) -> str:
    """As a run records it."""
    name = (
        choose.name if isinstance(choose, FilePolicy) else getattr(choose, "__name__", type(choose).__name__)
    )
    return OWN + (re.sub(r"\W", "", str(name))[:40] or "policy")


def _checked(play: object, position: Position) -> Play:
    if not isinstance(play, Play):
        raise InputError(f"The policy returned {reprlib.repr(play)}, not one of position.plays().")
    try:
        position.check(play)
    except IllegalMoveError as error:
        raise IllegalMoveError(f"The policy's play {error}") from None
    return play


def _describe_position(position: Position, game: int) -> str:
    heading = position.stage.heading(position.ball, position.rules)
    return f"The policy was given this position in game {game}. {heading}:\n{position}"


def _frame_row(stage: Stage, cards: Deal, rack: Rack) -> dict[str, Any]:
    steps, first = rack.steps, rack.steps[0]
    standing_later = (step.position.standing for step in steps if step.position.ball > 1)
    return {
        "frame": stage.frame,
        "fill": stage.frame > FRAMES,
        "pending": int(stage.pending),
        "pins": letters(cards.pins),
        "piles": "/".join(map(letters, cards.piles)),
        "plays": " ".join(str(step.play) for step in steps),
        "balls": len(rack.rolls),
        **dict(zip(("ball1", "ball2", "ball3"), (*rack.rolls, 0, 0), strict=False)),
        "cleared_by": rack.cleared_by,
        "leave": mask_of(next(standing_later, rack.position.standing)),
        "left": mask_of(rack.position.standing),
        "first_pile": first.play.pile or 0,
        "first_pins": len(first.play.pins),
        "first_most": len(first.position.plays()[0].pins),
        "first_tied": False,
        "early_ends": sum(step.play == END and len(step.position.plays()) > 1 for step in steps),
    }


def _game_row(frames: list[dict[str, Any]]) -> dict[str, int]:
    cleared = [row["cleared_by"] for row in frames[:FRAMES]]
    return {
        "game": frames[0]["game"],
        "score": frames[-1]["score"],
        **{name: cleared.count(ball) for ball, name in enumerate(("opens", "strikes", "spares", "tens"))},
        "pins": sum(row["ball1"] + row["ball2"] + row["ball3"] for row in frames[:FRAMES]),
    }


# The random numbers that a policy draws are seeded, so that a seed always gives the same games.
_LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[2]))
_INSTALLED = {"site-packages", "dist-packages"}  # in any environment, the user's own included
_in_use = threading.Lock()  # threads share the generators, so they take turns


def generators_of(policy: object) -> list[Any]:
    """The generators that a policy holds or names, in a fixed order. It may draw on the global ones too."""
    found, seen, waiting = [], set(), [policy]
    while waiting:
        if id(item := waiting.pop()) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, random.Random | np.random.RandomState | np.random.BitGenerator):
            found.append(item)
        else:
            waiting.extend(_held_by(item))
    return [each for each in found if not isinstance(each, random.SystemRandom)]


def _held_by(item: object) -> Iterable[object]:
    if isinstance(item, np.random.Generator):
        return [item.bit_generator]
    if isinstance(item, FunctionType):
        names = _names_in(item.__code__) if _is_users(item.__globals__.get("__file__", "")) else []
        return [item.__closure__, item.__defaults__, item.__kwdefaults__, *map(item.__globals__.get, names)]
    if isinstance(item, ModuleType | type):
        module = item if isinstance(item, ModuleType) else sys.modules.get(item.__module__)
        is_users = module is None or module.__name__ == "__main__" or _is_users(vars(module).get("__file__"))
        own = [value for name, value in sorted(vars(item).items()) if name != "__builtins__"]
        return [*own, *(item.__bases__ if isinstance(item, type) else ())] if is_users else []
    return gc.get_referents(item)


def _is_users(file: str | None) -> bool:
    return file is not None and not file.startswith(_LIBRARIES) and _INSTALLED.isdisjoint(Path(file).parts)


def _names_in(code: CodeType) -> list[str]:
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names_in(each)]
    return [*code.co_names, *inner]


def reseed(generators: Sequence[Any], seed: int, game: int) -> None:
    for lane, generator in enumerate([random, np.random, *generators]):
        key = np.random.SeedSequence(seed, spawn_key=(game, lane))
        if isinstance(generator, np.random.BitGenerator):
            generator.state = type(generator)(key).state
        elif generator is random or isinstance(generator, random.Random):
            generator.seed(key.generate_state(4).tobytes())
        else:
            generator.seed(key.generate_state(4))


@contextmanager
def borrowing(generators: Sequence[Any]) -> Iterator[None]:
    """Have these and the global generators to oneself, and leave them as the caller had them."""
    with _in_use, ExitStack() as restoring:
        for generator in [random, np.random, *generators]:
            if isinstance(generator, np.random.BitGenerator):
                restoring.callback(setattr, generator, "state", generator.state)
            elif generator is random or isinstance(generator, random.Random):
                restoring.callback(generator.setstate, generator.getstate())
            else:
                restoring.callback(generator.set_state, generator.get_state())
        yield
