"""`numpy.polynomial` writes counts as Python ints, such as the 2 in the derivative of x^2.

`2 * x` there is the very call that elsewhere multiplies by the element 2. Only the caller differs.
"""

from __future__ import annotations

import sys
from types import FrameType

# Their frames stand between an operator and its caller.
_OPERATORS = ("nimfield.", "numpy.lib.mixins")


def refuse_count(operand: object) -> None:
    # As counts, 0 and 1 are the same elements.
    if type(operand) is not int or operand < 2 or "numpy.polynomial" not in sys.modules:
        return
    frame: FrameType | None = sys._getframe(1)
    while frame and (module := str(frame.f_globals.get("__name__"))).startswith(_OPERATORS):
        frame = frame.f_back
    if frame and module.startswith("numpy.polynomial."):
        name = frame.f_code.co_name
        # In these an int is the user's point.
        if name not in ("polyval", "polyvalfromroots"):
            raise TypeError(f"a count in {module}.{name} is not field arithmetic; use nf.Poly")
