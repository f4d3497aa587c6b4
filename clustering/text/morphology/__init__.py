"""How words change their form: stems, dictionary forms, particles and prefixes."""
