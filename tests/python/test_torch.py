"""PyTorch tensors in and out."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import assert_same, random_values

import asccpu

torch = pytest.importorskip("torch")


@st.composite
def tensors(draw, dtypes):
    shape = (draw(st.integers(0, 20)), draw(st.integers(1, 20)))
    values = torch.from_numpy(random_values(draw(st.integers(0, 999)), "float64", (41, 41)) * 9)
    room = values.abs().to(torch.int64 if draw(st.booleans()) else torch.float64)
    room = room.to(draw(st.sampled_from(dtypes)))
    view = draw(st.sampled_from([room, room.T, room[1::2, 1::2], room[:1].expand(41, 41)]))
    return view[: shape[0], : shape[1]]


FLOATS = [torch.float16, torch.bfloat16, torch.float32, torch.float64]
INTEGERS = [torch.int8, torch.uint8, torch.int16, torch.int32, torch.int64]


@given(tensors([*FLOATS, torch.int32, torch.bool]), st.sampled_from([0, 1, 2, 1.7, np.inf]))
def test_pdist_and_rsqrt_are_torchs(x, p):
    dtype = x.dtype if x.is_floating_point() else torch.float64
    torch.testing.assert_close(asccpu.pdist(x, p), torch.pdist(x.double(), p).to(dtype))
    torch.testing.assert_close(asccpu.rsqrt(x), torch.rsqrt(x.double()).to(dtype))


@given(tensors([*FLOATS, *INTEGERS, torch.complex64, torch.float8_e5m2]), st.integers(-2, 1))
def test_split_is_torchs(x, axis):
    for cuts in (3, [1, 5], torch.tensor([2]), torch.tensor(2)):
        expected = list(torch.tensor_split(x, cuts, axis))
        torch.testing.assert_close(asccpu.split(x, cuts, axis), expected, rtol=0, atol=0)


@given(tensors(INTEGERS), st.sampled_from(INTEGERS))
def test_gcd_is_torchs_and_a_tensor_if_either_input_is(a, dtype):
    b = torch.arange(a.shape[1]).to(dtype)
    for pair in ((a, b), (a.numpy(), b), (a, b.numpy())):
        torch.testing.assert_close(asccpu.gcd(*pair), torch.gcd(a, b))
    torch.testing.assert_close(asccpu.gcd(6, a), torch.gcd(a, torch.tensor(6)))


def test_a_tensor_is_not_copied():
    """Only if the library sees the tensor's own memory can it find the overlap."""
    room = torch.ones(8, 8, dtype=torch.bfloat16)
    with pytest.raises(ValueError, match="overlaps the input"):
        asccpu.pdist(room.T[:4, ::2], out=room[0, :6])


def test_out_may_be_of_either_kind():
    x = np.array([4.0, 16.0])
    assert asccpu.rsqrt(x, precision="high", out=torch.zeros(2).double()).tolist() == [0.5, 0.25]
    assert_same(asccpu.rsqrt(torch.tensor(x), precision="high", out=np.zeros(2)), x**-0.5)


def test_lazily_conjugated_and_negated_views_give_their_values():
    z = torch.tensor([1 - 4j, 2 - 16j]).conj()
    assert asccpu.split(z, 1)[0].tolist() == [1 + 4j, 2 + 16j]
    assert z.imag.is_neg() and asccpu.rsqrt(z.imag, precision="high").tolist() == [0.5, 0.25]
    with pytest.raises(ValueError, match="negated view"):
        asccpu.rsqrt(torch.ones(2), out=z.imag)


def test_autograd_notices_an_overwritten_tensor():
    weight, x = torch.ones(2, requires_grad=True), torch.ones(2)
    loss = (weight * x).sum()
    asccpu.rsqrt(x, out=x)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_the_result_is_on_the_cpu_in_any_mode():
    x = torch.tensor([4.0])
    with torch.device("meta"), torch.inference_mode():
        result = asccpu.rsqrt(x, precision="high")
        assert asccpu.rsqrt(x, precision="high", out=result).tolist() == [0.5]


@pytest.mark.parametrize(
    ("tensor", "kind", "words"),
    [
        (torch.ones(2, requires_grad=True), ValueError, "requires gradients"),
        (torch.nn.Parameter(torch.ones(2)), ValueError, "requires gradients"),
        (torch.ones(2, device="meta"), ValueError, "on meta"),
        (torch.ones(2).to_sparse(), TypeError, "sparse"),
    ],
)
def test_refusal_as_input_and_as_output(tensor, kind, words):
    with pytest.raises(kind, match=words):
        asccpu.rsqrt(tensor)
    with pytest.raises(kind, match=words):
        asccpu.rsqrt(torch.ones(2), out=tensor)


def test_a_result_too_large_is_a_memory_error():
    with pytest.raises(MemoryError):
        asccpu.pdist(torch.ones(1, 1).expand(1 << 29, 1))


def every_operator(x, whole):
    parts = asccpu.split(x, [2], axis=1)
    return (
        asccpu.pdist(x * 2) + 1,
        asccpu.pdist(x, "cosine", square=True),
        asccpu.cdist(parts[0], parts[0][:3].double(), 1),
        asccpu.rsqrt(parts[1], out=torch.empty_like(parts[1])),
        asccpu.gcd(whole, 12),
    )


def operands(rows):
    return torch.rand(rows, 5), torch.randint(1, 99, (rows,), dtype=torch.int16)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "record",
    [
        lambda: torch.jit.trace(every_operator, operands(6)),
        lambda: torch.compile(every_operator, fullgraph=True, backend="aot_eager"),
    ],
)
def test_a_recorded_program_is_right_on_other_inputs(record):
    recorded = record()
    for rows in (6, 9, 60):
        inputs = operands(rows)
        torch.testing.assert_close(recorded(*inputs), every_operator(*inputs), rtol=0, atol=0)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_gradient_is_never_cut_in_silence():
    x = torch.rand(4, 3, requires_grad=True)
    with pytest.raises(ValueError, match="requires gradients"):
        torch.compile(asccpu.pdist, backend="aot_eager")(x)
    with pytest.raises(RuntimeError, match="no autograd formula"):
        torch.jit.trace(lambda x: asccpu.pdist(x), x.detach())(x).sum().backward()
    with torch.autograd.forward_ad.dual_level(), pytest.raises(ValueError, match="gradients"):
        asccpu.pdist(torch.autograd.forward_ad.make_dual(x.detach(), torch.ones(4, 3)))
    with torch.no_grad():
        torch.testing.assert_close(asccpu.pdist(x), torch.pdist(x))
