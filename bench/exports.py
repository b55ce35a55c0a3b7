"""Loads the exports in a directory with SciPy and gensim, and prints how they compare, as JSON."""
import csv
import json
import sys
from pathlib import Path

import numpy as np
from gensim.corpora._mmreader import MmReader
from gensim.matutils import corpus2csc
from gensim.models import KeyedVectors
from scipy.io import mmread
from scipy.linalg import svd

directory = Path(sys.argv[1])
expected = json.loads((directory / "expected.json").read_text("utf8"))
outcomes = []


def check(name, differences, tolerance):
    worst = float(np.max(np.abs(differences)))
    detail = f"largest difference {worst:.1e}, at most {tolerance:g}"
    outcomes.append({"name": name, "passed": worst <= tolerance, "detail": detail})


def read_lines(path):
    return (directory / path).read_text("utf8").splitlines()


def read_table(path):
    with open(directory / path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def compute_cosines(vectors):
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return directions @ directions.T


A = mmread(directory / "weighted/matrix.mtx", spmatrix=False).toarray()
terms, ids = read_lines("weighted/terms.txt"), read_lines("weighted/documents.txt")
U, sigma, _ = svd(A, full_matrices=False)
exported = np.array(expected["singularValues"])
check(f"SciPy's {len(exported)} singular values, relative", exported / sigma[: len(exported)] - 1, 1e-5)

counts = mmread(directory / "counts/matrix.mtx", spmatrix=False).toarray()
p = counts / counts.sum(axis=1, keepdims=True)
entropy = 1 + (p * np.log(np.where(p > 0, p, 1))).sum(axis=1) / np.log(len(ids))
weighted = np.log1p(counts) * entropy[:, None]
check("The counts, weighted by NumPy", weighted / np.linalg.norm(weighted, axis=0) - A, 1e-12)

# gensim's own files have documents as rows, which it calls transposed.
corpus = MmReader(str(directory / "weighted/matrix.mtx"), transposed=False)
by_gensim = corpus2csc((bag for _, bag in corpus), num_terms=len(terms))
check("Matrix Market in gensim", by_gensim.toarray() - A, 0)

header, *rows = read_table("grid/matrix.csv")
assert header[1:] == ids and [row[0] for row in rows] == terms
check("The matrix as CSV", np.array([row[1:] for row in rows], float) - A, 0)

numbers = iter((directory / "svdlibc/matrix.st").read_text().split())
B = np.zeros((int(next(numbers)), int(next(numbers))))
assert int(next(numbers)) == np.count_nonzero(A)
for column in range(B.shape[1]):
    for _ in range(int(next(numbers))):
        row = int(next(numbers))
        B[row, column] = float(next(numbers))
check("SVDLIBC text, parsed by its description", B - A, 0)

words = KeyedVectors.load_word2vec_format(directory / "terms/vectors.txt")
ranked = [
    mine["cosine"] - cosine
    for term, neighbours in expected["neighbours"]
    for mine, (_, cosine) in zip(neighbours, words.most_similar(term), strict=True)
]
named = [
    mine["cosine"] - words.similarity(term, mine["term"])
    for term, neighbours in expected["neighbours"]
    for mine in neighbours
]
check("gensim's nearest terms, from word2vec text", ranked + named, 1e-5)

texts = KeyedVectors.load_word2vec_format(directory / "documents/vectors.txt")
hits = [hit["cosine"] - texts.similarity(id, hit["id"]) for id, best in expected["hits"] for hit in best]
check("gensim's cosines of documents, from word2vec text", hits, 1e-5)

expected = compute_cosines(A.T @ U[:, : texts.vector_size])
_, *rows = read_table("table/vectors.csv")
assert [row[0] for row in rows] == ids == read_lines("projector/metadata.tsv")
from_csv = np.array([row[1:] for row in rows], float)
check("Cosines of the CSV's documents, against SciPy's SVD", compute_cosines(from_csv) - expected, 1e-3)
from_tsv = np.loadtxt(directory / "projector/vectors.tsv", delimiter="\t")
check("The Projector's vectors, against the CSV's", from_tsv - from_csv, 0)

print(json.dumps(outcomes))
