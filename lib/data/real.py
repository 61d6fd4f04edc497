"""Real data sets. All are on disk after installation; `files/NOTICE` credits those kept here.

scikit-learn takes a second to import, so only the functions that need it do so.
"""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lib.validation import Array

FILES = Path(__file__).parent / "files"
PHOTOGRAPHS = ("china", "flower")


def ames_path() -> Path:
    """Where the CSV file of the Ames house sales lies; its target is `Sale_Price`.

    Returns
    -------
    Path
        A file inside the installed package.

    Examples
    --------
    >>> from lib import data
    >>> data.ames_path().name
    'ames.csv'
    """
    return FILES / "ames.csv"


def ames() -> tuple[pd.DataFrame, pd.Series]:
    """2,930 house sales in Ames, Iowa, 2006 to 2010 (De Cock 2011).

    Rows are in the source's order, which is not random.

    Returns
    -------
    X : shape (2930, 73)
        Numbers and categories, with no missing value; "None" is a category.
    y : shape (2930,)
        The sale price in dollars.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.ames()
    >>> X.shape, float(y.median())
    ((2930, 73), 160000.0)
    """
    sales = pd.read_csv(ames_path(), keep_default_na=False)
    return sales.drop(columns="Sale_Price"), sales["Sale_Price"].astype(float)


def tecator() -> tuple[pd.DataFrame, pd.Series]:
    """Near-infrared spectra of 215 meat samples, recorded by Tecator.

    Returns
    -------
    X : shape (215, 100)
        Absorbances, labelled by wavelength in nm: evenly spaced over the instrument's range,
        850 to 1050.
    y : shape (215,)
        The fat content in percent.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.tecator()
    >>> float(X.corr().min(axis=None).round(2))  # the least correlated pair of columns
    0.96
    """
    samples = pd.read_csv(FILES / "tecator.csv")
    spectra = samples.drop(columns="fat")
    spectra.columns = pd.Index(np.linspace(850, 1050, 100).round(1), name="wavelength")
    return spectra, samples["fat"]


def diabetes() -> tuple[pd.DataFrame, pd.Series]:
    """442 diabetes patients (Efron et al. 2004).

    Returns
    -------
    X : shape (442, 10)
        The columns age, sex, bmi, bp and s1 to s6, in their raw units.
    y : shape (442,)
        How far the disease had progressed a year later.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.diabetes()
    >>> X.corrwith(y).idxmax()
    'bmi'
    """
    from sklearn import datasets

    X, y = datasets.load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    return X, y.rename("progression")


def breast_cancer() -> tuple[pd.DataFrame, pd.Series]:
    """569 breast masses (Street, Wolberg and Mangasarian 1993).

    Returns
    -------
    X : shape (569, 30)
        Measurements of cell nuclei.
    y : shape (569,)
        "benign" or "malignant"; the second sorts last, so it is the positive class.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.breast_cancer()
    >>> y.value_counts().to_dict()
    {'benign': 357, 'malignant': 212}
    """
    from sklearn import datasets

    masses = datasets.load_breast_cancer(as_frame=True)
    return masses.data, pd.Series(masses.target_names[masses.target], name="diagnosis")


def digits() -> tuple[Array, NDArray[np.int64]]:
    """1,797 handwritten digits (Alpaydin and Kaynak 1998).

    Returns
    -------
    X : shape (1797, 64)
        Images of 8 × 8 pixels, row by row, from 0 (paper) to 1 (ink).
    y : shape (1797,)
        The digits 0 to 9.

    Examples
    --------
    >>> from lib import data
    >>> X, y = data.digits()
    >>> X.reshape(-1, 8, 8).shape, y[:3]
    ((1797, 8, 8), array([0, 1, 2]))
    """
    from sklearn import datasets

    X, y = datasets.load_digits(return_X_y=True)
    return X / 16, y.astype(np.int64)


def photograph(name: str = "china") -> Array:
    """One of two colour photographs.

    Parameters
    ----------
    name
        "china" or "flower".

    Returns
    -------
    shape (427, 640, 3)
        RGB from 0 to 1.

    Examples
    --------
    >>> from lib import data
    >>> data.photograph("flower").shape
    (427, 640, 3)
    """
    if name not in PHOTOGRAPHS:
        raise ValueError(f"name must be one of {PHOTOGRAPHS}, not {name!r}")
    from sklearn import datasets

    return datasets.load_sample_image(f"{name}.jpg") / 255
