"""The Chinese edition: what there is to translate, its catalogues, and the checks on them."""
