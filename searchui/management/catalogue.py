"""Sheaf's own commands by name. Listing them loads none of them."""

SUMMARIES = {
    "serve": "Start the search engine.",
    "cluster": "Sort files of results or references into folders, as one list.",
    "evaluate": "Score the algorithms' folders against labelled results.",
    "tune": "Search for better options on labelled results, and save them as a draft.",
    "alignment": "Measure how well small-world kernels agree with a file's categories.",
    "index": "Make a searchable collection from a file or folder, or replace one.",
    "models": "List the models for deep folders and other languages, or fetch them.",
    "demo-study": "Set up a user study of each kind on the sample, and print their links.",
    "login-link": "Print a one-time link that signs the admin in, or creates one if there is none.",
    "backup": "Write all data to one file, also while the server runs.",
    "restore": "Put a backup's data in place.",
}

# These keep no data, so they run without Sheaf's settings, apps and data folder. Each has its app's name.
STANDALONE = {
    "cluster": "searchui.documents",
    "evaluate": "searchui.documents",
    "alignment": "searchui.documents",
    "models": "searchui",
}
