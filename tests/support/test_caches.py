import os

import pytest

from analytics.support.caches import cached


@pytest.fixture
def folder(monkeypatch, tmp_path):
    monkeypatch.setenv("ANALYTICS_CACHE", str(tmp_path))
    return tmp_path / "results" / "kind"


def test_a_result_is_given_only_for_its_own_content(folder):
    assert [cached("kind", key, lambda n=n: n) for n, key in enumerate([b"a", b"b", b"a"])] == [0, 1, 0]
    one, other = folder.iterdir()
    first, second = one.read_bytes(), other.read_bytes()
    one.write_bytes(second)
    other.write_bytes(first)
    assert [cached("kind", key, lambda: "again") for key in (b"a", b"b")] == ["again", "again"]


def test_the_oldest_results_leave_a_full_cache(folder):
    folder.mkdir(parents=True)
    for age in range(4):
        (folder / str(age)).touch()
        os.utime(folder / str(age), (0, 1000 - age))
    cached("kind", b"new", lambda: 1, kept=3)
    assert sorted(file.name for file in folder.glob("?")) == ["0", "1"]
    assert cached("kind", b"new", lambda: 2) == 1


def test_another_version_makes_its_own_results(folder, monkeypatch):
    assert cached("kind", b"a", lambda: "old") == "old"
    monkeypatch.setattr("analytics.support.caches.__version__", "99", raising=False)
    assert cached("kind", b"a", lambda: "new") == "new"
