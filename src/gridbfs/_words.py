"""Numbers and users' text in messages."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """Text from a user, with no character that a terminal obeys or that XML forbids."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
