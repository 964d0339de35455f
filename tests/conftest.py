"""Keeps the tests apart from the user's own files, and ends the run with its totals."""

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    for name in ("NO_COLOR", "HIVESH_HISTORY", "INPUTRC", "XDG_CACHE_HOME", "COLUMNS", "LINES"):
        os.environ.pop(name, None)
    os.environ.update(HOME=str(tmp_path_factory.mktemp("home")), TZ="UTC", LC_ALL="C.UTF-8")
    # A sanitizer's finding must be a crash, or it would pass for an expected error.
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "TSAN_OPTIONS"):
        os.environ[name] = "abort_on_error=1:halt_on_error=1:" + os.environ.get(name, "")


def pytest_unconfigure(config):
    results = config.pluginmanager.get_plugin("terminalreporter").stats
    failed = len(results.get("failed", [])) + len(results.get("error", []))
    print(f"{len(results.get('passed', []))} passed, {failed} failed")
