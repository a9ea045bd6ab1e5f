"""docs/questions.ipynb runs from its first cell to its last, on fewer and quicker games."""

import json
import re

import matplotlib

from scripts.lib.throwaway import ROOT


def test_the_notebook_goes_from_simulated_games_to_charts(monkeypatch, capsys):
    matplotlib.use("agg")
    titles = []

    def show():
        figure = matplotlib.pyplot.gcf()
        figure.canvas.draw()
        titles.append(figure.axes[0].get_title())
        matplotlib.pyplot.close(figure)

    monkeypatch.setattr("matplotlib.pyplot.show", show)
    cells = json.loads((ROOT / "docs/questions.ipynb").read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    code, changed = re.subn(r"GAMES, BOTS = .*", 'GAMES, BOTS = 12, "easy"', code)
    assert changed == 1
    found = {}
    exec(code, found)

    assert len(set(titles)) == 4
    assert sum(row["n"] for row in found["firsts"]) <= 12 * 6 and 0 < found["comebacks"] < found["losses"]
    assert [round(end, 3) for end in found["wilson"](5, 10)] == [0.237, 0.763]
    assert re.search(r"a Karama changes .*\nThe best is the \w+ Ambassador.*\nOf \d+ seats", capsys.readouterr().out)
