"""What the results page should say of scripted participants, from the scripts' own notes and scipy."""

from collections import defaultdict
from datetime import datetime
from statistics import fmean, stdev

from scipy import stats


def task_values(person, trial, relevant):
    events = [event for event in person.events if event["trial"] == trial]
    times = [datetime.fromisoformat(event["client_time"]) for event in events]
    hits = [
        (time - times[0]).total_seconds()
        for time, event in zip(times, events, strict=True)
        if event["kind"] == "mark" and event["result"] in relevant
    ]
    marks = person.tasks[trial]["marks"]
    found = sum(mark in relevant for mark in marks)
    return {
        "Success": 100 * (found > 0),
        "Time": person.tasks[trial]["seconds"],
        "Precision": 100 * found / len(marks),
        "Recall": 100 * found / len(relevant),
    } | ({"Time to a relevant result": hits[0]} if hits else {})


def values_by_measure(people, relevant):
    """By measure, whether there were folders, and person. `relevant` is by pseudonym and trial."""
    values = defaultdict(lambda: {False: defaultdict(list), True: defaultdict(list)})
    for person in people:
        for step, answers in person.forms.items():
            if step.startswith("task") and (trial := int(step.split("-")[1])) > 1:
                folders = person.tasks[trial]["folders"]
                for title, value in task_values(person, trial, relevant[person.pseudonym, trial]).items():
                    values[title][folders][person].append(value)
            elif "sus1" in answers:
                signed = sum(int(answers[f"sus{item}"]) * (1 if item % 2 else -1) for item in range(1, 11))
                values["SUS"][folders][person].append(2.5 * (20 + signed))
    return values


def expected_rows(people, relevant):
    """For each measure: each condition's mean and interval, and the paired comparison."""
    for title, conditions in values_by_measure(people, relevant).items():
        plain, sidebar = (
            {who: fmean(own) for who, own in conditions[each].items()} for each in (False, True)
        )
        means = []
        for sample in (list(plain.values()), list(sidebar.values())):
            low, high = stats.ttest_1samp(sample, 0).confidence_interval()
            means += [fmean(sample), max(low, 0), high if "Time" in title else min(high, 100)]
        gains = [sidebar[who] - plain[who] for who in plain if who in sidebar]
        if len(gains) < 5:  # who gets which slot is a race, and few find something under both conditions
            yield title, means, [], []
            continue
        test = stats.ttest_1samp(gains, 0)
        yield (
            title,
            means,
            [fmean(gains), *test.confidence_interval()],
            [fmean(gains) / stdev(gains), test.pvalue],
        )
