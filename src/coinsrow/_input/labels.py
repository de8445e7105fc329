"""What pandas has beside its values: groups, and labels."""

from typing import Any

from coinsrow._kernels import kernels


def is_grouped(source: Any) -> bool:
    """Whether it is pandas' groups, which must be of one column."""
    if hasattr(type(source), "ngroups") and source.obj.ndim != 1:
        raise ValueError("choose one column of the groups, as in frame.groupby(key).column")
    return hasattr(type(source), "ngroups")


def group_by_group(groups: Any) -> tuple[Any, Any]:
    """Where the groups end, and for each of their values in turn its place in `groups.obj`."""
    import numpy as np

    counts = groups.size()
    sizes = np.asarray(counts if counts.ndim == 1 else counts.iloc[:, -1], np.int64)
    if len(sizes) != groups.ngroups:  # it has also counted pairs of categories that never occur
        sizes = sizes[sizes > 0]
    ends = np.concatenate([[0], sizes.cumsum()])
    without_key = len(groups.obj) - ends[-1]
    is_resampled = not hasattr(type(groups), "ngroup")
    if is_resampled or getattr(_grouper_of(groups), "freq", None):
        return ends, np.arange(without_key, len(groups.obj))  # pandas has sorted them by time
    numbers = groups.ngroup()
    numbers = np.asarray(numbers.fillna(-1) if without_key else numbers)
    order = kernels().group_order(numbers, ends)
    if order is None:
        return ends, numbers.argsort(kind="stable")[without_key:]
    return ends, np.asarray(order)


def places_as_passed(groups: Any) -> Any:
    """Where each item of `groups.obj` stood before a `Grouper` sorted them; or None, if none did.

    pandas has no public way to tell.
    """
    bins = getattr(groups, "_grouper", None) or groups.grouper
    if hasattr(bins, "binlabels"):
        return bins.indexer
    # A Grouper keeps the places from the last frame that it had to sort. When it is used again it
    # copies them to `_indexer`, so if the two are one, this frame needed no sorting.
    state = getattr(_grouper_of(groups), "__dict__", {})
    places = state.get("_indexer_deprecated")
    return None if places is state.get("_indexer") else places


def _grouper_of(groups: Any) -> Any:
    """The `pandas.Grouper` that is their only key, if there is one."""
    keys = getattr(groups, "keys", None)
    return keys if hasattr(type(keys), "_set_grouper") else None


def check_labels(name: str, given: Any, values: Any, axis: int) -> None:
    """Refuses a Series or frame whose labels are not those of the values to which it applies.

    Their shapes are known to fit. `axis` is that of the rows.
    """
    if is_grouped(values):
        places, index = places_as_passed(values), values.obj.index
        axes = [index if places is None else index[places.argsort()]]
    elif hasattr(type(values), "iloc"):
        axes = values.axes
    else:
        return
    is_series_on_frame = given.ndim < len(axes)
    if is_series_on_frame and name == "positions":
        axes = [axes[axis]]
    elif is_series_on_frame and axis in (0, -2) and len(given) > 1 and given.index.equals(axes[0]):
        raise ValueError(
            "where has the labels of the frame's rows, but would apply across its columns;"
            " pass where.to_numpy()[:, None]"
        )
    for own, due in zip(given.axes[::-1], axes[::-1], strict=False):
        if len(own) == len(due) > 1 and not own.equals(due):
            raise ValueError(
                f"the labels of {name} differ from those of the values, or are in another order;"
                f" align them, as with {name}.loc[values.index], or pass {name}.to_numpy()"
            )
