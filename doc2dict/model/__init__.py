"""The records that pass between the stages: readers make lines, structure makes blocks.

Lengths are points. A box is (top, left, bottom, right), from the top left of the page as it is
displayed. Each `.pxd` file repeats its module's fields, for compiled code to reach directly.
"""
