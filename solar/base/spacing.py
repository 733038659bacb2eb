"""Where a line of text may not break."""

import re

_WITHIN_A_NUMBER = re.compile(r"(?<=[\d⁰¹²³⁴-⁹×]) (?=×|\S{1,4}\b)|(?<=\d[ \xa0]x) (?=10)")


def with_unbroken_numbers(text: str) -> str:
    """With no-break spaces, so that "45 000 km" and "1.5 × 10¹¹ m" each stay on one line."""
    return _WITHIN_A_NUMBER.sub("\xa0", text)
