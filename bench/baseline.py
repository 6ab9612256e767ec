"""The fastest Python stack: lists from Parquet, scipy.sparse products, igraph's Leiden. It writes nothing.

  baseline.py prepare WORKS.jsonl LISTS.parquet    not timed
  baseline.py run LISTS.parquet                    prints the networks' sizes and the peak memory as JSON

Full counting, every link, no isolated nodes. Co-citation is between works cited at least twice.
"""
import json
import random
import resource
import sys

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import scipy.sparse as sp

sys.modules["matplotlib"] = None  # igraph would spend time importing it
import igraph as ig

COLUMNS = {
    "bibliographic_coupling": "references",
    "cocitation": "references",
    "author_collab": "authors",
    "institution_collab": "institutions",
    "keyword_cooccurrence": "keywords",
}


def short(urls):
    return list(dict.fromkeys(url.rsplit("/", 1)[-1] for url in urls))


def prepare(source, target):
    lists = {column: [] for column in COLUMNS.values()}
    with open(source, encoding="utf-8") as lines:
        for work in map(json.loads, lines):
            authorships = work["authorships"]
            lists["references"].append(short(work["referenced_works"]))
            lists["authors"].append(short(a["author"]["id"] for a in authorships))
            lists["institutions"].append(short(i["id"] for a in authorships for i in a["institutions"]))
            lists["keywords"].append(short(k["id"] for k in work["keywords"]))
    pq.write_table(pa.table(lists), target)


def incidence(column):
    lists = column.combine_chunks()
    codes = pc.dictionary_encode(lists.flatten())
    parts = (np.ones(len(codes), np.int32), codes.indices.to_numpy().copy(), lists.offsets.to_numpy().copy())
    return sp.csr_array(parts, shape=(len(lists), len(codes.dictionary)))


def project(kind, a):
    if COLUMNS[kind] == "references":
        a = a[:, np.flatnonzero(np.bincount(a.indices, minlength=a.shape[1]) >= 2)]
    t = a.T.tocsr()
    product = a @ t if kind == "bibliographic_coupling" else t @ a
    rows = np.repeat(np.arange(product.shape[0], dtype=np.int32), np.diff(product.indptr))
    upper = rows < product.indices
    u, v, weights = rows[upper], product.indices[upper], product.data[upper]
    used = np.zeros(product.shape[0], bool)
    used[u] = used[v] = True
    numbers = np.cumsum(used, dtype=np.int32) - 1
    return int(used.sum()), numbers[u], numbers[v], weights


def clustered(kind, a):
    nodes, u, v, weights = project(kind, a)
    graph = ig.Graph(n=nodes, edges=np.column_stack([u, v]).astype(np.int64))
    random.seed(1)
    _, modularity = ig.GraphBase.community_leiden(
        graph, edge_weights=weights.tolist(), resolution=1.0, normalize_resolution=True, n_iterations=2
    )
    return {"kind": kind, "nodes": nodes, "edges": len(weights), "modularity": modularity}


def run(path):
    table = pq.ParquetFile(path).read()
    incidences = {column: incidence(table[column]) for column in table.column_names}
    networks = [clustered(kind, incidences[column]) for kind, column in COLUMNS.items()]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"networks": networks, "megabytes": peak}))


if __name__ == "__main__":
    {"prepare": prepare, "run": run}[sys.argv[1]](*sys.argv[2:])
