"""Make the native back end trace users' rules as soon as it can."""

from contextlib import contextmanager
from unittest import mock

from gridbfs._backends.rules import Disagreement, Pace


@contextmanager
def eager_tracing():
    """Trace from the first call. Yields a list, which gets each tree that disagrees."""
    faulty = []
    with (
        mock.patch("gridbfs.rules._game.PACE", Pace(warm_up=0, free_traces=150)),
        mock.patch("gridbfs._tracer.program.PATIENCE", 0),
        mock.patch.object(Disagreement, "__init__", lambda _, tree: faulty.append(tree)),
    ):
        yield faulty
