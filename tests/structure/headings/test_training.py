"""A user can adapt the weights to a house style."""

import os
import subprocess
import sys

from outlines import P, bold, outline, plain
from samples import ROOT


def test_weights_adapted_to_a_house_style_find_its_headings(tmp_path):
    def report(*crops):
        titles = [f"({crop} in brief)" for crop in crops]
        return bold("Harvest") + "".join(plain(f"<i>{title}</i>") + P for title in titles), titles

    (tmp_path / "mine" / "mill").mkdir(parents=True)
    for crops in (("Wheat", "Barley", "Oats"), ("Spelt", "Maize"), ("Flax", "Hemp", "Hops")):
        html, titles = report(*crops)
        path = tmp_path / "mine" / "mill" / f"{crops[0]}.html"
        path.write_text(html)
        path.with_name(f"{path.name}.headings").write_text("\n".join(["Harvest", *titles]))
    unseen, titles = report("Millet", "Rice")
    assert outline(unseen) == {"Harvest": {}}

    train = [sys.executable, "-m", "training.headings", tmp_path / "mine", "--own", tmp_path]
    subprocess.run(train, cwd=ROOT, check=True)
    show = "import sys, doc2dict; print(doc2dict.parse(sys.stdin.buffer).to_markdown())"
    environment = os.environ | {"DOC2DICT_WEIGHTS": str(tmp_path)}
    markdown = subprocess.check_output(
        [sys.executable, "-c", show], input=unseen, text=True, env=environment
    )
    assert [row[3:] for row in markdown.splitlines() if row.startswith("## ")] == titles
