"""Carries the indexer's progress from its thread to the calls that wait for it."""


class IndexProgress:
    """A `progress` callback. `steps` only ever rises, as the protocol demands, whatever the stage."""

    def __init__(self) -> None:
        self.steps = 0
        self.message = ""

    def __call__(self, stage: str, done: int, total: int) -> None:
        self.message = f"Indexing ({stage}): {done} of {total} files" if done < total else ""
        self.steps += 1
