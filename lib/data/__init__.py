"""Real data sets, synthetic problems with a known truth, and the reader's own table."""

from lib.data.polynomials import polynomial_features, polynomial_terms
from lib.data.real import ames, ames_path, breast_cancer, diabetes, digits, photograph, tecator
from lib.data.sheet import Outline, table_outline
from lib.data.synthetic import corrupt_labels, linear_problem, noisy_wave, two_moons, wave
from lib.data.table import read_features, read_table

__all__ = [
    "Outline",
    "ames",
    "ames_path",
    "breast_cancer",
    "corrupt_labels",
    "diabetes",
    "digits",
    "linear_problem",
    "noisy_wave",
    "photograph",
    "polynomial_features",
    "polynomial_terms",
    "read_features",
    "read_table",
    "table_outline",
    "tecator",
    "two_moons",
    "wave",
]
