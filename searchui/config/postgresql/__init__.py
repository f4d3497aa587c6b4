"""A database backend, which Django finds by the module name `base`."""
