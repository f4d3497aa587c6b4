"""The measures of a study, as functions of plain data. docs/study-results.md defines them."""
