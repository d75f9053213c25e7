"""What Jupyter draws."""
import abc

from . import _core
from ._errors import InputError
from ._record import Record


class Picture(abc.ABC):
    """Each method returns None if there is nothing to draw."""

    def to_svg(self) -> str | None:
        return self._render_picture(_core.PictureFormat.SVG)

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg()
        except InputError:  # It is too large, so Jupyter shows the text.
            return None

    @abc.abstractmethod
    def _render_picture(self, picture_format: _core.PictureFormat) -> str | None: ...


class Graph(Picture):
    def to_dot(self) -> str | None:
        """For Graphviz."""
        return self._render_picture(_core.PictureFormat.DOT)

    def to_tikz(self) -> str | None:
        """For LaTeX."""
        return self._render_picture(_core.PictureFormat.TIKZ)


class JobPicture(Record, Picture):
    """A record that its job draws. A copy from `pickle` has no job."""

    _part = ""

    def _render_picture(self, picture_format: _core.PictureFormat) -> str | None:
        return self._job.render_picture(self._part, picture_format) if self._job else None
