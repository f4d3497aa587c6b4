"""A model hub on loopback. Whatever is asked for, it has a tiny encoder with random weights."""

import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
from safetensors.numpy import save
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WIDTH = 16


def tiny_model():
    letters = "abcdefghijklmnopqrstuvwxyz"
    pieces = ["[UNK]", "[CLS]", *letters, *(f"##{letter}" for letter in letters)]
    tokenizer = Tokenizer(models.WordPiece({piece: number for number, piece in enumerate(pieces)}))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(single="[CLS] $A", special_tokens=[("[CLS]", 1)])
    shapes = {
        "word_embeddings.weight": (len(pieces), WIDTH),
        "position_embeddings.weight": (512, WIDTH),
        "token_type_embeddings.weight": (2, WIDTH),
        "LayerNorm.weight": (WIDTH,),
        "LayerNorm.bias": (WIDTH,),
    }
    chance = np.random.default_rng(0)
    weights = {
        f"embeddings.{name}": chance.standard_normal(shape, np.float32) for name, shape in shapes.items()
    }
    config = {"hidden_size": WIDTH, "num_hidden_layers": 0, "layer_norm_eps": 1e-12}
    return {
        "config.json": json.dumps(config).encode(),
        "tokenizer.json": tokenizer.to_str().encode(),
        "model.safetensors": save(weights),
    }


@contextmanager
def mock_hub(folder):
    """Yields `variables` for a process without models, the `downloads` so far, and a `gate` to hold them."""
    files, hub = tiny_model(), SimpleNamespace(downloads=[], gate=threading.Event())
    hub.gate.set()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            *_, revision, name = self.path.split("/")
            content = files.get(name, b"")
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            if content := self.do_HEAD():
                hub.downloads.append(self.path.rpartition("/")[2])
                hub.gate.wait(120)
                self.wfile.write(content)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hub.variables = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HUB_OFFLINE": "0",
            "HF_HOME": str(folder / "hub-home"),
            "HF_HUB_CACHE": str(folder / "hub-home" / "hub"),
            "SHEAF_MODELS_DIR": str(folder / "models"),
        }
        try:
            yield hub
        finally:
            hub.gate.set()
            server.shutdown()
