"""The size of table that `compare` takes, known without the wait for scikit-learn."""

MAX_CELLS = 10_000_000
MAX_SHORTER_SIDE = 1_000


def refuse_large(rows: int, columns: int, unit: str = "columns") -> None:
    """Raise a ValueError if a table of this shape is past the limit."""
    if rows * columns > MAX_CELLS or min(rows, columns) > MAX_SHORTER_SIDE:
        raise ValueError(
            f"X is too large, at {rows:,} rows × {columns:,} {unit}: compare takes up to "
            f"{MAX_CELLS:,} cells, and not more than {MAX_SHORTER_SIDE:,} of both rows and "
            "features; sample the rows or drop columns"
        )
