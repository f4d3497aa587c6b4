"""Update and Add files: a saved search gains results, which are filed into its folders as they stand."""
