import random
import re
import time

import pytest

from clustering.text.cleaning import clean, clean_all
from clustering.text.cleaning.notices import without_stock_endings
from clustering.text.cleaning.tags import without_inline_tags


def words(text):
    return " ".join(re.findall(r"[\w%-]+", clean(text)))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (r"We \emph{prove} that $\sum_i x_i^2 \leq \epsilon$ holds \cite{a}.", "We prove that holds"),
        (r"CO$_2$, $\mathrm{TiO}_{2}$, H\textsubscript{2}O and $k$-means", "CO2 TiO2 H2O and k-means"),
        (r"Schr\"{o}dinger and Erd\H{o}s in {\L}{\'o}d\'z gain 5\%", "Schrödinger and Erdős in Łódź gain 5%"),
        (r"A \begin{equation}a = b\end{equation} law \( \alpha \) {\it in vivo}", "A law in vivo"),
        (r"Cut in \documentclass[12pt]{minimal} \usepackage{amsmath} \usepack", "Cut in"),
        ("From $5 to $10, or 3$ and 4$ each", "From 5 to 10 or 3 and 4 each"),
        (r"Open C:\Windows\System32 now", "Open C Windows System32 now"),
        ("CO<jats:sub>2</jats:sub> and H<inf>2</inf>O in <italic>vitro</italic>", "CO2 and H2O in vitro"),
    ],
)
def test_markup_goes_and_prose_stays(text, kept):
    assert words(text) == kept


@pytest.mark.parametrize(
    "notice",
    [
        "© 2019 Acme B.V. All rights reserved.",
        "(C) 2015 The Authors. Published by Acme Ltd. on behalf of the Society for Owls.",
        "Copyright © 2020 Smith et al. This is an open access article distributed under CC BY.",
        "Copyright 2004 Acme Press, Inc.",
        "(PsycInfo Database Record (c) 2021 APA, all rights reserved)",
        "© 2020 by the authors. Licensee Acme, Basel, Switzerland.",
        "Published by Acme Inc.",
        "This article is protected by copyright. All rights reserved.",
        "Alle Rechte vorbehalten.",
        "ВСЕ ПРАВА ЗАЩИЩЕНЫ.",
        "TÜM HAKLARI SAKLIDIR.",
    ],
)
def test_a_notice_goes_from_either_end(notice):
    prose = "Owls nest in old trees and hunt by night"
    assert words(f"{prose}. {notice}") == prose
    assert words(f"{notice.rstrip('.')}. {prose}.") == prose


def test_a_notice_is_found_in_its_own_text_after_others_in_any_script():
    texts = ["猫头鹰" * 30, "", "Published by Acme Inc.", "Совы", "Owls hunt. © 2019 Acme", "Owls nest"]
    assert clean_all(texts) == [texts[0], "", ".", "Совы", "Owls hunt. .", "Owls nest"]


def test_a_repetitive_text_prints_nothing(capfd):
    gaps = random.Random(0).choices(range(30), k=10_000)
    text = "".join(f"is the property of {'x' * gap}" for gap in gaps)
    assert clean(text) == text
    assert capfd.readouterr().err == ""


def test_prose_that_a_notice_runs_into_stays():
    assert words("© 2016 Acme Ltd Owls nest in old trees and hunt by night.").endswith(
        "trees and hunt by night"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Copyright law and Creative Commons licences for teachers",
        "The novel was published by Penguin in 1960",
        "Surgery is reserved for (a) adults, (b) infants and (c) others",
    ],
)
def test_a_text_about_such_things_stays(text):
    assert clean(text) == text


def test_a_shared_closing_sentence_stays_if_it_is_on_the_subject():
    documents = [
        (f"Owls of {place}", f"Seen in {place}. Owls hunt by night.") for place in ("Kent", "Fife", "Ayr")
    ]
    assert without_stock_endings(documents) == documents


def test_only_tags_that_are_markup_are_hidden():
    assert without_inline_tags('CO<sub>2</sub> <span class="x">gas</span>') == "CO2 gas"
    assert without_inline_tags("The <span> element, vector<int>") == "The <span> element, vector<int>"


@pytest.mark.parametrize(
    "piece", ["$", "\\(", "\\begin{math}", "\\a", "© ", "<a ", "$1", "is the property of "]
)
def test_unclosed_markup_takes_little_time(piece):
    start = time.process_time()
    clean(piece * 20_000 + " all rights reserved")
    assert time.process_time() - start < 3
