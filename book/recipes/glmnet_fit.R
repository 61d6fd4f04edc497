# Fit glmnet at one lambda; print the intercept, then the weights. The target is the last column.
#   Rscript glmnet_fit.R table.csv FAMILY ALPHA LAMBDA STANDARDIZE
# conventions.convert(lam, to="glmnet", ...) gives the last four.
library(glmnet)

arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[1])

settings <- list(
  x = as.matrix(rows[-ncol(rows)]),
  y = rows[[ncol(rows)]],
  family = arguments[2],
  alpha = as.numeric(arguments[3]),       # the share of L1, not scikit-learn's alpha
  lambda = as.numeric(arguments[4]),
  standardize = as.logical(arguments[5])  # TRUE unless you say otherwise
)

# The default threshold stops too soon to compare many digits.
# glmnet 5 takes it inside `control`, which earlier versions silently ignore.
tight <- list(thresh = 1e-20)
if (packageVersion("glmnet") >= "5.0") tight <- list(control = tight)

fit <- do.call(glmnet, c(settings, tight))
writeLines(format(as.numeric(coef(fit)), digits = 15))
