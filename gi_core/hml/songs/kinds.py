"""Sorting syllables into kinds by their shapes.

Ward's clustering first makes too many groups. Then the two that are hardest to tell apart are joined, again
and again. That is judged by Fisher's discriminant and not by distance, so a kind that varies widely in one
way, as from soft to harsh, comes together before two tight kinds that lie close.
"""

from collections.abc import Iterator

import numpy as np

from gi_core.hml.arrays import Floats, Ints

MOST_KINDS = 40
FIRST_GROUPS = 30
MOST_COMPARED = 2000
"""Kinds are found among this many syllables, and the others go to the nearest. That keeps time linear."""
DIMENSIONS = 20
JUST_HEARD = 1.0
"""Decibels. Shapes that differ by less are the same, however exactly each is repeated."""
PRIOR = 20
"""A group's own spread counts as much as the common one when it has this many syllables."""
CHANCE = 5
"""Groups of about this size or less lie apart by chance, so they are joined sooner."""
CLEARLY_APART = 7.5
"""Standard deviations. Once all groups are this far apart for good, no more are joined."""
ALIKE, ALL_ALIKE = 3, 4
"""Decibels. Two groups this close are one kind, and so are all the groups if none lie further apart."""


def sort_into_kinds(shapes: Floats, kinds: int | None = None) -> Ints:
    """A number for each shape, counted from 0 in the order in which the kinds first occur."""
    if len(shapes) < 2:
        return np.zeros(len(shapes), np.int64)
    compared = np.sort(np.random.default_rng(0).permutation(len(shapes))[:MOST_COMPARED])
    centre = shapes[compared].mean(axis=0)
    axes = np.linalg.svd(shapes[compared] - centre, full_matrices=False)[2][:DIMENSIONS]
    points = (shapes - centre) @ axes.T
    groups = _grouped(points[compared], kinds)
    numbers = _nearest(points, points[compared], groups)
    numbers[compared] = groups
    _, firsts, numbers = np.unique(numbers, return_index=True, return_inverse=True)
    return firsts.argsort().argsort()[numbers]


def _grouped(points: Floats, kinds: int | None) -> Ints:
    from scipy.cluster.hierarchy import fcluster, ward
    from scipy.spatial.distance import pdist

    first = max(min(FIRST_GROUPS, len(points) // 2 + 1), kinds or 2)
    levels = list(_joining(points, fcluster(ward(points), first, "maxclust") - 1))
    one_kind = np.zeros(len(points), np.int64)
    if kinds:
        return next((groups for groups, _ in levels if groups.max() < kinds), one_kind)
    last_close = max((n for n, (_, apart) in enumerate(levels) if apart < CLEARLY_APART), default=-1)
    distinct = [n for n, (groups, _) in enumerate(levels) if pdist(_means(points, groups)).min() > ALIKE]
    if not distinct:
        return one_kind
    candidates = [levels[n][0] for n in distinct if n <= max(last_close + 1, distinct[0])]
    best = candidates[int(np.argmax(_silhouettes(points, candidates)))]
    return best if pdist(_means(points, best)).max() > ALL_ALIKE else one_kind


def _joining(points: Floats, groups: Ints) -> Iterator[tuple[Ints, float]]:
    """Ever fewer groups, down to two, each time with how far apart the closest two are."""
    while groups.max() > 0:
        for _ in range(2):
            moved = _nearest(points, points, groups)
            groups = moved if len(np.unique(moved)) > groups.max() else groups
        one, other, apart = _closest(points, groups)
        yield groups, apart
        groups = np.unique(np.where(groups == other, one, groups), return_inverse=True)[1]


def _means(points: Floats, groups: Ints) -> Floats:
    return np.array([points[groups == group].mean(axis=0) for group in range(groups.max() + 1)])


def _common_spread(deviations: Floats, groups: Ints) -> Floats:
    """A covariance that is the same in all directions."""
    variance = (deviations**2).sum() / max(1, len(groups) - groups.max() - 1) + JUST_HEARD**2
    spread: Floats = np.eye(deviations.shape[1]) * variance / deviations.shape[1]
    return spread


def _nearest(points: Floats, known: Floats, groups: Ints) -> Ints:
    """The group of each point, by linear discriminants. Ways in which all kinds vary count for less."""
    means = _means(known, groups)
    deviations = known - means[groups]
    covariance = deviations.T @ deviations / len(known) + _common_spread(deviations, groups) / 10
    weights = np.linalg.solve(covariance, means.T)
    nearest: Ints = (points @ weights - (means.T * weights).sum(axis=0) / 2).argmax(axis=1)
    return nearest


def _closest(points: Floats, groups: Ints) -> tuple[int, int, float]:
    """The two groups to join next, and the Mahalanobis distance of their means: 0 if too few to tell."""
    means, sizes = _means(points, groups), np.bincount(groups)
    deviations = points - means[groups]
    scatters = np.array([deviations[groups == n].T @ deviations[groups == n] for n in range(len(sizes))])
    one, other = np.triu_indices(len(sizes), 1)
    pooled = scatters[one] + scatters[other] + PRIOR * _common_spread(deviations, groups)
    covariances = pooled / (sizes[one] + sizes[other] - 2 + PRIOR)[:, None, None]
    between = means[one] - means[other]
    squares = (between * np.linalg.solve(covariances, between[..., None])[..., 0]).sum(axis=1)
    discounted = squares / (1 + CHANCE / sizes[one] + CHANCE / sizes[other])
    pair = np.lexsort((discounted, np.linalg.norm(between, axis=1) > ALIKE))[0]
    is_known = sizes[one[pair]] + sizes[other[pair]] > 2 * CHANCE
    return one[pair], other[pair], float(np.sqrt(squares[pair])) if is_known else 0


def _silhouettes(points: Floats, candidates: list[Ints]) -> list[float]:
    from scipy.spatial.distance import pdist, squareform
    from sklearn.metrics import silhouette_score

    distances = squareform(np.hypot(pdist(points), JUST_HEARD))
    return [
        silhouette_score(distances, groups, metric="precomputed") if groups.max() + 1 < len(groups) else 0
        for groups in candidates
    ]
