"""Places for nodes on the plane. Positions are worked on as complex numbers, and come out as N × 2."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

STRESS_UP_TO = 64  # nodes in one connected part; larger parts are laid out by forces
PIVOTS = 16
FORCE_STEPS = 120
PART_GAP = 1.0


def layout(A: sparse.csr_array) -> np.ndarray:
    """Lay out each connected part by itself, then pack the parts. Neighbours end up about one unit apart."""
    if A.shape[0] == 0:
        return np.empty((0, 2))
    links = sparse.csr_array(sparse.triu(A + A.T, k=1).sign())
    links = links + links.T
    _, part = csgraph.connected_components(links, directed=False)
    sizes = np.bincount(part)
    order = np.argsort(part, kind="stable")
    z = np.zeros(len(part), complex)
    for size in np.unique(sizes[sizes > 1]):
        rows = order[sizes[part[order]] == size].reshape(-1, size)
        if size <= STRESS_UP_TO:
            z[rows] = _by_stress(links[rows.ravel()][:, rows.ravel()], size)
        else:
            z[rows] = [_by_forces(links[each][:, each]) for each in rows]
    z = _pack(z, part)
    return np.column_stack([z.real, z.imag])


def _by_stress(blocks: sparse.csr_array, size: int) -> np.ndarray:
    """Match distances on the plane to distances in hops (SMACOF), for many parts of one size at once."""
    i, j = blocks.nonzero()
    hops = np.full((blocks.shape[0] // size, size, size), float(size))
    hops[i // size, i % size, j % size] = 1
    diagonal = np.arange(size)
    hops[:, diagonal, diagonal] = 0
    for via in range(size):
        hops = np.minimum(hops, hops[:, :, via, None] + hops[:, None, via, :])
    weight = (hops > 0) / np.maximum(hops, 1) ** 2
    solve = np.linalg.inv(np.eye(size) * weight.sum(axis=2, keepdims=True) - weight + 1 / size)
    z = _from_distances(hops)
    for _ in range(80):
        apart = z[:, :, None] - z[:, None, :]
        z = (solve @ (weight * hops * apart / (abs(apart) + 1e-9)).sum(axis=2, keepdims=True))[..., 0]
    for _ in range(20):  # nodes with the same neighbours would hide each other
        apart = z[:, :, None] - z[:, None, :]
        z = z + 0.4 * (apart / (abs(apart) + 1e-9) * np.maximum(0.4 - abs(apart), 0)).sum(axis=2)
    # Turn the edges towards the axes, so that a grid or a path lies straight.
    along = (z[:, :, None] - z[:, None, :]) * (hops == 1)
    z = z * np.exp(-0.25j * np.angle((along**4).sum(axis=(1, 2))))[:, None]
    return np.where((z.imag.std(axis=1) > z.real.std(axis=1))[:, None], z * 1j, z)


def _from_distances(hops: np.ndarray) -> np.ndarray:
    """Classical scaling of each node's distances to some pivots, with a nudge that parts twins."""
    squares = hops**2
    squares = squares - squares.mean(axis=-1, keepdims=True)
    left = np.linalg.svd(squares - squares.mean(axis=-2, keepdims=True), full_matrices=False)[0]
    z = left[..., 0] + 1j * left[..., 1]
    nudge = np.random.default_rng(0).normal(size=(2, z.shape[-1]))
    return z * np.sqrt(z.shape[-1]) + 0.03 * (nudge[0] + 1j * nudge[1])


def _by_forces(links: sparse.csr_array) -> np.ndarray:
    """Edges pull like springs and all nodes push each other away, hubs the hardest."""
    count = links.shape[0]
    distances = [csgraph.dijkstra(links, indices=0, unweighted=True)]
    while len(distances) < PIVOTS:
        distances.append(csgraph.dijkstra(links, indices=np.min(distances, axis=0).argmax(), unweighted=True))
    z = _from_distances(np.transpose(distances))
    degree = links.sum(axis=1)
    mass = degree + 1
    gravity = 0.05 / np.max(distances)  # keeps tendrils in; a long thin graph needs less
    speed = np.zeros(count, complex)
    mesh = _Mesh(32 if count < 300 else 64)
    for step in range(FORCE_STEPS):
        pull = links @ z - degree * z - gravity * mass * z
        speed = 0.85 * speed + (pull + 0.1 * mass * mesh.push(z, mass / mass.sum())) / mass
        z += speed * min(1, 4 * (1 - step / FORCE_STEPS))
    return _part_crowds(_to_scale(z - z.mean(), links))


def _to_scale(z: np.ndarray, links: sparse.csr_array) -> np.ndarray:
    """Give each node about one unit of area, and draw in the few far ones that would shrink the rest."""
    radius = abs(z) + 1e-9
    rim = np.quantile(radius, 0.9)
    z = z * np.where(radius > rim, rim * (1 + 0.35 * np.tanh((radius / rim - 1) / 0.35)) / radius, 1)
    i, j = links.nonzero()
    return z * max(0.75 * np.sqrt(len(z)) / rim, 0.9 / (np.median(abs(z[i] - z[j])) + 1e-9))


class _Mesh:
    """The push Σ_j mass_j / distance on every node, as one convolution on a grid in place of N² pairs."""

    def __init__(self, cells: int) -> None:
        self.cells = cells
        offsets = np.fft.fftfreq(2 * cells, 1 / (2 * cells))
        apart = offsets[:, None] + 1j * offsets
        self.kernel = np.fft.fft2(apart / (abs(apart) ** 2 + 0.5))

    def push(self, z: np.ndarray, mass: np.ndarray) -> np.ndarray:
        side = 2 * self.cells
        cell = max(np.ptp(z.real), np.ptp(z.imag)) / (self.cells - 1.001)
        (dx, x), (dy, y) = np.modf((z.real - z.real.min()) / cell), np.modf((z.imag - z.imag.min()) / cell)
        corners = (x * side + y).astype(int) + np.array([0, 1, side, side + 1])[:, None]
        shares = np.array([(1 - dx) * (1 - dy), (1 - dx) * dy, dx * (1 - dy), dx * dy])
        density = np.bincount(corners.ravel(), (shares * mass).ravel(), side * side).reshape(side, side)
        field = np.fft.ifft2(np.fft.fft2(density) * self.kernel).ravel()
        return (field[corners] * shares).sum(axis=0) / cell


def _part_crowds(z: np.ndarray, room: float = 0.85) -> np.ndarray:
    """Push apart nodes that would hide each other, which the mesh is too coarse to do."""
    from scipy.spatial import KDTree

    for _ in range(20):
        points = np.column_stack([z.real, z.imag])
        nearest = KDTree(points).query(points, k=5)[1][:, 1:]
        apart = z[:, None] - z[nearest] + 1e-9
        z = z + 0.6 * (apart / abs(apart) * np.maximum(room - abs(apart), 0)).sum(axis=1)
    return z


def _pack(z: np.ndarray, part: np.ndarray) -> np.ndarray:
    """Put the parts on shelves, tallest first, in a box that is about square."""
    order = np.argsort(part, kind="stable")
    starts = np.flatnonzero(np.diff(part[order], prepend=-1))
    low = np.minimum.reduceat(z.real[order], starts) + 1j * np.minimum.reduceat(z.imag[order], starts)
    high = np.maximum.reduceat(z.real[order], starts) + 1j * np.maximum.reduceat(z.imag[order], starts)
    boxes = high - low + PART_GAP * (1 + 1j)
    width = max(boxes.real.max(), np.sqrt(np.sum(boxes.real * boxes.imag)))
    corners = np.zeros(len(boxes), complex)
    x = y = shelf = 0.0
    for each in np.argsort(-boxes.imag, kind="stable"):
        if x + boxes[each].real > width + 1e-9:
            x, y, shelf = 0.0, y + shelf, 0.0
        corners[each] = complex(x, y)
        x, shelf = x + boxes[each].real, max(shelf, boxes[each].imag)
    return z - low[part] + corners[part]
