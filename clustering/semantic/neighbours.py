"""Each point's nearest others, in time that grows with their number and not with its square."""

import numpy as np
from scipy.sparse import csr_array

from clustering.arrays import Floats, Ints, offsets, unit_rows

CELL_SIZE = 300
CELLS_SEARCHED = 8
# Among very many, any of the nearest hundred will do for a neighbour.
VERY_MANY, CELLS_SEARCHED_OF_VERY_MANY = 30_000, 5
SAMPLE_PER_CELL = 25
ROUNDS = 3
BATCH = 500


def nearest(scores: Floats, count: int) -> tuple[Ints, Floats]:
    """Return the columns and values of each row's highest scores. It may overwrite those in `scores`."""
    # A few passes of argmax beat a partial sort, and ties go to the first column on every machine.
    scores = np.ascontiguousarray(scores)
    cells, starts = scores.ravel(), np.arange(len(scores)) * scores.shape[1]
    columns, values = np.empty((len(scores), count), np.int32), np.empty((len(scores), count), scores.dtype)
    for rank in range(count):
        columns[:, rank] = best = scores.argmax(axis=1)
        best += starts
        values[:, rank] = cells[best]
        cells[best] = -np.inf
    return columns, values


def nearest_among(points: Floats, others: Floats, count: int) -> tuple[Ints, Floats]:
    """Like `nearest` for the products of `points` and `others`, in little memory."""
    found = [
        nearest(points[start : start + BATCH] @ others.T, count) for start in range(0, len(points), BATCH)
    ]
    return np.vstack([columns for columns, _ in found]), np.vstack([values for _, values in found])


def find_neighbours(points: Floats, count: int) -> tuple[Ints, Floats]:
    """Return each point's `count` nearest others and their products, which are 0 where it has too few.

    A long list is parted into cells, and a point searches only the cells that are nearest to it.
    """
    size = len(points)
    if size <= CELL_SIZE * CELLS_SEARCHED:
        products = points @ points.T
        np.fill_diagonal(products, -np.inf)
        neighbours, nearness = nearest(products, count)
        return neighbours, np.maximum(nearness, 0)
    neighbours, nearness = search_cells(points, count + 1)
    nearness[neighbours == np.arange(size)[:, None]] = -np.inf
    best, nearness = nearest(nearness, count)
    return np.take_along_axis(neighbours, best, axis=1), np.maximum(nearness, 0)


def search_cells(points: Floats, count: int) -> tuple[Ints, Floats]:
    reach = CELLS_SEARCHED if len(points) < VERY_MANY else CELLS_SEARCHED_OF_VERY_MANY
    centres = find_centres(points, len(points) // CELL_SIZE)
    searched = nearest_among(points, centres, reach)[0].ravel()
    order, bounds = searched.argsort(kind="stable"), offsets(np.bincount(searched, minlength=len(centres)))
    neighbours = np.zeros((len(searched), count), np.int32)
    nearness = np.full((len(searched), count), -np.inf, np.float32)
    for cell in range(len(centres)):
        visits = order[bounds[cell] : bounds[cell + 1]]
        residents = visits[visits % reach == 0] // reach
        # Only points that are nearly the same crowd a cell so, and some of them stand for all.
        residents = residents[:: 1 + len(residents) // (CELL_SIZE * reach)]
        if len(residents):
            columns, nearness[visits] = nearest_among(points[visits // reach], points[residents], count)
            neighbours[visits] = residents[columns]
    return neighbours.reshape(len(points), -1), nearness.reshape(len(points), -1)


def find_centres(points: Floats, count: int) -> Floats:
    """Run a few rounds of k-means on an even sample."""
    sample = points[:: CELL_SIZE // SAMPLE_PER_CELL]
    centres = sample[::SAMPLE_PER_CELL][:count]
    for _ in range(ROUNDS):
        cell = nearest_among(sample, centres, 1)[0].ravel()
        members = (np.ones(len(sample), np.float32), (cell, np.arange(len(sample))))
        centres = unit_rows(csr_array(members, (len(centres), len(sample))) @ sample)
    return centres
