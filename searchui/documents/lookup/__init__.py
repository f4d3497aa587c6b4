"""What Find in folders and local collections share: what a query asks of a text, and how else to spell it."""
