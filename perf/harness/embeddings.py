"""Real embeddings: sentences of Python's own reference manual, through all-MiniLM-L6-v2.

The model is by the sentence-transformers project, under the Apache 2.0 licence.
"""

import importlib
import re
from pathlib import Path

import numpy as np

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ROWS, COLUMNS = 1500, 384
BATCH = 50


def sentences() -> list[str]:
    topics = importlib.import_module("pydoc_data.topics").topics
    text = " ".join(" ".join(topics.values()).lower().split())
    found = dict.fromkeys(s for s in re.split(r"(?<=[.:]) ", text) if 20 < len(s) < 200)
    return list(found)[:ROWS]


def make_if_missing(path: Path) -> None:
    """The first time, this downloads the model: 90 MB."""
    if path.exists():
        return
    torch, transformers = importlib.import_module("torch"), importlib.import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    model = transformers.AutoModel.from_pretrained(MODEL)
    texts = sentences()
    by_length = np.argsort([len(text) for text in texts])
    rows = np.empty((ROWS, COLUMNS), np.float32)
    for batch in np.split(by_length, ROWS // BATCH):
        tokens = tokenizer([texts[i] for i in batch], padding=True, return_tensors="pt")
        with torch.no_grad():
            sums = (model(**tokens).last_hidden_state * tokens.attention_mask[..., None]).sum(1)
        rows[batch] = torch.nn.functional.normalize(sums).numpy()
    np.save(path, rows)
