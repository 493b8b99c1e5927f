"""How long the seeded random tests of the rules go on."""

from replay.engine import dispatch

IS_COMPILED = not dispatch.__file__.endswith(".py")


def rounds(most):
    """All of them on the compiled build, which CI tests too, and a quarter on the far slower source."""
    return most if IS_COMPILED else -(-most // 4)
