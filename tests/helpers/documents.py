"""Lines of algebra, as a document for `review`."""


def displayed(lines):
    return "\n\n".join(f"$${line}$$" for line in lines.splitlines())
