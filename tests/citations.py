"""A pytest plugin: a rule counts as tested only if a test that cites it in its docstring ran and passed.

Only a run of the whole suite is judged, so a single file or test runs as it would without this.
"""

import inspect
import re
from pathlib import Path

import pytest

RULE_ID = re.compile(r"\b[A-Z][A-Z0-9]+(?:-AMB)?-\d+\b")
_NARROWING = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise", "collectonly", "setuponly")


def rules_to_test():
    from kanly.infra import manual

    return set(manual.rules())


def cited_by(test):
    """An empty test cites nothing, whatever its docstring says."""
    return RULE_ID.findall(test.__doc__ or "") if inspect.unwrap(test).__code__.co_names else []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if call.when == "call" and report.passed and not hasattr(report, "wasxfail") and hasattr(item, "function"):
        # xdist sends a report's attributes on to the process that sums up.
        report.cited_rules = cited_by(item.function)
    return report


def pytest_configure(config):
    if not hasattr(config, "workerinput") and _is_whole_suite(config):
        config.pluginmanager.register(Citations(), "citations")


def _is_whole_suite(config):
    asked_for = {Path(config.invocation_params.dir, path).resolve() for path in config.args}
    suite = {(config.rootpath / path).resolve() for path in config.getini("testpaths")}
    whole = suite <= asked_for or config.rootpath.resolve() in asked_for
    return whole and not any(config.getoption(option, None) for option in _NARROWING)


class Citations:
    def __init__(self):
        self.tested = set()
        self.untested = []

    def pytest_runtest_logreport(self, report):
        self.tested.update(getattr(report, "cited_rules", ()))

    def pytest_sessionfinish(self, session):
        """A run that has failed already, or was cut short, would only add noise."""
        if session.exitstatus == pytest.ExitCode.OK:
            self.untested = sorted(rules_to_test() - self.tested)
            if self.untested:
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        if self.untested:
            terminalreporter.section("FAILED: rules that no passing test cites", red=True)
            terminalreporter.line(", ".join(self.untested))
