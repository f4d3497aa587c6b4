"""The small-world paper's Table 1 on Reuters-21578, beside the paper's figures. It redraws the docs' plot."""

from itertools import product

from benchmarks.inputs import CHECKOUT, DATA
from benchmarks.report import table
from clustering.smallworld import DISTANCES, PATHS, TOPOLOGIES
from clustering.smallworld.experiment import Row
from searchui.documents.labelled.categories import read_labelled
from searchui.documents.management.commands.alignment import measure

# Leskovec and Shawe-Taylor's means on RCV1, in the order of TOPOLOGIES, PATHS and DISTANCES.
MEANS = [0.5911, 0.5696, 0.5981, 0.5756, 0.6186, 0.5832, 0.6270, 0.6169]
MEANS += [0.6113, 0.5768, 0.6291, 0.6161, 0.6280, 0.6202, 0.6258, 0.6192]
METHODS = ["{}, {} paths, {} distance".format(*parts) for parts in product(TOPOLOGIES, PATHS, DISTANCES)]
PAPER = {"random": 0.5382, "cosine": 0.5848} | dict(zip(METHODS, MEANS, strict=True))

LEFT, PANEL, STEP, TOP = 400, 280, 20, 56
OURS, THEIRS = "#0b6b5f", "#b4540a"


def run(quick: bool) -> str:
    rows = measure(read_labelled(DATA / "reuters21578.jsonl"))
    (CHECKOUT / "docs" / "alignment.svg").write_text(plot(rows), encoding="utf-8")
    paper = {method: f"{mean:.3f}" for method, mean in PAPER.items()}
    cells = [
        [r.method, paper.get(r.method, "–"), f"{r.alignment:.3f} ({r.std:.3f})", f"{r.centred:.3f}"]
        for r in rows
    ]
    return table(["Method", "Paper, RCV1", "Ours (standard deviation)", "Ours, centred"], cells)


def plot(rows: list[Row]) -> str:
    bottom, width = TOP + STEP * len(rows), LEFT + 2 * PANEL + 70
    cosine = next(row for row in rows if row.method == "cosine")

    def plain(value: float) -> float:
        return round(LEFT + (value - 0.35) / 0.35 * PANEL, 1)

    def centred(value: float) -> float:
        return round(LEFT + PANEL + 40 + value / 0.7 * PANEL, 1)

    parts = [
        f'<rect width="{width}" height="{bottom + 24}" fill="white"/>',
        f'<text x="{LEFT}" y="24">Alignment: <tspan fill="{OURS}">● ours ± s.d.</tspan> '
        f'<tspan fill="{THEIRS}">○ the paper</tspan></text>',
        f'<text x="{centred(0)}" y="24">Centred alignment (dashed: our cosine)</text>',
    ]
    for scale, ticks, mark in [
        (plain, [0.4, 0.5, 0.6, 0.7], cosine.alignment),
        (centred, [0, 0.2, 0.4, 0.6], cosine.centred),
    ]:
        for tick in ticks:
            parts.append(f'<path d="M{scale(tick)} {TOP - 16}V{bottom - 6}" stroke="#ddd"/>')
            parts.append(f'<text x="{scale(tick)}" y="{bottom + 10}" text-anchor="middle">{tick}</text>')
        parts.append(f'<path d="M{scale(mark)} {TOP - 16}V{bottom - 6}" stroke="#555" stroke-dasharray="4"/>')
    for y, row in zip(range(TOP, bottom, STEP), rows, strict=True):
        low, high = plain(row.alignment - row.std), plain(row.alignment + row.std)
        parts.append(f'<text x="{LEFT - 10}" y="{y + 4}" text-anchor="end">{row.method}</text>')
        parts.append(f'<path d="M{low} {y}H{high}" stroke="{OURS}"/>')
        parts += [
            f'<circle cx="{x}" cy="{y}" r="4" fill="{OURS}"/>'
            for x in (plain(row.alignment), centred(row.centred))
        ]
        if row.method in PAPER:
            parts.append(
                f'<circle cx="{plain(PAPER[row.method])}" cy="{y}" r="4" fill="none" stroke="{THEIRS}"/>'
            )
    font = 'font-family="sans-serif" font-size="12"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {bottom + 24}" {font}>'
    return "\n".join([head, *parts, "</svg>\n"])
