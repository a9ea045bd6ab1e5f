"""Working any prompt's form with mouse and keys, and checking that what it sends is what it showed.

It knows no prompt and no rule: the server's dry run of the very command that the page sent is the judge.
"""

import re
from collections import Counter
from pathlib import Path

from kanly.domain.components.names import name
from tests.web.site import PATIENCE_MS

PROBE = Path(__file__).with_name("probe.js").read_text()
RAW = ("_", "{", "undefined", "null", "NaN", "[object", "must be one of")
NAMED = ("card", "leader", "faction", "location", "territory")


class Form:
    """`browser` can `call` a method of the probe, `click` at a point and `type`."""

    def __init__(self, browser, rng):
        self.browser, self.rng, self.done = browser, rng, Counter()
        self.read()

    def read(self, after=None):
        self.seen = seen = self.browser.call("read", [PATIENCE_MS, after])
        if seen:
            assert not [raw for raw in RAW if raw in seen["words"]], seen["words"]
            assert not seen["clipped"], seen["prompt"]
            self.done.update({field["type"] for field in seen["fields"]})
        return seen

    def click(self, selector, index=0):
        self.browser.click(*self.browser.call("aim", [selector, index]))
        return self.read()

    def type(self, field, keys):
        self.browser.click(*self.browser.call("aim", [f"{_row(field)} input", 0]))
        self.browser.type(keys)
        return self.read()

    def press(self, action=None):
        """Press a button, catch its command and check it against the screen. Gives the values, or None."""
        seen = self.seen
        sends = bool(action or seen["live"])
        self.browser.call("hold", seen["id"])
        # Until the last command that was caught is shown as refused, the page takes no other and the button can move.
        for patience in (100, 300, 1000, PATIENCE_MS) if sends else (0,):
            self.click(f"[data-action={action}]" if action else "[data-send]")
            if caught := self.browser.call("caught", patience):
                break
        self.browser.call("hold", None)
        assert len(caught) == sends, (caught, seen)
        for command in caught:
            check(seen, action, **command)
            self.done["commands"] += 1
        return caught[0]["values"] if caught else None

    def send(self, action=None):
        """Let the answer go through."""
        self.browser.click(*self.browser.call("aim", [f"[data-action={action}]" if action else "[data-send]", 0]))

    def complete(self):
        """Choose at random wherever the form waits for the player."""
        for _ in range(60):
            if self.seen["live"]:
                return
            fields = self.seen["fields"]
            field = next((each for each in fields if each["next"]), None)
            if field is None:
                self.type(next(each for each in fields if each["values"] == [""]), "Spice")
            elif field["list"]:
                self.browser.call("select", [f"{_row(field)} select", self.rng.choice(field["list"])])
                self.read()
            elif field["open"]:
                self.click(f"{_row(field)} .option:enabled[aria-pressed=false]", self.rng.randrange(field["open"]))
            else:
                self.click(f"{_row(field)} [aria-label^=More][aria-disabled=false]", -1)
        raise AssertionError(f"The controls never led to an answer: {self.seen['words']}")

    def try_out(self):
        """The open form: untouched, then completed, then with each number too large, and each count at its most."""
        self.done["untouched"] += 1
        if self.press() is None:
            self.complete()
            self.press()
        for field in self._each(lambda field: field["box"]):
            most = field["box"]["max"]
            self.type(field, f"{most + 7:g}")
            assert "too many" in self.seen["words"]
            assert not re.search(r"\d", self.seen["price"])
            assert self.press() is None
            self.type(field, f"{most:g}")
            self.complete()
            assert self.press()[field["name"]] == most
            self.done["typed"] += 1
        for field in self._each(lambda field: field["ends"]):
            self.click(f"{_row(field)} .ends button", -1)
            self.complete()
            self.press()

    def _each(self, wanted):
        """The fields of a kind, though working one may bring up others or take them away."""
        tried = set()
        while field := next((f for f in self.seen["fields"] if wanted(f) and f["name"] not in tried), None):
            tried.add(field["name"])
            yield field


def _row(field):
    return f'.editor [data-field="{field["name"]}"]'


def check(seen, action, values, options):
    assert options.get("next", "refused") is None, (values, options)
    assert options["answer"] == values
    label = seen["instants"][action] if action else seen["button"]
    _check_label(label, values, options)
    price = options["price"]
    if action:
        assert values["action"] == action
        assert not price or f"{price} spice" in label
        return
    assert re.findall(r"Price (\d+) spice", seen["price"]) == ([str(price)] if price else []), seen
    assert all(note in seen["words"] for note in options["notes"])
    for field in seen["fields"]:
        assert sorted(field["values"]) == _as_shown(values[field["name"]]), (field, values)


def _as_shown(value):
    if isinstance(value, dict):
        return sorted([place, kind, n] for place, forces in value.items() for kind, n in forces.items() if n)
    if isinstance(value, list):
        return sorted(value)
    return [str(value).lower() if isinstance(value, bool) else str(value)]


def _check_label(label, values, options):
    """The button names each thing and each count in the command, and has no number that is not in it."""
    needed, allowed, groups, kinds = set(), {0, options["price"]}, [], Counter()
    for text in options["notes"]:
        label = label.replace(text, "")
    for field in options["fields"]:
        value = values[field["name"]]
        label = label.replace(field["label"] + ":", "")
        if field["type"] == "force_group":
            groups.append(sum(map(Counter, value.values()), Counter()))
        elif field["type"] == "number" and field["name"] in ("ordinary", "elite"):
            kinds[field["name"]] = value
        elif field["type"] == "number":
            needed.add(value)
        elif field.get("of") in NAMED and field["name"] != "from":
            for id in set([value] if isinstance(value, str) else value) - {"none"}:
                assert name(id) in label, (label, id)
                label = label.replace(name(id), "")
    for forces in [sum(groups, Counter()) if groups else kinds] if kinds else groups:
        needed |= {forces["elite"], 0 if forces.total() == forces["no_field"] else forces.total()}
        allowed.add(forces["ordinary"])
    shown = {int(whole or 0) + 0.5 * bool(half) for whole, half in re.findall(r"(?=[\d½])(\d*)(½?)", label)}
    assert needed - {0} <= shown <= needed | allowed, (label, values)
