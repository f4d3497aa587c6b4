from concurrent.futures import ThreadPoolExecutor

import numpy as np
from safetensors.numpy import load_file

from clustering.meaning import english


def test_rows_read_by_many_threads_are_those_of_the_whole_table():
    whole = load_file(english.packaged(f"weights/{english.TABLE}.safetensors"))["embedding.weight"]
    read = english.ReadRows()
    wanted = [*np.random.default_rng(0).integers(len(whole), size=(16, 200)), np.array([0, len(whole) - 1])]
    with ThreadPoolExecutor(4) as threads:
        for rows, places in zip(wanted, threads.map(read.places, wanted), strict=True):
            assert np.array_equal(read.vectors[places], whole[rows])
