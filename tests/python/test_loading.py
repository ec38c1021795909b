"""asccpu.load."""

import contextlib
import ctypes
import inspect
import os
import pickle
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import operators
import pytest
from operators import EXAMPLES, MISFIT
from support import python_command, run_python

import asccpu
from asccpu import _abi

X = np.arange(-20, 20, dtype=np.float32).reshape(5, 8)


@pytest.fixture(scope="module")
def scaled_add():
    return asccpu.load(EXAMPLES / "scaled_add")


@pytest.fixture(scope="module")
def misfit():
    op = asccpu.load(MISFIT)
    with asccpu.launch_options(cores=4):
        yield op


def children(process):
    lists = Path(f"/proc/{process}/task").glob("*/children")
    return [int(word) for file in lists for word in file.read_text().split()]


def has_ended(process):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] == "Z"
    return True


def test_the_bindings_structs_are_the_headers():
    lines = ["#include <asccpu/loader.h>", "#include <stddef.h>"]
    for struct in vars(_abi).values():
        for field, _type in getattr(struct, "_fields_", ()):
            name, offset = struct.__name__, getattr(struct, field).offset
            claim = f"offsetof({name}, {field}) == {offset}"
            claim = f"sizeof({name}) == {ctypes.sizeof(struct)}" if field == "reserved" else claim
            lines.append(f'_Static_assert({claim}, "{name}.{field}");')
    command = ["cc", "-fsyntax-only", f"-I{operators.ROOT}/include", "-xc", "-"]
    subprocess.run(command, input="\n".join(lines), text=True, check=True)
    assert len(lines) > 80


def test_it_has_the_operators_signature(scaled_add):
    assert str(inspect.signature(scaled_add)) == "(x, y=None, *, alpha)"
    assert "y: optional; float32, float16" in scaled_add.__doc__


def test_inputs_go_by_position_or_name_with_any_strides(scaled_add):
    np.testing.assert_array_equal(scaled_add(X.T, y=X.T[::-1], alpha=2), 2 * X.T + X.T[::-1])
    np.testing.assert_array_equal(scaled_add(X, None, alpha=-1), -X)
    assert scaled_add([1, 2], alpha=3).tolist() == [3, 6]
    assert scaled_add(X[:0], alpha=3).shape == (0, 8)


@pytest.mark.parametrize(
    ("inputs", "named", "error", "words"),
    [
        ((X,), {}, TypeError, "missing the attribute 'alpha'"),
        ((), {"alpha": 1}, TypeError, "missing the input 'x'"),
        ((X,), {"alpha": 1, "beta": 1}, TypeError, "no input or attribute 'beta'"),
        ((X,), {"alpha": "1"}, TypeError, "alpha must be float"),
        ((X.astype(int),), {"alpha": 1}, TypeError, "not defined for x int64"),
        ((X, X[1:]), {"alpha": 1}, ValueError, "x and y differ in shape"),
    ],
)
def test_a_wrong_call_says_why(scaled_add, inputs, named, error, words):
    with pytest.raises(error, match=words):
        scaled_add(*inputs, **named)


def test_bfloat16_comes_back_as_the_same_kind():
    softsign = asccpu.load(EXAMPLES / "softsign")
    y = softsign(np.array([1, -3], ml_dtypes.bfloat16))
    assert (y.dtype, y.tolist()) == (ml_dtypes.bfloat16, [0.5, -0.75])
    torch = pytest.importorskip("torch")
    y = softsign(torch.tensor([1, 0, -3], dtype=torch.bfloat16)[::2])
    assert (y.dtype, y.tolist()) == (torch.bfloat16, [0.5, -0.75])


def test_a_list_output_is_a_list():
    chunk = pickle.loads(pickle.dumps(asccpu.load(EXAMPLES / "chunk").with_outputs(y=2)))
    parts = chunk(X, axis=1)
    assert isinstance(parts, list)
    np.testing.assert_array_equal(parts, np.split(X, 2, 1))


def test_findings_are_objects_and_only_a_call_raises_them(misfit):
    result = misfit.run(X, [X], flaw=operators.NO_EVENT)
    finding = result.findings[0]
    assert (finding.kind, finding.severity, result.block_dim) == ("missing-sync", "error", 4)
    assert "the unordered read" in Path(finding.file).read_text().splitlines()[finding.line - 1]
    with asccpu.launch_options(check=True):
        with pytest.raises(asccpu.KernelError) as caught:
            misfit(X, [X], flaw=operators.NO_EVENT)
        assert pickle.loads(pickle.dumps(caught.value)).findings == result.findings
        with asccpu.launch_options(allow="missing-sync"):
            np.testing.assert_array_equal(misfit(X, [X], flaw=operators.NO_EVENT), 2 * X)


@pytest.mark.parametrize(
    ("flaw", "kind", "block"),
    [
        (operators.WILD_POINTER, "crash", 3),
        (operators.EMPTY_QUEUE, "fault", 3),
        (operators.CRASHING_TILING, "crash", None),
        (operators.ENDLESS_LOOP, "timeout", 3),
    ],
)
def test_the_caller_outlives_a_failure_that_names_its_block(misfit, flaw, kind, block):
    limit = asccpu.launch_options(timeout=1 if kind == "timeout" else 0)
    with limit, pytest.raises(asccpu.KernelError) as caught:
        misfit(X, [X], flaw=flaw)
    assert [(x.kind, x.block) for x in caught.value.findings] == [(kind, block)]
    np.testing.assert_array_equal(misfit(X, [X, X]), 3 * X)


def test_crashes_leave_no_file_or_process(misfit):
    counts = set()
    for _ in range(5):
        with pytest.raises(asccpu.KernelError):
            misfit(X, [X], flaw=operators.WILD_POINTER)
        counts.add((len(os.listdir("/proc/self/fd")), len(children(os.getpid()))))
    assert len(counts) == 1


def test_threads_get_their_own_results(scaled_add):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda n: scaled_add(X + n, alpha=n), range(100)))
    np.testing.assert_array_equal(results, [n * (X + n) for n in range(100)])


def test_both_sides_of_a_fork_go_on():
    run_python(f"""
        import os, asccpu
        op = asccpu.load({str(EXAMPLES / "scaled_add")!r})
        op([1.0], alpha=1)
        child = os.fork()
        assert all(op([n], alpha=2 + (not child))[0] == n * (2 + (not child)) for n in range(50))
        assert not child or (os.waitpid(child, 0)[1] == 0 and op([1], alpha=4)[0] == 4)
    """)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_helper_outlives_its_caller(number):
    source = f"""
        import signal, asccpu
        signal.signal(signal.SIGINT, signal.default_int_handler)
        op, x = asccpu.load({str(MISFIT)!r}), [0.0] * 8
        op(x, [x])
        try:
            print(flush=True)
            op(x, [x], flaw={operators.ENDLESS_LOOP})
        except KeyboardInterrupt:
            print(op([1.0] * 8, [x])[0])
    """
    with subprocess.Popen(python_command(source), stdout=subprocess.PIPE, text=True) as caller:
        caller.stdout.readline()
        (helper,) = children(caller.pid)
        time.sleep(0.1)
        caller.send_signal(number)
        assert caller.communicate(timeout=60)[0] == ("1.0\n" if number == signal.SIGINT else "")
    deadline = time.monotonic() + 30
    while not has_ended(helper):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_sources_that_do_not_compile_raise_with_the_compilers_words(tmp_path):
    op = asccpu.load(operators.planted(tmp_path, "scaled_add", "Muls(a,", "Mulz(a,"))
    with pytest.raises(asccpu.BuildError, match="Mulz"):
        op(X, alpha=1)
    with pytest.raises(ValueError, match="No such file"):
        asccpu.load(tmp_path / "absent")


def test_an_attribute_that_is_read_as_another_type_is_named(tmp_path):
    folder = operators.planted(tmp_path, "scaled_add")
    host = folder / "op_host/scaled_add.cpp"
    host.write_text(host.read_text().replace(".Float()", ".Int()"))
    with pytest.raises(ValueError, match="alpha is no Float"):
        asccpu.load(folder)(X, alpha=1)


def test_the_sanitizers_see_the_kernels_own_memory():
    op = asccpu.load(MISFIT, sanitize=True)
    with asccpu.launch_options(cores=4):
        np.testing.assert_array_equal(op(X, [X]), 2 * X)
        with pytest.raises(asccpu.KernelError, match=r"(?s)in block 3.*misfit\.cpp"):
            op(X, [X], flaw=operators.PAST_AN_ARRAY)


def test_raw_files_go_in_and_out(tmp_path):
    X.astype(np.float16).tofile(tmp_path / "x.bin")
    line = f"asccpu run {EXAMPLES}/scaled_add --attr alpha=2 -o y.bin x.bin"
    assert operators.shell(f"{line}:5,8:float16", tmp_path).returncode == 0
    np.testing.assert_array_equal(np.fromfile(tmp_path / "y.bin", np.float16), 2 * X.ravel())
    assert "do not make the shape (5, 9)" in operators.shell(f"{line}:5,9:float16", tmp_path).stdout


@pytest.mark.skipif(not shutil.which("gdb"), reason="gdb is not installed")
def test_gdb_prints_tensors_and_queues(tmp_path):
    lines = (EXAMPLES / "softsign/op_kernel/softsign.cpp").read_text().splitlines()
    stop = 1 + lines.index("        in_.FreeTensor(x);")
    (tmp_path / "x.csv").write_text("1.5,-3\n")
    run = f"asccpu run {EXAMPLES}/softsign x.csv:float16 --cores 1 --explain"
    offered = operators.shell(run, tmp_path).stdout.partition("debug with: ")[2].splitlines()[0]
    commands = f"break op_kernel/softsign.cpp:{stop}", "continue", "p x", "p x_", "p in_"
    asked = " ".join(f"-ex '{command}'" for command in commands) + " -batch"
    printed = operators.shell(offered.replace("--args", f"{asked} --args"), tmp_path).stdout
    if "ptrace" in printed or "built with -g" in printed:
        pytest.skip("gdb cannot trace here, or the library has no debug information")
    assert " at 0 in UB = {1.5, -3," in printed
    assert "starting = {1.5, -3," in printed
    assert "VECIN queue: 128 bytes at 0 held" in printed
