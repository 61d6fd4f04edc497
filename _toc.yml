format: jb-book
root: book/intro
parts:
  - chapters:
      - file: book/playground
      - file: book/teachers
  - caption: I. Fitting
    chapters:
      - file: book/01-overfitting
      - file: book/02-weight-decay
      - file: book/03-logistic-regression
  - caption: II. Bias and variance
    chapters:
      - file: book/04-bias-variance
      - file: book/05-choosing-lambda
  - caption: III. L2 and shrinkage
    chapters:
      - file: book/06-l2-eigen-shrinkage
      - file: book/07-inverse-problems
  - caption: IV. L1 and sparsity
    chapters:
      - file: book/08-l1-soft-thresholding
      - file: book/09-geometry-and-paths
      - file: book/10-other-norms
  - caption: V. Priors
    chapters:
      - file: book/11-map-priors
  - caption: VI. Implicit regularizers
    chapters:
      - file: book/12-early-stopping
      - file: book/13-noise-and-label-smoothing
      - file: book/14-data-augmentation
      - file: book/15-bagging-and-dropout
      - file: book/16-adversarial-training
      - file: book/17-multi-task-and-unlabelled-data
      - file: book/18-double-descent
  - caption: VII. In practice
    chapters:
      - file: book/19-a-fair-comparison
      - file: book/20-lambda-across-libraries
      - file: book/21-your-own-data
  - caption: VIII. Further on
    chapters:
      - file: book/22-what-the-lasso-guarantees
      - file: book/23-structured-sparsity
      - file: book/24-kernels-and-smoothness
      - file: book/25-trees-and-boosting
      - file: book/26-what-the-optimizer-adds
      - file: book/27-fine-tuning
      - file: book/reference/map
  - caption: Reference
    chapters:
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/myths
      - file: book/reference/lib
      - file: book/reference/data
      - file: book/reference/benchmarks
      - file: book/reference/bibliography
