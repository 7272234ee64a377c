"""Weights that `training` writes are read, scored and explained by the parser."""

import pickle
import random
import runpy
from math import log

import pytest
from samples import ROOT

from doc2dict import OptionError
from doc2dict.weighing import Feature, Scales

boosting = runpy.run_path(str(ROOT / "training" / "boosting.py"))
FEATURES = [
    Feature("bold", "it is bold", "it is not bold"),
    Feature("length", "it is long", "it is short"),
]


@pytest.fixture
def scales(tmp_path, monkeypatch):
    chance = random.Random(1)
    rows = [(chance.randrange(2), chance.randrange(200)) for _ in range(400)]
    examples = [boosting["Example"]("", row, row[0] and row[1] < 80) for row in rows]
    scales = Scales("titles", FEATURES)
    boosting["write_weights"](tmp_path, scales, boosting["fit"](examples, 30, 2), "invented rows")
    monkeypatch.setenv("DOC2DICT_WEIGHTS", str(tmp_path))
    return scales


def test_a_verdict_has_a_score_and_reasons_in_words(scales):
    title, paragraph = scales.weigh([1, 20]), scales.weigh([1, 150])
    assert title.score > log(0.8 / 0.2)
    assert sorted(title.reasons[0]) == ["it is bold", "it is short"]
    assert paragraph.score < log(0.2 / 0.8)
    assert paragraph.reasons[1] == ["it is long"]


def test_a_verdict_can_be_sent_to_another_process(scales):
    verdict = scales.weigh([0, 20])
    assert pickle.loads(pickle.dumps(verdict)).reasons == verdict.reasons


def test_weights_for_other_features_are_refused(scales):
    with pytest.raises(OptionError, match="train it again"):
        Scales("titles", FEATURES[::-1]).weigh([1, 1])


@pytest.mark.parametrize("trees", ["[[[0, 0.5, 7, 0], [-1, 0, 0, 1]]]", "[[]]", "[[[0]]]", "["])
def test_damaged_weights_are_refused(scales, tmp_path, trees):
    (tmp_path / "titles.json").write_text(f'{{"features": ["bold", "length"], "trees": {trees}}}')
    with pytest.raises(OptionError, match="not a valid weights file"):
        scales.weigh([1, 1])
