"""Fits boosted trees with LightGBM, and rewrites them as the tables that the product runs."""

from typing import Any

import lightgbm
import numpy as np

from quoth.conversion.html.content.forest import SPLITS, Forest

SETTINGS = {
    "objective": "cross_entropy",
    "num_leaves": SPLITS + 1,
    "learning_rate": 0.14,
    "feature_fraction": 0.5,
    "feature_fraction_bynode": 0.4,
    "min_data_in_leaf": 80,
    "lambda_l2": 180.0,
    "max_bin": 63,
    "bin_construct_sample_cnt": 30_000,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 1,
    "verbosity": -1,
}
# Blocks that weigh less, mostly the links of menus, are sampled in proportion. That saves most of the time.
SAMPLED_BELOW = 0.02


def fit_forest(features: list[str], rows: np.ndarray, labels: np.ndarray, weights: np.ndarray, trees: int) -> Forest:
    drawn = np.random.default_rng(1).random(len(weights)) * SAMPLED_BELOW < weights
    data = lightgbm.Dataset(rows[drawn], labels[drawn], weight=np.maximum(weights[drawn] / SAMPLED_BELOW, 1))
    booster = lightgbm.train(SETTINGS, data, trees)
    return _as_tables(features, [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]])


def _as_tables(features: list[str], trees: list[dict[str, Any]]) -> Forest:
    numbers: dict[tuple[int, int], int] = {}
    asked, tables = [], []
    for tree in trees:
        questions = [0] * SPLITS
        for node in _splits(tree):
            question = (node["split_feature"], int(node["threshold"]))
            questions[node["split_index"]] = numbers.setdefault(question, len(numbers))
        asked.append(questions)
        tables.append([_leaf(tree, answers) for answers in range(1 << SPLITS)])
    leaves = np.array(tables)
    lowest = leaves.min(axis=1, keepdims=True)
    ranges = (leaves - lowest).max(axis=1)
    scale = max(ranges.max() / 255, ranges.sum() / (0xFFFF - len(trees)))
    steps = np.rint((leaves - lowest) / scale).astype(np.uint8)
    packed = [(*questions, bytes(table)) for questions, table in zip(asked, steps, strict=True)]
    return Forest(features, list(numbers), packed, float(scale), float(lowest.sum()))


def _splits(node: dict[str, Any]) -> list[dict[str, Any]]:
    return [node, *_splits(node["left_child"]), *_splits(node["right_child"])] if "split_index" in node else []


def _leaf(node: dict[str, Any], answers: int) -> float:
    while "split_index" in node:
        node = node["right_child" if answers >> node["split_index"] & 1 else "left_child"]
    return node["leaf_value"]
