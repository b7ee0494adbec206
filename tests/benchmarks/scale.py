"""Measures one cold build of any folder: as it is, within `worker_memory`, or on a Dask cluster.

    python tests/benchmarks/scale.py FOLDER [--worker-memory MIB] [--dask HOSTS]

The last line is a digest of the graph, which no option may change. The cluster is started on loopback.
"""

import argparse
import hashlib
import tempfile
from contextlib import ExitStack
from pathlib import Path

from speed import build_here


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--worker-memory", type=int, metavar="MIB")
    parser.add_argument("--dask", type=int, metavar="HOSTS")
    arguments = parser.parse_args()
    options = {"worker_memory": arguments.worker_memory} if arguments.worker_memory else {}
    with ExitStack() as stack:
        cache = stack.enter_context(tempfile.TemporaryDirectory())
        if arguments.dask:
            from distributed import Client, LocalCluster

            cluster = LocalCluster(
                host="127.0.0.1", dashboard_address=None, n_workers=arguments.dask, threads_per_worker=1
            )
            options["executor"] = stack.enter_context(Client(stack.enter_context(cluster))).get_executor()
        for name, value in build_here(arguments.folder, cache, **options).items():
            print(f"{name:14} {value:8.1f}")
        print(
            f"{'index, MB':14} {sum(each.stat().st_size for each in Path(cache).rglob('*.index')) / 1e6:8.1f}"
        )
        import codegraph

        graph = stack.enter_context(codegraph.index(arguments.folder, cache=cache, **options))
        print(f"{'lines':14} {sum(each.end_line for each in graph.symbols(kind='module')):8}")
        print(hashlib.sha1(graph.to_json().encode()).hexdigest())


if __name__ == "__main__":
    main()
