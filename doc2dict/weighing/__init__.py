"""Decide by many weak signs: score a candidate's named features with weights that ship as data.

The weights are boosted trees, which `training/` builds. Each decision's file is in `weights/`.
"""

from doc2dict.weighing.forest import Verdict
from doc2dict.weighing.scales import Feature, Scales

__all__ = ["Feature", "Scales", "Verdict"]
