"""Contrasts: directions along which the training documents fall into two camps.

A topic concerns a few documents, so along its direction most lie near zero. A tone concerns all of
them, and they lie to either side. Looking for the second shape finds tone without any label.
"""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from rnnscope.params.sections import ContrastParams
from rnnscope.text.bags import Bags, batches
from rnnscope.text.tokens import Spans

FIT_TOKENS = 25_000_000
LEAST_DOCUMENTS = 100
DOCUMENTS_PER_COMPONENT = 50  # with fewer, any direction can be made to look two-sided
FIRST_COMPONENTS = 32
SHARPNESS = 2.0  # of the search for two camps
GRADING = 0.6  # of the sides: keeping strong tones apart from mild ones gives steering its range
SAME_CONTRAST = 0.8  # correlation


def find_contrasts(documents: Spans, vocabulary: int, params: ContrastParams) -> np.ndarray:
    """Each document's side of each contrast, from -1 to 1: [documents, at most params.count]."""
    if len(documents) < LEAST_DOCUMENTS or not params.count:
        return np.zeros((len(documents), 0), np.float32)
    sample = documents[documents.spread(FIT_TOKENS)]
    bags = Bags.of_frequent(sample, vocabulary, params.pairs)
    counts = bags.count(sample)
    weights = _feature_weights(counts, sample.lengths)
    features = _weighted(counts, weights)
    size = min(params.components, len(sample) // DOCUMENTS_PER_COMPONENT + 4)
    basis = randomized_svd(features, size, n_iter=4, random_state=0)[2].T
    components = features @ basis
    centre = components.mean(0)
    directions = _two_sided_directions(components - centre, params.count)
    if len(sample) < len(documents):
        components = np.vstack(
            [_weighted(bags.count(b), weights) @ basis for b in batches(documents)]
        )
    return np.tanh(GRADING * (components - centre) @ directions).astype(np.float32)


def _feature_weights(counts: sparse.csr_array, lengths: np.ndarray) -> np.ndarray:
    """High for rare features, and low for topical ones, which repeat within a document."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    share = holders.clip(1) / len(lengths)
    rate = counts.sum(0) / lengths.sum()
    typical_lengths = np.quantile(lengths, np.linspace(0.01, 0.99, 50))
    share_if_scattered = -np.expm1(-np.outer(rate, typical_lengths)).mean(1)
    burstiness = np.maximum(share_if_scattered / share, 1)
    return (np.log(share) ** 2 / burstiness**3 * (holders >= 3)).astype(np.float32)


def _weighted(counts: sparse.csr_array, weights: np.ndarray) -> sparse.csr_array:
    cells = (weights[counts.indices], counts.indices, counts.indptr)
    return normalize(sparse.csr_array(cells, counts.shape))


def _two_sided_directions(centred: np.ndarray, count: int) -> np.ndarray:
    """Start at each leading component, and turn until documents lie far from the middle."""
    variances, axes = np.linalg.eigh(np.cov(centred.T))
    real = variances > 1e-9
    whitening = (axes[:, real] / np.sqrt(variances[real]))[:, ::-1]
    white = centred @ whitening
    directions = np.eye(white.shape[1], min(count, white.shape[1], FIRST_COMPONENTS))
    # The minor components join late, or a direction settles on one small cluster of documents.
    for used in (FIRST_COMPONENTS, white.shape[1]):
        leading = white[:, :used]
        for _ in range(50):
            pull = leading.T @ np.tanh(SHARPNESS * leading @ directions[:used])
            directions[:used] = pull / np.linalg.norm(pull, axis=0)
    repeated = (np.triu(np.abs(directions.T @ directions), 1) > SAME_CONTRAST).any(0)
    return whitening @ directions[:, ~repeated]
