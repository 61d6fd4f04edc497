"""The numerical machinery behind the public methods. No reader needs to import it."""
