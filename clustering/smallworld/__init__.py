"""Semantic text features from small world graphs, as in Leskovec and Shawe-Taylor.

Units of text, as sets of words, are joined into a tree or graph. Its paths say how far apart words are.
"""

from clustering.options import DISTANCES, PATHS
from clustering.smallworld.kernels import kernel, node_distances
from clustering.smallworld.topologies import TOPOLOGIES, Topology, build_topology
from clustering.smallworld.units import Units, units_of

__all__ = [
    "DISTANCES",
    "PATHS",
    "TOPOLOGIES",
    "Topology",
    "Units",
    "build_topology",
    "kernel",
    "node_distances",
    "units_of",
]
