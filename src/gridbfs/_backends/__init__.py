"""The choice between the kernels and the fallback. Nothing else imports an extension."""

import os
from importlib import import_module
from typing import cast

from gridbfs._backends.interface import Backend
from gridbfs._errors import BackendError

NAMES = ("native", "python")

_loaded: dict[str | None, Backend] = {}
_why_no_native = ""


def _load(name: str) -> Backend:
    _loaded[name] = cast(Backend, import_module(f"{__name__}.{name}"))
    return _loaded[name]


try:
    _load("native")
except ImportError as error:
    _why_no_native = str(error)


def default_backend() -> str:
    """The back end in use when none is named: `GRIDBFS_BACKEND`, else "native" where built."""
    name = os.environ.get("GRIDBFS_BACKEND")
    if not name:
        return "native" if "native" in _loaded else "python"
    if name not in NAMES:
        raise BackendError(f"GRIDBFS_BACKEND must be 'native' or 'python', not {name!r}")
    return name


def choose(name: str | None) -> Backend:
    if name is None:
        name = default_backend()
    try:
        return _loaded[name]
    except (KeyError, TypeError):
        pass
    if name == "python":
        return _load(name)
    if name == "native":
        raise BackendError(
            f"the native back end is not built ({_why_no_native}); install a gridbfs wheel,"
            " or install a C compiler and reinstall gridbfs with pip's --no-cache-dir"
        )
    raise BackendError(f"backend must be 'native' or 'python', not {name!r}")


# Both quick readers give the same boards, so the choice is made once.
reader = choose(
    "python" if _why_no_native or os.getenv("GRIDBFS_BACKEND") == "python" else "native"
)
