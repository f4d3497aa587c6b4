"""Turn a BERT model's files, as the hub has them, into the form that Sheaf runs.

The table of word pieces is most of a model. It goes into a file of its own, which every process maps and
so shares. The layers become an ONNX graph with 8-bit weights, which takes that table's rows as its input.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open
from sentencepiece import SentencePieceProcessor

from clustering.arrays import Floats

TABLE = "embeddings.word_embeddings.weight"
ROWS_AT_ONCE = 10_000
# Seven bits, since products of eight overflow on processors without VNNI.
LARGEST_WEIGHT = 63
FUSED = "com.microsoft"


def convert(files: dict[str, Path], target: Path) -> None:
    config = json.loads(files["config.json"].read_bytes())
    with safe_open(files["model.safetensors"], "numpy") as stored:
        weights = {name: stored.get_tensor(name) for name in stored.keys() if name != TABLE}  # noqa: SIM118
        rows = stored.get_slice(TABLE)
        size, width = rows.get_shape()
        table = np.empty((size, width), np.float16)
        for start in range(0, size, ROWS_AT_ONCE):
            table[start : start + ROWS_AT_ONCE] = rows[start : min(start + ROWS_AT_ONCE, size)]
    np.save(target / "pieces.npy", table)
    (target / "layers.onnx").write_bytes(Layers(weights, config).build())
    for name in files.keys() - {"config.json", "model.safetensors"}:
        shutil.copyfile(files[name], target / name)

    if xlm := files.get("sentencepiece.bpe.model"):  # `multilingual` makes word vectors with these.
        processor = SentencePieceProcessor(model_file=str(xlm))
        scores = [0, *map(processor.get_score, range(processor.get_piece_size()))]
        np.save(target / "frequencies.npy", np.exp(scores, dtype=np.float32))
        np.save(target / "mean.npy", table.mean(axis=0, dtype=np.float64).astype(np.float32))


class Layers:
    """Builds the graph. Each method adds a step, and returns the name of its output."""

    def __init__(self, weights: dict[str, Floats], config: dict[str, Any]) -> None:
        self.weights, self.config = weights, config
        self.steps: list[Any] = []
        self.constants: list[Any] = []

    def build(self) -> bytes:
        width = self.config["hidden_size"]
        places = self.weights["embeddings.position_embeddings.weight"]
        places = places + self.weights["embeddings.token_type_embeddings.weight"][0]
        state = self.normalise("pieces", self.step("Gather", [places, "places"]), "embeddings")
        for number in range(self.config["num_hidden_layers"]):
            state = self.layer(state, f"encoder.layer.{number}")
        graph = helper.make_graph(
            self.steps,
            "encoder",
            [
                helper.make_tensor_value_info("pieces", TensorProto.FLOAT, [1, "length", width]),
                helper.make_tensor_value_info("places", TensorProto.INT64, ["length"]),
            ],
            [helper.make_tensor_value_info(state, TensorProto.FLOAT, [1, "length", width])],
            self.constants,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
        written: bytes = helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()
        return written

    def layer(self, state: str, name: str) -> str:
        parts = [self.dense(state, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        heads = self.config["num_attention_heads"]
        attended = self.step("MultiHeadAttention", parts, FUSED, num_heads=heads)
        attended = self.dense(attended, f"{name}.attention.output.dense")
        state = self.normalise(state, attended, f"{name}.attention.output")
        wide = self.step("Gelu", [self.dense(state, f"{name}.intermediate.dense")], FUSED)
        return self.normalise(state, self.dense(wide, f"{name}.output.dense"), f"{name}.output")

    def dense(self, state: str, name: str) -> str:
        weight = self.weights[f"{name}.weight"].T
        scale = np.abs(weight).max(axis=0) / LARGEST_WEIGHT
        rounded = np.ascontiguousarray(np.round(weight / scale), np.int8)
        return self.step(
            "DynamicQuantizeMatMul", [state, rounded, scale, "", self.weights[f"{name}.bias"]], FUSED
        )

    def normalise(self, state: str, change: str, name: str) -> str:
        scale, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return self.step("SkipLayerNormalization", [state, change, scale, bias], FUSED, epsilon=epsilon)

    def step(self, operator: str, inputs: list[Any], domain: str = "", **settings: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        output = f"step{len(self.steps)}"
        self.steps.append(helper.make_node(operator, names, [output], domain=domain, **settings))
        return output

    def constant(self, values: Floats) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name
