"""How well folders match the subtopics of labelled results."""

from clustering.evaluation.measures import Scores, average, score
from clustering.evaluation.queries import LabelledQuery, Run, as_json_lines, run_queries, score_run

__all__ = ["LabelledQuery", "Run", "Scores", "as_json_lines", "average", "run_queries", "score", "score_run"]
