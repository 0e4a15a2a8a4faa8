"""The product beside its peers, in one run: python -m benchmarks"""

from concurrent.futures import ProcessPoolExecutor

from benchmarks.timing import print_rows, rows_of

if __name__ == "__main__":
    # A process for each, so that the threads of one library never slow another's timing.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        print_rows(
            row for rows in pool.map(rows_of, ("page", "training", "findings", "layout", "reading")) for row in rows
        )
