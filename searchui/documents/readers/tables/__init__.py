"""The formats that have rows and columns, and how their header is found."""
