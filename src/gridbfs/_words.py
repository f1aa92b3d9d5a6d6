"""Numbers and users' text in messages."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Text from a user, with no character that a terminal obeys or that XML forbids."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def listed(words: Sequence[str], last: str = "and") -> str:
    """As in "D, L, R and U"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def amount(cost: float) -> str:
    """As in "1,200" or "3.4142136"."""
    return (
        f"{int(cost):,}"
        if isinstance(cost, int) or (cost % 1 == 0 and cost < 1e16)
        else f"{cost:,.8g}"
    )
