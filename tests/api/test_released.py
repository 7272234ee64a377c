"""JSON that a release wrote opens whole."""

import json

import pytest
from samples import RELEASED

import doc2dict


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*.json")), ids=lambda path: path.name)
def test_a_released_file_is_written_back_as_it_was(path):
    assert json.loads(doc2dict.load(path).to_json()) == json.loads(path.read_bytes())
