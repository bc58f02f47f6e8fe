"""The parts of `bench_jobs.py`."""
