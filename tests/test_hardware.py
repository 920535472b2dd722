import pytest
import torch

from rnnscope import hardware


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="torch has no oneDNN here")
@torch.inference_mode()
def test_the_product_for_avx512_is_the_plain_product(monkeypatch):
    monkeypatch.setattr(hardware, "_HAS_AVX512", True)
    torch.manual_seed(0)
    inputs, weight, bias = torch.randn(40, 8), torch.randn(50, 8), torch.randn(50)
    torch.testing.assert_close(hardware.wide_linear(inputs, weight, bias), inputs @ weight.T + bias)
