"""The texts that a new study starts with."""

from searchui.studies.models import Study

CONTACT = "[your name, institution and email address]"

ACTIVITY: dict[str, str] = {
    Study.Kind.RATING: "You will see search results sorted into folders, and say how good the folders are.",
    Study.Kind.TASKS: "You will look for things in lists of search results, and answer a few questions.",
}
RECORDED: dict[str, str] = {
    Study.Kind.RATING: "your ratings and answers",
    Study.Kind.TASKS: "the results that you mark and your answers",
}
TITLES: dict[str, str] = {
    Study.Kind.RATING: "Rating folders of search results",
    Study.Kind.TASKS: "Finding things in search results",
}
INSTRUCTIONS: dict[str, str] = {
    Study.Kind.RATING: "A program has sorted the results of a search into folders. For each folder, say "
    "whether its label means something to you, whether the folder would be useful, and whether its results "
    "belong in it.\n\nThere are no right answers: we are testing the program, not you.",
    Study.Kind.TASKS: "Each task asks you to find something among the results of a search. Mark the results "
    "that fit, and finish the task when you think you have them.\n\nWork at your usual pace: we are testing "
    "the pages, not you.",
}


def consent(kind: str, contact: str = CONTACT) -> str:
    return "\n\n".join(
        [
            f"This study is about how people use search results. {ACTIVITY[kind]}",
            f"If you agree, we record {RECORDED[kind]}, what you click on the study's pages, when you leave "
            "and return to its tab, and the time of each. We keep these under a random pseudonym, and may "
            "publish them in that form. We do not record your name or your IP address. If a panel sent you, "
            "its id for you is kept apart from your answers. A cookie lets you go on where you left off.",
            "Taking part is voluntary. You may stop at any time. You may also withdraw, during the study or "
            "after it, which deletes everything that this site has recorded about you.",
            f"This study is run by {contact}.",
        ]
    )
