"""What the fields of a reference mean, for the readers and the writers of reference formats alike."""
