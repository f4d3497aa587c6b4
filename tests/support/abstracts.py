"""Made-up structured abstracts, as full of headings and statistics as real ones."""

import random

from searchui.documents.record import Record
from tests.browser.pubmed import DESIGNS, TOPICS

INTERVALS = [
    "95% CI",
    "95%CI",
    "95 % CI:",
    "95% confidence interval [CI],",
    "confidence intervals",
    "95% CIs",
]


def abstract(number):
    chance = random.Random(number)
    topic = list(TOPICS)[number % len(TOPICS)]
    first, second = chance.sample(TOPICS[topic], 2)
    ratio = chance.choice(["odds ratio", "hazard ratio", "OR", "HR"])
    sentences = [
        f"BACKGROUND: Little is known of {topic} in patients with sepsis.",
        f"METHODS: We enrolled {chance.randint(40, 900)} patients and measured {first}.",
        f"RESULTS: {second.capitalize()} was significantly associated with death ({ratio} "
        f"1.{chance.randint(10, 99)}, {chance.choice(INTERVALS)} 1.02-2.{chance.randint(10, 99)}; p < 0.05).",
        f"CONCLUSIONS: These results suggest that each patient needs {first}.",
    ]
    titles = [f"{topic.capitalize()} in patients", f"Results of {chance.choice(DESIGNS)}", first.capitalize()]
    text = " ".join(each for each in sentences if chance.random() < 0.6)
    return Record(f"{chance.choice(titles)}: sepsis", text, f"https://example.org/{number}")


def abstracts(count):
    return [abstract(number) for number in range(count)]
