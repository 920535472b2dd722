"""Choosing a device and a number format by what the machine can do."""

import ctypes
import platform

import torch
from torch import Tensor
from torch.nn import functional

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3  # glibc's names for the two settings
_MANY_ROWS = 32
_HAS_AVX512 = torch.backends.cpu.get_cpu_capability() == "AVX512"


def keep_freed_memory() -> None:
    """glibc hands large blocks back at once, and every step would fault their pages in anew."""
    if platform.libc_ver()[0] == "glibc":
        for setting in (_TRIM_THRESHOLD, _MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, 1 << 29)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without hardware support, bfloat16 is emulated and many times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def wide_linear(inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
    """Torch's default leaves AVX-512 unused on AMD processors, and oneDNN doesn't."""
    exact_on_cpu = inputs.is_cpu and not torch.is_autocast_enabled("cpu")
    worth_it = len(inputs) >= _MANY_ROWS and torch.is_inference_mode_enabled()
    if exact_on_cpu and worth_it and _HAS_AVX512:
        return functional.linear(inputs.to_mkldnn(), weight, bias).to_dense()
    return functional.linear(inputs, weight, bias)


def laid_out_for_writing(weight: Tensor) -> Tensor:
    """Column by column, where a single row's product is a quarter quicker. oneDNN would copy it."""
    return weight.T.contiguous().T if weight.is_cpu and not _HAS_AVX512 else weight


def approximate(device: torch.device, wanted: bool = True) -> torch.autocast:
    """Mixed precision where it is faster, for figures that need not be exact."""
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and has_fast_bfloat16(device))
