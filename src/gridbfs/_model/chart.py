"""What is no puzzle and no game, and yet can be drawn."""

from typing import NamedTuple

from gridbfs._model.scenery import Scenery


class Sheet(NamedTuple):
    rows: int
    cols: int
    scenery: Scenery
    caption: str


class Chart:
    __slots__ = ()

    def _sheet_(self) -> Sheet:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        from gridbfs._render.files import svg_of  # upwards, since Jupyter asks the object itself

        return svg_of(self)


def sheet_of(chart: Chart) -> Sheet:
    return chart._sheet_()
