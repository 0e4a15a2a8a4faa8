import numpy as np
import pytest
from scipy import sparse, stats

from dcnn_viz.core.features.columns import dense
from dcnn_viz.learning.model.scaling import FeatureScaling

RANDOM = np.random.default_rng(0)
SKEWED = RANDOM.lognormal(sigma=3, size=1000)
FLAG = (RANDOM.random(1000) < 0.7) * 1.0
COUNTS = RANDOM.poisson(0.1, 1000).astype(float)


def scaled(*columns, storage=np.asarray):
    X = storage(np.column_stack(columns))
    return dense(FeatureScaling.fitted(X).apply(X)).T


def with_stray(values, stray=9_999_999):
    return np.append(stray, values[1:])


@pytest.mark.parametrize("values", [SKEWED, SKEWED.clip(0.1, 50).round(), with_stray(SKEWED, -1e200)])
def test_a_number_becomes_the_normal_quantile_of_its_rank(values):
    expected = stats.zscore(stats.norm.ppf((stats.rankdata(values) - 0.5) / len(values)))
    errors = np.abs(scaled(values)[0] - expected)
    assert errors.mean() < 0.02
    assert errors.max() < 0.4


def test_flags_stay_and_counts_keep_their_zeros_and_proportions():
    flag, counts, constant = scaled(FLAG, COUNTS, np.full(1000, 7.0))
    np.testing.assert_array_equal(flag, FLAG)
    np.testing.assert_allclose(counts, COUNTS / np.sqrt(np.mean(COUNTS[COUNTS > 0] ** 2)), rtol=1e-6)
    assert not constant.any()


@pytest.mark.parametrize("values", [FLAG, COUNTS])
@pytest.mark.parametrize("stray", [9_999_999, -9_999])
def test_a_stray_value_does_not_flatten_the_rest(values, stray):
    column = scaled(with_stray(values, stray))[0][1:]
    assert column[values[1:] == 1].mean() - column[values[1:] == 0].mean() > 0.5


def test_sparse_columns_are_scaled_like_dense_ones():
    columns = (SKEWED, FLAG, COUNTS, with_stray(COUNTS), -COUNTS, 0 * FLAG, *np.eye(1000)[:40])
    np.testing.assert_allclose(scaled(*columns, storage=sparse.csr_array), scaled(*columns), atol=1e-5)


def test_new_values_fall_between_the_old_and_never_beyond():
    scaling = FeatureScaling.fitted(SKEWED[:, None])
    low, middle, high = scaling.apply(np.array([[-1e9], [np.median(SKEWED)], [1e30]])).ravel()
    assert (low, high) == (scaled(SKEWED).min(), scaled(SKEWED).max())
    assert middle == pytest.approx(0, abs=0.02)
