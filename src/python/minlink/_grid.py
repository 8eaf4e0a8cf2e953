"""Arrays that carry the rule of the file that they came from.

NumPy has two ways to mark an array, and each is lost where the other lasts. A subclass lasts through arithmetic and
changes of type, but not through `np.array` and `np.asarray`. Those keep the data type, and with it any metadata. So a
grid on which paths stay inside has both marks.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

INSIDE_BOOL = np.dtype(np.bool_, metadata={"minlink.inside": True})


class Grid(np.ndarray[Any, np.dtype[np.bool_]]):
    """A NumPy array that knows whether paths must stay on it. `read` and `generate` yield these.

    Views, copies, pickles, stacks and other arrays that NumPy makes from it have the same rule. Lists of its cells and
    `.npy` files hold only the cells.
    """

    _inside: bool | None

    @property
    def inside(self) -> bool | None:
        """Whether paths must stay on it. None if it was put together from grids whose rules differ."""
        return self._inside

    def __array_finalize__(self, source: NDArray[Any] | None) -> None:
        self._inside = getattr(source, "_inside", False)

    def __array_wrap__(self, array: NDArray[Any], context: object = None, return_scalar: bool = False) -> Any:  # noqa: ANN401
        """Gives the rule to the result of arithmetic, but lets `sum`, `any` and the like give plain numbers."""
        if array.ndim == 0:
            return array[()]
        is_in_place = array is self
        return array if is_in_place else with_rule(array, self._inside)

    def __array_function__(
        self, function: Callable[..., Any], types: Iterable[type], args: Iterable[Any], kwargs: Mapping[str, Any]
    ) -> object:
        """Runs a function such as `np.stack` or `np.pad` on the bare cells, and gives their rule to what it makes."""
        rules = {self._inside}

        def unmarked(value: object) -> object:
            if not isinstance(value, Grid):
                return value
            rules.add(value._inside)
            return _bare(value)

        def marked(value: object) -> object:
            if (type(value) is np.ndarray or type(value) is Grid) and value.ndim >= 2:
                return with_rule(value, self._inside if len(rules) == 1 else None)
            return value

        bare_args = tuple(_map_nested(unmarked, value) for value in args)
        bare_kwargs = {name: _map_nested(unmarked, value) for name, value in kwargs.items()}
        return _map_nested(marked, super().__array_function__(function, types, bare_args, bare_kwargs))

    def __reduce__(self) -> tuple[Any, ...]:
        return with_rule, (_bare(self), self._inside)

    def __repr__(self) -> str:
        return repr(_bare(self))


def with_rule(cells: NDArray[Any], inside: bool | None) -> Grid:
    """A view of `cells` that has this rule."""
    is_marked_type = inside and cells.dtype == np.bool_
    grid = cells.view(INSIDE_BOOL if is_marked_type else cells.dtype, Grid)
    grid._inside = inside
    return grid


def rule_of(given: object) -> bool:
    """Whether paths must stay on an array, or on a list of them. Cells that carry no rule go by the judge's."""
    parts = given if isinstance(given, list | tuple) else [given]
    rules = set()
    for part in parts:
        if isinstance(part, Grid):
            rules.add(part.inside)
        elif isinstance(part, np.ndarray) and part.dtype.metadata == INSIDE_BOOL.metadata:
            rules.add(True)
    if None in rules or len(rules) > 1:
        raise ValueError("paths may leave some of these grids but not others: pass inside=True or inside=False")
    return True in rules


def _bare(grid: Grid) -> NDArray[Any]:
    """A view with neither mark. `np.save` would warn of the metadata."""
    return grid.view(np.bool_ if grid.dtype == np.bool_ else grid.dtype, np.ndarray)


def _map_nested(change: Callable[[object], object], value: object) -> object:
    """Applies `change` to `value`, or to each item if it is a list or a tuple, at any depth."""
    if type(value) is list or type(value) is tuple:
        return type(value)(_map_nested(change, item) for item in value)
    return change(value)
