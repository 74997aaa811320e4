"""How a run says that its figures would mean nothing."""


class Failure(Exception):
    """A server gave a wrong answer, or none."""


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise Failure(f"{what} is {found!r:.200}, and should be {wanted!r:.200}.")
