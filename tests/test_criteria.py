"""The general criteria, against each other wherever the paper says that they coincide."""

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import entropy, multivariate_normal

from voicecmd.matching import criteria

BINS = np.arange(5.0)[:, None]
SIGMA = 0.8
KERNEL = criteria.gaussian_kernel(BINS, BINS, SIGMA)
COUNTS = np.array([[3, 1, 4, 1, 5], [2, 7, 1, 8, 2], [6, 6, 1, 1, 3]])
P, Q, R = COUNTS / COUNTS.sum(axis=1, keepdims=True)
N, M, _ = COUNTS.sum(axis=1)
X, Y, Z = (np.repeat(BINS, counts, axis=0) for counts in COUNTS)


def test_5_with_histograms_is_15():
    assert criteria.discrimination(P, Q, N, criteria.multinomial_kl) == pytest.approx(N * entropy(P, Q))


def test_16_with_equal_samples_is_jensen_shannon():
    assert criteria.homogeneity(P, Q, N, N, criteria.multinomial_kl) == pytest.approx(2 * N * jensenshannon(P, Q) ** 2)


def test_17_and_18_with_a_delta_kernel_are_15_and_16():
    assert criteria.histogram_pnn(P, Q, np.eye(5)) == pytest.approx(criteria.multinomial_kl(P, Q))
    assert criteria.histogram_homogeneity(P, Q, N, M, np.eye(5)) == pytest.approx(
        criteria.homogeneity(P, Q, N, M, criteria.multinomial_kl)
    )


def test_13_and_14_on_discrete_samples_are_17_and_18():
    by_samples = criteria.pnn(X, Y, SIGMA) - criteria.pnn(X, Z, SIGMA)
    by_histograms = criteria.histogram_pnn(P, Q, KERNEL) - criteria.histogram_pnn(P, R, KERNEL)
    assert by_samples == pytest.approx(N * by_histograms)
    assert criteria.parzen_homogeneity(X, Y, SIGMA) == pytest.approx(criteria.histogram_homogeneity(P, Q, N, M, KERNEL))


def test_9_is_the_likelihood_ratio_of_two_normal_samples():
    a = np.random.default_rng(0).normal(size=(30, 2))
    b = np.random.default_rng(1).normal(size=(50, 2)) @ [[1, 0.5], [0, 2]]

    def fit(sample):
        return multivariate_normal(cov=sample.T @ sample / len(sample)).logpdf(sample).sum()

    found = criteria.homogeneity(a.T @ a / 30, b.T @ b / 50, 30, 50, criteria.gaussian_kl)
    assert found == pytest.approx(fit(a) + fit(b) - fit(np.vstack([a, b])))


def test_a_neighbourhood_forgives_a_shift():
    query = [P, Q, R]
    model = [Q, P, R]
    assert criteria.composite(query, model, criteria.multinomial_kl, lambda k: [k]) > 0.5
    assert criteria.composite(query, model, criteria.multinomial_kl, lambda k: range(max(k - 1, 0), min(k + 2, 3))) == 0
