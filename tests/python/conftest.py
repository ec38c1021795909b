import os
from pathlib import Path

from hypothesis import HealthCheck, settings

from asccpu import _native

# The tests count threads and cores, so the caller's settings must not reach them.
for name in [name for name in os.environ if name.startswith(("ASC_", "OMP_"))]:
    if name != "ASC_ISA":
        del os.environ[name]

# Operators are built in the cache that the C suites use, in the build folder.
os.environ["XDG_CACHE_HOME"] = str(Path(_native.__file__).resolve().parents[2] / "tests/compat")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
