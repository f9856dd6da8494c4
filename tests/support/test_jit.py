"""Fragments, and the kernel cache: what names it, and what happens when it is damaged."""

import errno
import os
import shutil
import subprocess
import sys

import numba
import pytest

from analytics.support import caches, jit
from analytics.support.caches import PACKAGE, sources_of
from analytics.support.context import collected
from analytics.support.jit import announce_compile, inline, is_compiled, kernel, routine


def double(number):
    return 2 * number


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ANALYTICS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(jit, "_entry_points", [])  # the toy kernels are forgotten with their cache
    return tmp_path / "cache"


def test_the_sources_of_a_kernel_include_the_tables_that_it_bakes_in():
    found = set().union(*map(sources_of, (PACKAGE / "bowling/kernels").glob("*.py")))
    assert {PACKAGE / "bowling/game/cards.py", PACKAGE / "sim/streams.py"} <= found
    assert not any("cli" in file.relative_to(PACKAGE).parts for file in found)


def test_a_cache_is_found_by_content_alone(tmp_path, cache):
    def run_checkout(name, factor):
        package = tmp_path / name / "analytics"
        shutil.copytree(PACKAGE / "support", package / "support", copy_function=shutil.copy)
        for module in ("errors.py", "version.py"):
            shutil.copy(PACKAGE / module, package)
        (package / "__init__.py").touch()
        (package / "far.py").write_text(f"FACTOR = {factor}")
        (package / "near.py").write_text("from analytics.far import FACTOR")
        (package / "toy.py").write_text(
            "from analytics import near\n"
            "from analytics.support.jit import is_compiled, kernel\n"
            "scale = kernel(lambda number: near.FACTOR * number)\n"
            "print(is_compiled(scale), scale(7), len(scale.stats.cache_hits))"
        )
        command = [sys.executable, "-m", "analytics.toy"]
        return subprocess.check_output(command, cwd=package.parent, text=True).split()

    assert run_checkout("first", 2) == ["False", "14", "0"]
    assert run_checkout("moved", 2) == ["True", "14", "1"]
    assert run_checkout("edited", 3) == ["False", "21", "0"]


def test_windows_line_ends_do_not_change_a_fingerprint(tmp_path):
    (tmp_path / "a.py").write_bytes(b"x = 1\ny = 2\n")
    (tmp_path / "b.py").write_bytes(b"x = 1\r\ny = 2\r\n")
    assert caches.fingerprint({tmp_path / "a.py"}) == caches.fingerprint({tmp_path / "b.py"})


DAMAGE = {
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[:512] + bytes(1024) + data[1536:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_is_compiled_again_and_mended(cache, damage):
    kernel(double)(1)
    [file] = cache.rglob("*.nbc")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    again = kernel(double)
    assert not is_compiled(again)
    assert again(21) == 42 and not again.stats.cache_hits
    mended = kernel(double)
    assert mended(21) == 42 and mended.stats.cache_hits


def test_a_full_disk_does_not_stop_a_kernel(cache, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert kernel(double)(21) == 42
    assert not [file for file in cache.rglob("*") if file.is_file()]


def test_a_kernel_runs_with_nowhere_to_write(cache):
    cache.touch()
    assert not is_compiled(kernel(double))
    assert kernel(double)(21) == 42


def test_code_for_another_processor_or_compiler_does_not_count(cache, monkeypatch):
    kernel(double)(1)
    assert is_compiled(kernel(double))
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(type(kernel(double).targetctx.codegen()), "magic_tuple", lambda self: ("other",))
        assert not is_compiled(kernel(double))
    monkeypatch.setattr(jit.numba, "__version__", "0.1")
    assert not is_compiled(kernel(double))


def test_a_compile_is_announced_once_and_a_cached_kernel_never(cache):
    new, later = kernel(double), kernel(double)
    with collected() as notes:
        announce_compile(new, "the doubler")
        announce_compile(new, "the doubler")  # as a second thread would
        new(1)
        announce_compile(later, "the cached doubler")
    assert notes == ["Compiling the doubler, which takes some seconds. It is kept for next time."]


@inline
def halved(number):
    return number // 2


@routine
def bits_in(number):
    if number == 0:
        return 0
    return 1 + bits_in(halved(number))


def test_a_fragment_is_the_same_function_in_a_kernel_and_in_python():
    compiled = numba.njit(lambda number: bits_in(number))
    for number in (0, 1, 1969, 2**40):
        assert compiled(number) == bits_in(number) == number.bit_length()


SHARED_ROUTINE = """
from numba import njit
from analytics.support.intrinsics import noinline
from analytics.support.jit import routine

@routine
def inner(unused, tens, units):
    noinline()
    return 10 * tens + units

@routine
def outer(unused, tens, units):
    return inner(unused, tens, units)

indirect, direct = njit(lambda a, b, c: outer(a, b, c)), njit(lambda a, b, c: inner(a, b, c))
print(indirect(1, 2, 3), direct(4, 5, 6))
"""


def test_a_kernel_never_calls_another_kernels_private_copy_of_a_routine():
    """LLVM drops a private function's unused arguments, so any other caller would pass the wrong ones."""
    assert subprocess.check_output([sys.executable, "-c", SHARED_ROUTINE], text=True).split() == ["23", "56"]


def test_a_cached_kernel_is_loaded_without_the_compiler():
    script = (
        "import sys; from analytics import bowling; bowling.advise('35868TA429', '729');"
        "print({'scipy.linalg', 'numba.np.arraymath'} & set(sys.modules))"
    )
    subprocess.check_output([sys.executable, "-c", script])
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
