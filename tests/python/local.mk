# ./dev test stages the package and names an interpreter that has pytest. Otherwise this is skipped.
TESTS += tests/python/suite.sh
EXTRA_DIST += \
  tests/install/packages.sh \
  tests/python/conftest.py \
  tests/python/operators.py \
  tests/python/suite.sh \
  tests/python/support.py \
  tests/python/test_arguments.py \
  tests/python/test_dask.py \
  tests/python/test_distances.py \
  tests/python/test_hosts.py \
  tests/python/test_launch.py \
  tests/python/test_loading.py \
  tests/python/test_properties.py \
  tests/python/test_storage.py \
  tests/python/test_tables.py \
  tests/python/test_testing.py \
  tests/python/test_torch.py \
  tests/python/test_trace.py
