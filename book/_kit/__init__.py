"""The teaching kit, made from the notebooks and the built site. `make book` imports none of it."""
