"""Python before 3.11.5, such as Debian 12's, mismatches a possessive repeat of a group."""

import re
from pathlib import Path

import doc2dict

# After a closing bracket or an interpolated name. The atomic form, (?>(?:...)*), is safe.
POSSESSIVE_GROUP = re.compile(r"(?:(?<!\\)\)|\{[A-Za-z_]\w*\})(?:[*+?]|\{+[\d,]+\}+)\+")


def test_the_check_knows_a_possessive_group():
    assert all(map(POSSESSIVE_GROUP.search, ["(?:ab)*+", "(a){1,5}+", "{NAME}++", "(a){{2}}+"]))
    assert not any(map(POSSESSIVE_GROUP.search, ["[ab]*+", r"\)*+", "(?>(?:ab)*)"]))


def test_no_pattern_repeats_a_group_possessively():
    package = Path(doc2dict.__file__).parent
    found = [
        f"{path.relative_to(package)}:{number}"
        for path in [*package.rglob("*.py"), *package.rglob("*.toml")]
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if POSSESSIVE_GROUP.search(line)
    ]
    assert found == []
