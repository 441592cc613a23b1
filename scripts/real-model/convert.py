"""convert.py OUT.gguf: download SmolLM2-360M-Instruct and write it as Q8_0 GGUF, without torch."""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download

REPOSITORY = "HuggingFaceTB/SmolLM2-360M-Instruct"


def download(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name))


def add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokenizer(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    tokenizer = json.loads(download("tokenizer.json").read_bytes())
    numbers, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(numbers, key=numbers.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)


def add_weights(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    raw = np.memmap(download("model.safetensors"), np.uint8, "r")
    start = 8 + int(raw[:8].view("<u8")[0])
    tensors = json.loads(raw[8:start].tobytes())
    tensors.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    kinds = gguf.GGMLQuantizationType
    for name, tensor in tensors.items():
        if tensor["dtype"] != "BF16":
            sys.exit(f"{name} is {tensor['dtype']}, and only BF16 can be converted.")
        low, high = tensor["data_offsets"]
        # A BF16 number is the upper half of a 32-bit float.
        halves = np.asarray(raw[start + low : start + high]).view("<u2")
        values = (halves.astype("<u4") << 16).view("<f4").reshape(tensor["shape"])
        # llama.cpp interleaves the two rotary halves.
        if count := heads.get(name.split(".")[-2]):
            paired = values.reshape(count, 2, -1, values.shape[1]).swapaxes(1, 2)
            values = paired.reshape(values.shape)
        kind = kinds.Q8_0 if values.ndim == 2 else kinds.F32
        quantized = gguf.quantize(values, kind)
        writer.add_tensor(names.get_name(name, (".weight",)), quantized, raw_dtype=kind)


def main(out: str) -> None:
    config = json.loads(download("config.json").read_bytes())
    writer = gguf.GGUFWriter(out, "llama")
    add_shape(writer, config)
    add_tokenizer(writer, config)
    add_weights(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(sys.argv[1])
