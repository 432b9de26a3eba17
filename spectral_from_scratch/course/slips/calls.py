"""Slips that any function can have."""

NO_RETURN = "Is a return statement missing?"


def changes_argument(name: str) -> str:
    return f"It changes its argument {name} in place, so the caller's {name} changes too."
