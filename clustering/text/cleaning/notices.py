"""What publishers and databases add to an abstract: copyright, licence and the like."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

import re2

QUIET = re2.Options()
QUIET.log_errors = False  # It would print that a repetitive text takes its slower way.

# A notice begins at one of these, even in mid-sentence.
OPENING = re.compile(
    r"(?:Crown )?(?:(?:Copyright|COPYRIGHT):? ?)?(?:©|\([cC]\)(?=,? ?(?:19|20)\d\d\b| The Author))"
    r"|(?:Crown )?(?:Copyright|COPYRIGHT)(?::? (?:by )?(?:19|20)\d\d\b| \([cC]\)|: )"
    r"|\(Psyc\w+ Database Record|\(ABSTRACT TRUNCATED|\[?ABSTRACT FROM (?:AUTHOR|PUBLISHER)"
)
# A sentence that holds one of these is a notice. RE2 seeks them all at once, and `re` one by one.
FORMULA = re2.compile(
    r"(?i)all rights? reserved|rechte vorbehalten|droits réservés|derechos reservados|direitos reservados"
    r"|diritti riservati|rechten voorbehouden|prawa zastrzeżone|права защищены|haklar[ıi] sakl[ıi]d[ıi]r"
    r"|版权所有|article is protected by copyright|is the property of .{0,200} content may not"
    r"|the copyright holder's express|this is an open.access article"
    r"|(?:distributed|licensed|published) under (?:the terms|an? (?:creative|cc))"
    r"|(?:published|reproduced|reprinted) (?:with|by) (?:kind )?permission|under exclusive licen[cs]e to"
    r"|(?:^|\. )(?:published by|licensee) (?-i:[A-Z])",
    QUIET,
)
# It finds something in every text that either pattern matches, where each text begins a line.
CUE = re2.compile(
    rf"(?m){FORMULA.pattern}|©|\(c\)|copyright|database record|abstract (?:trunc|from)".encode(), QUIET
)
# Once a notice has begun, these carry it on.
LEGAL = re.compile(
    r"publish|licen[cs]|copyright|permi[st]|re-?use|reprint|this (?:article|abstract|work) (?:is|may)"
    r"|users (?:may|should)|warranty|on behalf of|open access|public domain",
    re.IGNORECASE,
)
SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[。！？])")
NAME_SHARE = 0.6
# A notice without a full stop runs into the text after it, which should not go with it.
MAX_NOTICE_WORDS = 40
OWNER = re.compile(r"\S+(?: +(?:[^\sa-z]\S*|by|the|of|and|for|et al\S*)(?!\S)){0,12}")

MIN_REPEATS, MIN_REPEAT_SHARE = 3, 0.01
MIN_CLOSING_WORDS = 4
MAX_CLOSING_SENTENCES = 3


def without_notices(texts: Sequence[str]) -> list[str]:
    suspects = with_cues(texts)
    return [cut_notices(text) if index in suspects else text for index, text in enumerate(texts)]


def with_cues(texts: Sequence[str]) -> set[int]:
    """One search of all the texts is much quicker than one of each."""
    lines = list(map(str.encode, texts))
    ends = list(accumulate(len(line) + 1 for line in lines))
    return {bisect_right(ends, cue.start()) for cue in CUE.finditer(b"\n".join(lines))}


def cut_notices(text: str) -> str:
    sentences = SENTENCE_END.split(text)
    suspects = with_cues(sentences)
    if not (any(OPENING.search(sentences[index]) for index in suspects) or FORMULA.search(text)):
        return text
    kept, in_notice = [], False
    for index, sentence in enumerate(sentences):
        if index in suspects and (opening := OPENING.search(sentence)):
            before, notice = sentence[: opening.start()], sentence[opening.start() :]
            if before[-1:].isalpha() and notice[0] == "©" and not re.search(r"\d{4}", notice):
                kept.append(sentence)  # It marks a name, as in "the WHOQOL© scale".
                continue
            kept += ["" if in_notice else before, ".", after_notice(notice)]
            in_notice = not kept[-1]
        elif (index in suspects and FORMULA.search(sentence)) or (in_notice and continues_notice(sentence)):
            kept += [".", after_notice(sentence) if not in_notice and is_long(sentence) else ""]
            in_notice = not kept[-1]
        else:
            kept.append(sentence)
            in_notice = False
    return " ".join(filter(None, kept))


def is_long(sentence: str) -> bool:
    return sentence.count(" ") > 2 * MAX_NOTICE_WORDS


def after_notice(sentence: str) -> str:
    """Return the prose that a notice runs into, as in "© 2016 Elsevier Ltd Birds nest in old trees."."""
    owner = OWNER.match(sentence)
    rest = sentence[owner.end() :] if owner else sentence
    is_prose = rest.count(" ") > 6 and not continues_notice(rest) and not FORMULA.search(rest)
    return rest if is_prose or is_long(rest) else ""


def continues_notice(sentence: str) -> bool:
    """Whether it is legal wording, or mostly names, as what follows the stop of "Ltd." or "B.V." is."""
    words = [word for word in sentence.split() if len(word) > 3 or not word.islower()]
    names = sum(not word[0].islower() for word in words)
    is_name = sentence.lower() != sentence.upper() and names > NAME_SHARE * len(words)
    return len(words) <= MAX_NOTICE_WORDS and (is_name or bool(LEGAL.search(sentence)))


def without_stock_endings(documents: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Cut the closing sentences that different texts share word for word: notices of any other wording."""
    titles, texts = [title for title, _ in documents], [text for _, text in documents]
    least = max(MIN_REPEATS, MIN_REPEAT_SHARE * len(texts))
    unsettled: Sequence[int] = range(len(texts))
    for _ in range(MAX_CLOSING_SENTENCES):
        bodies: dict[str, dict[int, str]] = defaultdict(dict)
        endings = [texts[index].rstrip(". ").rpartition(". ")[2] for index in unsettled]
        uses = Counter(endings)
        if max(uses.values(), default=0) < least:
            break
        for index, ending in zip(unsettled, endings, strict=True):
            if uses[ending] >= least and (body := texts[index].rstrip(". ").rpartition(". ")[0]):
                bodies[ending][index] = body
        unsettled = []
        for ending, before in bodies.items():
            if len(set(before.values())) >= least and is_aside(ending, [titles[index] for index in before]):
                for index, body in before.items():
                    texts[index] = f"{body}."
                unsettled += before
    return list(zip(titles, texts, strict=True))


def is_aside(sentence: str, titles: list[str]) -> bool:
    """Whether it has nothing to do with most of the titles. With no titles there is no telling."""
    if len(sentence.split()) < MIN_CLOSING_WORDS:
        return False
    words = beginnings(sentence)
    return 2 * sum(bool(title) and words.isdisjoint(beginnings(title)) for title in titles) > len(titles)


def beginnings(text: str) -> set[str]:
    """The first letters of the longer words, which serve as stems before the language is known."""
    return set(re.findall(r"\b\w{4}", text.lower()))
